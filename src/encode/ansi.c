#include "encode/ansi.h"

#include "encode/pen.h"

enum { UNKNOWN_GLYPH = 0 };

/* Two numbers of ten digits, and their punctuation. */
enum { MAX_MOVE_BYTES = 24 };

/* Room for a row at its worst, and a pen reset after it. */
static char *begin_row(Buffer *out, int columns)
{
    return buffer_reserve(out, ((size_t)columns + 1) * (PEN_MAX_BYTES + MAX_MOVE_BYTES));
}

static void end_row(Buffer *out, const char *end)
{
    out->length = (size_t)(end - out->bytes);
}

void ansi_encode_still(Buffer *out, const Grid *grid)
{
    Pen pen = {0};
    for (int row = 0; row < grid->rows; row++) {
        char *to = begin_row(out, grid->columns);
        if (!to)
            return;
        const Cell *cells = grid_row(grid, row);
        for (int column = 0; column < grid->columns; column++)
            to = pen_write_cell(to, &pen, cells[column]);
        /* A line feed that scrolls would fill the new line with the pen's background. */
        to = pen_reset(to, &pen);
        *to++ = '\n';
        end_row(out, to);
    }
}

static bool look_alike(Cell a, Cell b)
{
    return a.glyph == b.glyph && a.background == b.background &&
           (a.foreground == b.foreground || a.glyph == ' ');
}

static char *move_to(char *to, int row, int column)
{
    *to++ = '\033';
    *to++ = '[';
    to = pen_write_number(to, row + 1);
    *to++ = ';';
    to = pen_write_number(to, column + 1);
    *to++ = 'H';
    return to;
}

static char *move_right(char *to, int columns)
{
    *to++ = '\033';
    *to++ = '[';
    if (columns > 1)
        to = pen_write_number(to, columns);
    *to++ = 'C';
    return to;
}

/* Each row starts with an absolute move, since terminals differ on where the cursor is after the
 * last column. */
static char *update_row(char *to, Pen *pen, Grid *shown, const Grid *wanted, int row)
{
    Cell *old = grid_row(shown, row);
    const Cell *new = grid_row(wanted, row);
    int cursor = -1;
    for (int column = 0; column < wanted->columns; column++) {
        if (look_alike(old[column], new[column]))
            continue;
        if (cursor < 0)
            to = move_to(to, row, column);
        else if (cursor < column)
            to = move_right(to, column - cursor);
        to = pen_write_cell(to, pen, new[column]);
        old[column] = new[column];
        cursor = column + 1;
    }
    return to;
}

void ansi_encode_update(Buffer *out, Grid *shown, const Grid *wanted)
{
    Pen pen = {0};
    for (int row = 0; row < wanted->rows; row++) {
        char *to = begin_row(out, wanted->columns);
        if (!to)
            return;
        to = update_row(to, &pen, shown, wanted, row);
        end_row(out, row == wanted->rows - 1 ? pen_reset(to, &pen) : to);
    }
}

void ansi_forget(Grid *shown)
{
    for (int row = 0; row < shown->rows; row++)
        for (int column = 0; column < shown->columns; column++)
            grid_row(shown, row)[column] = (Cell){.glyph = UNKNOWN_GLYPH};
}
