/* --overlays in exports, and --strict. */
#include "base/array.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <png.h>
#include <stdbool.h>
#include <string.h>

/* A box of 4 by 2 by 3 without its last face. */
#define OPEN_BOX                                                                                   \
    "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 4 2 0\nv 0 0 3\nv 4 0 3\nv 0 2 3\nv 4 2 3\n"                     \
    "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\n"
#define BOX OPEN_BOX "f 2 4 8 6\n"
#define FLIPPED_BOX OPEN_BOX "f 6 8 4 2\n"
#define SQUARE_AT(z) "v 1 .5 " z "\nv 3 .5 " z "\nv 3 1.5 " z "\nv 1 1.5 " z "\nf -4 -3 -2 -1\n"

#define DRAWING                                                                                    \
    "m.obj", "-r480x360", "--background=ffffff", "--shading=unlit", "--projection=ortho", "-oa.png"

enum { WIDTH = 480, HEIGHT = 360 };

static unsigned char rgb[HEIGHT][WIDTH][3];

static void read_picture(Outcome run)
{
    ck_assert_str_eq(run.err.text, "");
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&image, "a.png"));
    ck_assert(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_RGB;
    ck_assert(png_image_finish_read(&image, NULL, rgb, 0, NULL));
}

static bool is_ink(int x, int y)
{
    return rgb[y][x][0] < 90 && rgb[y][x][1] < 90 && rgb[y][x][2] < 90;
}

/* How many lines a walk across the whole picture meets. */
static int count_crossings(int x, int y, int right, int down)
{
    int count = 0;
    for (x += right, y += down; x < WIDTH && y < HEIGHT; x += right, y += down)
        count += is_ink(x, y) && !is_ink(x - right, y - down);
    return count;
}

START_TEST(edges_are_those_that_can_be_seen_and_no_diagonals)
{
    static const struct {
        const char *model, *view;
        int crossings;
    } CASES[] = {
        {BOX, "view front", 2},
        {BOX, "view iso", 3},
        {BOX SQUARE_AT("3.05"), "view front", 4}, /* only its depth tells it from the box */
        {BOX SQUARE_AT("3.05"), "view back", 2},
        {BOX, "set section z=1; view front", 2},
    };
    program_write_text("m.obj", CASES[_i].model);
    read_picture(RUN(DRAWING, "--overlays=edges", "-e", CASES[_i].view));
    ck_assert_int_eq(count_crossings(WIDTH / 2 - 20, 0, 0, 1), CASES[_i].crossings);
    read_picture(RUN(DRAWING, "-e", CASES[_i].view));
    ck_assert_int_eq(count_crossings(WIDTH / 2 - 20, 0, 0, 1), 0);
}

START_TEST(dimension_lines_stand_beside_the_model_and_within_the_frame)
{
    static const char *const VIEWS[] = {"view front", "view iso", "view top"};
    program_write_text("m.obj", BOX);
    read_picture(RUN(DRAWING, "--overlays=dimensions", "-e", VIEWS[_i]));
    ck_assert_int_eq(count_crossings(WIDTH / 2 - 40, 0, 0, 1), 1);
    for (int side = 0; side < 2; side++) {
        ck_assert_int_eq(count_crossings(side * (WIDTH - 1), 0, 0, 1), 0);
        ck_assert_int_eq(count_crossings(0, side * (HEIGHT - 1), 1, 0), 0);
    }
}

START_TEST(a_script_sets_overlays_as_the_option_does)
{
    program_write_text("m.obj", FLIPPED_BOX);
    Outcome given = RUN("m.obj", "--overlays=flaws,dimensions", "-e", "view iso");
    EXPECT_CONTAINS(given.out.text, " x 4 ");
    EXPECT_CONTAINS(given.out.text, "F 2 flipped faces");
    EXPECT_CONTAINS(given.out.text, "FFF");
    ck_assert_str_eq(RUN("m.obj", "-e", "set overlays flaws,dimensions; view iso").out.text,
                     given.out.text);
    ck_assert_str_eq(RUN("m.obj").out.text, RUN("m.obj", "--overlays=none").out.text);
    ck_assert_int_eq(RUN("m.obj", "--overlays=holes").status, 2);
}

START_TEST(every_format_shows_them)
{
    static const char *const FORMATS[][2] = {
        {"--format=png", "-r320x240"}, {"--format=gif", "-r320x240"}, {"--format=y4m", "-r320x240"},
        {"--format=png", "--cells"},   {"--format=ans", "-s60x20"},   {"--format=cast", "-s60x20"}};
    static const char *const OVERLAYS[] = {"instruments", "dimensions", "flaws", "edges"};
    program_write_text("m.obj", OPEN_BOX);
#define SAME_VIEW                                                                                  \
    "m.obj", "--effects=none", FORMATS[_i][0], FORMATS[_i][1], "-e", "pose 7 5 9 at 2 1 1"
    Bytes plain = RUN(SAME_VIEW).out;
    for (size_t i = 0; i < ARRAY_LENGTH(OVERLAYS); i++) {
        Outcome run = RUN(SAME_VIEW, "--overlays", OVERLAYS[i]);
        ck_assert_int_eq(run.status, 0);
        ck_assert_msg(run.out.length != plain.length ||
                          memcmp(run.out.text, plain.text, plain.length) != 0,
                      "no %s", OVERLAYS[i]);
    }
}

START_TEST(any_size_is_safe)
{
    static const char *const SIZES[] = {"-r1x1", "-r9x17", "-r300x20", "-r20x300"};
    program_write_text("m.obj", FLIPPED_BOX);
    ck_assert_int_eq(RUN("m.obj", "--camera=aircraft",
                         "--overlays=instruments,legend,dimensions,flaws,edges", SIZES[_i],
                         "-oa.png")
                         .status,
                     0);
}

START_TEST(instruments_read_the_flights_speed)
{
    EXPECT_CONTAINS(
        RUN("--camera=aircraft", "--overlays=instruments", "-s100x30", "-e", "fly 14 over 2")
            .out.text,
        " 7.0/s ");
}

START_TEST(strict_fails_on_a_warning_and_still_writes)
{
    program_write_text("m.obj", "mtllib missing.mtl\nusemtl a\n" BOX);
    ck_assert_int_eq(RUN("m.obj", "--info").status, 0);
    Outcome info = RUN("m.obj", "--info", "--strict");
    ck_assert_int_eq(info.status, 1);
    EXPECT_CONTAINS(info.out.text, "0 flipped");
    ck_assert_int_eq(RUN("m.obj", "--strict", "-oa.txt").status, 1);
    ck_assert_uint_gt(program_read_file("a.txt").length, 0);
    ck_assert_int_eq(RUN("--strict", "--captions").status, 1);
    ck_assert_int_eq(RUN("--strict").status, 0);
}

START_TEST(flaws_count_only_if_they_are_asked_for)
{
    static const char *const MODELS[] = {BOX, OPEN_BOX, FLIPPED_BOX};
    static const char *const MODES[] = {"--info", "--format=txt"};
    program_write_text("m.obj", MODELS[_i]);
    for (size_t i = 0; i < ARRAY_LENGTH(MODES); i++) {
        ck_assert_int_eq(RUN("m.obj", MODES[i], "--strict").status, 0);
        ck_assert_int_eq(RUN("m.obj", MODES[i], "--overlays=flaws").status, 0);
        Outcome run = RUN("m.obj", MODES[i], "--strict", "--overlays=flaws");
        ck_assert_int_eq(run.status, _i > 0);
        EXPECT_CONTAINS(run.err.text, _i == 2   ? "flipped faces: 2"
                                      : _i == 1 ? "open edges: 4"
                                                : "");
    }
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, edges_are_those_that_can_be_seen_and_no_diagonals, 0, 5);
    tcase_add_loop_test(tests, dimension_lines_stand_beside_the_model_and_within_the_frame, 0, 3);
    tcase_add_test(tests, a_script_sets_overlays_as_the_option_does);
    tcase_add_loop_test(tests, every_format_shows_them, 0, 6);
    tcase_add_loop_test(tests, any_size_is_safe, 0, 4);
    tcase_add_test(tests, instruments_read_the_flights_speed);
    tcase_add_test(tests, strict_fails_on_a_warning_and_still_writes);
    tcase_add_loop_test(tests, flaws_count_only_if_they_are_asked_for, 0, 3);
}
