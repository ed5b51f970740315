/* A scan is ten lines of header, then a line for each direction of the scanner's grid:
 * "x y z intensity", and perhaps "red green blue". Scans follow one another. */
#include "import/scans/ptx.h"

#include "import/common/cloud.h"
#include "import/io/scan.h"
#include "import/table/row.h"

#include <inttypes.h>
#include <string.h>

enum { POSE_LINES = 4, RED_AT = 4, COLORED_VALUES = 7 };

typedef struct {
    const char *line, *next; /* the line that was read last, and the one after it */
    Row row;
} Lines;

typedef struct {
    int64_t size; /* columns times rows */
    Vec3 axes[3], position;
} ScanHeader;

/* Whether the next line that is not blank has from `least` to `most` values, all numbers. */
static bool read_numbers(Lines *lines, int least, int most)
{
    lines->line = scan_whitespace(lines->next);
    lines->next = row_read(&lines->row, lines->line, ' ');
    int count = lines->row.count;
    return count >= least && count <= most && row_number_count(&lines->row) == count;
}

static Vec3 first_three(const Row *row)
{
    return vec3(row->cells[0].number, row->cells[1].number, row->cells[2].number);
}

static bool read_header(Lines *lines, ScanHeader *header)
{
    header->size = 1;
    for (int i = 0; i < 2; i++) {
        int64_t count;
        if (!read_numbers(lines, 1, 1) ||
            scan_integer(lines->line, &count) != lines->row.cells[0].end || count < 0 ||
            count > INT32_MAX)
            return false;
        header->size *= count;
    }
    /* The scanner's position and axes, which are not applied to the points. */
    for (int i = 0; i < POSE_LINES; i++)
        if (!read_numbers(lines, 3, 3))
            return false;
    /* A 4x4 matrix for row vectors, so the translation comes last. */
    for (int i = 0; i < POSE_LINES; i++) {
        if (!read_numbers(lines, 4, 4))
            return false;
        *(i < 3 ? &header->axes[i] : &header->position) = first_three(&lines->row);
    }
    return true;
}

static Match match_ptx(const char *bytes, size_t size)
{
    (void)size;
    ScanHeader header;
    return read_header(&(Lines){.next = bytes}, &header) ? MATCH_CERTAIN : MATCH_NONE;
}

/* Whole numbers up to 255, though some programs write fractions of 1. */
static Pixel color_of(const Row *row)
{
    if (row->count < COLORED_VALUES)
        return MODEL_UNCOLORED;
    double channels[3];
    bool has_point = false, exceeds_one = false;
    for (int i = 0; i < 3; i++) {
        const RowCell *cell = &row->cells[RED_AT + i];
        channels[i] = cell->number;
        has_point |= memchr(cell->start, '.', (size_t)(cell->end - cell->start)) != NULL;
        exceeds_one |= cell->number > 1;
    }
    return cloud_color(channels, has_point && !exceeds_one ? 1 : UINT8_MAX);
}

static Vec3 to_site(const ScanHeader *header, Vec3 point)
{
    return vec3_add(
        vec3_add(vec3_scale(header->axes[0], point.x), vec3_scale(header->axes[1], point.y)),
        vec3_add(vec3_scale(header->axes[2], point.z), header->position));
}

static bool read_points(Reading *reading, Lines *lines, const ScanHeader *header, Cloud *cloud,
                        Error *error)
{
    for (int64_t i = 0; i < header->size; i++) {
        if (progress_is_due((size_t)i) && !reading_report(reading, lines->next, error))
            return false;
        if (!read_numbers(lines, 3, ROW_MAX_CELLS))
            return error_set(error,
                             *lines->next ? "expected x, y and z for point %" PRId64 " of %" PRId64
                                          : "truncated: a scan ends at point %" PRId64
                                            " of %" PRId64,
                             i + 1, header->size);
        Vec3 point = first_three(&lines->row);
        if (point.x == 0 && point.y == 0 && point.z == 0) /* the beam had no return */
            continue;
        if (cloud->mesh.vertex_count == 0)
            cloud->has_colors = lines->row.count >= COLORED_VALUES;
        if (!cloud_add(cloud, to_site(header, point), color_of(&lines->row), error))
            return false;
    }
    return true;
}

static bool read_scan(Reading *reading, Lines *lines, Error *error)
{
    ScanHeader header;
    if (!read_header(lines, &header))
        return error_set(error, "expected the header of a PTX scan: two counts, four lines of "
                                "three numbers, and four lines of four");
    Cloud cloud = {0};
    bool ok = read_points(reading, lines, &header, &cloud, error);
    return cloud_finish(&cloud, ok, reading->model, error);
}

static bool read_ptx(Reading *reading, Error *error)
{
    Lines lines = {.next = reading->bytes};
    while (scan_whitespace(lines.next) < reading->bytes + reading->size) {
        if (!read_scan(reading, &lines, error)) {
            reading->line = scan_line_number(reading->bytes, lines.line);
            return false;
        }
    }
    return true;
}

const Reader PTX_READER = {
    .name = "ptx", .extensions = ".ptx ", .up = AXIS_Z, .match = match_ptx, .read = read_ptx};
