/* Clipping of triangles and line segments to a frustum, in homogeneous coordinates. What is not
 * finite is clipped away whole. */
#ifndef RASTER_CLIP_H
#define RASTER_CLIP_H

#include <stdbool.h>

enum { CLIP_PLANES = 5, CLIP_MAX_CORNERS = 3 + CLIP_PLANES }; /* each plane can add one */

/* z is 0 on the near plane, and positive beyond it. */
typedef struct {
    double x, y, z, w;
} ClipPoint;

/* The sides of the frustum, as limits on x / w and y / w. It has no far plane. */
typedef struct {
    double min_x, max_x, min_y, max_y;
} Frustum;

typedef struct {
    ClipPoint corners[CLIP_MAX_CORNERS];
    int count;
} Polygon;

/* Takes three corners. Those inside keep their exact values, and triangles that share an edge are
 * cut at exactly the same point of it, so no crack opens. */
Polygon clip_triangle(const Frustum *frustum, const ClipPoint *corners);

/* Shortens the segment to its part inside. False if nothing is left. */
bool clip_segment(const Frustum *frustum, ClipPoint ends[2]);

#endif
