/* NumPy's arrays, and lidar sweeps. NumPy 2 wrote the files in tests/data/numpy. */
#include "base/array.h"
#include "config.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

#define RED_AND_BLUE "0000ff,ff0000"

static const char *sample(const char *name)
{
    static char path[64];
    snprintf(path, sizeof path, "tests/data/numpy/%s", name);
    return suite_source_path(path);
}

static Model load(const char *path, LoadOptions loading)
{
    Model model;
    Error error;
    ck_assert_msg(model_load(&model, path, loading, &error), "%s", error.text);
    return model;
}

static double value_of(const Model *model, size_t index)
{
    const Mesh *mesh = &model->asset.submeshes->mesh;
    return mesh->value_offset + (mesh->values ? mesh->values : mesh->face_values)[index];
}

static const struct {
    const char *name, *colors, *field;
    double values[4];
    size_t field_count;
} CLOUDS[] = {
    {.name = "half.npy"},
    {.name = "big_endian_short.npy"},
    {.name = "transposed.npy"},
    {.name = "fortran.npy"},
    {.name = "version_2.npy"},
    {"columns.npy", RED_AND_BLUE, "column7", {0.5, 1.5, 2.5, 3.5}, 1},
    {"normals.npy", NULL, "normal.z", {0.8, 0.8, 0.8, 0.8}, 1},
    {"structured.npy", RED_AND_BLUE, "温度", {0.5, 1.5, 2.5, 3.5}, 2},
    {"structured.npy", RED_AND_BLUE, "flow.v", {5, 10, 1, 2}, 2},
#ifdef HAVE_ZIP
    {"stored.npz", RED_AND_BLUE, "label", {3, 1, 4, 1}, 1},
#endif
};

START_TEST(the_same_points_are_read_in_every_layout)
{
    static const Vec3 POINTS[] = {{1, 2, 3}, {4, -5, 6}, {-7, 8, 9}, {0, 1, -2}};
    Model model = load(sample(CLOUDS[_i].name), (LoadOptions){.field = CLOUDS[_i].field});
    const Mesh *mesh = &model.asset.submeshes->mesh;
    ck_assert_uint_eq(model.asset.point_count, ARRAY_LENGTH(POINTS));
    ck_assert_uint_eq(model.asset.fields.count, CLOUDS[_i].field_count);
    for (uint32_t i = 0; i < ARRAY_LENGTH(POINTS); i++) {
        EXPECT_VEC3(mesh_position(mesh, i), POINTS[i], 0);
        if (CLOUDS[_i].field)
            ck_assert_double_eq_tol(value_of(&model, i), CLOUDS[_i].values[i], 1e-6);
    }
    if (CLOUDS[_i].colors)
        ck_assert_str_eq(models_colors(&model), CLOUDS[_i].colors);
    else
        ck_assert_ptr_null(mesh->colors);
    ck_assert_int_eq(models_warns(&model, "meta, a pickle"), !!strstr(CLOUDS[_i].name, ".npz"));
    model_free(&model);
}

/* Its 10 rows and 12 columns hold column + 2 * row. */
START_TEST(a_smooth_matrix_is_heights_unless_it_is_said_to_be_points)
{
    Model model = load(sample("heights.npy"), (LoadOptions){.cell_size = 1});
    EXPECT_VEC3(model.asset.bounds.max, vec3(11, 9, 29), 0);
    ck_assert_float_eq(height_level_row(model.asset.grid->levels, 2)[3], 7);
    model_free(&model);
    model = load(sample("heights.npy"), (LoadOptions){.format = INPUT_FORMAT_POINTS});
    ck_assert_uint_eq(model.asset.point_count, 10);
    model_free(&model);
    model = load(sample("half.npy"), (LoadOptions){.format = INPUT_FORMAT_HEIGHTS, .cell_size = 1});
    EXPECT_VEC3(model.asset.bounds.max, vec3(2, 3, 9), 0);
    model_free(&model);
}

#ifdef HAVE_ZIP
START_TEST(faces_make_a_mesh_with_fields_of_their_own)
{
    Model model = load(sample("mesh.npz"), (LoadOptions){.field = "stress"});
    ck_assert_uint_eq(model.asset.triangle_count, 4);
    ck_assert_double_eq(models_area(&model), 4 * 3);
    for (size_t i = 0; i < 4; i++)
        ck_assert_double_eq(value_of(&model, i), i < 2 ? 10 : 20);
    model_free(&model);
}

/* The points are in Fortran's order, and `conf`, which is x + 100 y, in C's. */
START_TEST(a_point_map_keeps_its_pixels_fields)
{
    Model model = load(sample("point_map.npz"), (LoadOptions){.field = "conf"});
    ck_assert_uint_eq(model.asset.point_count, 120);
    ck_assert_int_eq(model.up, AXIS_MINUS_Y);
    for (uint32_t i = 0; i < 120; i++) {
        Vec3 point = mesh_position(&model.asset.submeshes->mesh, i);
        ck_assert_double_eq(value_of(&model, i), point.x + 100 * point.y);
    }
    model_free(&model);
}

START_TEST(rival_arrays_are_named)
{
    EXPECT_CONTAINS(models_refusal(sample("two.npz")), "pred (8, 3), truth (8, 3)");
}
#endif

START_TEST(objects_are_never_unpickled)
{
    const char *refusal = models_refusal(sample("objects.npy"));
    EXPECT_CONTAINS(refusal, "object");
    EXPECT_CONTAINS(refusal, "pickle");
}

static const struct {
    const char *type, *shape, *cause;
} ERRORS[] = {
    {"'<f4'", "(1000, 3)",
     "truncated: it ends at offset 1024, and its shape (1000, 3) needs 12128"},
    {"'<f4'", "(99999999999, 99999999999, 3)", "limit of 8 GiB"},
    {"'<f4'", "(20, 2)", "but it has (20, 2)"},
    {"'<f4'", "(0, 3)", "but it has (0, 3)"},
    {"'<f4'", "(-1, 3)", "expected a length"},
    {"'|u1'", "(20, 30)", "--input-format heights"},
    {"'|u1'", "(8, 8, 3)", "is a picture"},
    {"'<c8'", "(4, 3)", "data type"},
    {"[('x', '<f4'), ('o', '|O')]", "(4,)", "pickle"},
    {"__import__('os')", "(4, 3)", "expected a string at offset 20"},
};

START_TEST(an_error_names_its_cause)
{
    char bytes[1024] = "\x93NUMPY\1\0\x76";
    snprintf(bytes + 10, 118, "{'descr': %s, 'fortran_order': False, 'shape': %s}", ERRORS[_i].type,
             ERRORS[_i].shape);
    EXPECT_CONTAINS(models_refusal(models_write("a.npy", bytes, sizeof bytes)), ERRORS[_i].cause);
}

/* Both have 8 points, so that the second's size would also suit the first's format. */
START_TEST(a_sweep_is_known_by_its_values)
{
    const char *path = suite_source_path(_i ? "tests/fuzz/seeds/sweep/nuscenes.bin"
                                            : "tests/fuzz/seeds/sweep/kitti.bin");
    Model model = load(path, (LoadOptions){.field = _i ? "ring" : "intensity"});
    ck_assert_str_eq(model.format, _i ? "nuscenes" : "kitti");
    EXPECT_VEC3(models_box(&model).min, vec3(-7, -4, -1.5), 0);
    EXPECT_VEC3(models_box(&model).max, vec3(16, 6, 0.5), 0);
    ck_assert_double_eq(value_of(&model, 7), _i ? 7 : 0.75);
    model_free(&model);
}

START_TEST(other_floats_need_the_option)
{
    static const float CORNERS[] = {-2, -2, -2, 2, -2, -2, 2, 2, -2, -2, 2, 2};
    const char *path = models_write("mesh.bin", CORNERS, sizeof CORNERS);
    EXPECT_CONTAINS(models_refusal(path), "--input-format kitti");
    Model model = load(path, (LoadOptions){.format = INPUT_FORMAT_KITTI});
    ck_assert_uint_eq(model.asset.point_count, 3);
    model_free(&model);
    Error error;
    ck_assert(!model_load(&model, path, (LoadOptions){.format = INPUT_FORMAT_NUSCENES}, &error));
    EXPECT_CONTAINS(error.text, "48 bytes are not a whole number of points of 5 floats");
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, the_same_points_are_read_in_every_layout, 0, ARRAY_LENGTH(CLOUDS));
    tcase_add_test(tests, a_smooth_matrix_is_heights_unless_it_is_said_to_be_points);
#ifdef HAVE_ZIP
    tcase_add_test(tests, faces_make_a_mesh_with_fields_of_their_own);
    tcase_add_test(tests, a_point_map_keeps_its_pixels_fields);
    tcase_add_test(tests, rival_arrays_are_named);
#endif
    tcase_add_test(tests, objects_are_never_unpickled);
    tcase_add_loop_test(tests, an_error_names_its_cause, 0, ARRAY_LENGTH(ERRORS));
    tcase_add_loop_test(tests, a_sweep_is_known_by_its_values, 0, 2);
    tcase_add_test(tests, other_floats_need_the_option);
}
