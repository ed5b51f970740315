/* Colours a model by data, in place of its own colours and materials.
 *
 * Each function takes a world that has just been made of a model, before anything else is derived
 * from it. It gives the model's asset a `color_scale`, and updates the world. */
#ifndef SCENE_COLORING_H
#define SCENE_COLORING_H

#include "scene/fields/color_scale.h"
#include "scene/fields/value_summary.h"
#include "scene/world.h"

/* The user's choices. Either of them makes whole numbers numbers, and not classes. */
typedef struct {
    Colormap colormap;
    double low, high; /* low < high */
    bool has_range, has_colormap;
} ColoringStyle;

/* By the field that is loaded. `summary` is of this asset, or of several that it is one of. */
bool coloring_by_field(World *world, ColoringStyle style, const ValueSummary *summary,
                       Error *error);

/* Along the model's up axis and in its units, over the world's bounds unless there is a range. */
bool coloring_by_height(World *world, ColoringStyle style, Error *error);

typedef struct {
    const char *title;
    const char *const *names;
    size_t count;
    const uint32_t *of_nodes; /* for each node that has meshes, the index of its group */
} NodeGroups;

bool coloring_by_groups(World *world, NodeGroups groups, Error *error);

/* NULL unless its model is coloured by data. */
static inline const ColorScale *coloring_scale(const World *world)
{
    return world->placement_count > 0 ? world->placements->asset.color_scale : NULL;
}

#endif
