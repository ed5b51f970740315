#include "scene/asset.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

Asset asset_empty(void)
{
    return (Asset){.bounds = bounds_empty(), .bulk = bounds_empty(), .axis_scale = {1, 1, 1}};
}

void asset_free(Asset *asset)
{
    for (size_t i = 0; i < asset->submesh_count; i++)
        mesh_free(&asset->submeshes[i].mesh);
    for (size_t i = 0; i < asset->texture_count; i++)
        texture_destroy(asset->textures[i]);
    free(asset->submeshes);
    free(asset->nodes);
    free(asset->cameras);
    free(asset->textures);
    free(asset->fields.items);
    free(asset->color_scale);
    buffer_free(&asset->names);
    height_grid_destroy(asset->grid);
    animation_free(&asset->animation);
    *asset = asset_empty();
}

bool asset_add_texture(Asset *asset, Texture *texture, Error *error)
{
    if (!ARRAY_RESERVE(asset->textures, asset->texture_capacity, asset->texture_count + 1)) {
        texture_destroy(texture);
        return error_out_of_memory(error);
    }
    asset->textures[asset->texture_count++] = texture;
    return true;
}

bool asset_add_submesh(Asset *asset, Mesh *mesh, Material material, Error *error)
{
    if (!ARRAY_RESERVE(asset->submeshes, asset->submesh_capacity, asset->submesh_count + 1)) {
        mesh_free(mesh);
        return error_out_of_memory(error);
    }
    Submesh *submesh = &asset->submeshes[asset->submesh_count++];
    *submesh = (Submesh){*mesh, material};
    *mesh = (Mesh){0};
    return meshlets_from_runs(&submesh->mesh, error);
}

bool asset_add_name(Asset *asset, const char *text, uint32_t *name, Error *error)
{
    *name = NODE_UNNAMED;
    if (!text || !text[0])
        return true;
    *name = (uint32_t)asset->names.length + 1;
    buffer_append(&asset->names, text, strnlen(text, NODE_MAX_NAME));
    buffer_append(&asset->names, "", 1);
    return !asset->names.failed || error_out_of_memory(error);
}

bool asset_add_camera(Asset *asset, CaptureCamera camera, const char *name, size_t length,
                      Error *error)
{
    camera.name = asset->names.length;
    buffer_append(&asset->names, name, length);
    buffer_append(&asset->names, "", 1);
    if (asset->names.failed ||
        !ARRAY_RESERVE(asset->cameras, asset->camera_capacity, asset->camera_count + 1))
        return error_out_of_memory(error);
    asset->cameras[asset->camera_count++] = camera;
    return true;
}

/* With a `sign` of SIZE_MAX, the sums wrap around, and so it subtracts. */
static void count_node(Asset *asset, const Node *node, size_t sign)
{
    for (uint32_t i = 0; i < node->submesh_count; i++) {
        const Mesh *mesh = &asset->submeshes[node->first_submesh + i].mesh;
        asset->instance_count += sign * (mesh_primitive_count(mesh) > 0);
        asset->triangle_count += sign * mesh->triangle_count;
        asset->line_count += sign * mesh->line_count;
        asset->point_count += sign * (mesh->kind == PRIMITIVE_POINTS ? mesh->vertex_count : 0);
    }
}

bool asset_add_node(Asset *asset, Node node, Error *error)
{
    if (!ARRAY_RESERVE(asset->nodes, asset->node_capacity, asset->node_count + 1))
        return error_out_of_memory(error);
    asset->nodes[asset->node_count++] = node;
    count_node(asset, &node, 1);
    return true;
}

void asset_hide_node(Asset *asset, Node *node, bool hides)
{
    if (hides == ((node->flags & ITEM_HIDDEN) != 0))
        return;
    node->flags ^= ITEM_HIDDEN;
    count_node(asset, node, hides ? SIZE_MAX : 1);
}

bool asset_node_draws(const Asset *asset, const Node *node)
{
    for (uint32_t i = 0; i < node->submesh_count; i++)
        if (mesh_primitive_count(&asset->submeshes[node->first_submesh + i].mesh) > 0)
            return true;
    return false;
}

bool asset_place_last(Asset *asset, Mat4 transform, unsigned flags, Error *error)
{
    Node node = {.transform = transform,
                 .parent = NODE_NO_PARENT,
                 .first_submesh = (uint32_t)asset->submesh_count - 1,
                 .submesh_count = 1,
                 .flags = flags};
    return asset_add_node(asset, node, error);
}
