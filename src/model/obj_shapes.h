/* From an OBJ file's lists to shapes. */
#ifndef MODEL_OBJ_SHAPES_H
#define MODEL_OBJ_SHAPES_H

#include "model/obj_lists.h"
#include "model/reader.h"

/* Adds one shape for each material in use or, with no triangles, a cloud. It may take the lists'
 * memory, after which they are only good for freeing. */
bool obj_add_shapes(const Reading *reading, ObjLists *lists, Error *error);

#endif
