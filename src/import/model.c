#include "import/model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Model model_empty(void)
{
    return (Model){.asset = asset_empty(), .up = AXIS_Y};
}

void model_free(Model *model)
{
    asset_free(&model->asset);
    free(model->fields.values);
    model->fields = (FieldLoading){0};
}

void model_warn(Model *model, const char *format, ...)
{
    if (model->warning_count == MODEL_MAX_WARNINGS)
        return;
    char *warning = model->warnings[model->warning_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, MODEL_WARNING_SIZE, format, arguments);
    va_end(arguments);
    for (int i = 0; i < model->warning_count; i++)
        if (strcmp(model->warnings[i], warning) == 0)
            return;
    model->warning_count++;
}

Material model_plain_material(void)
{
    return (Material){.color = {0.72F, 0.72F, 0.72F},
                      .smoothness = 0.5F,
                      .reflectance = 0.06F,
                      .two_sided = true};
}

Material model_white_material(void)
{
    return (Material){.color = {1, 1, 1}, .two_sided = true};
}

/* Invalid numbers are rare, so numbers are tested in blocks, which compilers turn into vector code.
 * These two return how many at the start are known to be good. */
enum { BLOCK = 64 };

static size_t skip_indices_below(const uint32_t *indices, size_t count, uint32_t limit)
{
    size_t good = 0;
    for (; good + BLOCK <= count; good += BLOCK) {
        int invalid = 0;
        for (size_t i = 0; i < BLOCK; i++)
            invalid += indices[good + i] >= limit;
        if (invalid > 0)
            break;
    }
    return good;
}

static size_t skip_finite(const float *numbers, size_t count)
{
    size_t good = 0;
    for (; good + BLOCK <= count; good += BLOCK) {
        int invalid = 0;
        for (size_t i = 0; i < BLOCK; i++)
            invalid += !isfinite(numbers[good + i]);
        if (invalid > 0)
            break;
    }
    return good;
}

static const char *const PRIMITIVE_NAMES[] = {
    [PRIMITIVE_TRIANGLES] = "triangle", [PRIMITIVE_POINTS] = "point", [PRIMITIVE_LINES] = "line"};

static bool check_indices(const Mesh *mesh, Error *error)
{
    size_t count = mesh_index_count(mesh);
    for (size_t i = skip_indices_below(mesh->indices, count, mesh->vertex_count); i < count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return error_set(error, "%s %zu uses vertex index %u, but there are only %u vertices",
                             PRIMITIVE_NAMES[mesh->kind],
                             i / (size_t)mesh_corners_per_primitive(mesh) + 1, mesh->indices[i],
                             mesh->vertex_count);
    return true;
}

static bool is_finite_vertex(const Mesh *mesh, uint32_t vertex)
{
    const float *position = mesh->positions + 3 * (size_t)vertex;
    return isfinite(position[0]) && isfinite(position[1]) && isfinite(position[2]);
}

/* Copies item `from` of an optional array over item `to`. */
static void move_item(void *array, size_t item_size, uint32_t to, uint32_t from)
{
    if (array)
        memmove((char *)array + to * item_size, (char *)array + from * item_size, item_size);
}

static uint32_t drop_bad_points(Mesh *mesh)
{
    uint32_t kept = 0, count = mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_finite_vertex(mesh, i))
            continue;
        move_item(mesh->positions, 3 * sizeof(float), kept, i);
        move_item(mesh->values, sizeof(float), kept, i);
        move_item(mesh->colors, sizeof(Pixel), kept++, i);
    }
    mesh->vertex_count = kept;
    return count - kept;
}

static uint32_t drop_bad_faces(Mesh *mesh)
{
    uint32_t kept = 0, count = mesh_face_count(mesh);
    size_t size = (size_t)mesh_corners_per_primitive(mesh);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->indices + size * i;
        if (!is_finite_vertex(mesh, corners[0]) || !is_finite_vertex(mesh, corners[1]) ||
            !is_finite_vertex(mesh, corners[size - 1]))
            continue;
        move_item(mesh->indices, size * sizeof(uint32_t), kept, i);
        move_item(mesh->normal_indices, size * sizeof(uint32_t), kept, i);
        move_item(mesh->uv_indices, size * sizeof(uint32_t), kept, i);
        move_item(mesh->face_values, sizeof(float), kept, i);
        move_item(mesh->face_colors, sizeof(Pixel), kept++, i);
    }
    *(mesh->kind == PRIMITIVE_LINES ? &mesh->line_count : &mesh->triangle_count) = kept;
    if (kept == 0) /* so that no vertex is left that is not finite */
        mesh->vertex_count = 0;
    return count - kept;
}

static bool drop_what_is_not_finite(Model *model, Mesh *mesh, Error *error)
{
    uint32_t vertex = (uint32_t)(skip_finite(mesh->positions, 3 * (size_t)mesh->vertex_count) / 3);
    while (vertex < mesh->vertex_count && is_finite_vertex(mesh, vertex))
        vertex++;
    if (vertex == mesh->vertex_count)
        return true;
    if (mesh->deformation)
        return error_set(error, "a skinned or morphed mesh has a coordinate that is not finite");
    bool is_cloud = mesh->kind == PRIMITIVE_POINTS;
    uint32_t dropped = is_cloud ? drop_bad_points(mesh) : drop_bad_faces(mesh);
    if (dropped > 0)
        model_warn(model, "left out %u %s%s whose coordinates are not finite", dropped,
                   PRIMITIVE_NAMES[mesh->kind], dropped == 1 ? "" : "s");
    return true;
}

bool model_add_submesh(Model *model, Mesh *mesh, Material material, Error *error)
{
    if (!check_indices(mesh, error) || !drop_what_is_not_finite(model, mesh, error)) {
        mesh_free(mesh);
        return false;
    }
    if (mesh->kind == PRIMITIVE_LINES)
        material = (Material){.color = {material.color[0], material.color[1], material.color[2]},
                              .is_unlit = true};
    if (!mesh->uvs || mesh->kind == PRIMITIVE_POINTS)
        material.texture = NULL;
    for (int kind = 0; kind < MAP_COUNT; kind++) {
        const MaterialMap *map = &material.maps[kind];
        if (map->texture && (mesh->kind == PRIMITIVE_POINTS ||
                             !(map->uses_second_uvs ? mesh->second_uvs : mesh->uvs)))
            material_drop_map(&material, (MapKind)kind);
    }
    /* Files' winding cannot be trusted, and an open shell is seen from inside too. */
    material.two_sided = true;
    return asset_add_submesh(&model->asset, mesh, material, error);
}

ModelParent model_no_parent(void)
{
    return (ModelParent){NODE_NO_PARENT, mat4_identity()};
}

bool model_check_limits(const Model *model, Error *error)
{
    const Asset *asset = &model->asset;
    if (asset->instance_count > MODEL_MAX_INSTANCES)
        return model_refuse_count(MODEL_MAX_INSTANCES, "instances", error);
    return asset_primitive_count(asset) <= MODEL_MAX_PRIMITIVES ||
           model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles and points", error);
}

bool model_add_node(Model *model, ModelParent *parent, Node node, Error *error)
{
    node.parent = parent->index;
    node.flags = ITEM_OBJECT;
    parent->index = (int32_t)model->asset.node_count;
    parent->to_model = mat4_multiply(node.transform, parent->to_model);
    if (node.submesh_count > 0 && !mat4_is_finite(&parent->to_model)) {
        model_warn(model, "left out a part whose transform is not finite");
        node.submesh_count = 0;
    }
    if (model->asset.node_count >= MODEL_MAX_TREE_NODES) {
        node.parent = parent->index = NODE_NO_PARENT;
        node.transform = parent->to_model;
        if (node.submesh_count == 0)
            return true;
    }
    return asset_add_node(&model->asset, node, error) && model_check_limits(model, error);
}

bool model_number_parts(Model *model, Error *error)
{
    Asset *asset = &model->asset;
    size_t count = 0;
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        if (node->name != NODE_UNNAMED)
            return true;
        count += node->submesh_count > 0;
    }
    for (size_t i = 0, number = 1; count > 1 && number <= count; i++) {
        if (asset->nodes[i].submesh_count == 0)
            continue;
        char name[32];
        snprintf(name, sizeof name, "part %zu", number++);
        if (!asset_add_name(asset, name, &asset->nodes[i].name, error))
            return false;
    }
    return true;
}

bool model_place_last(Model *model, int32_t parent, const char *name, Vec3 origin, Error *error)
{
    Node node = {.transform = mat4_translation(origin),
                 .first_submesh = (uint32_t)model->asset.submesh_count - 1,
                 .submesh_count = 1};
    return asset_add_name(&model->asset, name, &node.name, error) &&
           model_add_node(model, &(ModelParent){parent, mat4_identity()}, node, error);
}

bool model_add_mesh(Model *model, Mesh *mesh, Material material, Vec3 origin, Error *error)
{
    return model_add_submesh(model, mesh, material, error) &&
           model_place_last(model, NODE_NO_PARENT, NULL, origin, error);
}

bool model_flatten(const Model *model, DrawList *list, Error *error)
{
    Mat4 identity = mat4_identity();
    return draw_list_add_asset(list, &model->asset, &identity, error);
}
