#include "cell/grid.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool grid_resize(Grid *grid, int columns, int rows, Error *error)
{
    if (!ARRAY_RESERVE(grid->cells, grid->capacity, (size_t)columns * (size_t)rows))
        return error_out_of_memory(error);
    grid->columns = columns;
    grid->rows = rows;
    return true;
}

bool grid_copy(Grid *to, const Grid *from, Error *error)
{
    if (!grid_resize(to, from->columns, from->rows, error))
        return false;
    memcpy(to->cells, from->cells, grid_cell_count(from) * sizeof *to->cells);
    return true;
}

void grid_fill(Grid *grid, Cell cell)
{
    size_t count = grid_cell_count(grid);
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = cell;
}

void grid_paste(Grid *to, int left, int top, const Grid *from)
{
    for (int row = 0; row < from->rows; row++)
        memcpy(grid_row(to, top + row) + left, grid_row(from, row),
               (size_t)from->columns * sizeof(Cell));
}

void grid_free(Grid *grid)
{
    free(grid->cells);
    *grid = (Grid){0};
}
