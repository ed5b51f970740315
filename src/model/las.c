/* ASPRS LAS 1.0 to 1.4: a header, then records of one length that start with whole x, y and z. */
#include "model/las.h"

#include "base/array.h"
#include "base/pages.h"
#include "model/binary.h"
#include "model/cloud.h"

#include <inttypes.h>
#include <string.h>

/* Where the header has what. */
enum {
    AT_MAJOR = 24,
    AT_MINOR = 25,
    AT_POINTS_OFFSET = 96,
    AT_RECORD_TYPE = 104,
    AT_RECORD_SIZE = 105,
    AT_COUNT = 107,
    AT_SCALE = 131,
    AT_OFFSET = 155,
    AT_LONG_COUNT = 247,
    HEADER_SIZE = 227,
    HEADER_SIZE_1_4 = 375,
};

enum { COMPRESSION_BITS = 0xC0 }; /* that LAZ sets in the record type */

static const struct {
    uint8_t size, color_at;
} RECORD_TYPES[] = {{20, 0}, {28, 0},  {26, 20}, {34, 28}, {57, 0}, {63, 28},
                    {30, 0}, {36, 30}, {38, 30}, {59, 0},  {67, 30}};

typedef struct {
    const char *first;
    uint64_t count;
    size_t size, color_at; /* `color_at` is 0 without colours */
    Vec3 scale, offset;
} Records;

static double double_at(const char *at)
{
    return binary_double(binary_unsigned(at, 8));
}

static Vec3 vector_at(const char *at)
{
    return vec3(double_at(at), double_at(at + 8), double_at(at + 16));
}

static Match match_las(const char *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "LASF", 4) == 0 ? MATCH_CERTAIN : MATCH_NONE;
}

static bool read_record_type(const char *header, Records *records, Error *error)
{
    unsigned type = (uint8_t)header[AT_RECORD_TYPE];
    if (type & COMPRESSION_BITS)
        return error_set(error, "it is compressed (LAZ): unpack it first, with `laszip -i IN.laz "
                                "-o OUT.las` or `pdal translate IN.laz OUT.las`");
    if (type >= ARRAY_LENGTH(RECORD_TYPES))
        return error_set(error, "unknown point record type %u at offset %d", type, AT_RECORD_TYPE);
    records->size = binary_unsigned(header + AT_RECORD_SIZE, 2);
    records->color_at = RECORD_TYPES[type].color_at;
    return records->size >= RECORD_TYPES[type].size ||
           error_set(error, "the record length at offset %d is %zu, too short for type %u",
                     AT_RECORD_SIZE, records->size, type);
}

static bool read_header(const Reading *reading, Records *records, Error *error)
{
    const char *header = reading->bytes;
    if (match_las(header, reading->size) == MATCH_NONE)
        return error_set(error, "not a LAS file: it does not start with LASF");
    size_t header_size = header[AT_MINOR] >= 4 ? HEADER_SIZE_1_4 : HEADER_SIZE;
    if (reading->size < header_size)
        return error_set(error, "truncated: it ends at offset %zu, inside the header",
                         reading->size);
    if (header[AT_MAJOR] != 1)
        return error_set(error, "unknown LAS version %u.%u", (uint8_t)header[AT_MAJOR],
                         (uint8_t)header[AT_MINOR]);
    if (!read_record_type(header, records, error))
        return false;
    size_t start = binary_unsigned(header + AT_POINTS_OFFSET, 4);
    if (start < header_size || start > reading->size)
        return error_set(error, "its points cannot start at offset %zu of %zu bytes", start,
                         reading->size);
    records->first = header + start;
    records->scale = vector_at(header + AT_SCALE);
    records->offset = vector_at(header + AT_OFFSET);
    records->count = binary_unsigned(header + AT_COUNT, 4);
    if (records->count == 0 && header_size == HEADER_SIZE_1_4)
        records->count = binary_unsigned(header + AT_LONG_COUNT, 8);
    if (records->count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points", error);
    if (records->count * records->size > reading->size - start)
        return error_set(error, "truncated: it ends at offset %zu, short of its %" PRIu64 " points",
                         reading->size, records->count);
    return true;
}

/* The standard asks for 16 bits, but many writers store 8. */
static double full_color(const Records *records)
{
    const uint64_t HIGH_BYTES = 0xFF00FF00FF00;
    for (size_t i = 0; records->color_at && i < records->count; i++)
        if (binary_unsigned(records->first + i * records->size + records->color_at, 6) & HIGH_BYTES)
            return UINT16_MAX;
    return UINT8_MAX;
}

static Vec3 position_of(const Records *records, const char *record)
{
    Vec3 scale = records->scale;
    return vec3_add(records->offset, vec3((int32_t)binary_unsigned(record, 4) * scale.x,
                                          (int32_t)binary_unsigned(record + 4, 4) * scale.y,
                                          (int32_t)binary_unsigned(record + 8, 4) * scale.z));
}

static Pixel color_at(const char *at, double full)
{
    return cloud_color((const double[3]){(uint16_t)binary_unsigned(at, 2),
                                         (uint16_t)binary_unsigned(at + 2, 2),
                                         (uint16_t)binary_unsigned(at + 4, 2)},
                       full);
}

static bool read_las(Reading *reading, Error *error)
{
    Records records = {0};
    if (!read_header(reading, &records, error))
        return false;
    double full = full_color(&records);
    Cloud cloud = {.has_colors = records.color_at > 0};
    const char *kept = records.first;
    bool ok = true;
    for (size_t i = 0; ok && i < records.count; i++) {
        const char *record = records.first + i * records.size;
        if (cloud_is_report_due(i))
            kept = pages_discard(kept, record);
        Pixel color = cloud.has_colors ? color_at(record + records.color_at, full) : 0;
        ok = cloud_add(&cloud, position_of(&records, record), color, error) &&
             (!cloud_is_report_due(i) || reading_report(reading, record, error));
    }
    return cloud_finish(&cloud, ok, reading->model, error);
}

const Reader LAS_READER = {"las", ".las .laz ", AXIS_Z, match_las, read_las};
