#include "cell/grid.h"

#include "base/array.h"

#include <stdlib.h>

bool grid_resize(Grid *grid, int columns, int rows, Error *error)
{
    if (!ARRAY_RESERVE(grid->cells, grid->capacity, (size_t)columns * (size_t)rows))
        return error_out_of_memory(error);
    grid->columns = columns;
    grid->rows = rows;
    return true;
}

void grid_free(Grid *grid)
{
    free(grid->cells);
    *grid = (Grid){0};
}
