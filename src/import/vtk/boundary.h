/* Boundary extraction: finding the faces of solid cells that no other cell shares. */
#ifndef IMPORT_VTK_BOUNDARY_H
#define IMPORT_VTK_BOUNDARY_H

#include "import/vtk/surface.h"

/* Adds the piece's boundary to the surface, with all its cells that are not solid. One of those
 * takes the place of a face that it covers. A piece without cells is shown as its points. */
bool boundary_extract(Surface *surface, VtkFile *file, const VtkPiece *piece, Error *error);

#endif
