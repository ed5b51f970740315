#include "import/ply/records.h"

#include "base/array.h"
#include "base/byte_order.h"
#include "base/pages.h"
#include "import/io/binary.h"
#include "import/io/scan.h"

#include <stdlib.h>
#include <string.h>

void ply_records_free(PlyRecords *records)
{
    free(records->row);
    free(records->corners.items);
    free(records->corner_uvs.items);
}

void ply_records_begin(PlyRecords *records, const PlyElement *element, const char *at)
{
    records->element = element;
    records->at = records->kept = at;
    records->done = 0;
    records->unused = NULL;
    records->corners.count = records->corner_uvs.count = 0;
    memset(records->values, 0, sizeof records->values);
}

static size_t bytes_left(const PlyRecords *records)
{
    return records->reading->size - (size_t)(records->at - records->reading->bytes);
}

static bool refuse_truncated(const PlyRecords *records, Error *error)
{
    return error_set(error, "truncated: it ends at byte %zu, inside %s %zu of %zu",
                     records->reading->size, records->element->name, records->done,
                     records->element->count);
}

bool ply_records_locate_error(const PlyRecords *records, Error *error)
{
    Reading *reading = records->reading;
    if (records->encoding != PLY_TEXT)
        return error_prefix(error, "%s %zu, at byte %td: ", records->element->name, records->done,
                            records->start - reading->bytes);
    reading->line = scan_line_number(reading->bytes, records->start);
    return false;
}

static inline uint32_t word_at(const char *at, bool is_big_endian)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return is_big_endian ? big_endian_32(word) : little_endian_32(word);
}

/* Whatever the type, eight bytes are loaded, which the file's padding allows. */
static inline double decode(const char *at, PlyType type, bool is_big_endian)
{
    if (type == PLY_FLOAT32)
        return binary_float(word_at(at, is_big_endian));
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    size_t spare = 64 - 8 * ply_type_size(type);
    bits = is_big_endian ? big_endian_64(bits) : little_endian_64(bits) << spare;
    switch (type) {
    case PLY_FLOAT64:
        return binary_double(bits);
    case PLY_INT8:
    case PLY_INT16:
    case PLY_INT32:
    case PLY_INT64:
        return (double)((int64_t)bits >> spare);
    default:
        return (double)(bits >> spare);
    }
}

static bool read_text_number(PlyRecords *records, double *number, Error *error)
{
    /* A record has one line, but a strip may be as long as the whole mesh. */
    const char *word = records->element->kind == PLY_STRIPS ? scan_whitespace(records->at)
                                                            : scan_blanks(records->at);
    records->at = scan_number(word, true, number);
    if (records->at && scan_word(records->at) == records->at)
        return true;
    records->at = scan_word(word);
    ptrdiff_t length = records->at - word;
    if (!*scan_whitespace(length > 0 ? records->at : word) && (length == 0 || !*records->at))
        refuse_truncated(records, error);
    else if (length == 0)
        error_set(error, "this %s has fewer numbers than the header lists", records->element->name);
    else
        error_set(error, "\"%.*s\" is not a number", scan_quoted_length(word, records->at), word);
    return ply_records_locate_error(records, error);
}

static inline bool read_number(PlyRecords *records, PlyType type, double *number, Error *error)
{
    if (records->encoding == PLY_TEXT)
        return read_text_number(records, number, error);
    if (bytes_left(records) < ply_type_size(type))
        return refuse_truncated(records, error);
    *number = decode(records->at, type, records->encoding == PLY_BIG_ENDIAN);
    records->at += ply_type_size(type);
    return true;
}

static bool read_list(PlyRecords *records, const PlyProperty *property, Error *error)
{
    double length = 0, unused;
    if (!read_number(records, property->count_type, &length, error))
        return false;
    if (!(length >= 0)) {
        error_set(error, "a list cannot have %g items", length);
        return ply_records_locate_error(records, error);
    }
    size_t least = records->encoding == PLY_TEXT ? 2 : ply_type_size(property->type);
    if (length * (double)least > (double)bytes_left(records))
        return refuse_truncated(records, error);
    size_t count = (size_t)length;
    PlyList *list = property->role == PLY_CORNERS      ? &records->corners
                    : property->role == PLY_CORNER_UVS ? &records->corner_uvs
                                                       : NULL;
    if (list && !ARRAY_RESERVE(list->items, list->capacity, count))
        return error_out_of_memory(error);
    if (list)
        list->count = count;
    for (size_t i = 0; i < count; i++)
        if (!read_number(records, property->type, list ? &list->items[i] : &unused, error))
            return false;
    return true;
}

static bool read_in_turn(PlyRecords *records, Error *error)
{
    const PlyElement *element = records->element;
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        double *value = records->row ? &records->row[i]
                        : records->unused && property->role == PLY_UNUSED
                            ? &records->unused[i]
                            : &records->values[property->role];
        if (!(property->is_list ? read_list(records, property, error)
                                : read_number(records, property->type, value, error)))
            return false;
    }
    return true;
}

/* In a binary record without lists, each property has its offset, so unused ones cost little. */
static bool read_at_offsets(PlyRecords *records, Error *error)
{
    const PlyElement *element = records->element;
    if (bytes_left(records) < element->min_bytes)
        return refuse_truncated(records, error);
    bool is_big_endian = records->encoding == PLY_BIG_ENDIAN;
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        if (records->row)
            records->row[i] = decode(records->at + property->offset, property->type, is_big_endian);
        else if (property->role != PLY_UNUSED)
            records->values[property->role] =
                decode(records->at + property->offset, property->type, is_big_endian);
        else if (records->unused)
            records->unused[i] =
                decode(records->at + property->offset, property->type, is_big_endian);
    }
    records->at += element->min_bytes;
    return true;
}

bool ply_records_next(PlyRecords *records, Error *error)
{
    if (progress_is_due(records->done++) && !records->row &&
        !reading_report(records->reading, records->at, error))
        return false;
    if (records->encoding != PLY_TEXT) {
        records->start = records->at;
        return records->element->has_lists ? read_in_turn(records, error)
                                           : read_at_offsets(records, error);
    }
    records->start = records->at = scan_whitespace(records->at);
    if (!read_in_turn(records, error))
        return false;
    records->at = scan_line(records->at);
    return true;
}

bool ply_records_skip(PlyRecords *records, Error *error)
{
    while (records->element->property_count > 0 && records->done < records->element->count)
        if (!ply_records_next(records, error))
            return false;
    return true;
}

static size_t pass_copied(PlyRecords *records, size_t count, size_t record_bytes)
{
    records->at += count * record_bytes;
    records->done += count;
    records->kept = pages_discard(records->kept, records->at);
    return count;
}

/* The x property, if records are binary, of one size, and have x, y and z as floats in a row. */
static const PlyProperty *find_float_position(const PlyRecords *records)
{
    const PlyElement *element = records->element;
    if (records->encoding == PLY_TEXT || element->has_lists)
        return NULL;
    int matched = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        bool is_next = (int)property->role == PLY_X + matched && property->type == PLY_FLOAT32;
        matched = is_next ? matched + 1 : 0;
        if (matched == 3)
            return property - 2;
    }
    return NULL;
}

size_t ply_records_copy_positions(PlyRecords *records, float *positions, size_t most, Vec3 origin)
{
    const PlyProperty *x = find_float_position(records);
    if (!x)
        return 0;
    size_t stride = records->element->min_bytes, held = bytes_left(records) / stride;
    size_t count = most < held ? most : held;
    bool is_big_endian = records->encoding == PLY_BIG_ENDIAN;
    for (size_t i = 0; i < count; i++) {
        const char *at = records->at + i * stride + x->offset;
        Vec3 position = vec3(decode(at, PLY_FLOAT32, is_big_endian),
                             decode(at + sizeof(float), PLY_FLOAT32, is_big_endian),
                             decode(at + 2 * sizeof(float), PLY_FLOAT32, is_big_endian));
        vec3_to_floats(vec3_sub(position, origin), positions + 3 * i);
    }
    return pass_copied(records, count, stride);
}

size_t ply_records_copy_triangles(PlyRecords *records, uint32_t *indices, size_t most,
                                  uint32_t vertex_count)
{
    enum { RECORD_BYTES = 1 + 3 * sizeof(uint32_t) };
    const PlyProperty *list = records->element->properties;
    if (records->encoding == PLY_TEXT || records->element->property_count != 1 ||
        list->count_type > PLY_UINT8 || (list->type != PLY_INT32 && list->type != PLY_UINT32))
        return 0;
    size_t held = bytes_left(records) / RECORD_BYTES, count = 0;
    bool is_big_endian = records->encoding == PLY_BIG_ENDIAN;
    const char *at = records->at;
    for (; count < most && count < held && *at == 3; count++, at += RECORD_BYTES, indices += 3) {
        bool exist = true;
        for (size_t corner = 0; corner < 3; corner++) {
            indices[corner] = word_at(at + 1 + corner * sizeof(uint32_t), is_big_endian);
            exist &= indices[corner] < vertex_count;
        }
        if (!exist)
            break;
    }
    return pass_copied(records, count, RECORD_BYTES);
}
