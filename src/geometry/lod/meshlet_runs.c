/* The kind of meshlet that is quick to build: runs of primitives in the mesh's own order. */
#include "geometry/mesh.h"

#include <stdlib.h>

/* Of `count` vertices from `first` on: in `indices` if there are any, else in the mesh itself. */
static inline Bounds run_bounds(const Mesh *mesh, const uint32_t *indices, size_t first,
                                size_t count)
{
    /* With a padding element after x, y and z, each step is one vector instruction. */
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = first; i < first + count; i++) {
        const float *position = mesh->positions + 3 * (indices ? indices[i] : i);
        for (int axis = 0; axis < 4; axis++) {
            low[axis] = position[axis] < low[axis] ? position[axis] : low[axis];
            high[axis] = position[axis] > high[axis] ? position[axis] : high[axis];
        }
    }
    return (Bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

bool meshlets_from_runs(Mesh *mesh, Error *error)
{
    MeshletSet *set = &mesh->meshlets;
    meshlet_set_free(set);
    static const size_t LENGTHS[] = {[PRIMITIVE_TRIANGLES] = MESHLET_RUN_TRIANGLES,
                                     [PRIMITIVE_POINTS] = MESHLET_MAX_VERTICES,
                                     [PRIMITIVE_LINES] = MESHLET_RUN_LINES};
    size_t total = mesh_primitive_count(mesh);
    size_t run_length = LENGTHS[mesh->kind];
    size_t count = (total + run_length - 1) / run_length;
    *set = (MeshletSet){.meshlets = malloc((count + 1) * sizeof(Meshlet))};
    if (!set->meshlets)
        return error_out_of_memory(error);

    for (size_t first = 0; first < total; first += run_length) {
        size_t length = total - first < run_length ? total - first : run_length;
        set->meshlets[set->count++] = (Meshlet){.cone_sine = 1,
                                                .first_primitive = (uint32_t)first,
                                                .primitive_count = (uint16_t)length};
    }
    meshlets_refit_runs(mesh);
    return true;
}

void meshlets_refit_runs(Mesh *mesh)
{
    size_t corners = (size_t)mesh_corners_per_primitive(mesh);
    mesh->bounds = bounds_empty();
    for (size_t i = 0; i < mesh->meshlets.count; i++) {
        Meshlet *run = &mesh->meshlets.meshlets[i];
        size_t first = run->first_primitive, length = run->primitive_count;
        Bounds box = mesh->kind == PRIMITIVE_POINTS
                         ? run_bounds(mesh, NULL, first, length)
                         : run_bounds(mesh, mesh->indices, corners * first, corners * length);
        run->box = box_from_bounds(box);
        bounds_merge(&mesh->bounds, box);
    }
}
