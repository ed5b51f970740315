#include "import/merge.h"

#include "base/array.h"
#include "import/grid/grid.h"

#include <string.h>

static bool copy_nodes(Asset *whole, Asset *part, uint32_t first_submesh, Error *error)
{
    int32_t first_node = (int32_t)whole->node_count;
    uint32_t first_name = (uint32_t)whole->names.length;
    if (part->names.length > 0)
        buffer_append(&whole->names, part->names.bytes, part->names.length);
    bool ok = !whole->names.failed || error_out_of_memory(error);
    for (size_t i = 0; ok && i < part->node_count; i++) {
        Node node = part->nodes[i];
        node.parent += node.parent == NODE_NO_PARENT ? 0 : first_node;
        node.name += node.name == NODE_UNNAMED ? 0 : first_name;
        node.first_submesh += first_submesh;
        ok = asset_add_node(whole, node, error);
    }
    return ok && animation_merge(whole, part, (uint32_t)first_node, error);
}

static bool copy_cameras(Asset *whole, const Asset *part, Error *error)
{
    for (size_t i = 0; i < part->camera_count; i++) {
        const char *name = asset_camera_name(part, i);
        if (!asset_add_camera(whole, part->cameras[i], name, strlen(name), error))
            return false;
    }
    return true;
}

static bool move_contents(Asset *whole, Asset *part, Error *error)
{
    for (size_t i = 0; i < part->texture_count; i++) {
        Texture *texture = part->textures[i];
        part->textures[i] = NULL;
        if (!asset_add_texture(whole, texture, error))
            return false;
    }
    if (!copy_cameras(whole, part, error))
        return false;
    uint32_t first_submesh = (uint32_t)whole->submesh_count;
    for (size_t i = 0; i < part->submesh_count; i++)
        if (!asset_add_submesh(whole, &part->submeshes[i].mesh, part->submeshes[i].material, error))
            return false;
    return copy_nodes(whole, part, first_submesh, error);
}

/* Each file has its own outliers, and no file is an outlier as a whole. */
static void merge_extents(Asset *whole, const Asset *part)
{
    if (!bounds_is_empty(whole->bulk) || !bounds_is_empty(part->bulk)) {
        whole->bulk = asset_bulk(whole);
        bounds_merge(&whole->bulk, asset_bulk(part));
    }
    bounds_merge(&whole->bounds, part->bounds);
    if (part->coordinates == COORDINATES_DEGREES) {
        whole->coordinates = COORDINATES_DEGREES;
        whole->axis_scale = part->axis_scale;
    }
}

/* Fields of one name are one field. */
static bool merge_fields(FieldList *whole, const FieldList *part, Error *error)
{
    if (!whole->loaded.name[0])
        whole->loaded = part->loaded;
    for (size_t i = 0; i < part->count; i++) {
        const Field *field = &part->items[i];
        size_t same = 0;
        while (same < whole->count && strcmp(whole->items[same].name, field->name) != 0)
            same++;
        if (same < whole->count) {
            whole->items[same].min = fmin(whole->items[same].min, field->min);
            whole->items[same].max = fmax(whole->items[same].max, field->max);
        } else if (whole->count < FIELD_MAX_COUNT) {
            if (!ARRAY_RESERVE(whole->items, whole->capacity, whole->count + 1))
                return error_out_of_memory(error);
            whole->items[whole->count++] = *field;
        }
    }
    return true;
}

bool model_merge(Model *whole, Model *part, Error *error)
{
    if (asset_is_empty(&whole->asset)) {
        model_free(whole);
        *whole = *part;
        whole->warning_count = 0;
        *part = model_empty();
        return true;
    }
    whole->unit_is_guessed |= part->unit_is_guessed || part->unit != whole->unit;
    merge_extents(&whole->asset, &part->asset);
    bool ok = merge_fields(&whole->asset.fields, &part->asset.fields, error) &&
              grid_merge(whole, part, error) && move_contents(&whole->asset, &part->asset, error) &&
              model_check_limits(whole, error);
    model_free(part);
    return ok;
}

/* The grid's box, with a few of its diagonals added on every side. */
static Bounds surroundings_of_grid(const Asset *asset)
{
    const double DIAGONALS = 3;
    Bounds box = height_grid_joined_bounds(asset->grid);
    double reach = DIAGONALS * vec3_length(vec3_multiply(bounds_size(box), asset->axis_scale));
    Vec3 margin = vec3_divide(vec3(reach, reach, reach), asset->axis_scale);
    return (Bounds){vec3_sub(box.min, margin), vec3_add(box.max, margin)};
}

static const char *root_name(const Asset *asset, const Node *node)
{
    while (node->parent != NODE_NO_PARENT)
        node = &asset->nodes[node->parent];
    return asset_node_name(asset, node);
}

bool model_merge_finish(Model *whole, Error *error)
{
    Asset *asset = &whole->asset;
    if (!asset->grid)
        return true;
    DrawList list = {0};
    bool ok = model_flatten(whole, &list, error), has_far = false;
    Bounds surroundings = surroundings_of_grid(asset),
           bulk = height_grid_joined_bounds(asset->grid);
    for (size_t i = 0; i < list.count; i++) {
        Bounds box = bounds_overlap(draw_item_box(&list.items[i]), asset_bulk(asset));
        if (!bounds_is_empty(bounds_overlap(box, surroundings))) {
            bounds_merge(&bulk, box);
        } else if (!bounds_is_empty(box)) {
            has_far = true;
            model_warn(whole,
                       "%.100s lies far from the grid of heights, outside the view: they need the "
                       "same coordinate system",
                       root_name(asset, list.items[i].node));
        }
    }
    if (has_far)
        asset->bulk = bulk;
    draw_list_free(&list);
    return ok;
}

bool model_group(Model *model, const char *name, Error *error)
{
    Asset *asset = &model->asset;
    size_t count = asset->node_count, length = strlen(name);
    if (count == 0)
        return true;
    Node root = {.transform = mat4_identity(), .parent = NODE_NO_PARENT};
    name += length > NODE_MAX_NAME ? length - NODE_MAX_NAME : 0;
    if (!asset_add_name(asset, name, &root.name, error) || !asset_add_node(asset, root, error))
        return false;
    for (size_t i = count; i > 0; i--) {
        asset->nodes[i] = asset->nodes[i - 1];
        asset->nodes[i].parent++; /* which turns NODE_NO_PARENT into the root's index */
    }
    asset->nodes[0] = root;
    animation_shift_nodes(&asset->animation, 1);
    return true;
}
