/* What is drawn of a piece's cells: points, line segments and triangles. */
#ifndef IMPORT_VTK_SURFACE_H
#define IMPORT_VTK_SURFACE_H

#include "geometry/triangulate.h"
#include "import/vtk/numbers.h"
#include "import/vtk/points.h"
#include "import/vtk/shapes.h"

/* Of one kind. */
typedef struct {
    VtkIndices points; /* of each primitive in turn */
    VtkIndices cells;  /* that each comes from */
} Primitives;

/* Zero it, then set `points`. */
typedef struct {
    const Points *points;
    Primitives primitives[3]; /* those of one, two and three points */
    bool has_solids;
    bool has_unknown; /* cells, which were left out; the last had this type */
    uint32_t unknown_type;

    /* Of the cell that is being added. */
    uint32_t cell;
    bool is_reversed;
    VtkIndices ring, order;
    float *positions;
    size_t position_capacity;
    Triangulator triangulator;
} Surface;

void surface_free(Surface *surface);

/* `index` is the cell's in its piece. Of a solid cell, only the faces for which `is_exposed` is
 * true are added, and they face outward whichever way the cell winds. */
bool surface_add_cell(Surface *surface, Cell cell, size_t index, const bool *is_exposed,
                      Error *error);

#endif
