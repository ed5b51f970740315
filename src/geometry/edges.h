/* Half-edge adjacency: how the triangles of a welded mesh meet.
 *
 * Corners and half-edges are numbered as the mesh's indices are: half-edge 3t + i runs from corner
 * i of triangle t to its next. Half-edges between the same two vertices lie on one edge. */
#ifndef GEOMETRY_EDGES_H
#define GEOMETRY_EDGES_H

#include "geometry/mesh.h"

/* What a half-edge has in place of a twin. */
#define EDGE_IGNORED (UINT32_MAX - 2)     /* its triangle has no area */
#define EDGE_OPEN (UINT32_MAX - 1)        /* it is alone on its edge */
#define EDGE_NONMANIFOLD (UINT32_MAX - 0) /* its edge has three half-edges or more */

typedef struct {
    uint32_t *twins;                      /* for each half-edge, the other one on its edge */
    size_t open_count, nonmanifold_count; /* of edges */
} Edges;

/* Takes linear time. A triangle without area never makes an edge open or non-manifold, but may
 * close one. */
bool edges_find(Edges *edges, const Mesh *welded, Error *error);
void edges_free(Edges *edges);

static inline bool edges_are_closed(const Edges *edges)
{
    return edges->open_count == 0 && edges->nonmanifold_count == 0;
}

static inline bool edges_is_half_edge(uint32_t twin)
{
    return twin < EDGE_IGNORED;
}

/* The corner or half-edge that follows in the same triangle, and the one that goes before. */
static inline uint32_t edges_next(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t edges_previous(uint32_t corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/* The same for all half-edges of one edge: its two vertices, the lower in the high bits. */
static inline uint64_t edges_key(const Mesh *welded, uint32_t half_edge)
{
    uint64_t from = welded->indices[half_edge], to = welded->indices[edges_next(half_edge)];
    return from < to ? from << 32 | to : to << 32 | from;
}

/* Triangles that are wound alike run along their edge in opposite directions. */
static inline bool edges_winding_differs(const Mesh *welded, uint32_t half_edge, uint32_t twin)
{
    return welded->indices[half_edge] == welded->indices[twin];
}

#endif
