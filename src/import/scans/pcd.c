/* The Point Cloud Library's PCD: a header of text that lists each point's fields, then the points
 * as text, as records, or as one array for each field, packed together with LZF. */
#include "import/scans/pcd.h"

#include "base/array.h"
#include "base/missing_library.h"
#include "config.h"
#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/io/binary.h"
#include "import/io/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_LZF
#include <lzf.h>
#endif

enum { MAX_FIELDS = 256, MAX_COUNT = 1 << 20, MAX_COMPONENTS = 2048 };

/* ROLE_COLOR is red, green and blue in the low 24 bits of one field, whatever its type. */
typedef enum {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_RED,
    ROLE_GREEN,
    ROLE_BLUE,
    ROLE_COLOR,
    ROLE_NONE
} Role;

typedef struct {
    Role role;
    char type; /* I, U or F: signed, unsigned or floating */
    size_t size, count;
    const char *name;
    int data;        /* for fields.h */
    double *numbers; /* of the point at hand; NULL unless they are needed as data */
} PcdField;

typedef struct {
    Reading *reading;
    PcdField fields[MAX_FIELDS];
    size_t field_count;
    int64_t width, height, points;
    double white; /* the full value of a separate channel, or 0 if they are not used */
    bool needs_data;
    Cloud cloud;
} Pcd;

static Match match_pcd(const char *bytes, size_t size)
{
    (void)size;
    const char *at = scan_comments(bytes);
    if (scan_keyword(at, "version"))
        at = scan_comments(scan_line(at));
    return scan_keyword(at, "fields") || scan_keyword(at, "columns") ? MATCH_CERTAIN : MATCH_NONE;
}

/* Notes the line, for an error that has been set. */
static bool fail_at(const Pcd *pcd, const char *at)
{
    pcd->reading->line = scan_line_number(pcd->reading->bytes, at);
    return false;
}

static Role role_named(const char *name)
{
    static const struct {
        const char *name;
        Role role;
    } NAMES[] = {
        {"x", ROLE_X},       {"y", ROLE_Y},       {"z", ROLE_Z},        {"r", ROLE_RED},
        {"g", ROLE_GREEN},   {"b", ROLE_BLUE},    {"red", ROLE_RED},    {"green", ROLE_GREEN},
        {"blue", ROLE_BLUE}, {"rgb", ROLE_COLOR}, {"rgba", ROLE_COLOR},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(NAMES); i++)
        if (scan_keyword(name, NAMES[i].name))
            return NAMES[i].role;
    return ROLE_NONE;
}

static bool read_names(Pcd *pcd, const char *at, Error *error)
{
    pcd->field_count = 0;
    for (at = scan_blanks(at); !scan_is_line_end(*at); at = scan_blanks(scan_word(at))) {
        if (pcd->field_count == MAX_FIELDS)
            return model_refuse_count(MAX_FIELDS, "fields", error);
        pcd->fields[pcd->field_count++] = (PcdField){role_named(at), 'F', 4, 1, .name = at};
    }
    return true;
}

static bool read_types(Pcd *pcd, const char *at, Error *error)
{
    for (size_t i = 0; i < pcd->field_count; i++, at = scan_word(scan_blanks(at))) {
        char type = scan_keyword(at, "f") ? 'F' : scan_keyword(at, "u") ? 'U' : 'I';
        if (type == 'I' && !scan_keyword(at, "i"))
            return error_set(error, "expected the type I, U or F for each field");
        pcd->fields[i].type = type;
    }
    return true;
}

static bool read_sizes(Pcd *pcd, const char *at, bool are_counts, Error *error)
{
    for (PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        int64_t value;
        at = scan_integer(at, &value);
        if (!at || value < 1 || value > (are_counts ? MAX_COUNT : 8))
            return error_set(error, "expected a %s for each field",
                             are_counts ? "count" : "size from 1 to 8");
        *(are_counts ? &field->count : &field->size) = (size_t)value;
    }
    return true;
}

static bool read_count(const char *at, int64_t *count, Error *error)
{
    return (scan_integer(at, count) && *count >= 0 && *count <= MODEL_MAX_PRIMITIVES) ||
           error_set(error, "expected a count of points, up to the limit of %d",
                     MODEL_MAX_PRIMITIVES);
}

/* VIEWPOINT is where the sensor stood, and does not move the points. */
static bool read_entry(Pcd *pcd, const char *line, Error *error)
{
    const char *values = scan_word(line);
    if (scan_keyword(line, "fields") || scan_keyword(line, "columns"))
        return read_names(pcd, values, error);
    if (scan_keyword(line, "type"))
        return read_types(pcd, values, error);
    if (scan_keyword(line, "size") || scan_keyword(line, "count"))
        return read_sizes(pcd, values, scan_keyword(line, "count"), error);
    if (scan_keyword(line, "width"))
        return read_count(values, &pcd->width, error);
    if (scan_keyword(line, "height"))
        return read_count(values, &pcd->height, error);
    if (scan_keyword(line, "points"))
        return read_count(values, &pcd->points, error);
    return *line != '\0' || error_set(error, "the PCD header ends without a DATA line");
}

static bool check_fields(Pcd *pcd, Error *error)
{
    bool has[ROLE_NONE + 1] = {0};
    double white = 1;
    for (PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        bool is_readable = field->type != 'F' || field->size == 4 || field->size == 8;
        if (field->role <= ROLE_Z && !is_readable)
            return error_set(error, "a coordinate of type F must have size 4 or 8");
        has[field->role] = is_readable || field->role == ROLE_COLOR;
        if (field->role >= ROLE_RED && field->role <= ROLE_BLUE && field->type != 'F') {
            field->type = 'U'; /* whatever the header claims, a channel is not negative */
            white = UINT8_MAX;
        }
    }
    if (!has[ROLE_COLOR] && has[ROLE_RED] && has[ROLE_GREEN] && has[ROLE_BLUE])
        pcd->white = white;
    pcd->cloud.has_colors = has[ROLE_COLOR] || pcd->white > 0;
    return (has[ROLE_X] && has[ROLE_Y] && has[ROLE_Z]) ||
           error_set(error, "its points lack the fields x, y and z");
}

/* Each field that is no position, colour or padding is data. */
static bool declare_data(Pcd *pcd, Error *error)
{
    for (PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        bool is_readable = field->type != 'F' || field->size == 4 || field->size == 8;
        bool is_used = field->role <= ROLE_Z || field->role == ROLE_COLOR ||
                       (field->role != ROLE_NONE && pcd->white > 0);
        if (is_used || !is_readable || field->count > MAX_COMPONENTS ||
            scan_keyword(field->name, "_"))
            continue;
        char name[FIELD_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s",
                 (int)fmin((double)(scan_word(field->name) - field->name), sizeof name),
                 field->name);
        FieldSpec spec = {name, (int)field->count, .is_quantity = field->type == 'F'};
        if (!fields_declare(pcd->reading->model, spec, &field->data, error))
            return false;
        if (field->data == FIELD_IGNORED)
            continue;
        pcd->needs_data = true;
        field->numbers = calloc(field->count, sizeof *field->numbers);
        if (!field->numbers)
            return error_out_of_memory(error);
    }
    return true;
}

/* Channels run to 1, 255 or 65,535, and their type does not tell which. When a value shows that the
 * range is larger than assumed, the colours so far are scaled down to it. */
static Pixel color_from_channels(Pcd *pcd, const double channels[3])
{
    double brightest = fmax(channels[0], fmax(channels[1], channels[2]));
    if (isfinite(brightest) && brightest >= 2 * pcd->white && pcd->white < UINT16_MAX) {
        double white = brightest < 2 * UINT8_MAX ? UINT8_MAX : UINT16_MAX;
        Mesh *mesh = &pcd->cloud.mesh;
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            double levels[3];
            for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
                levels[channel] = pixel_channel(mesh->colors[i], channel);
            mesh->colors[i] = cloud_color(levels, UINT8_MAX * white / pcd->white);
        }
        pcd->white = white;
    }
    return cloud_color(channels, pcd->white);
}

/* `values` are by role. An organised cloud is a grid, in which empty cells are normal. */
static bool add_point(Pcd *pcd, const double values[ROLE_COLOR], Pixel packed, Error *error)
{
    Vec3 point = vec3(values[ROLE_X], values[ROLE_Y], values[ROLE_Z]);
    if (pcd->height > 1 && !isfinite(vec3_dot(point, point)))
        return true;
    for (size_t i = 0; pcd->needs_data && i < pcd->field_count; i++)
        if (pcd->fields[i].numbers)
            fields_add_vector(pcd->reading->model, pcd->fields[i].data, pcd->fields[i].numbers);
    Pixel color = pcd->white > 0 ? color_from_channels(pcd, values + ROLE_RED) : packed;
    return cloud_add(&pcd->cloud, point, color, error);
}

/* Writers print a colour's bits either as a whole number or as the float that they make. */
static Pixel color_from_text(const char *start, double number)
{
    int64_t whole;
    if (scan_integer(start, &whole) == scan_word(start))
        return pixel_from_hex((uint32_t)whole);
    float packed = (float)number;
    uint32_t bits;
    memcpy(&bits, &packed, sizeof bits);
    return pixel_from_hex(bits);
}

/* Returns the end of the point's numbers, or NULL if one is missing. */
static const char *scan_point(const Pcd *pcd, const char *at, double values[ROLE_COLOR],
                              Pixel *color)
{
    for (const PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        for (size_t i = 0; i < field->count; i++) {
            const char *start = scan_blanks(at);
            double number;
            at = scan_number(start, true, &number);
            if (!at || at != scan_word(at))
                return NULL;
            if (field->numbers)
                field->numbers[i] = number;
            if (i == 0 && field->role < ROLE_COLOR)
                values[field->role] = number;
            else if (i == 0 && field->role == ROLE_COLOR)
                *color = color_from_text(start, number);
        }
    }
    return at;
}

static bool read_text(Pcd *pcd, const char *at, Error *error)
{
    for (int64_t i = 0; i < pcd->points; i++) {
        const char *line = scan_comments(at);
        double values[ROLE_COLOR] = {0};
        Pixel color = 0;
        bool has_ended = *line == '\0';
        at = scan_point(pcd, line, values, &color);
        if (!at) {
            error_set(error, "%s at point %" PRId64 " of %" PRId64,
                      has_ended ? "truncated: it ends" : "expected a number for each field", i + 1,
                      pcd->points);
            return fail_at(pcd, line);
        }
        at = scan_line(at);
        if (!add_point(pcd, values, color, error) ||
            (progress_is_due((size_t)i) && !reading_report(pcd->reading, at, error)))
            return false;
    }
    if (*scan_comments(at))
        model_warn(pcd->reading->model,
                   "left out what follows the %" PRId64 " points that the header counts",
                   pcd->points);
    return true;
}

static double number_from_bits(const PcdField *field, uint64_t bits)
{
    if (field->type == 'F')
        return binary_real(bits, field->size);
    return field->type == 'U' ? (double)bits : (double)binary_signed(bits, field->size);
}

static size_t record_size(const Pcd *pcd)
{
    size_t size = 0;
    for (size_t i = 0; i < pcd->field_count; i++)
        size += pcd->fields[i].size * pcd->fields[i].count;
    return size;
}

/* Where one role's values lie in binary data. */
typedef struct {
    const PcdField *field;
    const char *first;
    size_t stride;
} Column;

static void decode_data(const Pcd *pcd, const char *data, bool is_by_field, size_t point)
{
    size_t record = record_size(pcd);
    for (const PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        size_t size = field->size * field->count;
        const char *at = data + point * (is_by_field ? size : record);
        for (size_t i = 0; field->numbers && i < field->count; i++)
            field->numbers[i] =
                number_from_bits(field, binary_unsigned(at + i * field->size, field->size));
        data += is_by_field ? size * (size_t)pcd->points : size;
    }
}

static bool read_values(Pcd *pcd, const char *data, bool is_by_field, Error *error)
{
    Column columns[ROLE_NONE + 1] = {0};
    size_t points = (size_t)pcd->points, record = record_size(pcd);
    const char *first = data;
    for (const PcdField *field = pcd->fields; field < pcd->fields + pcd->field_count; field++) {
        size_t size = field->size * field->count;
        columns[field->role] = (Column){field, first, is_by_field ? size : record};
        first += is_by_field ? size * points : size;
    }
    for (size_t i = 0; i < points; i++) {
        double values[ROLE_COLOR] = {0};
        Pixel color = 0;
        for (Role role = ROLE_X; role < ROLE_NONE; role++) {
            const Column *column = &columns[role];
            if (!column->field)
                continue;
            uint64_t bits =
                binary_unsigned(column->first + i * column->stride, column->field->size);
            if (role == ROLE_COLOR)
                color = pixel_from_hex((uint32_t)bits);
            else
                values[role] = number_from_bits(column->field, bits);
        }
        if (pcd->needs_data)
            decode_data(pcd, data, is_by_field, i);
        if (!add_point(pcd, values, color, error) ||
            (progress_is_due(i) && !progress_report(pcd->reading->progress, "parsing",
                                                    (double)i / (double)points, error)))
            return false;
    }
    return true;
}

static size_t bytes_from(const Pcd *pcd, const char *at)
{
    return pcd->reading->size - (size_t)(at - pcd->reading->bytes);
}

static bool read_records(Pcd *pcd, const char *data, Error *error)
{
    size_t room = bytes_from(pcd, data), record = record_size(pcd);
    if (record * (size_t)pcd->points > room)
        return error_set(error, "truncated: it ends at offset %zu, short of its %" PRId64 " points",
                         pcd->reading->size, pcd->points);
    return read_values(pcd, data, false, error);
}

#ifdef HAVE_LZF
static bool read_packed(Pcd *pcd, const char *data, Error *error)
{
    enum { SIZES = 8, BEST_RATIO = 88 }; /* LZF's longest copy makes 264 bytes of 3 */
    size_t packed = binary_unsigned(data, 4), size = binary_unsigned(data + 4, 4);
    if (bytes_from(pcd, data) < SIZES + packed)
        return error_set(error, "truncated: it ends at offset %zu, inside the compressed points",
                         pcd->reading->size);
    if (size != record_size(pcd) * (size_t)pcd->points || size > BEST_RATIO * packed)
        return error_set(error, "the sizes at offset %td do not fit its %" PRId64 " points",
                         data - pcd->reading->bytes, pcd->points);
    char *values = calloc(size + READER_PADDING, 1);
    if (!values)
        return error_out_of_memory(error);
    bool ok = lzf_decompress(data + SIZES, (unsigned)packed, values, (unsigned)size) == size
                  ? read_values(pcd, values, true, error)
                  : error_set(error, "the compressed points at offset %td are damaged",
                              data - pcd->reading->bytes);
    free(values);
    return ok;
}
#else
static bool read_packed(Pcd *pcd, const char *data, Error *error)
{
    (void)pcd;
    (void)data;
    return error_missing_library(error, "compressed PCD", "liblzf", "save it as binary or ascii");
}
#endif

static bool read_data(Pcd *pcd, const char *encoding, Error *error)
{
    const char *data = scan_line(encoding);
    if (pcd->points == 0)
        return true;
    if (scan_keyword(encoding, "ascii"))
        return read_text(pcd, data, error);
    if (scan_keyword(encoding, "binary"))
        return read_records(pcd, data, error);
    if (scan_keyword(encoding, "binary_compressed"))
        return read_packed(pcd, data, error);
    error_set(error, "expected ascii, binary or binary_compressed after DATA");
    return fail_at(pcd, encoding);
}

/* A camera sees only what is ahead, along its z, and has y down. A spinning scanner's cloud is
 * organised too, but has z up. */
static bool is_from_camera(const Pcd *pcd)
{
    return pcd->height > 1 && mesh_bounds(&pcd->cloud.mesh).min.z + pcd->cloud.origin.at.z >= 0;
}

static bool read_pcd(Reading *reading, Error *error)
{
    Pcd pcd = {.reading = reading, .height = 1, .points = -1};
    const char *line = scan_comments(reading->bytes);
    for (; !scan_keyword(line, "data"); line = scan_comments(scan_line(line)))
        if (!read_entry(&pcd, line, error))
            return fail_at(&pcd, line);
    if (pcd.points < 0)
        pcd.points = pcd.width * pcd.height;
    if (pcd.points > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points", error);
    bool ok = check_fields(&pcd, error) && declare_data(&pcd, error) &&
              read_data(&pcd, scan_word(line), error);
    for (size_t i = 0; i < pcd.field_count; i++)
        free(pcd.fields[i].numbers);
    if (ok && is_from_camera(&pcd))
        reading->model->up = AXIS_MINUS_Y;
    return cloud_finish(&pcd.cloud, ok, reading->model, error);
}

const Reader PCD_READER = {
    .name = "pcd", .extensions = ".pcd ", .up = AXIS_Z, .match = match_pcd, .read = read_pcd};
