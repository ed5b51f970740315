/* The camera's lens. */
#ifndef CAMERA_PROJECTION_H
#define CAMERA_PROJECTION_H

#include "math/mat4.h"

enum { PROJECTION_DEFAULT_FOV_DEGREES = 45 };

/* Left-handed perspective. After dividing by w, the picture spans -1 to 1 in x and y, and depth
 * runs from 0 at `near` to 1 at `far`. `fov` is the vertical field of view, below pi; `aspect` is
 * the picture's real width over its height. */
Mat4 projection_matrix(double fov, double aspect, double near, double far);

/* The same with parallel rays, and w = 1. The picture is as high as a perspective's is at a
 * distance of `focus`. `near` may be negative. */
Mat4 projection_ortho_matrix(double fov, double aspect, double focus, double near, double far);

/* 1 / tan(fov / 2), which takes the top of the view to y = 1. */
double projection_zoom(double fov);

#endif
