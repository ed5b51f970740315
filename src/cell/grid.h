/* A picture made of character cells. */
#ifndef CELL_GRID_H
#define CELL_GRID_H

#include "base/error.h"
#include "base/pixel.h"

#include <stddef.h>

/* A colour as a terminal takes it: its own default, a palette entry, or red, green and blue. An
 * opaque Pixel is a valid CellColor. */
typedef uint32_t CellColor;

enum { CELL_COLOR_DEFAULT = 0, CELL_COLOR_PALETTE_TAG = 1 << 24 };

static inline CellColor cell_color_from_palette(int index)
{
    return CELL_COLOR_PALETTE_TAG | (CellColor)index;
}

static inline bool cell_color_is_rgb(CellColor color)
{
    return pixel_alpha(color) == 255;
}

static inline int cell_color_palette_index(CellColor color)
{
    return (int)(color & 255);
}

/* In place of a glyph: we do not know what the terminal shows there. */
enum { CELL_UNKNOWN = 0 };

typedef struct {
    uint32_t glyph; /* a printable Unicode character, one column wide; or see cluster.h */
    CellColor foreground, background;
} Cell;

static inline bool cells_look_alike(Cell a, Cell b)
{
    return a.glyph == b.glyph && a.background == b.background &&
           (a.foreground == b.foreground || a.glyph == ' ');
}

/* Rows from `first` up to, but not including, `end`. */
typedef struct {
    int first, end;
} RowRange;

/* A zeroed Grid is empty. */
typedef struct {
    int columns, rows;
    Cell *cells; /* row by row */
    size_t capacity;
} Grid;

/* Leaves the contents undefined. Allocates only to grow. */
bool grid_resize(Grid *grid, int columns, int rows, Error *error);

/* Gives `to` the size and the cells of `from`. */
bool grid_copy(Grid *to, const Grid *from, Error *error);

void grid_fill(Grid *grid, Cell cell);

/* Copies all of `from` to that place in `to`, where it must fit. */
void grid_paste(Grid *to, int left, int top, const Grid *from);

void grid_free(Grid *grid);

static inline size_t grid_cell_count(const Grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

static inline Cell *grid_row(const Grid *grid, int row)
{
    return grid->cells + (size_t)row * (size_t)grid->columns;
}

#endif
