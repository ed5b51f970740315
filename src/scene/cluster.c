#include "scene/cluster.h"

#include "base/array.h"
#include "scene/morton.h"

#include <stdlib.h>
#include <string.h>

enum { SPARE_COORDINATES = 8, SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };

/* The vertices of the cluster being filled, with a hash table to find them by. */
typedef struct {
    uint32_t in_mesh[CLUSTER_MAX_VERTICES];
    int count;
    uint16_t slots[SLOTS]; /* a place in `in_mesh` plus one, or 0 */
} VertexList;

static uint8_t find_or_add_vertex(VertexList *list, uint32_t vertex)
{
    uint32_t slot = vertex * 0x9E3779B1U >> (32 - SLOT_BITS);
    while (list->slots[slot] && list->in_mesh[list->slots[slot] - 1] != vertex)
        slot = (slot + 1) % SLOTS;
    if (!list->slots[slot]) {
        list->in_mesh[list->count++] = vertex;
        list->slots[slot] = (uint16_t)list->count;
    }
    return (uint8_t)(list->slots[slot] - 1);
}

/* Takes triangles, from the cluster's first on, until it is full. */
static void take_triangles(ClusterSet *set, const Mesh *mesh, Cluster *cluster, VertexList *list)
{
    size_t next = cluster->first_primitive;
    while (next < mesh->triangle_count && cluster->primitive_count < CLUSTER_MAX_TRIANGLES &&
           list->count + 3 <= CLUSTER_MAX_VERTICES) {
        const uint32_t *indices = mesh->indices + 3 * (size_t)set->primitives[next];
        for (size_t corner = 0; corner < 3; corner++)
            set->corners[3 * next + corner] = find_or_add_vertex(list, indices[corner]);
        cluster->primitive_count++;
        next++;
    }
    cluster->vertex_count = (uint16_t)list->count;
}

static void take_points(const ClusterSet *set, const Mesh *mesh, Cluster *cluster, VertexList *list)
{
    for (uint32_t next = cluster->first_primitive;
         next < mesh->vertex_count && list->count < CLUSTER_MAX_VERTICES; next++)
        list->in_mesh[list->count++] = set->primitives[next];
    cluster->vertex_count = cluster->primitive_count = (uint16_t)list->count;
}

static void copy_vertices(ClusterSet *set, const Mesh *mesh, Cluster *cluster,
                          const VertexList *list)
{
    float *coordinates = set->coordinates + 3 * (size_t)cluster->first_vertex;
    Bounds bounds = bounds_empty();
    for (int i = 0; i < list->count; i++) {
        const float *position = mesh->positions + 3 * (size_t)list->in_mesh[i];
        for (int axis = 0; axis < 3; axis++)
            coordinates[axis * list->count + i] = position[axis];
        bounds_include(&bounds, vec3_from_floats(position));
    }
    memset(coordinates + 3 * (size_t)list->count, 0, SPARE_COORDINATES * sizeof(float));
    cluster_set_box(cluster, bounds);
}

static void fit_cone(const ClusterSet *set, const Mesh *mesh, Cluster *cluster)
{
    Vec3 normals[CLUSTER_MAX_TRIANGLES], sum = {0};
    int count = cluster->primitive_count;
    const uint32_t *triangles = set->primitives + cluster->first_primitive;
    for (int i = 0; i < count; i++) {
        normals[i] = vec3_normalize(mesh_face_normal(mesh, triangles[i]));
        sum = vec3_add(sum, normals[i]);
    }
    Vec3 axis = vec3_normalize(sum);
    double cosine = 1;
    for (int i = 0; i < count; i++) {
        bool has_area = vec3_dot(normals[i], normals[i]) > 0;
        if (has_area && !(vec3_dot(axis, normals[i]) >= cosine))
            cosine = vec3_dot(axis, normals[i]);
    }
    vec3_to_floats(axis, cluster->cone_axis);
    cluster->cone_sine = cosine > 0 ? (float)sqrt(1 - cosine * cosine) : 1;
}

static bool cut_into_clusters(ClusterSet *set, const Mesh *mesh)
{
    size_t cluster_capacity = 0, coordinate_capacity = 0;
    uint32_t vertices = 0, primitives = 0;
    while (primitives < mesh_primitive_count(mesh)) {
        Cluster cluster = {.first_vertex = vertices, .first_primitive = primitives, .cone_sine = 1};
        VertexList list = {0};
        if (mesh_is_cloud(mesh))
            take_points(set, mesh, &cluster, &list);
        else
            take_triangles(set, mesh, &cluster, &list);
        vertices += cluster.vertex_count;
        primitives += cluster.primitive_count;
        if (!ARRAY_RESERVE(set->clusters, cluster_capacity, set->count + 1) ||
            !ARRAY_RESERVE(set->coordinates, coordinate_capacity,
                           3 * (size_t)vertices + SPARE_COORDINATES))
            return false;
        copy_vertices(set, mesh, &cluster, &list);
        if (!mesh_is_cloud(mesh))
            fit_cone(set, mesh, &cluster);
        set->clusters[set->count++] = cluster;
    }
    return true;
}

bool cluster_set_build(ClusterSet *set, const Mesh *mesh, Error *error)
{
    *set = (ClusterSet){.primitives = morton_order(mesh),
                        .corners = malloc(3 * (size_t)mesh->triangle_count + 1)};
    if (set->primitives && set->corners && cut_into_clusters(set, mesh))
        return true;
    cluster_set_free(set);
    return error_out_of_memory(error);
}

void cluster_set_free(ClusterSet *set)
{
    free(set->clusters);
    free(set->coordinates);
    free(set->corners);
    free(set->primitives);
    *set = (ClusterSet){0};
}
