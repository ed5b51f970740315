/* Each optional library works if it is built in, and is named in a message if it is not. */
#include "base/array.h"
#include "config.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <stdbool.h>
#include <stdio.h>

static bool is_absent(const char *library)
{
    char word[32];
    snprintf(word, sizeof word, " %s ", library);
    return strstr(OPTIONAL_ABSENT " ", word);
}

static void expect_use_of(const char *library, Outcome run, int status_without)
{
    if (is_absent(library)) {
        ck_assert_int_eq(run.status, status_without);
        EXPECT_CONTAINS(run.err.text, library);
    } else {
        ck_assert_str_eq(run.err.text, "");
        ck_assert_int_eq(run.status, 0);
    }
}

static const struct {
    const char *path, *library, *first_library; /* of two that are missing, the first is named */
} MODELS[] = {
    {"tests/data/models/glb_quantized.glb", .library = "jansson"},
    {"tests/data/models/dae_z_up.dae", .library = "assimp"},
    {"tests/data/models/3mf_slicer_project.3mf", "expat", "libzip"},
    {"tests/data/gltf/box_meshopt.glb", "meshoptimizer", "jansson"},
    {"tests/data/gltf/box_draco.gltf", "draco", "jansson"},
    {"tests/data/numpy/mesh.npz", .library = "libzip"},
    {"tests/fuzz/seeds/spz/version_4.spz", .library = "libzstd"},
};

START_TEST(a_model_opens_or_fails)
{
    const char *first = MODELS[_i].first_library;
    expect_use_of(first && is_absent(first) ? first : MODELS[_i].library,
                  RUN("--info", suite_source_path(MODELS[_i].path)), 1);
}

static const struct {
    const char *path, *library;
} TEXTURES[] = {
    {"tests/data/images/red_over_blue.jpg", "libjpeg"},
    {"tests/data/images/red_over_blue.webp", "libwebp"},
    {"tests/data/images/color_runs.tga", "stb"},
    {"tests/data/images/color_24.bmp", "stb"},
    {"tests/data/images/color_lzw.tiff", "libtiff"},
};

START_TEST(a_texture_loads_or_is_a_warning)
{
    static const char OBJ[] = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "f 1/1 2/1 3/1\n";
    static const char MTL[] = "newmtl a\nmap_Kd picture\n";
    Bytes picture = program_read_file(suite_source_path(TEXTURES[_i].path));
    program_write_file("picture", picture.text, picture.length);
    program_write_file("a.obj", OBJ, strlen(OBJ));
    program_write_file("a.mtl", MTL, strlen(MTL));
    expect_use_of(TEXTURES[_i].library, RUN("a.obj"), 0);
}

START_TEST(a_compressed_cloud_opens_or_fails)
{
    /* Both sizes, LZF's control byte for 12 literal bytes, and a point at the origin. */
    static const char PCD[] = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS 1\n"
                              "DATA binary_compressed\n"
                              "\15\0\0\0\14\0\0\0\13\0\0\0\0\0\0\0\0\0\0\0\0";
    program_write_file("a.pcd", PCD, sizeof PCD - 1);
    expect_use_of("liblzf", RUN("--info", "a.pcd"), 1);
}

START_TEST(a_gif_is_written_or_leaves_no_file)
{
    expect_use_of("giflib", RUN("-r8x8", "-oa.gif"), 1);
    ck_assert_int_eq(program_count_scratch_files(), !is_absent("giflib"));
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, a_model_opens_or_fails, 0, ARRAY_LENGTH(MODELS));
    tcase_add_loop_test(tests, a_texture_loads_or_is_a_warning, 0, ARRAY_LENGTH(TEXTURES));
    tcase_add_test(tests, a_compressed_cloud_opens_or_fails);
    tcase_add_test(tests, a_gif_is_written_or_leaves_no_file);
}
