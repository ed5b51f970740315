#include "import/gltf/mesh.h"

#include <stdlib.h>

static const json_t *primitives_of(const GltfMeshes *meshes, size_t index)
{
    return json_object_get(gltf_at(meshes->buffers->document, "meshes", index), "primitives");
}

static const json_t *attribute_of(const json_t *primitive, const char *name)
{
    return json_object_get(json_object_get(primitive, "attributes"), name);
}

static bool read_mode(const json_t *primitive, GltfMode *mode, Error *error)
{
    size_t number = GLTF_TRIANGLES;
    bool ok = gltf_optional_size(primitive, "mode", &number, error) &&
              (number <= GLTF_TRIANGLE_FAN || error_set(error, "unknown mode %zu", number));
    *mode = ok ? (GltfMode)number : GLTF_TRIANGLES;
    return ok;
}

static bool declare(GltfMeshes *meshes, const json_t *primitive, GltfMesh *mesh, Error *error)
{
    const GltfDocument *document = meshes->buffers->document;
    const json_t *positions = attribute_of(primitive, "POSITION");
    const json_t *indices = json_object_get(primitive, "indices");
    if (!positions)
        return true;
    GltfMode mode;
    size_t accessor, count;
    if (!read_mode(primitive, &mode, error) ||
        !gltf_index(document, "accessors", indices ? indices : positions, &accessor, error) ||
        !gltf_size(gltf_at(document, "accessors", accessor), "count", &count, error))
        return false;
    size_t target_count = json_array_size(json_object_get(primitive, "targets"));
    if (target_count > MESH_MAX_MORPH_TARGETS)
        return model_refuse_count(MESH_MAX_MORPH_TARGETS, "morph targets", error);
    mesh->target_count = target_count > mesh->target_count ? target_count : mesh->target_count;
    mesh->declared_submeshes++;
    mesh->declared_primitives += (double)count / (mode == GLTF_TRIANGLES ? 3
                                                  : mode == GLTF_LINES   ? 2
                                                                         : 1);
    if (!gltf_draco_is_used(document, primitive))
        return true;
    GltfMaterial material;
    return gltf_material_read(document, primitive, &material, error) &&
           gltf_draco_add(&meshes->draco, primitive, &material.uv_names, error);
}

bool gltf_meshes_init(GltfMeshes *meshes, GltfBuffers *buffers, Error *error)
{
    size_t count = gltf_count(buffers->document, "meshes");
    *meshes = (GltfMeshes){.buffers = buffers,
                           .items = calloc(count + 1, sizeof(GltfMesh)),
                           .count = count,
                           .draco = {.buffers = buffers}};
    gltf_geometry_init(&meshes->geometry, buffers);
    if (!meshes->items)
        return error_out_of_memory(error);
    for (size_t i = 0; i < count; i++) {
        const json_t *primitives = primitives_of(meshes, i);
        meshes->items[i].first_draco = meshes->draco.count;
        for (size_t j = 0; j < json_array_size(primitives); j++)
            if (!declare(meshes, json_array_get(primitives, j), &meshes->items[i], error))
                return error_prefix(error, "meshes[%zu]: ", i);
    }
    return gltf_textures_init(&meshes->textures, buffers, error);
}

void gltf_meshes_free(GltfMeshes *meshes)
{
    gltf_draco_free(&meshes->draco);
    gltf_textures_free(&meshes->textures);
    gltf_geometry_free(&meshes->geometry);
    free(meshes->items);
}

/* Whether the signed volume is negative by more than a rounding error: the faces point inwards. */
static bool is_inside_out(const Submesh *submesh)
{
    const Mesh *mesh = &submesh->mesh;
    Vec3 middle = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        middle = vec3_advance(middle, mesh_position(mesh, i), 1.0 / mesh->vertex_count);
    double volume = 0, radius = bounds_radius(submesh->mesh.bounds);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        volume +=
            vec3_dot(vec3_sub(mesh_corner(mesh, i, 0), middle), mesh_face_normal(mesh, i)) / 6;
    return volume < -1e-4 * radius * radius * radius;
}

/* Models are drawn without back-face culling, so that open meshes have no holes. But a one-sided
 * mesh that is inside out is a toon outline (an inverted hull) or a backdrop, and would hide all
 * that it surrounds. And one-sided glass would tint what is behind it twice. */
static bool add_submesh(Model *model, Mesh *mesh, Material material, Error *error)
{
    if (!model_add_submesh(model, mesh, material, error))
        return false;
    Submesh *submesh = &model->asset.submeshes[model->asset.submesh_count - 1];
    bool is_glass = material.transmission > 0 ||
                    (material.alpha_mode == ALPHA_BLEND && material.transparency > 0);
    submesh->material.two_sided = material.two_sided || (!is_glass && !is_inside_out(submesh));
    return true;
}

static bool add_primitive(GltfMeshes *meshes, const json_t *primitive, size_t *next_draco,
                          Error *error)
{
    const GltfDocument *document = meshes->buffers->document;
    Model *model = document->reading->model;
    GltfMode mode;
    if (!read_mode(primitive, &mode, error))
        return false;
    GltfMaterial material;
    Mesh mesh;
    if (!gltf_material_read(document, primitive, &material, error))
        return false;
    bool ok = gltf_draco_is_used(document, primitive)
                  ? gltf_draco_read(&meshes->draco, (*next_draco)++, &meshes->geometry, mode, &mesh,
                                    error)
                  : gltf_geometry_read(&meshes->geometry, primitive, mode, &material.uv_names,
                                       &mesh, error);
    return ok && add_submesh(model, &mesh, gltf_material_apply(&material, &meshes->textures, &mesh),
                             error);
}

static bool read_mesh(GltfMeshes *meshes, size_t index, Error *error)
{
    const Reading *reading = meshes->buffers->document->reading;
    const json_t *primitives = primitives_of(meshes, index);
    GltfMesh *mesh = &meshes->items[index];
    size_t next_draco = mesh->first_draco;
    mesh->first_submesh = reading->model->asset.submesh_count;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        if (!progress_report(reading->progress, "parsing", (double)index / (double)meshes->count,
                             error))
            return false;
        if (!attribute_of(primitive, "POSITION"))
            model_warn(reading->model, "left out a primitive that has no positions");
        else if (!add_primitive(meshes, primitive, &next_draco, error))
            return error_prefix(error, "meshes[%zu]: ", index);
    }
    mesh->submesh_count = reading->model->asset.submesh_count - mesh->first_submesh;
    mesh->is_read = true;
    return true;
}

bool gltf_meshes_attach(GltfMeshes *meshes, size_t index, Node *node, Error *error)
{
    const GltfMesh *mesh = &meshes->items[index];
    if (!mesh->is_read && !read_mesh(meshes, index, error))
        return false;
    node->first_submesh = (uint32_t)mesh->first_submesh;
    node->submesh_count = (uint32_t)mesh->submesh_count;
    return true;
}

bool gltf_meshes_set_weights(GltfMeshes *meshes, size_t index, const json_t *node, Error *error)
{
    const GltfDocument *document = meshes->buffers->document;
    Asset *asset = &document->reading->model->asset;
    size_t count = meshes->items[index].target_count;
    if (count == 0 || asset->node_count >= MODEL_MAX_TREE_NODES)
        return true;
    double numbers[MESH_MAX_MORPH_TARGETS] = {0};
    float weights[MESH_MAX_MORPH_TARGETS];
    const json_t *owner =
        json_object_get(node, "weights") ? node : gltf_at(document, "meshes", index);
    if (!gltf_numbers(owner, "weights", numbers, count, error))
        return error_prefix(error, "the morph targets of meshes[%zu]: ", index);
    for (size_t i = 0; i < count; i++)
        weights[i] = (float)numbers[i];
    return animation_set_weights(asset, (uint32_t)asset->node_count - 1, weights, count, error);
}
