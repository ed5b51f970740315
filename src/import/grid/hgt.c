/* SRTM tiles: a square degree of big-endian 16-bit heights in metres, from the north-west. The
 * edges are shared with the neighbours, and the file's name gives the south-west corner. */
#include "import/grid/grid.h"

#include "base/path.h"
#include "import/io/scan.h"

#include <ctype.h>

/* One of the two `letters`, of which the second means negative, and then so many digits. */
static bool read_degrees(const char *at, const char *letters, int digits, double *degrees)
{
    int letter = toupper((unsigned char)*at);
    if (letter != letters[0] && letter != letters[1])
        return false;
    *degrees = 0;
    for (int i = 1; i <= digits; i++) {
        if (!scan_is_digit(at[i]))
            return false;
        *degrees = 10 * *degrees + (letter == letters[0] ? at[i] - '0' : '0' - at[i]);
    }
    return true;
}

static bool find_corner(const char *path, double *west, double *south)
{
    for (const char *at = path_file_name(path); *at; at++)
        if (read_degrees(at, "NS", 2, south) && read_degrees(at + 3, "EW", 3, west))
            return true;
    return false;
}

static bool read_hgt(Reading *reading, Error *error)
{
    enum { NO_DATA = -32768, NARROW_COLUMNS = 1801, NARROW_ROWS = 3601 };
    size_t cells = reading->size / 2;
    bool is_narrow = cells == (size_t)NARROW_COLUMNS * NARROW_ROWS; /* past latitude 50 */
    double rows = is_narrow ? NARROW_ROWS : round(sqrt((double)cells));
    double columns = is_narrow ? NARROW_COLUMNS : rows, west, south;
    if (2 * columns * rows != (double)reading->size)
        return error_set(error, "%zu bytes are no square of 16-bit heights: it may be truncated",
                         reading->size);
    HeightGrid *grid = grid_begin(reading, columns, rows, error);
    if (!grid)
        return false;
    const uint8_t *bytes = (const uint8_t *)reading->bytes;
    for (size_t i = 0; i < cells; i++, bytes += 2)
        grid->levels->heights[i] = grid_height((int16_t)(bytes[0] << 8 | bytes[1]), NO_DATA);
    if (find_corner(reading->path, &west, &south))
        grid->place =
            (GridPlace){true, true, west, south + 1, 1 / (columns - 1), 1 / (rows - 1), .unit = 1};
    else
        model_warn(reading->model, "its name does not give its place, as N44W072.hgt does");
    grid->place.height_unit = 1;
    return true;
}

const Reader HGT_READER = {.name = "hgt",
                           .extensions = ".hgt ",
                           .up = AXIS_Z,
                           .match = reader_match_nothing,
                           .read = read_hgt};
