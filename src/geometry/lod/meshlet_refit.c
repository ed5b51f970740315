/* Meshlets for a mesh that deforms. They are built once, and refitted to each pose. */
#include "geometry/morton.h"

#include <stdlib.h>

/* Vector code reads a whole vector from the last coordinate on. */
enum { SPARE_COORDINATES = 8 };

/* `places` has, for each of the mesh's vertices, one more than where it was last put in the set's
 * `vertices`. */
static void add_triangle(MeshletSet *set, Meshlet *meshlet, const Mesh *mesh, uint32_t *places)
{
    size_t slot = meshlet->first_primitive + meshlet->primitive_count++;
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = mesh->indices[3 * (size_t)set->primitives[slot] + i];
        if (places[vertex] <= meshlet->first_vertex) {
            places[vertex] = meshlet->first_vertex + ++meshlet->vertex_count;
            set->vertices[places[vertex] - 1] = vertex;
        }
        set->corners[3 * slot + i] = (uint8_t)(places[vertex] - 1 - meshlet->first_vertex);
    }
}

/* Returns the number of vertices in all. */
static size_t pack(MeshletSet *set, const Mesh *mesh, uint32_t *places)
{
    uint32_t vertex_count = 0;
    for (uint32_t first = 0; first < mesh->triangle_count;) {
        Meshlet *meshlet = &set->meshlets[set->count++];
        *meshlet =
            (Meshlet){.cone_sine = 1, .first_vertex = vertex_count, .first_primitive = first};
        for (; first < mesh->triangle_count && meshlet->primitive_count < MESHLET_MAX_TRIANGLES &&
               meshlet->vertex_count + 3 <= MESHLET_MAX_VERTICES;
             first++)
            add_triangle(set, meshlet, mesh, places);
        vertex_count += meshlet->vertex_count;
    }
    return vertex_count;
}

bool meshlets_build_refittable(Mesh *mesh, Error *error)
{
    if (mesh->kind != PRIMITIVE_TRIANGLES)
        return meshlets_from_runs(mesh, error);
    MeshletSet *set = &mesh->meshlets;
    size_t count = mesh->triangle_count;
    meshlet_set_free(set);
    *set = (MeshletSet){.meshlets = calloc(count / (MESHLET_MAX_VERTICES / 3) + 1, sizeof(Meshlet)),
                        .corners = calloc(3 * count + 1, sizeof(uint8_t)),
                        .primitives = morton_order(mesh),
                        .vertices = calloc(3 * count + 1, sizeof(uint32_t))};
    uint32_t *places = calloc((size_t)mesh->vertex_count + 1, sizeof *places);
    if (places && set->meshlets && set->corners && set->primitives && set->vertices)
        set->coordinates = calloc(3 * pack(set, mesh, places) + SPARE_COORDINATES, sizeof(float));
    free(places);
    if (!set->coordinates) {
        meshlet_set_free(set);
        return error_out_of_memory(error);
    }
    meshlets_refit(mesh);
    return true;
}

static Bounds copy_vertices(const Mesh *mesh, const Meshlet *meshlet)
{
    size_t count = meshlet->vertex_count;
    const uint32_t *vertices = mesh->meshlets.vertices + meshlet->first_vertex;
    float *restrict xs = mesh->meshlets.coordinates + 3 * (size_t)meshlet->first_vertex;
    /* With a padding element after x, y and z, each step is one vector instruction. */
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const float *position = mesh->positions + 3 * (size_t)vertices[i];
        for (int axis = 0; axis < 4; axis++) {
            low[axis] = low[axis] < position[axis] ? low[axis] : position[axis];
            high[axis] = high[axis] > position[axis] ? high[axis] : position[axis];
        }
        xs[i] = position[0];
        xs[count + i] = position[1];
        xs[2 * count + i] = position[2];
    }
    return (Bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

void meshlets_refit(Mesh *mesh)
{
    if (!mesh->meshlets.vertices) {
        meshlets_refit_runs(mesh);
        return;
    }
    mesh->bounds = bounds_empty();
    for (size_t i = 0; i < mesh->meshlets.count; i++) {
        Meshlet *meshlet = &mesh->meshlets.meshlets[i];
        Bounds box = copy_vertices(mesh, meshlet);
        meshlet->box = box_from_bounds(box);
        bounds_merge(&mesh->bounds, box);
    }
}
