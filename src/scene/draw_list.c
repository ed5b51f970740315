#include "scene/draw_list.h"

#include "base/array.h"
#include "scene/fields/color_scale.h"
#include "scene/instance_tree.h"

#include <stdlib.h>

static const Material *material_of(const Asset *asset, const Node *node, const Submesh *submesh)
{
    const ColorScale *scale = asset->color_scale;
    return scale && scale->kind == SCALE_GROUPS && submesh->mesh.kind != PRIMITIVE_POINTS
               ? &scale->materials[scale->node_materials[node - asset->nodes]]
               : &submesh->material;
}

static void add_items(DrawList *list, const Asset *asset, const Node *node, Mat4 to_asset,
                      const Mat4 *placement)
{
    Mat4 transform = mat4_multiply(to_asset, *placement);
    for (uint32_t i = node->first_submesh; i < node->first_submesh + node->submesh_count; i++) {
        const Submesh *submesh = &asset->submeshes[i];
        uint32_t count = mesh_primitive_count(&submesh->mesh);
        if (count == 0)
            continue;
        list->items[list->count++] = (DrawItem){
            &submesh->mesh, material_of(asset, node, submesh),
            node,           (uint32_t)list->mesh_count + i,
            node->flags,    asset_is_skinned(asset, node, &submesh->mesh) ? *placement : transform};
        if (node->flags & ITEM_GROUND_PLANE)
            continue;
        list->triangle_count += submesh->mesh.triangle_count;
        list->line_count += submesh->mesh.line_count;
        list->point_count += submesh->mesh.kind == PRIMITIVE_POINTS ? count : 0;
    }
}

bool draw_list_add_asset(DrawList *list, const Asset *asset, const Mat4 *placement, Error *error)
{
    Mat4 *to_asset = calloc(asset->node_count + 1, sizeof *to_asset);
    if (!to_asset ||
        !ARRAY_RESERVE(list->items, list->capacity, list->count + asset->instance_count + 1)) {
        free(to_asset);
        return error_out_of_memory(error);
    }
    /* Parents come before their children, so one pass carries the transforms down the tree. */
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        to_asset[i] = node->parent == NODE_NO_PARENT
                          ? node->transform
                          : mat4_multiply(node->transform, to_asset[node->parent]);
        if (node->submesh_count > 0 && !(node->flags & ITEM_HIDDEN) && mat4_is_finite(&to_asset[i]))
            add_items(list, asset, node, to_asset[i], placement);
    }
    list->mesh_count += asset->submesh_count;
    free(to_asset);
    return true;
}

void draw_list_free(DrawList *list)
{
    instance_trees_free(&list->instances);
    free(list->items);
    *list = (DrawList){0};
}

/* Whether it takes each axis to an axis, so that six of its nine numbers are zero. */
static bool is_axis_aligned(const Mat4 *transform)
{
    const double ROUNDING = 1e-7;
    int zeros = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            zeros +=
                fabs(transform->m[row][column]) <= ROUNDING * vec3_length(mat4_row(transform, row));
    return zeros >= 6;
}

/* The box around a rotated box is loose, and would leave a model floating over its floor. */
void draw_item_include(Bounds *bounds, const DrawItem *item)
{
    const Mesh *mesh = item->mesh;
    if (is_axis_aligned(&item->transform)) {
        bounds_include_box(bounds, mesh->bounds, &item->transform);
        return;
    }
    /* A mesh may share far more vertices with others than its triangles use. */
    bool is_sparse = mesh->kind == PRIMITIVE_LINES || mesh->vertex_count > mesh_corner_count(mesh);
    size_t count = is_sparse ? mesh_index_count(mesh) : mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++)
        bounds_include(bounds,
                       mat4_transform_point(&item->transform,
                                            mesh_position(mesh, is_sparse ? mesh->indices[i] : i)));
}

Bounds draw_list_measure(const DrawList *list)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < list->count; i++)
        if (!(list->items[i].flags & ITEM_GROUND_PLANE))
            draw_item_include(&bounds, &list->items[i]);
    return bounds;
}

/* The depth buffer holds 1 / w in floats, whose precision does not depend on the near plane. So it
 * may come as close as it must to clip nothing, even at the corner of a wide field of view. */
double draw_list_near_plane(const DrawList *list, Vec3 eye)
{
    const double SHARE_OF_CLEARANCE = 1.0 / 8;
    const Environment *environment = &list->environment;
    if (environment->min_near == 0)
        return environment->near;
    double clearance = vec3_distance(eye, bounds_clamp(list->bounds, eye));
    return fmin(fmax(SHARE_OF_CLEARANCE * clearance, environment->min_near), environment->near);
}
