/* LAZ. laspy wrote each file in tests/data/laz twice, and compressed one with lazrs. They have
 * random attributes, extra bytes, a withheld point and, in type 10, a CRS after the points. */
#include "base/input.h"
#include "config.h"
#include "import/las/laz.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

static const char *sample(int type, const char *extension)
{
    static char path[64];
    snprintf(path, sizeof path, "tests/data/laz/type_%d.%s", type, extension);
    return suite_source_path(path);
}

#ifdef HAVE_LASZIP
enum { POINTS = 12, AT_POINTS_OFFSET = 96, AT_RECORD_SIZE = 105 };

static const int TYPES[] = {3, 10};

static Buffer contents_of(const char *path)
{
    Buffer contents = {0};
    ck_assert(input_read(path, SIZE_MAX, &contents, &(Error){0}));
    return contents;
}

static size_t short_at(const char *at)
{
    return (uint8_t)at[0] | (size_t)(uint8_t)at[1] << 8;
}

/* `reading->path` is the uncompressed file's. All from its first point on must be the same. */
static bool compare_records(Reading *reading, Error *error)
{
    (void)error;
    Buffer las = contents_of(reading->path);
    size_t start = short_at(las.bytes + AT_POINTS_OFFSET), size = las.length - start;
    ck_assert_uint_ge(size, POINTS * short_at(las.bytes + AT_RECORD_SIZE));
    ck_assert_uint_eq(reading->size - short_at(reading->bytes + AT_POINTS_OFFSET), size);
    ck_assert_mem_eq(reading->bytes + reading->size - size, las.bytes + start, size);
    buffer_free(&las);
    return true;
}

START_TEST(it_unpacks_to_the_records_of_the_las_file)
{
    Buffer laz = contents_of(sample(TYPES[_i], "laz"));
    Model model = model_empty();
    Reading reading = {sample(TYPES[_i], "las"), laz.bytes, laz.length, .model = &model};
    Error error;
    ck_assert_msg(laz_read(&reading, compare_records, &error), "%s", error.text);
    buffer_free(&laz);
}

START_TEST(it_gives_the_model_of_the_las_file)
{
    Model las = models_load(sample(TYPES[_i], "las")), laz = models_load(sample(TYPES[_i], "laz"));
    ck_assert_str_eq(laz.format, "laz");
    ck_assert_uint_eq(laz.asset.point_count, POINTS - 1);
    ck_assert_int_eq(laz.asset.coordinates, las.asset.coordinates);
    ck_assert(TYPES[_i] < 10 || (laz.asset.coordinates == COORDINATES_DEGREES));
    EXPECT_VEC3(laz.asset.bounds.max, las.asset.bounds.max, 0);
    ck_assert_uint_eq(laz.asset.fields.count, las.asset.fields.count);
    ck_assert_int_eq(laz.warning_count, las.warning_count);
    model_free(&las);
    model_free(&laz);
}

START_TEST(a_truncated_file_is_refused)
{
    Buffer laz = contents_of(sample(TYPES[_i], "laz"));
    size_t size = short_at(laz.bytes + AT_POINTS_OFFSET) + 150;
    EXPECT_CONTAINS(models_refusal(models_write("a.laz", laz.bytes, size)), "truncated");
    buffer_free(&laz);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, it_unpacks_to_the_records_of_the_las_file, 0, 2);
    tcase_add_loop_test(tests, it_gives_the_model_of_the_las_file, 0, 2);
    tcase_add_loop_test(tests, a_truncated_file_is_refused, 0, 2);
}
#else
START_TEST(without_laszip_the_error_says_what_to_do)
{
    const char *refusal = models_refusal(sample(3, "laz"));
    EXPECT_CONTAINS(refusal, "install laszip");
    EXPECT_CONTAINS(refusal, "pdal translate");
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, without_laszip_the_error_says_what_to_do);
}
#endif
