/* A mesh cut into small patches of neighbouring triangles or points, laid out for drawing.
 *
 * A whole cluster is skipped when it is out of sight or faces away. Each has its own copy of its
 * vertices, so drawing it reads memory in order and transforms each vertex once. */
#ifndef SCENE_CLUSTER_H
#define SCENE_CLUSTER_H

#include "scene/mesh.h"

enum { CLUSTER_MAX_TRIANGLES = 128, CLUSTER_MAX_VERTICES = 256, CLUSTER_RUN_TRIANGLES = 80 };

typedef struct {
    float center[3], extent[3]; /* its box: the middle, and half the size */

    /* Every face normal lies within the angle of `cone_axis` whose sine is `cone_sine`. That is
     * 1 where they spread over a half sphere or more. */
    float cone_axis[3], cone_sine;

    uint32_t first_vertex, first_primitive;
    uint16_t vertex_count, primitive_count;
} Cluster;

/* A zeroed ClusterSet is empty. */
typedef struct {
    Cluster *clusters;
    size_t count;

    /* These three are NULL in a set of runs.
     *
     * From 3 * first_vertex on: all of a cluster's x, then its y, then its z. Eight spare numbers
     * follow the last. */
    float *coordinates;
    uint8_t *corners;     /* three for each triangle, counting from its cluster's first vertex */
    uint32_t *primitives; /* each triangle's or point's index in the mesh */
} ClusterSet;

static inline void cluster_set_box(Cluster *cluster, Bounds box)
{
    vec3_to_floats(bounds_center(box), cluster->center);
    vec3_to_floats(vec3_scale(bounds_size(box), 0.5), cluster->extent);
}

/* A set of runs: clusters that only mark off the mesh's primitives in their own order, and are
 * drawn from its own arrays. That is slower to draw, and takes almost no time to make. Sets
 * `bounds`. */
bool cluster_set_cut_runs(ClusterSet *set, const Mesh *mesh, Bounds *bounds, Error *error);

/* Takes time and memory in proportion to the mesh. On failure the set is empty. */
bool cluster_set_build(ClusterSet *set, const Mesh *mesh, Error *error);
void cluster_set_free(ClusterSet *set);

#endif
