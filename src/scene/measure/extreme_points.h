/* A few points that bound the subject more tightly than its box, for framing it: an
 * approximate convex hull. */
#ifndef SCENE_EXTREME_POINTS_H
#define SCENE_EXTREME_POINTS_H

#include "scene/draw_list.h"

enum { EXTREME_POINT_COUNT = 98 };

/* The farthest (support) points in as many directions. The subject bulges a few percent between
 * them. */
typedef struct {
    Vec3 points[EXTREME_POINT_COUNT];
} ExtremePoints;

/* Leaves out ground planes. Takes a few milliseconds at most: a large model gets a looser hull. */
ExtremePoints extreme_points_of(const DrawList *list, bool has_outliers);

/* Grows the hull to hold the box too. If `is_first`, the hull held nothing before. */
void extreme_points_add_box(ExtremePoints *extremes, Bounds box, bool is_first);

#endif
