/* What is drawn: a flat list of meshes, each with its material and its place in the world. The
 * rasterizer, picking and collision read only this. It points into the assets that it came from. */
#ifndef SCENE_DRAW_LIST_H
#define SCENE_DRAW_LIST_H

#include "scene/asset.h"
#include "scene/environment.h"

typedef struct {
    const Mesh *mesh; /* not empty */
    const Material *material;
    const Node *node;
    uint32_t mesh_id; /* the same for all instances of a mesh, and below the list's `mesh_count` */
    unsigned flags;   /* ItemFlag */
    Mat4 transform;   /* from the mesh's coordinates to the world's; finite */
} DrawItem;

typedef struct InstanceTree InstanceTree; /* see instance_tree.h */

typedef struct {
    InstanceTree *trees;
    size_t count;
    size_t still_count; /* the first trees, whose items no clip can move */
    bool *has_item;     /* for each item, whether a tree has it; NULL without trees */
} InstanceTrees;

/* A zeroed DrawList is empty. Over all items, it has fewer than 2^30 primitives. */
typedef struct {
    DrawItem *items;
    size_t count, capacity, mesh_count;
    size_t triangle_count, point_count, line_count; /* of all but ground planes */
    InstanceTrees instances;                        /* they only make drawing faster */

    Environment environment;
    Bounds bounds;     /* of the subject, which casts the shadows */
    uint64_t revision; /* differs between any two lists that do, for what is kept between frames */

    /* In a pose (see posed_list.h), some items differ with the time, within one revision. */
    uint32_t *moving; /* the indices of those with ITEM_MOVES */
    size_t moving_count, deforming_triangle_count;
    double seconds;
} DrawList;

static inline size_t draw_list_primitive_count(const DrawList *list)
{
    return list->triangle_count + list->point_count + list->line_count;
}

/* The sum of mesh_corner_count(), over all but ground planes. */
static inline uint64_t draw_list_corner_count(const DrawList *list)
{
    return 3 * (uint64_t)list->triangle_count + 2 * (uint64_t)list->line_count + list->point_count;
}

/* Flattens the asset's nodes into items, in their order, and puts them where `placement` says.
 * Leaves out those that are hidden, or whose transform is not finite. */
bool draw_list_add_asset(DrawList *list, const Asset *asset, const Mat4 *placement, Error *error);
void draw_list_free(DrawList *list);

/* In the world. It is quick, but loose if the item is rotated. */
static inline Bounds draw_item_box(const DrawItem *item)
{
    return bounds_transformed(item->mesh->bounds, &item->transform);
}

/* Grows `bounds` to hold the item tightly. */
void draw_item_include(Bounds *bounds, const DrawItem *item);

/* The tight box around all but the ground planes. */
Bounds draw_list_measure(const DrawList *list);

/* What the shadow map covers. */
static inline Bounds draw_list_shadow_bounds(const DrawList *list)
{
    Bounds own = list->environment.shadow_casters;
    return own.max.x > own.min.x || own.max.y > own.min.y ? own : list->bounds;
}

/* The distance to the near plane, for an eye at that place in the world. */
double draw_list_near_plane(const DrawList *list, Vec3 eye);

#endif
