/* The volume that a mesh encloses, as a sum of signed tetrahedra. Its connected components are
 * called shells: each bounds a body or a cavity. Ray casting with the even-odd rule tells which. */
#ifndef GEOMETRY_VOLUME_H
#define GEOMETRY_VOLUME_H

#include "geometry/edges.h"

typedef struct {
    double volume;         /* of the bodies less their cavities, however the triangles are wound */
    bool is_wound_outward; /* every triangle's front faces away from the enclosed volume */
    size_t flipped_count;  /* of the triangles of closed shells that face into it */
} Volume;

/* A shell that lies wholly in an odd number of others is a cavity. Where bodies overlap, each
 * counts in full. Shells that are not closed are left out. `is_flipped` is NULL, or has room to say
 * of each triangle whether it was counted. */
bool volume_measure(const Mesh *welded, const Edges *edges, Volume *volume, bool *is_flipped,
                    Error *error);

#endif
