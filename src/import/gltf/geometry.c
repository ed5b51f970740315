#include "import/gltf/geometry.h"

#include "import/gltf/deformation.h"

#include <stdio.h>
#include <stdlib.h>

void gltf_geometry_init(GltfGeometry *geometry, GltfBuffers *buffers)
{
    *geometry = (GltfGeometry){.buffers = buffers};
    gltf_color_fill_table(&geometry->color_table);
}

void gltf_geometry_free(GltfGeometry *geometry)
{
    free(geometry->remap);
    free(geometry->used);
}

bool gltf_geometry_open_attribute(GltfBuffers *buffers, const json_t *attributes, const char *name,
                                  int min_width, int max_width, uint32_t min_count,
                                  GltfAccessor *accessor, Error *error)
{
    const json_t *reference = json_object_get(attributes, name);
    if (!reference)
        return true;
    return gltf_accessor_open(buffers, reference, min_width, max_width, accessor, error) &&
           (accessor->count >= min_count || error_set(error, "%s has %u elements for %u vertices",
                                                      name, accessor->count, min_count));
}

static bool open_influences(GltfBuffers *buffers, const json_t *attributes,
                            GltfPrimitive *primitive, Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < 2 * MESH_MAX_INFLUENCE_SETS; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s_%d", i % 2 ? "WEIGHTS" : "JOINTS", i / 2);
        ok = gltf_geometry_open_attribute(buffers, attributes, name, INFLUENCES_PER_SET,
                                          INFLUENCES_PER_SET, primitive->positions.count,
                                          (i % 2 ? primitive->weights : primitive->joints) + i / 2,
                                          error);
    }
    return ok;
}

static bool open_primitive(GltfBuffers *buffers, const json_t *object, const GltfUvNames *uv_names,
                           GltfPrimitive *primitive, Error *error)
{
    const json_t *attributes = json_object_get(object, "attributes");
    const json_t *indices = json_object_get(object, "indices");
    if ((indices && !gltf_accessor_open_indices(buffers, indices, &primitive->indices, error)) ||
        !gltf_geometry_open_attribute(buffers, attributes, "POSITION", 3, 3, 0,
                                      &primitive->positions, error))
        return false;
    uint32_t count = primitive->positions.count;
    return gltf_geometry_open_attribute(buffers, attributes, "COLOR_0", 3, 4, count,
                                        &primitive->colors, error) &&
           open_influences(buffers, attributes, primitive, error) &&
           (primitive->mode < GLTF_TRIANGLES ||
            (gltf_geometry_open_attribute(buffers, attributes, "NORMAL", 3, 3, count,
                                          &primitive->normals, error) &&
             gltf_geometry_open_attribute(buffers, attributes, uv_names->of[0], 2, 2, count,
                                          &primitive->uvs, error) &&
             gltf_geometry_open_attribute(buffers, attributes, uv_names->of[1], 2, 2, count,
                                          &primitive->second_uvs, error)));
}

/* The length of the sequence of vertices that the mode joins up. */
static uint32_t sequence_length(const GltfPrimitive *primitive)
{
    return primitive->indices.start ? primitive->indices.count : primitive->positions.count;
}

static uint32_t vertex_at(const GltfPrimitive *primitive, uint32_t slot)
{
    return primitive->indices.start ? gltf_accessor_read_index(&primitive->indices, slot) : slot;
}

static uint32_t count_triangles(const GltfPrimitive *primitive)
{
    uint32_t length = sequence_length(primitive);
    if (primitive->mode < GLTF_TRIANGLES || length < 3)
        return 0;
    return primitive->mode == GLTF_TRIANGLES ? length / 3 : length - 2;
}

static bool is_lines(GltfMode mode)
{
    return mode > GLTF_POINTS && mode < GLTF_TRIANGLES;
}

static uint32_t count_lines(const GltfPrimitive *primitive)
{
    uint32_t length = sequence_length(primitive);
    if (!is_lines(primitive->mode) || length < 2)
        return 0;
    return primitive->mode == GLTF_LINES ? length / 2
                                         : length - (primitive->mode == GLTF_LINE_STRIP);
}

static uint32_t slot_of_corner(GltfMode mode, uint32_t triangle, uint32_t corner)
{
    if (mode == GLTF_TRIANGLES)
        return 3 * triangle + corner;
    if (mode == GLTF_TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    /* Every other triangle of a strip has its winding reversed, so that all face the same way. */
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static bool reserve_remap(GltfGeometry *geometry, size_t count, Error *error)
{
    if (count <= geometry->capacity)
        return true;
    gltf_geometry_free(geometry);
    geometry->capacity = count;
    geometry->remap = calloc(count, sizeof(uint32_t));
    geometry->used = calloc(count, sizeof(uint32_t));
    return (geometry->remap && geometry->used) || error_out_of_memory(error);
}

static bool remap_vertices(GltfGeometry *geometry, const GltfPrimitive *primitive,
                           uint32_t *used_count, Error *error)
{
    uint32_t available = primitive->positions.count;
    if (!reserve_remap(geometry, available, error))
        return false;
    for (uint32_t slot = 0; slot < sequence_length(primitive); slot++) {
        uint32_t vertex = vertex_at(primitive, slot);
        if (vertex >= available)
            return error_set(error, "it uses vertex index %u, but there are only %u vertices",
                             vertex, available);
        if (geometry->remap[vertex] == 0) {
            geometry->used[*used_count] = vertex;
            geometry->remap[vertex] = ++*used_count;
        }
    }
    return true;
}

static bool allocate(GltfDocument *document, const GltfPrimitive *primitive, uint32_t vertex_count,
                     Mesh *mesh, Error *error)
{
    unsigned attributes = (primitive->normals.start ? MESH_NORMALS : 0) |
                          (primitive->uvs.start ? MESH_UVS : 0) |
                          (primitive->second_uvs.start ? MESH_SECOND_UVS : 0) |
                          (primitive->colors.start ? MESH_COLORS : 0);
    size_t per_vertex = 3 + (size_t)primitive->normals.width + (size_t)primitive->uvs.width +
                        (size_t)primitive->second_uvs.width + (primitive->colors.start ? 1 : 0);
    uint32_t triangle_count = count_triangles(primitive), line_count = count_lines(primitive);
    size_t index_count = 3 * (size_t)triangle_count + 2 * (size_t)line_count;
    return gltf_reserve(document, 4 * (per_vertex * vertex_count + index_count), error) &&
           (line_count > 0 ? mesh_allocate_lines(mesh, vertex_count, line_count, attributes, error)
                           : mesh_allocate(mesh, vertex_count, triangle_count, attributes, error));
}

static void copy_vertices(const GltfGeometry *geometry, const GltfPrimitive *primitive, Mesh *mesh)
{
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t vertex = geometry->used[i];
        gltf_accessor_read(&primitive->positions, vertex, mesh->positions + 3 * i);
        if (mesh->normals)
            gltf_accessor_read(&primitive->normals, vertex, mesh->normals + 3 * i);
        if (mesh->uvs)
            gltf_accessor_read(&primitive->uvs, vertex, mesh->uvs + 2 * i);
        if (mesh->second_uvs)
            gltf_accessor_read(&primitive->second_uvs, vertex, mesh->second_uvs + 2 * i);
        if (mesh->colors) {
            float color[4] = {1, 1, 1, 1};
            gltf_accessor_read(&primitive->colors, vertex, color);
            mesh->colors[i] = gltf_color_to_pixel(&geometry->color_table, color);
        }
    }
}

static void copy_triangles(const GltfGeometry *geometry, const GltfPrimitive *primitive, Mesh *mesh)
{
    uint32_t *index = mesh->indices;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t slot = slot_of_corner(primitive->mode, triangle, corner);
            *index++ = geometry->remap[vertex_at(primitive, slot)] - 1;
        }
}

/* A loop's last line ends at its first vertex. */
static void copy_lines(const GltfGeometry *geometry, const GltfPrimitive *primitive, Mesh *mesh)
{
    uint32_t *index = mesh->indices, step = primitive->mode == GLTF_LINES ? 2 : 1;
    for (uint32_t line = 0; line < mesh->line_count; line++)
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t slot = step * line + end;
            slot = slot < sequence_length(primitive) ? slot : 0;
            *index++ = geometry->remap[vertex_at(primitive, slot)] - 1;
        }
}

bool gltf_geometry_build(GltfGeometry *geometry, const GltfPrimitive *primitive, Mesh *mesh,
                         Error *error)
{
    *mesh = (Mesh){0};
    uint32_t used_count = 0;
    bool is_empty =
        primitive->mode != GLTF_POINTS && count_triangles(primitive) + count_lines(primitive) == 0;
    if ((!is_empty && !remap_vertices(geometry, primitive, &used_count, error)) ||
        !allocate(geometry->buffers->document, primitive, used_count, mesh, error))
        return false;
    copy_vertices(geometry, primitive, mesh);
    copy_triangles(geometry, primitive, mesh);
    copy_lines(geometry, primitive, mesh);
    for (uint32_t i = 0; i < used_count; i++)
        geometry->remap[geometry->used[i]] = 0;
    if (gltf_deformation_read(geometry, primitive, mesh, error))
        return true;
    mesh_free(mesh);
    return false;
}

bool gltf_geometry_read(GltfGeometry *geometry, const json_t *object, GltfMode mode,
                        const GltfUvNames *uv_names, Mesh *mesh, Error *error)
{
    *mesh = (Mesh){0};
    GltfPrimitive primitive = {.object = object, .mode = mode};
    return open_primitive(geometry->buffers, object, uv_names, &primitive, error) &&
           gltf_geometry_build(geometry, &primitive, mesh, error);
}
