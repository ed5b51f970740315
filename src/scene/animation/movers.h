/* Assets that a world shows at places that change, or only for some of the time. They are added to
 * a copy of its draw list, so the list at rest, and all that is built from it, stays as it is. They
 * are drawn and cast shadows, but nothing collides with them. */
#ifndef SCENE_MOVERS_H
#define SCENE_MOVERS_H

#include "scene/animation/posed_list.h"
#include "scene/extended_list.h"

typedef struct {
    Asset asset;
    DrawList own;     /* in the asset's coordinates */
    const Clip *clip; /* that it plays, or NULL */
    PosedList *pose;  /* of `own`, if so */
    Mat4 transform;
    bool is_shown;
} Mover;

/* A zeroed one is empty. */
typedef struct {
    Mover *items;
    size_t count, capacity;
    size_t draw_item_count; /* of them all */
    ExtendedList shown;
    uint64_t base_revision; /* of the list that `shown` copies; 0 once one has moved */
} Movers;

/* Takes over the asset, even when it fails. It is hidden until it is placed. */
bool movers_add(Movers *movers, Asset *asset, Error *error);
void movers_free(Movers *movers);

/* A NULL transform hides it. */
void movers_place(Movers *movers, size_t index, const Mat4 *transform);

/* One of its asset's clips, or NULL for none. Call it only once all have been added. */
bool movers_choose_clip(Movers *movers, size_t index, const Clip *clip, Error *error);

/* Poses those that play a clip, which loops. `seconds` is not negative. */
void movers_pose(Movers *movers, double seconds);

/* Makes `shown` of `base` and the movers. If either has changed, it gets `new_revision`. It fails
 * only if memory runs out, and needs none unless the number of items has grown. */
bool movers_follow(Movers *movers, const DrawList *base, uint64_t new_revision);

/* Grows a shadow map's `bounds`, for the list `base`, to hold `box`. One that is far from a built
 * scene is left out, as it would blur all the other shadows. */
void shadow_bounds_include(Bounds *bounds, const DrawList *base, Bounds box);

#endif
