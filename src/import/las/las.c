/* ASPRS LAS 1.0 to 1.4: a header, then records of one length that start with integer x, y and z. */
#include "import/las/las.h"

#include "base/array.h"
#include "base/pages.h"
#include "import/common/cloud.h"
#include "import/io/binary.h"
#include "import/las/las_crs.h"
#include "import/las/las_fields.h"
#include "import/las/las_header.h"
#include "import/las/laz.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { COMPRESSION_BITS = 0xC0 }; /* that LAZ sets in the record type */

/* A record's flags and class share a byte, until the extended types give each its own. */
enum { AT_FLAGS = 15, AT_EXTENDED_CLASS = 16 };
enum { CLASS_BITS = 0x1F, WITHHELD_BIT = 0x80, EXTENDED_WITHHELD_BIT = 0x04 };
enum { CLASS_LOW_NOISE = 7, CLASS_HIGH_NOISE = 18 };

static const struct {
    uint8_t size, color_at;
} RECORD_TYPES[] = {{20, 0}, {28, 0},  {26, 20}, {34, 28}, {57, 0}, {63, 28},
                    {30, 0}, {36, 30}, {38, 30}, {59, 0},  {67, 30}};

typedef struct {
    const char *first;
    uint64_t count;
    size_t size, color_at; /* `color_at` is 0 without colours */
    Vec3 scale, offset;
    bool is_extended;
    unsigned withheld_bit; /* 0 in version 1.0, which has no flags */
    unsigned type;
    LasFields fields;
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
    unsigned type = (uint8_t)header[LAS_AT_RECORD_TYPE];
    if (type >= ARRAY_LENGTH(RECORD_TYPES))
        return error_set(error, "unknown point record type %u at offset %d", type,
                         LAS_AT_RECORD_TYPE);
    records->size = binary_unsigned(header + LAS_AT_RECORD_SIZE, 2);
    records->type = type;
    records->color_at = RECORD_TYPES[type].color_at;
    records->is_extended = type >= LAS_FIRST_EXTENDED_TYPE;
    records->withheld_bit = records->is_extended   ? EXTENDED_WITHHELD_BIT
                            : header[LAS_AT_MINOR] ? WITHHELD_BIT
                                                   : 0;
    return records->size >= RECORD_TYPES[type].size ||
           error_set(error, "the record length at offset %d is %zu, too short for type %u",
                     LAS_AT_RECORD_SIZE, records->size, type);
}

static bool read_header(const Reading *reading, Records *records, Error *error)
{
    const char *header = reading->bytes;
    if (match_las(header, reading->size) == MATCH_NONE)
        return error_set(error, "not a LAS file: it does not start with LASF");
    size_t header_size = header[LAS_AT_MINOR] >= 4 ? LAS_HEADER_SIZE_1_4 : LAS_HEADER_SIZE;
    if (reading->size < header_size)
        return error_set(error, "truncated: it ends at offset %zu, inside the header",
                         reading->size);
    if (header[LAS_AT_MAJOR] != 1)
        return error_set(error, "unknown LAS version %u.%u", (uint8_t)header[LAS_AT_MAJOR],
                         (uint8_t)header[LAS_AT_MINOR]);
    if (!read_record_type(header, records, error))
        return false;
    size_t start = binary_unsigned(header + LAS_AT_POINTS_OFFSET, 4);
    if (start < header_size || start > reading->size)
        return error_set(error, "its points cannot start at offset %zu of %zu bytes", start,
                         reading->size);
    records->first = header + start;
    records->scale = vector_at(header + LAS_AT_SCALE);
    records->offset = vector_at(header + LAS_AT_OFFSET);
    records->count = binary_unsigned(header + LAS_AT_COUNT, 4);
    if (records->count == 0 && header_size == LAS_HEADER_SIZE_1_4)
        records->count = binary_unsigned(header + LAS_AT_LONG_COUNT, 8);
    if (records->count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points", error);
    if (records->count * records->size > reading->size - start)
        return error_set(error, "truncated: it ends at offset %zu, short of its %" PRIu64 " points",
                         reading->size, records->count);
    return true;
}

/* The standard treats such a point as deleted. */
static bool is_withheld(const Records *records, const char *record)
{
    return (uint8_t)record[AT_FLAGS] & records->withheld_bit;
}

static bool is_noise(const Records *records, const char *record)
{
    int class = records->is_extended ? (uint8_t)record[AT_EXTENDED_CLASS]
                                     : (uint8_t)record[AT_FLAGS] & CLASS_BITS;
    return class == CLASS_LOW_NOISE || class == CLASS_HIGH_NOISE;
}

/* The standard asks for 16 bits, but many writers store 8. */
static double full_color(const Records *records)
{
    for (size_t i = 0; records->color_at && i < records->count; i++) {
        const char *record = records->first + i * records->size;
        const char *rgb = record + records->color_at;
        bool has_high_bytes = rgb[1] || rgb[3] || rgb[5];
        if (has_high_bytes && !is_withheld(records, record))
            return UINT16_MAX;
    }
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

/* Sets the asset's `bulk` to the box of the points that are not classed as noise, if most are. */
static bool read_points(Reading *reading, const Records *records, Cloud *cloud, Error *error)
{
    double full = full_color(records);
    const char *kept = records->first;
    Bounds clean = bounds_empty();
    size_t noise = 0;
    for (size_t i = 0; i < records->count; i++) {
        const char *record = records->first + i * records->size;
        if (progress_is_due(i)) {
            kept = pages_discard(kept, record);
            if (!reading_report(reading, record, error))
                return false;
        }
        if (is_withheld(records, record))
            continue;
        Vec3 position = position_of(records, record);
        if (is_noise(records, record))
            noise++;
        else
            bounds_include(&clean, position);
        Pixel color = cloud->has_colors ? color_at(record + records->color_at, full) : 0;
        if (!cloud_add(cloud, position, color, error))
            return false;
        if (records->fields.count > 0)
            las_fields_add(&records->fields, reading->model, record);
    }
    if (noise > 0 && 2 * noise < cloud->mesh.vertex_count)
        reading->model->asset.bulk = clean;
    return true;
}

/* Without a CRS: steps of a millionth in x and y, and far coarser ones in z, suit only degrees. */
static bool is_scaled_for_degrees(const Records *records)
{
    const double MAX_STEP = 1.5e-6, MIN_RATIO = 500, MAX_DEGREES = 360;
    double step = fmax(records->scale.x, records->scale.y);
    return step < MAX_STEP && records->scale.z > MIN_RATIO * step &&
           fmax(fabs(records->offset.x), fabs(records->offset.y)) <= MAX_DEGREES;
}

static bool read_las(Reading *reading, Error *error)
{
    Records records = {0};
    if (!read_header(reading, &records, error))
        return false;
    LasCrs crs = las_crs_read(reading);
    if (crs.coordinates == COORDINATES_UNKNOWN && is_scaled_for_degrees(&records))
        crs.coordinates = COORDINATES_DEGREES;
    reading->model->asset.axis_scale.z = crs.height_unit;
    Cloud cloud = {.has_colors = records.color_at > 0, .coordinates = crs.coordinates};
    LasLayout layout = {records.type, RECORD_TYPES[records.type].size, records.size};
    bool ok = las_fields_declare(&records.fields, reading, layout, error) &&
              read_points(reading, &records, &cloud, error);
    free(records.fields.items);
    uint64_t withheld = records.count - cloud.mesh.vertex_count;
    if (ok && withheld > 0 && withheld == records.count)
        ok = error_set(error, "all its points are marked as withheld, which means deleted");
    else if (ok && withheld > 0)
        model_warn(reading->model, "left out %" PRIu64 " point%s marked as withheld", withheld,
                   withheld == 1 ? "" : "s");
    return cloud_finish(&cloud, ok, reading->model, error);
}

static bool read_las_or_laz(Reading *reading, Error *error)
{
    bool is_compressed = match_las(reading->bytes, reading->size) != MATCH_NONE &&
                         reading->size >= LAS_HEADER_SIZE &&
                         (uint8_t)reading->bytes[LAS_AT_RECORD_TYPE] & COMPRESSION_BITS;
    return is_compressed ? laz_read(reading, read_las, error) : read_las(reading, error);
}

const Reader LAS_READER = {.name = "las",
                           .extensions = ".las .laz ",
                           .up = AXIS_Z,
                           .match = match_las,
                           .read = read_las_or_laz};
