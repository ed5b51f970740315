#include "base/array.h"
#include "base/buffer.h"
#include "base/input.h"
#include "config.h"
#include "import/image/image.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <png.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const struct {
    const char *text, *colors, *warning;
} SQUARES[] = {
    {SQUARE "vt 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 -1/-1/-1", NULL, NULL},
    {"f 1 2 3 4\n" SQUARE, NULL, NULL},
    {SQUARE "f 1 2 \\\r\n 3\\\n4 # a comment\n", NULL, NULL},
    {"A title\rV 0 0 0 1\r\tv 1,0 0 0\rv 1e0 \\\r1 0\rv 0 1 0\rv 9 9 9\rF 1 2 3 4\r", NULL, NULL},
    {"v 0 0 0 255 0 0\nv 1 0 0 1 1 1\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n", "010101,cccccc,ff0000", NULL},
    {SQUARE "f 1//7 2//7 3//7 4//7\n", NULL, "normals"},
    {SQUARE "f 1 2\nf 1 2 3 4\n", NULL, "fewer than three"},
    {SQUARE "usemtl gold\nf 1 2 3 4\n", NULL, "gold"},
    {"mtllib a b.mtl C.MTL\n" SQUARE "usemtl Material #1\nf 1 2 3\nusemtl blue\nf 1 3 4\n",
     "0000ff,ff0000", NULL},
    {"mtllib c.mtl\n" SQUARE "vt 0 0\nusemtl lost\nf 1/1 2/1 3/1 4/1\n", "00ff00", "lost.png"},
};

START_TEST(reads_each_spelling_of_a_square)
{
    models_write_text("a b.mtl", "newmtl Material #1\nKd 1 0 0\n");
    models_write_text("c.mtl", "newmtl blue\nkd 0 0 255\nnewmtl lost\nKd 0 1 0\nmap_Kd lost.png");
    Model model = models_load_text("square.obj", SQUARES[_i].text);
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    ck_assert_double_eq_tol(models_area(&model), 1, 1e-6);
    EXPECT_VEC3(model.asset.bounds.max, vec3(1, 1, 0), 1e-6);
    if (SQUARES[_i].colors)
        ck_assert_str_eq(models_colors(&model), SQUARES[_i].colors);
    else
        ck_assert_float_eq(model.asset.submeshes[0].material.color[0],
                           model_plain_material().color[0]);
    ck_assert(SQUARES[_i].warning ? models_warns(&model, SQUARES[_i].warning)
                                  : model.warning_count == 0);
    model_free(&model);
}
END_TEST

static const char *const ERRORS[][2] = {
    {SQUARE "f 1 2 5\n", ":5: a face uses vertex index 5, but there are only 4"},
    {SQUARE "f 0 1 2\n", ":5: a face uses vertex index 0"},
    {"v 0 0 0\nf -1 -2 -3\n" SQUARE, ":2: a face uses vertex index -2"},
    {SQUARE "f 1 2 x\n", ":5: expected a vertex index, not 'x'"},
    {SQUARE "f 1 2", ":5: the file is truncated"},
    {SQUARE "v 1 2\n", ":5: expected a number"},
    {SQUARE "v 1,2,3\n", ":5: expected a number, not '1,2,3'"},
};

START_TEST(names_the_line_of_an_error)
{
    const char *message = models_refusal(models_write_text("bad.obj", ERRORS[_i][0]));
    EXPECT_CONTAINS(message, ERRORS[_i][1]);
}
END_TEST

static const struct {
    const char *statements;
    size_t triangles, lines, points;
    bool warns;
} POLYLINES[] = {
    {SQUARE "l 1 2 3 4 1\n", 0, 4, 0, false},
    {SQUARE "vt 0 0\nl 1/1 \\\n -3/1 # to the second\n", 0, 1, 2, false},
    {SQUARE "f 1 2 3\nl 1 3\nl 2\n", 1, 1, 0, false},
    {SQUARE "f 1 2 3\nl 1 2 9 3 4 x\n", 1, 2, 0, true},
};

START_TEST(polylines_become_segments)
{
    Model model = models_load_text("wire.obj", POLYLINES[_i].statements);
    ck_assert_uint_eq(model.asset.triangle_count, POLYLINES[_i].triangles);
    ck_assert_uint_eq(model.asset.line_count, POLYLINES[_i].lines);
    ck_assert_uint_eq(model.asset.point_count, POLYLINES[_i].points);
    ck_assert_int_eq(model.warning_count, POLYLINES[_i].warns);
    model_free(&model);
}
END_TEST

static void write_column(const char *name, uint32_t top, uint32_t bottom)
{
    uint8_t bytes[8], file[256];
    for (int i = 0; i < 8; i++)
        bytes[i] = (uint8_t)pixel_channel(i < 4 ? top : bottom, i % 4);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 2, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = sizeof file;
    ck_assert(png_image_write_to_memory(&png, file, &size, 0, bytes, 0, NULL));
    models_write(name, file, size);
}

START_TEST(reads_physical_materials)
{
    write_column("normals.png", pixel_rgb(140, 128, 250), pixel_rgb(116, 128, 250));
    write_column("grey.png", pixel_rgb(200, 200, 200), pixel_rgb(56, 56, 56));
    models_write_text("m.mtl", "newmtl a\nKe 0.5 0 0\nPr 0.25\nPm 1\nmap_Bump -bm 2 normals.png\n"
                               "newmtl b\nbump grey.png\nmap_Pr -s 3 3 grey.png\nmap_Ke grey.png\n"
                               "newmtl c\nKe 1 1 1\nmap_Ke lost.png\nnorm normals.png\n");
    Model model = models_load_text("m.obj", "mtllib m.mtl\n" SQUARE "vt 0.5 0.25\n"
                                            "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 2/1 3/1\n"
                                            "usemtl c\nf 1/1 2/1 3/1\n");
    const Submesh *submeshes = model.asset.submeshes;
    const Material *a = &submeshes[0].material, *b = &submeshes[1].material,
                   *c = &submeshes[2].material;
    ck_assert(a->emission[0] == 0.25F && a->smoothness == 0.75F && a->metallic == 1);
    ck_assert(a->maps[MAP_NORMAL].texture && a->maps[MAP_NORMAL].strength == 2);
    ck_assert(!b->maps[MAP_NORMAL].texture && b->maps[MAP_EMISSION].texture && b->emission[1] == 1);
    ck_assert_float_eq(b->maps[MAP_ROUGHNESS].transform.u[0], 3);
    ck_assert(c->maps[MAP_NORMAL].texture && !material_emits(c));
    ck_assert(models_warns(&model, "lost.png"));
    model_free(&model);
}

START_TEST(reads_maps_and_transparency)
{
    write_column("paint.png", pixel_rgb(255, 0, 0), pixel_rgb(0, 0, 255));
    write_column("mask.png", pixel_rgb(255, 255, 255), pixel_rgb(0, 0, 0));
    models_write_text("m.mtl", "newmtl a\nKd 0 0 0\nmap_Kd C:\\Art\\Paint.PNG\nKs 0.5\nNs 64\n"
                               "newmtl b\nTr 0.25\nmap_Kd -bm 1 -o 0 0.5 paint.png\n"
                               "newmtl c\nmap_Kd paint.png\nmap_d mask.png\n");
    static const char TEXT[] = "mtllib m.mtl\n" SQUARE "vt 0.5 0.25\nusemtl a\nf 1/1 2/1 3/1\n"
                               "usemtl b\nf 1/1 2/1 3/1\nusemtl c\nf 1/1 2/1 3/1\n";
    Model model = models_load_text("m.obj", TEXT);
    const Submesh *submeshes = model.asset.submeshes;
    ck_assert_uint_eq(model.asset.texture_count, 2);
    ck_assert_str_eq(models_colors(&model), "0000ff,ff0000");
    ck_assert_float_eq(submeshes[0].mesh.uvs[1], 0.75F);
    ck_assert_float_eq_tol(submeshes[0].material.smoothness, 0.58F, 0.03F);
    ck_assert_int_eq(submeshes[0].material.alpha_mode, ALPHA_OPAQUE);
    ck_assert_float_eq(submeshes[1].material.transparency, 0.25F);
    ck_assert_int_eq(submeshes[2].material.alpha_mode, ALPHA_BLEND);
    ck_assert_uint_eq(*texture_row(model.asset.textures[1], 0, 1), pixel_rgba(0, 0, 255, 0));
    model_free(&model);
    models_try_truncations("m.obj", TEXT, strlen(TEXT));
}
END_TEST

START_TEST(threads_join_pieces_and_materials_in_order)
{
    enum { COUNT = 30000 };
    Buffer text = {0};
    buffer_append_text(&text, "mtllib m.mtl\n");
    for (int i = 0; i < COUNT; i++)
        buffer_printf(&text, "v %d 0 0\nv %d 1 0\nv %d 0 1\nusemtl %d\nf -3 \\\n-2 -1\n", i, i, i,
                      i % 2);
    models_write_text("m.mtl", "newmtl 0\nnewmtl 1\n");
    Model model;
    Error error;
    ck_assert(model_load(&model, models_write("long.obj", text.bytes, text.length),
                         (LoadOptions){.threads = 3}, &error));
    ck_assert_uint_eq(model.asset.submesh_count, 2);
    const Mesh *odd = &model.asset.submeshes[1].mesh;
    ck_assert_uint_eq(odd->vertex_count, 3 * COUNT / 2);
    int in_place = 0;
    for (uint32_t i = 0; i < odd->triangle_count; i++)
        in_place += mesh_corner(odd, i, 2).x == 2 * i + 1;
    ck_assert_int_eq(in_place, COUNT / 2);
    model_free(&model);
    buffer_free(&text);
}
END_TEST

/* Teeth of 1 by 2 on a back of height 1, with gaps of 1. */
START_TEST(a_comb_keeps_its_area)
{
    const int teeth = _i == 0 ? 2 : 10000;
    Buffer text = {0};
    for (int i = 0; i < teeth; i++)
        buffer_printf(&text, "v %d 1 0\nv %d 3 0\nv %d 3 0\nv %d 1 0\n", 2 * i, 2 * i, 2 * i + 1,
                      2 * i + 1);
    buffer_printf(&text, "v %d 0 0\nv 0 0 0\nf", 2 * teeth - 1);
    for (int i = 1; i <= 4 * teeth + 2; i++)
        buffer_printf(&text, " %d", i);
    Model model = models_load_bytes("comb.obj", text.bytes, text.length);
    ck_assert_uint_eq(model.asset.triangle_count, 4 * (size_t)teeth);
    ck_assert_double_eq_tol(models_area(&model), 4 * teeth - 1, 1e-3);
    model_free(&model);
    buffer_free(&text);
}
END_TEST

START_TEST(a_hole_stays_open)
{
    Model model = models_load_text("frame.obj",
                                   "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\n"
                                   "v 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5\n");
    ck_assert_double_eq_tol(models_area(&model), 8, 1e-6);
    model_free(&model);
}
END_TEST

static const char *const IMAGES[] = {
#ifdef HAVE_JPEG
    "tests/data/images/red_over_blue.jpg",
#endif
#ifdef HAVE_WEBP
    "tests/data/images/red_over_blue.webp",
#endif
    NULL};

START_TEST(decodes_whole_images_within_the_limit)
{
    for (const char *const *name = IMAGES; *name; name++) {
        Model model = model_empty();
        Buffer file = {0};
        ModelImage image;
        Error error;
        ck_assert(input_read(suite_source_path(*name), 4096, &file, &error));
        ck_assert(
            image_load(&model, file.bytes, file.length, WRAP_CLAMP, WRAP_CLAMP, &image, &error));
        ck_assert_int_gt(pixel_channel(*texture_row(model.asset.textures[0], 0, 0), PIXEL_RED),
                         250);
        ck_assert_int_gt(pixel_channel(*texture_row(model.asset.textures[0], 0, 31), PIXEL_BLUE),
                         250);
        ck_assert_ptr_null(image_decode(&model, file.bytes, file.length - 12, &error));
        model.texel_count = MODEL_MAX_TEXELS;
        ck_assert_ptr_null(image_decode(&model, file.bytes, file.length, &error));
        EXPECT_CONTAINS(error.text, "limit");
        buffer_free(&file);
        model_free(&model);
    }
}
END_TEST

START_TEST(one_zero_byte_may_end_the_text)
{
    static const char ENDED[] = SQUARE "f 1 2 3 4\n\0\r\n",
                      DAMAGED[] = SQUARE "f 1 2 3\n\0\nf 1 3 4\n";
    Model model = models_load_bytes("a.obj", ENDED, sizeof ENDED - 1);
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    model_free(&model);
    const char *error = models_refusal(models_write("a.obj", DAMAGED, sizeof DAMAGED - 1));
    EXPECT_CONTAINS(error, ":6: a zero byte");
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, reads_each_spelling_of_a_square, 0, ARRAY_LENGTH(SQUARES));
    tcase_add_loop_test(tests, names_the_line_of_an_error, 0, ARRAY_LENGTH(ERRORS));
    tcase_add_loop_test(tests, polylines_become_segments, 0, ARRAY_LENGTH(POLYLINES));
    tcase_add_test(tests, reads_maps_and_transparency);
    tcase_add_test(tests, reads_physical_materials);
    tcase_add_test(tests, threads_join_pieces_and_materials_in_order);
    tcase_add_loop_test(tests, a_comb_keeps_its_area, 0, 2);
    tcase_add_test(tests, one_zero_byte_may_end_the_text);
    tcase_add_test(tests, a_hole_stays_open);
    tcase_add_test(tests, decodes_whole_images_within_the_limit);
}
