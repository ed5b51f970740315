#include "geometry/mesh.h"

#include "base/pages.h"
#include "geometry/deformation.h"
#include "geometry/splats.h"

#include <stdlib.h>

void *mesh_allocate_numbers(size_t count)
{
    return pages_prefer_huge(calloc(count + MESH_PADDING, sizeof(float)));
}

static void *allocate_if(bool is_wanted, size_t count, bool *ok)
{
    void *numbers = is_wanted ? mesh_allocate_numbers(count) : NULL;
    *ok &= numbers || !is_wanted;
    return numbers;
}

/* Its kind and counts are set. */
static bool allocate_arrays(Mesh *mesh, unsigned attributes, Error *error)
{
    bool ok = true;
    size_t vertices = mesh->vertex_count;
    mesh->positions = allocate_if(true, 3 * vertices, &ok);
    mesh->indices = allocate_if(true, mesh_index_count(mesh), &ok);
    mesh->normals = allocate_if(attributes & MESH_NORMALS, 3 * vertices, &ok);
    mesh->uvs = allocate_if(attributes & MESH_UVS, 2 * vertices, &ok);
    mesh->second_uvs = allocate_if(attributes & MESH_SECOND_UVS, 2 * vertices, &ok);
    mesh->colors = allocate_if(attributes & MESH_COLORS, vertices, &ok);
    mesh->face_colors = allocate_if(attributes & MESH_FACE_COLORS, mesh_face_count(mesh), &ok);
    if (!ok)
        mesh_free(mesh);
    return ok || error_out_of_memory(error);
}

bool mesh_allocate(Mesh *mesh, uint32_t vertex_count, uint32_t triangle_count, unsigned attributes,
                   Error *error)
{
    *mesh = (Mesh){.kind = triangle_count > 0 ? PRIMITIVE_TRIANGLES : PRIMITIVE_POINTS,
                   .vertex_count = vertex_count,
                   .triangle_count = triangle_count};
    return allocate_arrays(mesh, attributes, error);
}

bool mesh_allocate_lines(Mesh *mesh, uint32_t vertex_count, uint32_t line_count,
                         unsigned attributes, Error *error)
{
    *mesh = (Mesh){.kind = PRIMITIVE_LINES, .vertex_count = vertex_count, .line_count = line_count};
    return allocate_arrays(mesh, attributes & (MESH_COLORS | MESH_FACE_COLORS), error);
}

void mesh_free(Mesh *mesh)
{
    meshlet_set_free(&mesh->meshlets);
    deformation_free(mesh->deformation);
    splat_set_destroy(mesh->splats);
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->uvs);
    free(mesh->second_uvs);
    free(mesh->indices);
    free(mesh->normal_indices);
    free(mesh->uv_indices);
    free(mesh->colors);
    free(mesh->face_colors);
    free(mesh->values);
    free(mesh->face_values);
    *mesh = (Mesh){0};
}

Bounds mesh_bounds(const Mesh *mesh)
{
    Bounds bounds = bounds_empty();
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        bounds_include(&bounds, mesh_position(mesh, vertex));
    return bounds;
}
