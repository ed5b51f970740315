/* The volume that a mesh encloses, as a sum of signed tetrahedra. Its connected components are
 * called shells: each bounds a body or a cavity. Ray casting with the even-odd rule tells which. */
#ifndef GEOMETRY_VOLUME_H
#define GEOMETRY_VOLUME_H

#include "geometry/edges.h"

typedef struct {
    double volume;         /* of the bodies less their cavities, however the triangles are wound */
    bool is_wound_outward; /* every triangle's front faces away from the enclosed volume */
    size_t flipped_count;  /* see volume_measure() */
} Volume;

/* A shell that lies wholly in an odd number of others is a cavity. Where bodies overlap, each
 * counts in full. Shells that are not closed are left out.
 *
 * A triangle is flipped if it faces into an outermost shell, or against most of a nested one.
 * `is_flipped` is NULL, or has room to say so of each triangle. */
bool volume_measure(const Mesh *welded, const Edges *edges, Volume *volume, bool *is_flipped,
                    Error *error);

#endif
