/* Where a surface fails to bound a solid: open (boundary) and non-manifold edges, and flipped
 * faces. */
#ifndef GEOMETRY_FLAWS_H
#define GEOMETRY_FLAWS_H

#include "geometry/edges.h"
#include "math/mat4.h"

enum { FLAWS_MAX_LISTED = 2000000 }; /* of each kind */

typedef struct {
    float *corners; /* x, y and z of two for each edge, or of three for each face */
    size_t count;   /* of those listed */
    size_t total;   /* with those past the limit */
    size_t capacity;
} FlawList;

/* A zeroed Flaws is empty. */
typedef struct {
    FlawList open, nonmanifold, flipped;
    FlawList flipped_outline; /* the edges between a flipped face and a sound one */
    bool is_closed;           /* as in MeshStats */
} Flaws;

/* Adds each flaw of a mesh once. `is_flipped` has an entry for each triangle. */
bool flaws_add_mesh(Flaws *flaws, const Mesh *welded, const Edges *edges, const bool *is_flipped,
                    Error *error);

/* Adds those of `other`, transformed by `transform`. */
bool flaws_add_transformed(Flaws *flaws, const Flaws *other, const Mat4 *transform, Error *error);

void flaws_free(Flaws *flaws);

#endif
