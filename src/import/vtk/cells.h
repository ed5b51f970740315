/* The cells of a piece that lists them, decoded and checked. */
#ifndef IMPORT_VTK_CELLS_H
#define IMPORT_VTK_CELLS_H

#include "import/vtk/numbers.h"
#include "import/vtk/shapes.h"

/* Each cell has the points that its type needs, and all of them exist. */
typedef struct {
    VtkIndices types;  /* one for each cell */
    VtkIndices starts; /* in `points`, of each cell; and the end of the last */
    VtkIndices points;
} Cells;

/* `cells` is zeroed at first. Call cells_free() in any case. */
bool cells_read(Cells *cells, VtkFile *file, const VtkPiece *piece, Error *error);
void cells_free(Cells *cells);

static inline Cell cells_at(const Cells *cells, size_t index)
{
    const uint32_t *start = cells->starts.items + index;
    return cell_of(cells->types.items[index], cells->points.items + start[0], start[1] - start[0]);
}

/* Flags of a cell in the array vtkGhostType. */
enum {
    GHOST_DUPLICATE = 1, /* another piece has it: it is not drawn, but it covers its neighbours */
    GHOST_HIDDEN = 32,   /* it is not there */
};

/* `ghosts` may be NULL. */
static inline bool ghost_is(const uint32_t *ghosts, size_t cell, unsigned flags)
{
    return ghosts && ghosts[cell] & flags;
}

#endif
