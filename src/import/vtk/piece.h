/* Turning one piece of a VTK file into meshes. */
#ifndef IMPORT_VTK_PIECE_H
#define IMPORT_VTK_PIECE_H

#include "import/vtk/attributes.h"

/* Adds a node, with a submesh for each kind of primitive that the piece has. `name` is the asset's,
 * or NODE_UNNAMED. */
bool vtk_add_piece(Model *model, FieldTable *fields, VtkFile *file, const VtkPiece *piece,
                   uint32_t name, Error *error);

#endif
