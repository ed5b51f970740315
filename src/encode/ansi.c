#include "encode/ansi.h"

#include "cell/cluster.h"
#include "encode/decimal.h"
#include "encode/sgr_writer.h"

#include <string.h>

/* Two numbers of ten digits, and their punctuation. */
enum { MAX_MOVE_BYTES = 24 };

/* Room for a row at its worst, and an SGR reset after it. */
static char *begin_row(Buffer *out, int columns)
{
    return buffer_reserve(out, ((size_t)columns + 1) * (SGR_MAX_BYTES + MAX_MOVE_BYTES));
}

static void end_row(Buffer *out, const char *end)
{
    out->length = (size_t)(end - out->bytes);
}

/* Writes the character at `*column` of a row, and moves `*column` to the last cell that it takes.
 */
static inline char *write_character(char *to, SgrWriter *writer, const Cell *cells, int *column,
                                    int columns)
{
    Cell cell = cells[*column];
    if (cell.glyph & CLUSTER_WIDE) {
        if (cluster_starts_pair(cells, *column, columns))
            ++*column;
        else
            cell.glyph = ' ';
    }
    return sgr_write_cell(to, writer, cell);
}

void ansi_encode_still(Buffer *out, const Grid *grid)
{
    SgrWriter writer = {0};
    for (int row = 0; row < grid->rows; row++) {
        char *to = begin_row(out, grid->columns);
        if (!to)
            return;
        const Cell *cells = grid_row(grid, row);
        for (int column = 0; column < grid->columns; column++)
            to = write_character(to, &writer, cells, &column, grid->columns);
        /* A line feed that scrolls would fill the new line with the current background. */
        to = sgr_reset(to, &writer);
        *to++ = '\n';
        end_row(out, to);
    }
}

static char *move_to(char *to, int row, int column)
{
    *to++ = '\033';
    *to++ = '[';
    to = decimal_write(to, row + 1);
    *to++ = ';';
    to = decimal_write(to, column + 1);
    *to++ = 'H';
    return to;
}

static char *move_right(char *to, int columns)
{
    *to++ = '\033';
    *to++ = '[';
    if (columns > 1)
        to = decimal_write(to, columns);
    *to++ = 'C';
    return to;
}

/* Moves past `count` unchanged cells. A few spaces are shorter to rewrite than to skip. */
static char *skip_cells(char *to, const SgrWriter *writer, const Cell *cells, int count)
{
    enum { SHORTEST_MOVE_BYTES = 3 };
    for (int i = 0; i < count; i++)
        if (count > SHORTEST_MOVE_BYTES || cells[i].glyph != ' ' ||
            cells[i].background != writer->background)
            return move_right(to, count);
    memset(to, ' ', (size_t)count);
    return to + count;
}

/* Each row starts with an absolute move, since terminals differ on where the cursor is after the
 * last column. Stops once it has written `room` bytes. */
static char *update_row(char *to, size_t room, SgrWriter *writer, Grid *shown, const Grid *wanted,
                        int row)
{
    const char *start = to;
    Cell *old = grid_row(shown, row);
    const Cell *new = grid_row(wanted, row);
    int cursor = -1;
    for (int column = 0; column < wanted->columns && (size_t)(to - start) < room; column++) {
        if (cells_look_alike(old[column], new[column]))
            continue;
        if (new[column].glyph & CLUSTER_TAIL)
            column -= cluster_starts_pair(new, column - 1, wanted->columns);
        if (cursor < 0)
            to = move_to(to, row, column);
        else if (cursor < column)
            to = skip_cells(to, writer, old + cursor, column - cursor);
        old[column] = new[column];
        to = write_character(to, writer, new, &column, wanted->columns);
        old[column] = new[column];
        cursor = column + 1;
    }
    return to;
}

bool ansi_encode_part(Buffer *out, Grid *shown, const Grid *wanted, size_t max_bytes)
{
    SgrWriter writer = {.may_reverse = true};
    size_t start = out->length;
    bool has_room = true;
    for (int row = 0; row < wanted->rows && has_room; row++) {
        char *to = begin_row(out, wanted->columns);
        if (!to)
            return false;
        to = update_row(to, max_bytes - (out->length - start), &writer, shown, wanted, row);
        has_room = (size_t)(to - out->bytes) - start < max_bytes;
        end_row(out, has_room && row < wanted->rows - 1 ? to : sgr_reset(to, &writer));
    }
    return has_room;
}

void ansi_update_row(Buffer *out, SgrWriter *writer, Grid *shown, const Grid *wanted, int row)
{
    char *to = begin_row(out, wanted->columns);
    if (!to)
        return;
    to = update_row(to, SIZE_MAX, writer, shown, wanted, row);
    end_row(out, row < wanted->rows - 1 ? to : sgr_reset(to, writer));
}

void ansi_encode_update(Buffer *out, Grid *shown, const Grid *wanted)
{
    ansi_encode_part(out, shown, wanted, SIZE_MAX);
}

void ansi_forget(Grid *shown)
{
    grid_fill(shown, (Cell){.glyph = CELL_UNKNOWN});
}
