/* ESRI ASCII grids: lines of a keyword and a number, and then the heights from the north-west. */
#include "import/grid/grid.h"

#include "base/pages.h"
#include "import/io/scan.h"

/* DX and DY are GDAL's, for cells that are not square. */
typedef enum {
    COLUMNS,
    ROWS,
    X_CORNER,
    Y_CORNER,
    X_CENTER,
    Y_CENTER,
    CELL_SIZE,
    DX,
    DY,
    NO_DATA,
    KEY_COUNT
} Key;

static const char *const KEYWORDS[KEY_COUNT] = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

/* The place after a keyword that only these grids have and its number, or NULL. */
static const char *scan_entry(const char *at)
{
    at = scan_whitespace(at);
    for (Key key = COLUMNS; key <= CELL_SIZE; key++) {
        const char *end = scan_keyword(at, KEYWORDS[key]);
        if (end)
            return scan_number(end, true, &(double){0});
    }
    return NULL;
}

/* NULL if there is none. Below a title, it takes three entries to tell a grid from a table of
 * points whose notes give its size. */
static const char *find_header(const char *bytes)
{
    enum { MAX_TITLE_BYTES = 1024, SURE_ENTRIES = 3 };
    const char *start = scan_whitespace(bytes);
    if (scan_entry(start))
        return start;
    for (const char *at = start; *at && at - bytes < MAX_TITLE_BYTES; at++) {
        const char *end = scan_is_line_end(*at) ? at : NULL;
        for (int i = 0; end && i < SURE_ENTRIES; i++)
            end = scan_entry(end);
        if (end)
            return at;
    }
    return NULL;
}

static Match match_esri(const char *bytes, size_t size)
{
    (void)size;
    return find_header(bytes) ? MATCH_CERTAIN : MATCH_NONE;
}

/* Returns the place after the header, or NULL. A value that it lacks is NaN. */
static const char *read_header(Reading *reading, double values[KEY_COUNT], Error *error)
{
    for (Key key = COLUMNS; key < KEY_COUNT; key++)
        values[key] = NAN;
    for (const char *at = find_header(reading->bytes);;) {
        const char *start = scan_whitespace(at), *end = NULL;
        Key key = COLUMNS;
        while (key < KEY_COUNT && !(end = scan_keyword(start, KEYWORDS[key])))
            key++;
        if (!end)
            return start;
        at = scan_number(end, true, &values[key]);
        if (!at) {
            reading->line = scan_line_number(reading->bytes, start);
            error_set(error, "expected a number after %s", KEYWORDS[key]);
            return NULL;
        }
    }
}

static double either(double first, double second)
{
    return isnan(first) ? second : first;
}

static GridPlace place_of(const double values[KEY_COUNT], const HeightLevel *level)
{
    GridPlace place = grid_place_unknown();
    double step_x = either(values[DX], values[CELL_SIZE]);
    double step_y = either(values[DY], values[CELL_SIZE]);
    if (isnan(step_x) || isnan(step_y))
        return place;
    place.is_known = true;
    place.step_x = step_x;
    place.step_y = step_y;
    place.x = either(values[X_CENTER], either(values[X_CORNER], 0) + step_x / 2);
    place.y = either(values[Y_CENTER], either(values[Y_CORNER], 0) + step_y / 2) +
              (level->rows - 1) * step_y;
    grid_guess_unit(&place, level->columns, level->rows);
    return place;
}

/* Rows need not end where lines do. */
static bool read_heights(Reading *reading, const char *at, double no_data, Error *error)
{
    const HeightLevel *level = reading->model->asset.grid->levels;
    const char *kept = reading->bytes;
    for (int row = 0; row < level->rows; row++) {
        float *heights = height_level_row(level, row);
        for (int i = 0; i < level->columns; i++) {
            double number;
            const char *start = scan_whitespace(at);
            at = scan_number(start, true, &number);
            if (!*start)
                return error_set(error, "it ends in row %d of %d", row + 1, level->rows);
            if (!at || scan_word(at) != at)
                return error_set(error, "expected a height in row %d, column %d, not \"%.*s\"",
                                 row + 1, i + 1, scan_quoted_length(start, scan_word(start)),
                                 start);
            heights[i] = grid_height(number, no_data);
        }
        kept = pages_discard(kept, at);
        if (!reading_report(reading, at, error))
            return false;
    }
    return !scan_number(scan_whitespace(at), true, &(double){0}) ||
           error_set(error, "it has more heights than the %d by %d that its header says",
                     level->columns, level->rows);
}

static bool read_esri(Reading *reading, Error *error)
{
    double values[KEY_COUNT];
    const char *body = read_header(reading, values, error);
    if (!body)
        return false;
    double columns = values[COLUMNS], rows = values[ROWS];
    if (columns != floor(columns) || rows != floor(rows))
        return error_set(error, "its header needs whole numbers for ncols and nrows");
    if (!height_grid_check_size(columns, rows, error))
        return false;
    if (columns * rows > (double)reading->size)
        return error_set(error, "it is too short for %g by %g heights", columns, rows);
    HeightGrid *grid = grid_begin(reading, columns, rows, error);
    if (!grid)
        return false;
    grid->place = place_of(values, grid->levels);
    return read_heights(reading, body, either(values[NO_DATA], GRID_USUAL_VOID), error);
}

const Reader ESRI_GRID_READER = {
    .name = "esri-grid", .extensions = "", .up = AXIS_Z, .match = match_esri, .read = read_esri};
