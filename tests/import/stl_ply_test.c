/* STL and PLY beyond the sample files, and the ways in which a file's bytes arrive. */
#include "base/array.h"
#include "import/io/source.h"
#include "import/load.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define FACET                                                                                      \
    "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 2 0 0 vertex 0 1,5 0 endloop endfacet "
#define PLY "ply\nformat ascii 1.0\n"
#define XYZ "property double x\nproperty double y\nproperty double z\n"
#define FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define RGB(type) "property " #type " red\nproperty " #type " green\nproperty " #type " blue\n"
#define CORNERS "0 0 0\n2 0 0\n0 1.5 0\n"

static const struct {
    const char *text;
    size_t triangles, points;
    double area;
    const char *colors, *warning;
} GOOD[] = {
    {"solid a " FACET "endsolid a\rsolid vertex\r" FACET "endsolid", 2, 0, 3, NULL, NULL},
    {"solid\n" FACET, 1, 0, 1.5, NULL, "endsolid"},
    /* Colours of 16 bits make the reader start over, here before it has chosen an origin. */
    {PLY "element vertex 3\n" XYZ "property int red\nproperty int green\nproperty int blue\n" FACES(
         1) "end_header\n0 0 0 65535 0 0\n4096 0 0 65535 0 0\n4096 2 0 65535 0 0\n3 0 1 2",
     1, 0, 4096, NULL, NULL},
    {PLY FACES(1) "element other 1\nproperty list int float a\nelement vertex 3\n" XYZ
                  "end_header\n3 0 1 2\n2 7 7\n" CORNERS,
     1, 0, 1.5, NULL, NULL},
    {PLY "element vertex 4\n" XYZ FACES(1) "end_header\n0 0 0\n2 1 0\n4 0 0\n2 3 0\n4 0 1 2 3", 2,
     0, 4, NULL, NULL},
    {PLY "element vertex 3\n" XYZ FACES(
         1) "end_header\n5412345.1 0 0\n5412345.2 0 0\n5412345.1 20 0\n3 0 1 2",
     1, 0, 1, NULL, NULL},
    {PLY "element vertex 3\n" XYZ "element edge 1\nproperty int a\nend_header\n" CORNERS "0\n", 0,
     3, 0, NULL, "edges"},
    {PLY "element vertex 1\n" XYZ RGB(float) "end_header\n0 0 0 1 0.4 0", 0, 1, 0, "ff6600", NULL},
    {PLY "element vertex 1\n" XYZ RGB(float) "end_header\n0 0 0 255 102 0", 0, 1, 0, "ff6600",
     NULL},
    {PLY "element vertex 1\n" XYZ RGB(ushort) "end_header\n0 0 0 65535 26214 0", 0, 1, 0, "ff6600",
     NULL},
    {PLY
     "comment TextureFile absent.png\ncomment TextureFile a b.png\nelement vertex 3\n" XYZ FACES(
         2) "property list uchar float texcoord\nproperty int texnumber\nend_header\n" CORNERS
            "3 0 1 2 6 0 0 1 0 0 1 1\n3 0 1 2 6 0 0 1 0 0 1 0\n",
     2, 0, 3, "ff6600", "absent.png"},
    {PLY "comment TextureFile a b.png\nelement vertex 3\n" XYZ
         "property float s\nproperty float t\n" FACES(
             1) "end_header\n0 0 0 0 0\n2 0 0 1 0\n0 1.5 0 0 1\n3 0 1 2",
     1, 0, 1.5, "ff6600", NULL},
};

static const struct {
    const char *text, *cause;
} BAD[] = {
    {"solid\nfacet\nvertex 1 x 2\n", ":3: a vertex needs three numbers"},
    {"solid\nfacet\nvertex 1 2 3\n", "truncated"},
    {PLY "element vertex 3\n" XYZ FACES(1) "end_header\n" CORNERS "3 0 1 3\n",
     ":13: vertex index 3"},
    {PLY "element vertex 2\n" XYZ "end_header\n0.0 0.0\n1 1 1\n", ":8: this vertex has fewer"},
    {PLY "element vertex 1\nproperty real x\nend_header\n", ":4: \"real\" is not a PLY type"},
    {"\x89PNG\r\n\x1A\n", "picture"},
    {"Rar!\x1A\x07", "archive"},
    {"\x1F\x8B\x08", "truncated"},
};

static const char *const SAMPLES[] = {"stl_binary_says_solid.stl", "stl_gzip.stl.gz",
                                      "ply_big_endian.ply",        "ply_face_colours.ply",
                                      "ply_tristrips.ply",         "ply_cloud_nan.ply"};

static Buffer read_sample(const char *name)
{
    Buffer contents = {0};
    Error error;
    ck_assert(source_read_regular(models_sample(name), &contents, &error));
    return contents;
}

START_TEST(good_text_loads)
{
    Buffer image = read_sample("maps/Orange Paint.png");
    models_write("a b.png", image.bytes, image.length);
    buffer_free(&image);
    Model model = models_load_text("model", GOOD[_i].text);
    ck_assert_uint_eq(model.asset.triangle_count, GOOD[_i].triangles);
    ck_assert_uint_eq(model.asset.point_count, GOOD[_i].points);
    ck_assert_double_eq_tol(models_area(&model), GOOD[_i].area, 1e-5);
    if (GOOD[_i].colors)
        EXPECT_CONTAINS(models_colors(&model), GOOD[_i].colors);
    ck_assert(GOOD[_i].warning ? models_warns(&model, GOOD[_i].warning) : model.warning_count == 0);
    model_free(&model);
}

START_TEST(bad_text_gets_its_cause)
{
    const char *text = models_refusal(models_write_text("model.stl", BAD[_i].text));
    EXPECT_CONTAINS(text, BAD[_i].cause);
}

START_TEST(truncations_are_safe)
{
    Buffer contents = read_sample(SAMPLES[_i]);
    models_try_truncations(SAMPLES[_i], contents.bytes, contents.length);
    buffer_free(&contents);
}

START_TEST(stl_faces_have_colors_in_two_conventions)
{
    unsigned char viscam[184] = {[80] = 2, [132] = 31, [133] = 0x80};
    unsigned char magics[184] = {'C', 'O', 'L',      'O',        'R',         '=',
                                 0,   255, [80] = 2, [132] = 31, [183] = 0x80};
    Model model = models_load_bytes("a.stl", _i ? magics : viscam, sizeof viscam);
    ck_assert_str_eq(models_colors(&model), _i ? "00ff00,ff0000" : "0000ff,cccccc");
    model_free(&model);
}

/* Large enough for the file's memory to be given back while it is read. */
enum { MANY = 250000 };

static void append_floats(Buffer *file, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        buffer_append(file, &(uint32_t){htole32(bits)}, sizeof bits);
    }
}

START_TEST(a_large_stl_keeps_every_face_and_color)
{
    enum { RED = MANY / 2, NOT_FINITE = MANY - 100 };
    Buffer file = {0};
    buffer_printf(&file, "%80s", "");
    buffer_append(&file, &(uint32_t){htole32(MANY)}, sizeof(uint32_t));
    for (int i = 0; i < MANY; i++) {
        float z = i == NOT_FINITE ? NAN : (float)i;
        append_floats(&file, (const float[]){0, 0, 1, 0, 0, z, 2, 0, z, 0, 1.5F, z}, 12);
        buffer_append(&file, i == RED ? "\x00\xFC" : "\0\0", 2);
    }
    Model model;
    Error error;
    const char *path = models_write("large.stl", file.bytes, file.length);
    ck_assert(model_load(&model, path, (LoadOptions){0}, &error));
    ck_assert_uint_eq(model.asset.triangle_count, MANY - 1);
    ck_assert_double_eq_tol(models_area(&model), 1.5 * (MANY - 1), 1e-3);
    ck_assert(models_warns(&model, "left out 1 triangle"));
    const Pixel *colors = model.asset.submeshes[0].mesh.face_colors;
    ck_assert_uint_eq(colors[RED], pixel_rgb(255, 0, 0));
    ck_assert_uint_eq(colors[0], colors[RED + 1]);
    model_free(&model);
    buffer_free(&file);
}

START_TEST(a_large_ply_has_its_positions_among_other_properties)
{
    Buffer file = {0};
    buffer_printf(&file,
                  "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float a\n"
                  "property float x\nproperty float y\nproperty float z\nproperty float b\n"
                  "end_header\n",
                  MANY);
    for (int i = 0; i < MANY; i++)
        append_floats(&file, (const float[]){-7, (float)(5000 + i), (float)(i % 3), 2, 7}, 5);
    Model model;
    Error error;
    const char *path = models_write("large.ply", file.bytes, file.length);
    ck_assert(model_load(&model, path, (LoadOptions){0}, &error));
    ck_assert_uint_eq(model.asset.point_count, MANY);
    Bounds bounds = model.asset.bounds;
    ck_assert(vec3_length(vec3_sub(bounds.min, vec3(5000, 0, 2))) == 0);
    ck_assert(vec3_length(vec3_sub(bounds.max, vec3(5000 + MANY - 1, 2, 2))) == 0);
    model_free(&model);
    buffer_free(&file);
}

START_TEST(gzip_arrives_through_a_pipe)
{
    Buffer contents = read_sample("stl_gzip.stl.gz");
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], contents.bytes, contents.length) > 0);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    Model model = models_load("-");
    ck_assert_uint_eq(model.asset.triangle_count, 12);
    model_free(&model);
    buffer_free(&contents);
}

START_TEST(what_is_not_a_file_is_refused_with_no_wait)
{
    EXPECT_CONTAINS(models_refusal("/dev/zero"), "device");
    EXPECT_CONTAINS(models_refusal(models_sample("maps")), "directory");
    const char *path = models_write_text("pipe", "");
    ck_assert(remove(path) == 0 && mkfifo(path, S_IRWXU) == 0);
    Buffer contents = {0};
    Error error;
    ck_assert(!source_read_regular(path, &contents, &error));
    EXPECT_CONTAINS(error.text, "not a regular file");
    ck_assert(!source_read(path, &(Progress){.is_cancelled = true}, &contents, &error));
    ck_assert_str_eq(error.text, "cancelled");
}

START_TEST(a_gzip_bomb_is_refused)
{
    static char zeros[1 << 20];
    const char *path = models_write_text("member.gz", "");
    gzFile file = gzopen(path, "wb");
    ck_assert(gzwrite(file, zeros, sizeof zeros) > 0 && gzclose(file) == Z_OK);
    Buffer member = {0}, bomb = {0};
    Error error;
    ck_assert(source_read_regular(path, &member, &error));
    for (int i = 0; i < 200; i++)
        buffer_append(&bomb, member.bytes, member.length);
    const char *text = models_refusal(models_write("bomb.stl.gz", bomb.bytes, bomb.length));
    EXPECT_CONTAINS(text, "200 times its size");
    buffer_free(&member);
    buffer_free(&bomb);
}

START_TEST(edges_are_lines_and_the_other_vertices_points)
{
    Model model = models_load_text(
        "edges.ply",
        PLY "element vertex 3\n" XYZ "element edge 2\nproperty int vertex1\n"
            "property int vertex2\n" RGB(uchar) "end_header\n"
                                                "0 0 0\n1 0 0\n0 2 0\n0 3 0 0 0\n2 1 255 102 0\n");
    const Mesh *lines = &model.asset.submeshes[0].mesh;
    ck_assert_uint_eq(lines->line_count, 1);
    ck_assert_double_eq(mesh_corner_at(lines, 0).y, 2);
    ck_assert_double_eq(mesh_corner_at(lines, 1).x, 1);
    ck_assert_uint_eq(lines->face_colors[0], pixel_rgb(255, 102, 0));
    ck_assert_uint_eq(model.asset.point_count, 1);
    ck_assert(models_warns(&model, "not there"));
    model_free(&model);
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, edges_are_lines_and_the_other_vertices_points);
    tcase_add_loop_test(tests, good_text_loads, 0, ARRAY_LENGTH(GOOD));
    tcase_add_loop_test(tests, bad_text_gets_its_cause, 0, ARRAY_LENGTH(BAD));
    tcase_add_loop_test(tests, truncations_are_safe, 0, ARRAY_LENGTH(SAMPLES));
    tcase_add_loop_test(tests, stl_faces_have_colors_in_two_conventions, 0, 2);
    tcase_add_test(tests, a_large_stl_keeps_every_face_and_color);
    tcase_add_test(tests, a_large_ply_has_its_positions_among_other_properties);
    tcase_add_test(tests, gzip_arrives_through_a_pipe);
    tcase_add_test(tests, what_is_not_a_file_is_refused_with_no_wait);
    tcase_add_test(tests, a_gzip_bomb_is_refused);
}
