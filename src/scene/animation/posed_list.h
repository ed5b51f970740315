/* A draw list at one time of a clip. It is a copy of the list at rest, in which only the items that
 * move are ever rewritten. A mesh that deforms gets positions, normals and meshlets of its own, so
 * neither the asset nor the list at rest changes. */
#ifndef SCENE_POSED_LIST_H
#define SCENE_POSED_LIST_H

#include "scene/measure/extreme_points.h"

typedef struct PosedList PosedList;

/* At time 0 of the asset's clip. `rest` has the asset at `placement`; both must outlive the pose.
 * Call posed_list_follow() next. NULL on failure. */
PosedList *posed_list_new(const DrawList *rest, const Asset *asset, const Mat4 *placement,
                          const Clip *clip, Error *error);
void posed_list_free(PosedList *pose);

/* Finds the box and the hull that hold the subject all through the clip, by sampling it. */
bool posed_list_measure_clip(PosedList *pose, Bounds *bounds, ExtremePoints *extremes,
                             Error *error);

/* Takes over the environment and the instance trees of the list at rest, and lowers or raises the
 * floor from under that list's bounds to under these. */
void posed_list_follow(PosedList *pose, Bounds bounds, uint64_t revision);

/* From 0 to the clip's length. */
void posed_list_set_time(PosedList *pose, double seconds);

const DrawList *posed_list_get(const PosedList *pose);

#endif
