/* A plain table of heights, with a line for each row, from the north. */
#include "import/grid/grid.h"

#include "base/pages.h"
#include "import/grid/smoothness.h"
#include "import/io/scan.h"
#include "import/table/row.h"

#include <string.h>

/* A spreadsheet writes an empty row as its separators, and may start a row with #N/A. */
static bool is_left_out(const char *line)
{
    if (scan_is_line_end(line[strspn(line, " \t,;")]))
        return true;
    bool is_value = false;
    if (*scan_blanks(line) == '#')
        row_read_cell(&(RowCell){0}, line, row_guess_separator(line), &is_value);
    return row_comment(line) && !is_value;
}

static const char *skip_comments(const char *at)
{
    while (*at && is_left_out(at))
        at = scan_line(at);
    return at;
}

/* A title is one cell of text, where a header would have a name for each column. */
static const char *skip_titles(const char *at)
{
    enum { MOST_TITLES = 4 };
    at = skip_comments(at);
    for (int i = 0; i < MOST_TITLES && *at; i++) {
        Row row;
        const char *next = skip_comments(scan_line(at));
        row_read(&row, at, row_guess_separator(next));
        if (row.count > 1 || row_values(&row) & 1)
            break;
        at = next;
    }
    return at;
}

/* Returns the start of the next cell, or NULL past the line's last. A separator may end a line. */
static const char *read_height(const char *at, char separator, float *height, RowCell *cell)
{
    bool is_value;
    at = row_read_cell(cell, at, separator, &is_value);
    *height = is_value ? grid_height(cell->number, GRID_USUAL_VOID) : INFINITY;
    return scan_is_line_end(*at) || scan_is_line_end(*scan_blanks(at + 1)) ? NULL : at + 1;
}

/* Returns how many cells the line has, and stores the first `room`. Text is infinite. */
static size_t read_line(const char *at, char separator, float *heights, size_t room)
{
    size_t count = 0;
    for (; at; count++) {
        float height;
        at = read_height(at, separator, &height, &(RowCell){0});
        if (count < room)
            heights[count] = height;
    }
    return count;
}

/* The guess is safe if there is no header, there are many columns, and neighbours vary smoothly. */
static bool is_likely(const char *text)
{
    const char *line = skip_titles(text);
    char separator = row_guess_separator(line);
    size_t columns = read_line(line, separator, NULL, 0);
    size_t taken = columns < SMOOTHNESS_COLUMNS ? columns : SMOOTHNESS_COLUMNS;
    float heights[SMOOTHNESS_COLUMNS] = {0};
    Smoothness smoothness = {0};
    for (; *line && smoothness.rows < SMOOTHNESS_ROWS; line = skip_comments(scan_line(line))) {
        if (columns < SMOOTHNESS_LEAST_SIDE || read_line(line, separator, heights, taken) > columns)
            return false;
        for (size_t i = 0; i < taken; i++)
            if (isinf(heights[i]))
                return false;
        smoothness_add_row(&smoothness, heights, taken);
    }
    return smoothness_suits_heights(&smoothness);
}

static bool read_row(const char *line, char separator, const HeightLevel *level, int row,
                     Error *error)
{
    float *heights = height_level_row(level, row);
    const char *at = line;
    int count = 0;
    for (; at && count < level->columns; count++) {
        RowCell cell;
        at = read_height(at, separator, &heights[count], &cell);
        if (isinf(heights[count]))
            return error_set(error, "expected a height in row %d, column %d, not \"%.*s\"", row + 1,
                             count + 1, scan_quoted_length(cell.start, cell.end), cell.start);
        /* After a separator that ends the line comes an empty cell, if the row needs one. */
        if (!at && count + 2 == level->columns && separator != ' ' && *cell.end == separator)
            heights[++count] = NAN;
    }
    return (!at && count == level->columns) ||
           error_set(error, "row %d has %zu heights, and the first has %d", row + 1,
                     read_line(line, separator, NULL, 0), level->columns);
}

static bool read_table(Reading *reading, Error *error)
{
    const char *first = skip_titles(reading->bytes), *line = first, *kept = reading->bytes;
    char separator = row_guess_separator(first);
    double columns = (double)read_line(first, separator, NULL, 0), rows = 0;
    for (; *line; line = skip_comments(scan_line(line)))
        rows++;
    if (line != reading->bytes + reading->size)
        return error_set(error, "not text: there is a zero byte at offset %td",
                         line - reading->bytes);
    if (columns * rows > (double)reading->size)
        return error_set(error, "its rows are shorter than the first, of %g heights", columns);
    const HeightGrid *grid = grid_begin(reading, columns, rows, error);
    line = first;
    for (int row = 0; grid && row < grid->levels->rows; row++) {
        if (!read_row(line, separator, grid->levels, row, error) ||
            !reading_report(reading, line, error))
            return false;
        line = skip_comments(scan_line(line));
        kept = pages_discard(kept, line);
    }
    return grid != NULL;
}

static Match match_table(const char *bytes, size_t size)
{
    (void)size;
    return is_likely(bytes) ? MATCH_POSSIBLE : MATCH_NONE;
}

const Reader HEIGHT_TABLE_READER = {
    .name = "heights", .extensions = "", .up = AXIS_Z, .match = match_table, .read = read_table};
