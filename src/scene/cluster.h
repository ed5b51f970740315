/* A mesh cut into small patches of neighbouring triangles, laid out for drawing.
 *
 * A whole cluster is skipped when it is out of sight or faces away. Each has its own copy of its
 * vertices, so drawing it reads memory in order and transforms each vertex once. */
#ifndef SCENE_CLUSTER_H
#define SCENE_CLUSTER_H

#include "scene/mesh.h"

enum { CLUSTER_MAX_TRIANGLES = 128, CLUSTER_MAX_VERTICES = 256 };

typedef struct {
    float center[3], extent[3]; /* its box: the middle, and half the size */

    /* Every face normal lies within the angle of `cone_axis` whose sine is `cone_sine`. That is
     * 1 where they spread over a half sphere or more. */
    float cone_axis[3], cone_sine;

    uint32_t first_vertex, first_triangle;
    uint16_t vertex_count, triangle_count;
} Cluster;

/* A zeroed ClusterSet is empty. */
typedef struct {
    Cluster *clusters;
    size_t count;

    /* From 3 * first_vertex on: all of a cluster's x, then its y, then its z. Eight spare numbers
     * follow the last. */
    float *coordinates;
    uint8_t *corners;    /* three for each triangle, counting from its cluster's first vertex */
    uint32_t *triangles; /* each triangle's index in the mesh */
} ClusterSet;

/* Takes time and memory in proportion to the mesh. On failure the set is empty. */
bool cluster_set_build(ClusterSet *set, const Mesh *mesh, Error *error);
void cluster_set_free(ClusterSet *set);

#endif
