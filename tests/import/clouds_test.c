/* The readers of point clouds: tables in text, PCD and LAS. */
#include "base/array.h"
#include "config.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

#define RED_AND_BLUE "0000ff,ff0000"
#define PCD_FIELDS "VERSION .7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\n"

/* Each holds the points (1.5, 2, 3) and (4, 5.5, 6), and the colours given. */
static const struct {
    const char *text, *colors;
} TEXTS[] = {
    {"1.5 2 3\n4 5.5 6", NULL},
    {"\xEF\xBB\xBF"
     "1.5, 2, 3\r\n\r\n,,\r\n4, 5.5, 6\r\n",
     NULL},
    {"1,5;2;3\r4;5,5;6\r", NULL},
    {"1,5 2 3\n4 5,5 6\n", NULL},
    {"\"1,5\",\"2\",\"3\"\n\"4\",\"5,5\",\"6\"\n", NULL},
    {"Scan 7 of 9 in 2020\nid\tZ (m)\tnote\tX (m)\tY (m)\n1\t3\t\t1.5\t2\n2\t6\ta b\t4\t5.5\n",
     NULL},
    {"Northing,Easting,Elevation\n2,1.5,3\n5.5,4,6\n", NULL},
    {"1.5 2 3 0.6 0 0.8\n4 5.5 6 0 1 0\n", NULL},
    {"1.5 2 3 900 1 2\n4 5.5 6 300 2 2\n", NULL},
    {"x y z a b c\n1.5 2 3 255 0 0\n4 5.5 6 0 0 255\n", NULL},
    {"1.5 2 3 1 0 0\n4 5.5 6 0 0 1\n", RED_AND_BLUE},
    {"1.5 2 3 0.2 0.2 0.2\n4 5.5 6 0 0 1\n", "0000ff,333333"},
    {"1.5 2 3 65535 0 0\n4 5.5 6 0 0 65535\n", RED_AND_BLUE},
    {"1.5 2 3 255 0 0 255\n4 5.5 6 0 0 255 255\n", RED_AND_BLUE},
    {"1.5 2 3 0.6 0 0.8 255 0 0\n4 5.5 6 0 1 0 0 0 255\n", RED_AND_BLUE},
    {"2\n1.5 2 3 90 255 0 0\n4 5.5 6 70 0 0 255\n", RED_AND_BLUE},
    {"1\n1.5 2 3 -900 255 0 0\n1\n4 5.5 6 70 0 0 255\n", RED_AND_BLUE},
    {"//X Y Z B G R\n1.5 2 3 0 0 255\n4 5.5 6 255 0 0\n", RED_AND_BLUE},
    {PCD_FIELDS "WIDTH 2\nDATA ascii\n1.5 2 3 4294901760\n4 5.5 6 3.57331108e-43\n", RED_AND_BLUE},
    {"FIELDS n z y x\nCOUNT 2 1 1 1\nPOINTS 2\nDATA ascii\n0 0 3 2 1.5\n0 0 6 5.5 4\n", NULL},
};

static void expect_two_points(Model model, const char *colors, Vec3 offset)
{
    ck_assert_uint_eq(model.asset.point_count, 2);
    ck_assert_int_eq(model.warning_count, 0);
    EXPECT_VEC3(models_box(&model).min, vec3_add(offset, vec3(1.5, 2, 3)), 1e-6);
    EXPECT_VEC3(models_box(&model).max, vec3_add(offset, vec3(4, 5.5, 6)), 1e-6);
    if (colors)
        ck_assert_str_eq(models_colors(&model), colors);
    else
        ck_assert_ptr_null(model.asset.submeshes[0].mesh.colors);
    model_free(&model);
}

START_TEST(text_is_read_however_it_is_laid_out)
{
    const char *text = TEXTS[_i].text;
    expect_two_points(models_load_text("cloud", text), TEXTS[_i].colors, vec3(0, 0, 0));
    models_try_truncations("cloud.xyz", text, strlen(text));
}

START_TEST(numbered_map_coordinates_keep_their_precision)
{
    Model model = models_load_text("survey.csv",
                                   "1,500000.001,5400000.001,9.5\n2,500000.002,5400000.002,9.5\n"
                                   "3,500000.003,5400000.003,9.5\n4,500000.004,5400000.004,9.5\n5,"
                                   "500000.005,5400000.005,9.5\n");
    EXPECT_VEC3(models_box(&model).max, vec3(500000.005, 5400000.005, 9.5), 1e-6);
    model_free(&model);
}

START_TEST(a_row_of_totals_is_no_point)
{
    Model model = models_load_text("sheet.csv", "name,x,y,z\nA,1,2,3\nB,4,5,6\nTotal,5,7,9\n");
    ck_assert_uint_eq(model.asset.point_count, 2);
    ck_assert(models_warns(&model, "totals"));
    model_free(&model);
}

static const char *const ERRORS[][2] = {
    {"1 2 3\n4 5 6\n7 8", ":3: the row ends before z"},
    {"1 2 3\n4 five 6\n", ":2: expected a plain number for y"},
    {"x,y,z\n1,5,2,5,3,5\n", ":2: 6 values under 3 names"},
    {"x,y\n1,2\n", "found no points"},
    {PCD_FIELDS "POINTS 2\nDATA ascii\n1 2 3 0\n", "ends at point 2 of 2"},
    {PCD_FIELDS "POINTS 400000000\nDATA binary\n", "truncated"},
    {"FIELDS x y\nPOINTS 1\nDATA ascii\n1 2\n", "lack the fields"},
};

START_TEST(an_error_names_its_cause)
{
    EXPECT_CONTAINS(models_refusal(models_write_text("bad.xyz", ERRORS[_i][0])), ERRORS[_i][1]);
}

START_TEST(only_a_cameras_cloud_has_y_down)
{
    char text[256];
    snprintf(text, sizeof text,
             PCD_FIELDS "WIDTH 1\nHEIGHT 2\nDATA ascii\nnan nan nan 0\n1 2 %d 0\n", _i ? 3 : -3);
    Model model = models_load_text("organised.pcd", text);
    ck_assert_int_eq(model.up, _i ? AXIS_MINUS_Y : AXIS_Z);
    ck_assert_uint_eq(model.asset.point_count, 1);
    ck_assert_int_eq(model.warning_count, 0);
    model_free(&model);
}

static char *put(char *at, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        *at++ = (char)(value >> 8 * i);
    return at;
}

START_TEST(binary_pcd_is_read_plain_and_compressed)
{
    /* The floats 1.5, 2, 3, and 4, 5.5, 6. */
    static const uint32_t VALUES[2][4] = {{0x3FC00000, 0x40000000, 0x40400000, 0xFFFF0000},
                                          {0x40800000, 0x40B00000, 0x40C00000, 0x000000FF}};
    char bytes[256];
    char *at = bytes + snprintf(bytes, sizeof bytes, PCD_FIELDS "POINTS 2\nDATA binary%s\n",
                                _i ? "_compressed" : "");
    if (_i) /* both sizes, then LZF's mark for 32 literal bytes */
        at = put(put(put(at, 33, 4), 32, 4), 31, 1);
    for (int i = 0; i < 8; i++)
        at = put(at, _i ? VALUES[i % 2][i / 2] : VALUES[i / 4][i % 4], 4);
    size_t size = (size_t)(at - bytes);
    models_try_truncations("cloud.pcd", bytes, size);
#ifndef HAVE_LZF
    if (_i) {
        EXPECT_CONTAINS(models_refusal(models_write("cloud.pcd", bytes, size)), "liblzf");
        return;
    }
#endif
    expect_two_points(models_load_bytes("cloud.pcd", bytes, size), RED_AND_BLUE, vec3(0, 0, 0));
}

enum { LAS_ROOM = 600, LAS_TYPES = 11 };
static const int LAS_COLOR_AT[LAS_TYPES] = {
    [2] = 20, [3] = 28, [5] = 28, [7] = 30, [8] = 30, [10] = 30};
static const Vec3 LAS_OFFSET = {500000.125, 5400000.125, 0};

static void put_double(char *at, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    put(at, bits, 8);
}

/* Version 1.2 for the types that it has, and else 1.4. */
static size_t make_las(char bytes[LAS_ROOM], int type, unsigned full)
{
    static const size_t SIZES[LAS_TYPES] = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    static const uint32_t HALVES[2][3] = {{3, 4, 6}, {8, 11, 12}};
    bool is_new = type > 3;
    size_t start = is_new ? 375 : 227;
    put(put(bytes + 24, 1, 1), is_new ? 4 : 2, 1);
    put(bytes + 96, start, 4);
    put(put(bytes + 104, (uint64_t)type, 1), SIZES[type], 2);
    put(bytes + (is_new ? 247 : 107), 2, 4);
    for (size_t axis = 0; axis < 3; axis++)
        put_double(bytes + 131 + 8 * axis, 0.5);
    put_double(bytes + 155, LAS_OFFSET.x);
    put_double(bytes + 163, LAS_OFFSET.y);
    for (size_t i = 0; i < 2; i++) {
        char *record = bytes + start + i * SIZES[type];
        put(put(put(record, HALVES[i][0], 4), HALVES[i][1], 4), HALVES[i][2], 4);
        if (LAS_COLOR_AT[type])
            put(record + LAS_COLOR_AT[type] + 4 * i, full, 2);
    }
    return start + 2 * SIZES[type];
}

START_TEST(las_is_read_in_every_record_type_and_colour_depth)
{
    static const unsigned FULLS[] = {65535, 255, 0};
    for (size_t i = 0; i < ARRAY_LENGTH(FULLS); i++) {
        char bytes[LAS_ROOM] = "LASF";
        size_t size = make_las(bytes, _i, FULLS[i]);
        expect_two_points(models_load_bytes("cloud", bytes, size),
                          LAS_COLOR_AT[_i] && FULLS[i] ? RED_AND_BLUE : NULL, LAS_OFFSET);
    }
}

START_TEST(short_las_is_refused)
{
    char bytes[LAS_ROOM] = "LASF";
    size_t size = make_las(bytes, 7, 255);
    models_try_truncations("cloud.las", bytes, size);
    EXPECT_CONTAINS(models_refusal(models_write("cloud.las", bytes, size - 1)),
                    "short of its 2 points");
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, text_is_read_however_it_is_laid_out, 0, ARRAY_LENGTH(TEXTS));
    tcase_add_test(tests, numbered_map_coordinates_keep_their_precision);
    tcase_add_test(tests, a_row_of_totals_is_no_point);
    tcase_add_loop_test(tests, an_error_names_its_cause, 0, ARRAY_LENGTH(ERRORS));
    tcase_add_loop_test(tests, only_a_cameras_cloud_has_y_down, 0, 2);
    tcase_add_loop_test(tests, binary_pcd_is_read_plain_and_compressed, 0, 2);
    tcase_add_loop_test(tests, las_is_read_in_every_record_type_and_colour_depth, 0, LAS_TYPES);
    tcase_add_test(tests, short_las_is_refused);
}
