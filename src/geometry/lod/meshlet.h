/* Meshlets: small groups of neighbouring triangles or points, laid out for drawing.
 *
 * A whole meshlet is culled when it is outside the frustum, occluded or back-facing. Each has its
 * own copy of its vertices, so drawing it reads memory in order and transforms each vertex once.
 *
 * They form a level-of-detail (LOD) tree. A leaf node holds neighbouring meshlets at full detail. A
 * parent of up to four nodes has meshlets of its own: a simplified copy of theirs (see simplify.h).
 */
#ifndef GEOMETRY_LOD_MESHLET_H
#define GEOMETRY_LOD_MESHLET_H

#include "base/progress.h"
#include "math/bounds.h"

#include <stddef.h>
#include <stdint.h>

struct Mesh;

enum {
    MESHLET_MAX_TRIANGLES = 128,
    MESHLET_MAX_VERTICES = 256,
    MESHLET_RUN_TRIANGLES = 80,
    MESHLET_RUN_LINES = 64,
    LOD_MAX_CHILDREN = 4,
};

typedef struct {
    float center[3], extent[3]; /* the middle, and half the size */
} CenteredBox;

typedef struct {
    CenteredBox box;

    /* The normal cone, for back-face culling: every face normal lies within the angle of
     * `cone_axis` whose sine is `cone_sine`. That is 1 where they spread over a hemisphere or more.
     */
    float cone_axis[3], cone_sine;

    uint32_t first_vertex, first_primitive;
    uint16_t vertex_count, primitive_count;
    float cell_size; /* its LodNode's; 0 at full detail */
} Meshlet;

typedef struct {
    CenteredBox box; /* bounds its meshlets and all its children's */

    /* The size of the details that its meshlets lack: 0 at full detail, and INFINITY if it could
     * not be simplified, and so has no meshlets. */
    float error;
    float cell_size; /* of the vertex clustering that made its meshlets */

    /* What drawing its meshlets costs, and what they hide. */
    uint32_t primitive_count;
    float edge_length; /* of each triangle's longest edge, added up */
    float area;

    uint32_t first_meshlet, meshlet_count;
    uint32_t first_child, child_count;
} LodNode;

/* A zeroed MeshletSet is empty. A set of runs (see below) has only `meshlets`. */
typedef struct {
    Meshlet *meshlets;
    size_t count;
    LodNode *nodes; /* the last is the root */
    size_t node_count;

    /* From 3 * first_vertex on: all of a meshlet's x, then its y, then its z. Eight spare numbers
     * follow the last. */
    float *coordinates;
    uint8_t *corners;     /* three for each triangle, counting from its meshlet's first vertex */
    uint32_t *primitives; /* each one's index in the mesh or, below full detail, in `simplified` */
    uint32_t *vertices;   /* each one's index in the mesh; only in a set that can be refitted */

    /* The primitives of all coarser levels, or NULL. A set of runs may have a preview here instead:
     * see preview.h. */
    struct Mesh *simplified;

    bool is_closed; /* the mesh is closed and faces outward, so from outside no back face is seen */
} MeshletSet;

static inline CenteredBox box_from_bounds(Bounds bounds)
{
    CenteredBox box;
    vec3_to_floats(bounds_center(bounds), box.center);
    vec3_to_floats(vec3_scale(bounds_size(bounds), 0.5), box.extent);
    return box;
}

static inline Bounds box_bounds(const CenteredBox *box)
{
    Vec3 center = vec3_from_floats(box->center), extent = vec3_from_floats(box->extent);
    return (Bounds){vec3_sub(center, extent), vec3_add(center, extent)};
}

/* A set of runs: meshlets that are only ranges of the mesh's primitives in their own order, and are
 * drawn from its own arrays. That is slower to draw, and takes almost no time to make. Sets the
 * mesh's `meshlets` and `bounds`. */
bool meshlets_from_runs(struct Mesh *mesh, Error *error);

/* Sets the boxes of its runs, and its `bounds`, anew after its vertices have moved. */
void meshlets_refit_runs(struct Mesh *mesh);

/* For a mesh that deforms: meshlets without normal cones or levels of detail, or else runs.
 * Sets the mesh's `meshlets` and `bounds`. */
bool meshlets_build_refittable(struct Mesh *mesh, Error *error);

/* Makes those, and the mesh's `bounds`, follow its vertices. */
void meshlets_refit(struct Mesh *mesh);

/* For triangles or points. Takes time and memory in proportion to the mesh. On failure the set is
 * empty. `progress` may be NULL. */
bool meshlet_set_build(MeshletSet *set, const struct Mesh *mesh, Progress *progress, Error *error);

/* A range of a mesh's primitives that is to be one leaf, and stands for something finer. */
typedef struct {
    uint32_t end; /* past its last primitive; it starts where the one before ends */
    float error;
    Bounds bounds;
} LeafPlan;

/* The same, with leaves of the caller's choice. They become the set's first nodes. */
bool meshlet_set_build_leaves(MeshletSet *set, const struct Mesh *mesh, const LeafPlan *leaves,
                              size_t count, Progress *progress, Error *error);

void meshlet_set_free(MeshletSet *set);

#endif
