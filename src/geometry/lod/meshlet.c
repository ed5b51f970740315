#include "geometry/lod/meshlet.h"

#include "geometry/lod/hierarchy.h"
#include "geometry/morton.h"
#include "geometry/volume.h"
#include "geometry/weld.h"

#include <stdlib.h>

/* In a leaf node. A node's boundary is never simplified, so most of its vertices must be
 * interior. */
enum { LEAF_MESHLETS = 32 };

/* In primitives, between reports of progress. */
enum { REPORT_PERIOD = 1 << 16 };

static bool pack_full_detail(MeshletBuilder *builder, const Mesh *mesh, Progress *progress,
                             Error *error)
{
    uint32_t *order = morton_order(mesh), count = mesh_primitive_count(mesh);
    if (!order)
        return error_out_of_memory(error);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = i % REPORT_PERIOD != 0 ||
             progress_report(progress, "optimizing", (double)i / count, error);
        meshlet_builder_add(builder, mesh, order[i]);
    }
    meshlet_builder_flush(builder);
    free(order);
    return ok;
}

static bool add_leaves(MeshletSet *set)
{
    if (!hierarchy_reserve(set, set->count / LEAF_MESHLETS + 1))
        return false;
    for (size_t first = 0; first < set->count; first += LEAF_MESHLETS) {
        size_t count = set->count - first < LEAF_MESHLETS ? set->count - first : LEAF_MESHLETS;
        hierarchy_add_leaf(set, first, count, 0, bounds_empty());
    }
    return true;
}

/* In a closed mesh that is wound one way, each edge is traversed equally often in each direction,
 * so these terms cancel. That rules most meshes out at no cost in memory. */
static bool may_be_closed(const Mesh *mesh)
{
    uint64_t sum = 0;
    for (size_t corner = 0; corner < 3 * (size_t)mesh->triangle_count; corner += 3) {
        uint64_t at[3];
        for (size_t i = 0; i < 3; i++)
            at[i] = position_hash(position_of_vertex(mesh, mesh->indices[corner + i]));
        for (size_t i = 0; i < 3; i++)
            sum += at[i] * at[(i + 1) % 3] * (at[i] - at[(i + 1) % 3]);
    }
    return mesh->triangle_count > 0 && sum == 0;
}

static bool find_if_closed(MeshletSet *set, const Mesh *mesh, Progress *progress, Error *error)
{
    if (!may_be_closed(mesh))
        return true;
    Mesh welded = {0};
    Edges edges = {0};
    Volume volume = {0};
    bool ok = weld_meshes(&mesh, 1, &welded, error) &&
              progress_report(progress, "checking", 0.3, error) &&
              edges_find(&edges, &welded, error) &&
              progress_report(progress, "checking", 0.7, error) &&
              (!edges_are_closed(&edges) || volume_measure(&welded, &edges, &volume, NULL, error));
    set->is_closed = volume.is_wound_outward;
    edges_free(&edges);
    mesh_free(&welded);
    return ok;
}

bool meshlet_set_build(MeshletSet *set, const Mesh *mesh, Progress *progress, Error *error)
{
    *set = (MeshletSet){0};
    MeshletBuilder builder = {.set = set};
    bool ok = find_if_closed(set, mesh, progress, error) &&
              pack_full_detail(&builder, mesh, progress, error) &&
              (add_leaves(set) || error_out_of_memory(error)) &&
              hierarchy_build(&builder, mesh, progress, error);
    if (!ok)
        meshlet_set_free(set);
    return ok;
}

bool meshlet_set_build_leaves(MeshletSet *set, const Mesh *mesh, const LeafPlan *leaves,
                              size_t count, Progress *progress, Error *error)
{
    *set = (MeshletSet){0};
    MeshletBuilder builder = {.set = set, .failed = !hierarchy_reserve(set, count)};
    uint32_t primitive = 0;
    for (size_t i = 0; i < count && !builder.failed; i++) {
        size_t first = set->count;
        while (primitive < leaves[i].end)
            meshlet_builder_add(&builder, mesh, primitive++);
        meshlet_builder_flush(&builder);
        hierarchy_add_leaf(set, first, set->count - first, leaves[i].error, leaves[i].bounds);
    }
    bool ok = hierarchy_build(&builder, mesh, progress, error);
    if (!ok)
        meshlet_set_free(set);
    return ok;
}

/* NOLINTNEXTLINE(misc-no-recursion): a simplified mesh has no simplified mesh */
void meshlet_set_free(MeshletSet *set)
{
    if (set->simplified)
        mesh_free(set->simplified);
    free(set->simplified);
    free(set->meshlets);
    free(set->nodes);
    free(set->coordinates);
    free(set->corners);
    free(set->primitives);
    free(set->vertices);
    *set = (MeshletSet){0};
}
