/* A surface that a reader divides into parts would show seams, if each were smoothed by itself. */
#ifndef IMPORT_SEAMS_H
#define IMPORT_SEAMS_H

#include "geometry/normals.h"
#include "import/model.h"

/* Normals for the whole surface, for the parts to share. It needs only positions and indices. They
 * stay empty where they are not worth the wait: the model is only inspected, or its triangles are
 * so many that no seam shows. */
bool seams_find_normals(const Model *model, Mesh whole, Normals *normals, Error *error);

#endif
