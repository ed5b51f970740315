/* A tree over many instances, to cull them by and to draw far ones together (hierarchical level of
 * detail). It is the LOD tree of a proxy mesh, which joins their coarsest levels in world
 * coordinates. Each leaf stands for some neighbouring items of a draw list. */
#ifndef SCENE_INSTANCE_TREE_H
#define SCENE_INSTANCE_TREE_H

#include "scene/draw_list.h"

struct InstanceTree {
    Mesh proxy;
    Material material;
    uint32_t *items;       /* their indices in the draw list, leaf by leaf */
    uint32_t *leaf_starts; /* in `items`, for each leaf and one past the last */
};

/* The proxy, as if it were in the draw list. */
static inline DrawItem instance_tree_item(const InstanceTree *tree)
{
    return (DrawItem){.mesh = &tree->proxy,
                      .material = &tree->material,
                      .flags = ITEM_OBJECT,
                      .transform = mat4_identity()};
}

/* Items in plain colours share one tree, and each other material that many items have gets its own.
 * `sets` has each mesh's meshlets, by its id. On failure `trees` is empty. */
bool instance_trees_build(InstanceTrees *trees, const DrawList *list, const MeshletSet *sets,
                          Progress *progress, Error *error);
void instance_trees_free(InstanceTrees *trees);

/* False if the list is too short to get any. */
bool instance_trees_may_help(const DrawList *list);

#endif
