/* Named fields: the readers' interface, and PLY, PCD, LAS and tables. */
#include "base/array.h"
#include "import/common/fields.h"
#include "import/merge.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

static Model model;

static void free_model(void)
{
    model_free(&model);
}

static const Mesh *load(const char *path, const char *field)
{
    Error error;
    model_free(&model);
    ck_assert_msg(model_load(&model, path, (LoadOptions){.field = field}, &error), "%s",
                  error.text);
    return &model.asset.submeshes->mesh;
}

/* "name min max" for each. */
static const char *ranges(void)
{
    static char text[1024];
    int length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < model.asset.fields.count; i++) {
        const Field *field = &model.asset.fields.items[i];
        length += sprintf(text + length, "%s%s %.12g %.12g", i ? ", " : "", field->name, field->min,
                          field->max);
    }
    return text;
}

static const char *values_of(const Mesh *mesh)
{
    static char text[256];
    const float *values = mesh->values ? mesh->values : mesh->face_values;
    size_t count = mesh->values ? mesh->vertex_count : values ? mesh->triangle_count : 0;
    int length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < count; i++)
        length += isnan(values[i])
                      ? sprintf(text + length, " -")
                      : sprintf(text + length, " %.12g", values[i] + mesh->value_offset);
    return text + (count > 0);
}

START_TEST(a_table_has_its_other_columns)
{
    const char *path =
        models_write_text("a.csv", "x,y,z,Error (mm),tag,n\n0,0,0,1.5,a,7\n1,0,0,,b,8\n"
                                   "NA,0,0,9,c,0\n0,1,1,-2,d,9\n");
    ck_assert_str_eq(values_of(load(path, "error (mm)")), "1.5 - -2");
    ck_assert_str_eq(ranges(), "Error (mm) -2 1.5, n 7 9");
    ck_assert_str_eq(values_of(load(path, NULL)), "");
    path = models_write_text("b.xyz",
                             "0.5 0 0 10 0.25\n3.5 0 1 20 0.5\n1.5 2 0 15 0.75\n0.5 2 2 5 0\n");
    ck_assert_str_eq(values_of(load(path, "column5")), "0.25 0.5 0.75 0");
    ck_assert_str_eq(ranges(), "column4 5 20, column5 0 0.75");
}

START_TEST(text_in_a_column_of_numbers_gets_a_warning)
{
    const char *path = models_write_text("a.csv", "x,y,z,t,p\n0,0,0,(3.5),998\n1,0,0,2,999\n"
                                                  "0,1,0,4,\"1,013.25\"\n0,1,1,6,NA\n");
    ck_assert_str_eq(values_of(load(path, "t")), "- 2 4 6");
    ck_assert_str_eq(values_of(load(path, "p")), "998 999 - -");
    EXPECT_CONTAINS(model.warnings[0], "2 rows where it is not a plain number (from line 2)");
}

START_TEST(letter_case_matters_only_where_it_has_to)
{
    const char *path =
        models_write_text("a.csv", "x,y,z,Ux,UX,p,p\n0,0,0,1,2,3,4\n1,1,1,1,2,3,4\n");
    ck_assert_str_eq(values_of(load(path, "Ux")), "1 1");
    ck_assert_str_eq(values_of(load(path, "UX")), "2 2");
    ck_assert_str_eq(values_of(load(path, "P_2")), "4 4");
    ck_assert_str_eq(values_of(load(path, "ux")), "");
    ck_assert_str_eq(model.asset.fields.loaded.name, "");
}

START_TEST(times_keep_their_precision_beside_a_zero)
{
    char text[1024] = "x,y,z,time\n0,0,0,0\n";
    for (int i = 0; i < 15; i++)
        sprintf(text + strlen(text), "%d,1,2,%.3f\n", i, 1.4e9 + i * 0.125);
    EXPECT_CONTAINS(values_of(load(models_write_text("a.csv", text), "time")),
                    " 1400000000 1400000000.12 1400000000.25 ");
}

/* Colours that run to 65,535 make the reader start again, and the last face is dropped. */
START_TEST(ply_has_fields_of_vertices_and_of_faces)
{
    const char *path = models_write_text(
        "a.ply", "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\n"
                 "property float z\nproperty float quality\nproperty float t\nproperty ushort red\n"
                 "property ushort green\nproperty ushort blue\nelement face 3\nproperty int label\n"
                 "property list uchar int vertex_indices\nend_header\n"
                 "0 0 0 1 10 0 0 60000\n1 0 0 2 20 0 0 0\n1 1 0 nan 30 0 0 0\n0 1 0 4 40 0 0 0\n"
                 "nan 0 0 5 50 0 0 0\n9 3 0 1 4\n7 4 0 1 2 3\n8 3 0 1 3\n");
    ck_assert_str_eq(values_of(load(path, "quality")), "1 2 - 4 5");
    ck_assert_str_eq(values_of(load(path, "t")), "10 20 30 40 50");
    ck_assert_str_eq(values_of(load(path, "label")), "7 7 8");
    ck_assert_str_eq(ranges(), "quality 1 5, t 10 50, label 7 9");
}

START_TEST(binary_ply_gives_values_past_its_first_vertices)
{
    Buffer file = {0};
    buffer_append_text(&file,
                       "ply\nformat binary_little_endian 1.0\nelement vertex 40\nproperty float x\n"
                       "property float y\nproperty float z\nproperty float v2\nend_header\n");
    for (int i = 0; i < 40; i++)
        buffer_append(&file, (float[]){(float)i, 0, 1, (float)(i * i)}, 4 * sizeof(float));
    EXPECT_CONTAINS(values_of(load(models_write("a.ply", file.bytes, file.length), "v2")),
                    " 1444 1521");
    buffer_free(&file);
}

START_TEST(pcd_has_vectors_and_skips_empty_cells)
{
    static const float POINTS[4][6] = {
        {0, 0, 0, 3, 4, 1}, {NAN, NAN, NAN, 9, 9, 9}, {1, 0, 0, -5, 12, 2}, {0, 1, 0, 0, 0, 3}};
    Buffer file = {0};
    buffer_printf(&file,
                  "FIELDS x y z flow intensity\nSIZE 4 4 4 4 4\nTYPE F F F F F\nCOUNT 1 1 1 2 1\n"
                  "WIDTH 2\nHEIGHT 2\nPOINTS 4\nDATA %s\n",
                  _i ? "binary" : "ascii");
    if (_i)
        buffer_append(&file, POINTS, sizeof POINTS);
    for (int i = 0; !_i && i < 24; i++)
        buffer_printf(&file, "%g%c", POINTS[i / 6][i % 6], i % 6 == 5 ? '\n' : ' ');
    const char *path = models_write("a.pcd", file.bytes, file.length);
    buffer_free(&file);
    ck_assert_str_eq(values_of(load(path, "flow")), "5 13 0");
    ck_assert_str_eq(values_of(load(path, "flow.x")), "3 -5 0");
    ck_assert_str_eq(values_of(load(path, "flow.1")), "4 12 0");
    ck_assert_str_eq(values_of(load(path, "flow.z")), "");
    ck_assert_str_eq(ranges(), "flow 0 13, intensity 1 3");
}

/* laspy wrote both, of record types 1 and 8. The second of four points is withheld. */
START_TEST(las_has_its_attributes_and_extra_bytes)
{
    const char *path = models_sample(_i ? "fields_1.4.las" : "fields_1.2.las");
    static const char *const EXPECTED[][2] = {{"intensity", "100 300 65535"},
                                              {"classification", "2 6 9"},
                                              {"return_number", "1 2 3"},
                                              {"number_of_returns", "1 5 7"},
                                              {"key_point", "0 1 0"},
                                              {"synthetic", "1 0 0"},
                                              {"scan_angle", "-30 0 15"},
                                              {"point_source_id", "7 8 9"},
                                              {"user_data", "4 5 6"},
                                              {"edge_of_flight_line", "0 0 1"},
                                              {"scan_direction_flag", "1 1 0"},
                                              {"gps_time", "400000000.25 400000000.5 400000001"},
                                              {"depth", "9.5 - 12"},
                                              {"shift", "3 7 0"},
                                              {"shift.z", "2 -6 0"}};
    for (size_t i = 0; i < ARRAY_LENGTH(EXPECTED); i++)
        ck_assert_str_eq(values_of(load(path, EXPECTED[i][0])), EXPECTED[i][1]);
    ck_assert_str_eq(values_of(load(path, "nir")), _i ? "11 12 13" : "");
    load(path, "classification");
    ck_assert_str_eq(model.asset.fields.loaded.classes.names[6], "building");
}

START_TEST(merged_models_keep_their_values_and_share_their_fields)
{
    Error error;
    Model other;
    ck_assert(model_load(&other,
                         models_write_text("b.csv", "x,y,z,q,p\n0,0,0,1,5000\n1,1,1,2,5001\n"),
                         (LoadOptions){.field = "p"}, &error));
    load(models_write_text("a.csv", "x,y,z,q\n0,0,0,-1\n1,1,1,0\n"), "p");
    ck_assert(model_merge(&model, &other, &error));
    ck_assert_str_eq(ranges(), "q -1 2, p 5000 5001");
    ck_assert_str_eq(model.asset.fields.loaded.name, "p");
    ck_assert_str_eq(values_of(&model.asset.submeshes[1].mesh), "5000 5001");
}

START_TEST(fields_past_the_limit_are_left_out)
{
    Error error;
    int field = 0;
    model = model_empty();
    for (int i = 0; i <= FIELD_MAX_COUNT; i++)
        ck_assert(fields_declare(&model, (FieldSpec){.name = "same"}, &field, &error));
    ck_assert(field == FIELD_IGNORED && models_warns(&model, "after the first 1024"));
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_model);
    tcase_add_test(tests, a_table_has_its_other_columns);
    tcase_add_test(tests, text_in_a_column_of_numbers_gets_a_warning);
    tcase_add_test(tests, letter_case_matters_only_where_it_has_to);
    tcase_add_test(tests, times_keep_their_precision_beside_a_zero);
    tcase_add_test(tests, ply_has_fields_of_vertices_and_of_faces);
    tcase_add_test(tests, binary_ply_gives_values_past_its_first_vertices);
    tcase_add_loop_test(tests, pcd_has_vectors_and_skips_empty_cells, 0, 2);
    tcase_add_loop_test(tests, las_has_its_attributes_and_extra_bytes, 0, 2);
    tcase_add_test(tests, merged_models_keep_their_values_and_share_their_fields);
    tcase_add_test(tests, fields_past_the_limit_are_left_out);
}
