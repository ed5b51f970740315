/* --color-by and its legend, in the real program. */
#include "config.h"

#include "base/array.h"
#include "base/buffer.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <png.h>

enum { SIDE = 64, MIDDLE = SIDE / 2 };

/* The colours of a picture, as 0xRRGGBB; -1 is the background. */
static int32_t pixels[SIDE][SIDE];

/* The unit square fills the picture, and the colours are as they are. */
#define FACE_ON                                                                                    \
    "--shading=unlit", "--effects=none", "--background=none", "-r64x64", "--antialias=1",          \
        "--up=y", "-efov 90; position 0.5 0.5 0.5; look-at 0.5 0.5 0", "--format=png", "-o-"

static void draw(Outcome run)
{
    static uint8_t bytes[SIDE * SIDE][4];
    ck_assert_msg(run.status == 0, "%s", run.err.text);
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, run.out.text, run.out.length));
    image.format = PNG_FORMAT_RGBA;
    ck_assert(image.width == SIDE && png_image_finish_read(&image, NULL, bytes, 0, NULL));
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i / SIDE][i % SIDE] =
            bytes[i][3] ? bytes[i][0] << 16 | bytes[i][1] << 8 | bytes[i][2] : -1;
}

static void expect_color(int32_t actual, int32_t expected)
{
    for (int shift = 0; shift < 24; shift += 8)
        ck_assert_msg(actual >= 0 && abs((actual >> shift & 255) - (expected >> shift & 255)) <= 8,
                      "%06x is not near %06x", actual, expected);
}

static int count_colors(void)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int32_t color = pixels[i / SIDE][i % SIDE];
        int first = 0;
        while (pixels[first / SIDE][first % SIDE] != color)
            first++;
        count += first == i && color >= 0;
    }
    return count;
}

/* `heat` rises from left to right, `kind` differs on each side, and `gappy` lacks a corner. */
static void set_up(void)
{
    program_enter_scratch();
    program_write_text(
        "m.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\n"
                 "property float y\nproperty float z\nproperty float heat\nproperty int kind\n"
                 "property float gappy\nelement face 2\nproperty list uchar int vertex_indices\n"
                 "property float stress\nend_header\n0 0 0 10.5 1 0.5\n1 0 0 20.5 5 1.5\n"
                 "1 1 0 20.5 5 nan\n0 1 0 10.5 1 0.5\n3 0 1 2 -1.5\n3 0 2 3 4.5\n");
}

/* The expected colours are viridis's at 0, a half and 1. Mixing its ends would give a brown. */
START_TEST(values_are_interpolated_and_then_mapped)
{
    draw(RUN("m.ply", "--color-by=heat", FACE_ON));
    expect_color(pixels[MIDDLE][0], 0x440154);
    expect_color(pixels[MIDDLE][MIDDLE], 0x21918C);
    expect_color(pixels[MIDDLE][SIDE - 1], 0xFDE725);
    draw(RUN("m.ply", "-eset color-by heat; set range 13:18; set colormap grey", FACE_ON));
    ck_assert(pixels[MIDDLE][SIDE / 4 - 1] == 0 && pixels[MIDDLE][3 * SIDE / 4] == 0xFFFFFF);
    expect_color(pixels[MIDDLE][MIDDLE], 0x808080);
}

START_TEST(faces_height_and_missing_values_have_their_colours)
{
    draw(RUN("m.ply", "--color-by=stress", FACE_ON));
    ck_assert(count_colors() == 2 && pixels[60][60] == 0x440154 && pixels[3][3] == 0xFDE725);
    draw(RUN("m.ply", "--color-by=height", FACE_ON));
    expect_color(pixels[0][MIDDLE], 0xFDE725);
    expect_color(pixels[MIDDLE][MIDDLE], 0x21918C);
    draw(RUN("m.ply", "--color-by=gappy", FACE_ON));
    ck_assert_int_eq(pixels[3][60], 0x999999);
    expect_color(pixels[3][3], 0x440154);
}

#define THREE_POINTS(property)                                                                     \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"                \
    "property float z\nproperty " property "\nend_header\n0 0 0 1\n1 0 1 2\n0 1 1 4\n"

/* The legend of numbers from 1 to 4 marks their middle, and that of classes cannot. */
static const struct {
    const char *file, *text, *option;
    bool has_classes;
} WHOLE_VALUES[] = {
    {"a.ply", THREE_POINTS("int kind"), "--color-by=kind", true},
    {"a.ply", THREE_POINTS("float heat"), "--color-by=heat", false},
    {"a.ply", THREE_POINTS("float scalar_Label"), "--color-by=scalar_Label", true},
    {"a.csv", "x,y,z,e\n0,0,0,1\n1,0,1,2\n0,1,1,4\n", "--color-by=e", true},
    {"a.csv", "x,y,z,e\n0,0,0,1.0\n1,0,1,2.0\n0,1,1,4.0\n", "--color-by=e", false},
    {"a.vtk",
     "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 3 float\n0 0 0 1 0 1 0 1 1\n"
     "POINT_DATA 3\nSCALARS p double\n1 2 4\n",
     "--color-by=p", false},
    {"points3D.txt", "1 0 0 0 9 9 9 1 1 0\n2 1 0 1 9 9 9 1 1 1 2 1 3 1 4 1\n",
     "--color-by=track_length", false},
};

START_TEST(floats_and_counts_are_no_classes)
{
    program_write_text(WHOLE_VALUES[_i].file, WHOLE_VALUES[_i].text);
    Outcome run = RUN(WHOLE_VALUES[_i].file, WHOLE_VALUES[_i].option, "--overlays=legend");
    ck_assert_msg(run.status == 0, "%s", run.err.text);
    ck_assert_int_eq(strstr(run.out.text, " 2.5 ") == NULL, WHOLE_VALUES[_i].has_classes);
}

START_TEST(classes_are_not_blended)
{
    draw(RUN("m.ply", "--color-by=kind", FACE_ON));
    ck_assert_int_eq(count_colors(), 2);
    for (int y = 0; y < SIDE; y++)
        ck_assert(pixels[y][MIDDLE - 2] == pixels[0][0] &&
                  pixels[y][MIDDLE + 1] == pixels[0][SIDE - 1]);
}

/* Far finer than the pixels, as a mesh or as a cloud. A class between the two has no vertex. */
START_TEST(nor_are_they_in_levels_of_detail)
{
    enum { N = 200 };
    Buffer file = {0};
    buffer_printf(&file,
                  "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\n"
                  "property float z\nproperty int kind\nelement face %d\n"
                  "property list uchar int vertex_indices\nend_header\n",
                  N * N + 1, _i * (N - 1) * (N - 1));
    for (int i = 0; i < N * N; i++)
        buffer_printf(&file, "%g %g 0 %d\n", i % N / 800.0 + 0.4, (i - i % N) / (800.0 * N) + 0.4,
                      (i % N < N / 2) == (i % 5 > 0) ? 1 : 3);
    buffer_append_text(&file, "0.5 0.5 -0.2 2\n");
    for (int i = 0; _i && i < N * (N - 1); i++)
        if (i % N < N - 1)
            buffer_printf(&file, "4 %d %d %d %d\n", i, i + 1, i + N + 1, i + N);
    program_write_file("fine.ply", file.bytes, file.length);
    buffer_free(&file);
    ck_assert_int_eq(RUN("fine.ply", "--color-by=kind", FACE_ON, "--lod=auto", "-ewait 0.01",
                         "-of{frame}.png", "--frames=0:0")
                         .status,
                     0);
    draw((Outcome){.out = program_read_file("f0000.png")});
    ck_assert(count_colors() == 2 && pixels[MIDDLE][MIDDLE - 4] != pixels[MIDDLE][MIDDLE + 7]);
}

START_TEST(files_and_parts_differ)
{
    program_write_text("a.obj",
                       "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 .5 0\no lower\nf 1 2 3\no left\nf 1 3 4\n");
    program_write_text("b.obj", "v 0 .5 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n");
    draw(RUN("a.obj", "b.obj", "--together", "--color-by=file", FACE_ON));
    ck_assert(count_colors() == 2 && pixels[60][60] == pixels[40][3]);
    draw(RUN("a.obj", "--color-by=part", FACE_ON));
    ck_assert(count_colors() == 2 && pixels[60][60] != pixels[40][3]);
    EXPECT_CONTAINS(
        RUN("./a.obj", "./b.obj", "--together", "--color-by=file", "--overlays=legend").out.text,
        " b.obj");
    EXPECT_CONTAINS(RUN("a.obj", "--color-by=part", "--overlays=legend").out.text, " lower");
}

START_TEST(the_legend_leaves_out_outliers_and_names_classes)
{
    Buffer file = {0};
    buffer_append_text(&file, "x,y,z,e\n0,0,0,1e6\n1,1,1,\n");
    for (int i = 0; i <= 100; i++)
        buffer_printf(&file, "%d,%d,%d,%g\n", i % 5, i % 7, i % 3, i < 90 ? i / 10.0 : 9);
    program_write_file("p.csv", file.bytes, file.length);
    buffer_free(&file);
    const char *text = RUN("p.csv", "--color-by=e", "--overlays=legend").out.text;
    EXPECT_CONTAINS(text, " 0          4.5        >9");
    EXPECT_CONTAINS(text, " missing");
    ck_assert(!strstr(RUN("p.csv", "--color-by=e").out.text, "missing"));
    EXPECT_CONTAINS(
        RUN(models_sample("fields_1.2.las"), "--color-by=classification", "--overlays=legend")
            .out.text,
        " 6 building");
    EXPECT_CONTAINS(
        RUN("m.ply", "--color-by=stress", "--colormap=coolwarm", "--overlays=legend").out.text,
        " -4.5 ");
}

START_TEST(the_legend_fits_any_size)
{
    static const char *const SIZES[] = {"-s1x1", "-s13x5", "-s14x40", "-s200x5"};
    ck_assert_int_eq(RUN("m.ply", "--color-by=kind", "--overlays=legend", SIZES[_i]).status, 0);
    ck_assert_int_eq(RUN("m.ply", "--color-by=gappy", "--overlays=legend",
                         "--range=-1.2345e100:-1.2344e100", SIZES[_i])
                         .status,
                     0);
}

START_TEST(info_and_mistakes_list_the_fields)
{
    EXPECT_CONTAINS(RUN("m.ply", "--info", "--json").out.text,
                    "\"fields\": [{\"name\": \"heat\", \"min\": 10.5, \"max\": 20.5}, ");
    EXPECT_CONTAINS(RUN("m.ply", "--info").out.text, "  fields     heat: 10.5 to 20.5\n");
    Outcome run = RUN("m.ply", "--color-by=cold");
    ck_assert_int_eq(run.status, 1);
    EXPECT_CONTAINS(run.err.text, "no field 'cold'; choose heat, kind, gappy, stress, height,");
    ck_assert_int_eq(RUN("m.ply", "--color-by=heat", "--range=2:1").status, 2);
    ck_assert_int_eq(RUN("m.ply", "--range=1:2").status, 2);
    ck_assert_int_eq(RUN("--color-by=height").status, 2);
    ck_assert_str_eq(RUN("m.ply", "--color", "256").out.text,
                     RUN("m.ply", "--colors", "256").out.text);
}

static Terminal terminal;

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

START_TEST(the_viewer_completes_a_field_and_shows_its_legend_and_values)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"m.ply", "--color-by=heat"}});
    type_for("", "15.5");
    type_for(":set color-by cold\r", "no field 'cold'");
    type_for("\003:set color-by st\t\r", "-1.5");
    type_for(":set color-by heat\r", "15.5");
    type_for(":position 0.25 0.6 3; look-at 0.25 0.6 0\r", "x 0.25");
    type_for("\033[<0;41;12M\033[<0;41;12m", "heat 13.");
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, program_leave_scratch);
    tcase_add_test(tests, values_are_interpolated_and_then_mapped);
    tcase_add_test(tests, faces_height_and_missing_values_have_their_colours);
    tcase_add_loop_test(tests, floats_and_counts_are_no_classes, 0, ARRAY_LENGTH(WHOLE_VALUES));
    tcase_add_test(tests, classes_are_not_blended);
    tcase_add_loop_test(tests, nor_are_they_in_levels_of_detail, 0, 2);
    tcase_add_test(tests, files_and_parts_differ);
    tcase_add_test(tests, the_legend_leaves_out_outliers_and_names_classes);
    tcase_add_loop_test(tests, the_legend_fits_any_size, 0, 4);
    tcase_add_test(tests, info_and_mistakes_list_the_fields);
    tcase_add_test(tests, the_viewer_completes_a_field_and_shows_its_legend_and_values);
}
