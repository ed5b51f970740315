/* The positions of a piece's points, whether it lists them or they follow from its grid. */
#ifndef IMPORT_VTK_POINTS_H
#define IMPORT_VTK_POINTS_H

#include "import/vtk/file.h"

typedef struct {
    const VtkPiece *piece;
    Vec3 origin;            /* see origin.h */
    float *listed;          /* x, y, z */
    double *coordinates[3]; /* of a rectilinear grid */
} Points;

/* Call points_free() in any case. The piece has at least one point. */
bool points_read(Points *points, VtkFile *file, const VtkPiece *piece, Error *error);
void points_free(Points *points);

/* Relative to the origin. */
Vec3 points_at(const Points *points, uint32_t point);

#endif
