/* The measurements of a draw list's triangles, over all items but ground planes. */
#ifndef SCENE_MESH_STATS_H
#define SCENE_MESH_STATS_H

#include "base/progress.h"
#include "geometry/flaws.h"
#include "scene/draw_list.h"

typedef struct {
    double area;
    double volume;                        /* 0 unless it is closed */
    bool is_closed;                       /* it has triangles, and every edge joins two */
    size_t open_edges, nonmanifold_edges; /* with one triangle, and with three or more */
    size_t flipped_faces;                 /* triangles of closed shells that face into the solid */
} MeshStats;

static inline bool mesh_stats_has_flaws(const MeshStats *stats)
{
    return stats->open_edges + stats->nonmanifold_edges + stats->flipped_faces > 0;
}

/* Vertices at the same position are one. Consecutive items that have the same transform are the
 * parts of one object, unless each is closed by itself. Triangles without area do not count. */
bool mesh_stats_measure(const DrawList *list, MeshStats *stats, Error *error);

/* Lists, in the world, the flaws that mesh_stats_measure() counts. On failure `flaws` is empty.
 * `progress` may be NULL. */
bool mesh_stats_find_flaws(const DrawList *list, Flaws *flaws, Progress *progress, Error *error);

/* The counts alone. */
static inline MeshStats mesh_stats_of_flaws(const Flaws *flaws)
{
    return (MeshStats){.open_edges = flaws->open.total,
                       .nonmanifold_edges = flaws->nonmanifold.total,
                       .flipped_faces = flaws->flipped.total};
}

#endif
