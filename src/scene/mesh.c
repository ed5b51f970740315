#include "scene/mesh.h"

#include <stdlib.h>

static void *allocate_numbers(uint32_t items, size_t numbers_each)
{
    return calloc(items * numbers_each + MESH_PADDING, sizeof(float));
}

bool mesh_allocate(Mesh *mesh, uint32_t vertex_count, uint32_t triangle_count, unsigned attributes,
                   Error *error)
{
    *mesh = (Mesh){
        .vertex_count = vertex_count,
        .triangle_count = triangle_count,
        .positions = allocate_numbers(vertex_count, 3),
        .normals = attributes & MESH_NORMALS ? allocate_numbers(vertex_count, 3) : NULL,
        .uvs = attributes & MESH_UVS ? allocate_numbers(vertex_count, 2) : NULL,
        .indices = allocate_numbers(triangle_count, 3),
    };
    if (mesh->positions && mesh->indices && (mesh->normals || !(attributes & MESH_NORMALS)) &&
        (mesh->uvs || !(attributes & MESH_UVS)))
        return true;
    mesh_free(mesh);
    return error_out_of_memory(error);
}

void mesh_free(Mesh *mesh)
{
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->uvs);
    free(mesh->indices);
    *mesh = (Mesh){0};
}

Bounds mesh_bounds(const Mesh *mesh)
{
    Bounds bounds = bounds_empty();
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        bounds_include(&bounds, mesh_position(mesh, vertex));
    return bounds;
}
