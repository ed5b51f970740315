/* A robust bounding box: that of a model without the few points or triangles far from the rest. */
#ifndef SCENE_OUTLIERS_H
#define SCENE_OUTLIERS_H

#include "scene/draw_list.h"

/* The box of the middle nine tenths of the vertices: see quantiles.h. `list` has no ground plane.
 */
Bounds outliers_core(const DrawList *list);

/* Sets `asset->bulk`, and `count` to the number of points and triangles outside it. There are
 * outliers only if they make the model several times larger, and are cut off from it by a gap or
 * are scattered single points. A floor, a mast or a ring of a lidar sweep is part of the model.
 *
 * A reader that knows which points are noise may have set `bulk` to the box of the others.
 * `list` holds the asset in its own coordinates. Most cost only a small sample. */
bool outliers_find(Asset *asset, const DrawList *list, size_t *count, Error *error);

#endif
