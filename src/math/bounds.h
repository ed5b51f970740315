/* Axis-aligned bounding boxes (AABBs). */
#ifndef MATH_BOUNDS_H
#define MATH_BOUNDS_H

#include "math/mat4.h"

typedef struct {
    Vec3 min, max;
} Bounds;

enum { BOUNDS_CORNERS = 8 };

/* Holds nothing, so that the first point included becomes the whole box. */
static inline Bounds bounds_empty(void)
{
    return (Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool bounds_is_empty(Bounds bounds)
{
    return !(bounds.min.x <= bounds.max.x);
}

/* A coordinate that is NaN changes nothing. */
static inline void bounds_include(Bounds *bounds, Vec3 point)
{
    Vec3 min = bounds->min, max = bounds->max;
    bounds->min = vec3(point.x < min.x ? point.x : min.x, point.y < min.y ? point.y : min.y,
                       point.z < min.z ? point.z : min.z);
    bounds->max = vec3(point.x > max.x ? point.x : max.x, point.y > max.y ? point.y : max.y,
                       point.z > max.z ? point.z : max.z);
}

static inline void bounds_merge(Bounds *bounds, Bounds other)
{
    if (bounds_is_empty(other))
        return;
    bounds_include(bounds, other.min);
    bounds_include(bounds, other.max);
}

/* Empty if they do not touch. */
static inline Bounds bounds_overlap(Bounds a, Bounds b)
{
    Bounds both = {{fmax(a.min.x, b.min.x), fmax(a.min.y, b.min.y), fmax(a.min.z, b.min.z)},
                   {fmin(a.max.x, b.max.x), fmin(a.max.y, b.max.y), fmin(a.max.z, b.max.z)}};
    bool touch = both.min.x <= both.max.x && both.min.y <= both.max.y && both.min.z <= both.max.z;
    return touch ? both : bounds_empty();
}

static inline bool bounds_are_equal(Bounds a, Bounds b)
{
    return vec3_distance(a.min, b.min) == 0 && vec3_distance(a.max, b.max) == 0;
}

/* With `margin` added on every side. */
static inline Bounds bounds_grown(Bounds bounds, double margin)
{
    Vec3 step = vec3(margin, margin, margin);
    return (Bounds){vec3_sub(bounds.min, step), vec3_add(bounds.max, step)};
}

/* The point in the box that is nearest `point`. */
static inline Vec3 bounds_clamp(Bounds bounds, Vec3 point)
{
    Vec3 min = bounds.min, max = bounds.max;
    return vec3(fmin(fmax(point.x, min.x), max.x), fmin(fmax(point.y, min.y), max.y),
                fmin(fmax(point.z, min.z), max.z));
}

/* The cube that reaches as far as `reach` to each side of `center`. */
static inline Bounds bounds_around(Vec3 center, double reach)
{
    Vec3 half = vec3(reach, reach, reach);
    return (Bounds){vec3_sub(center, half), vec3_add(center, half)};
}

static inline Vec3 bounds_center(Bounds bounds)
{
    return vec3_lerp(bounds.min, bounds.max, 0.5);
}

static inline Vec3 bounds_size(Bounds bounds)
{
    return vec3_sub(bounds.max, bounds.min);
}

/* Of the sphere through the corners. */
static inline double bounds_radius(Bounds bounds)
{
    return vec3_length(bounds_size(bounds)) / 2;
}

/* Bits 0, 1 and 2 of `corner` choose the greater x, y and z. */
static inline Vec3 bounds_corner(Bounds bounds, int corner)
{
    return vec3(corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                corner & 4 ? bounds.max.z : bounds.min.z);
}

/* Grows `bounds` to hold the box `other`, as `matrix` places it. */
static inline void bounds_include_box(Bounds *bounds, Bounds other, const Mat4 *matrix)
{
    for (int corner = 0; corner < BOUNDS_CORNERS && !bounds_is_empty(other); corner++)
        bounds_include(bounds, mat4_transform_point(matrix, bounds_corner(other, corner)));
}

/* The box around `box`, as `matrix` places it. */
static inline Bounds bounds_transformed(Bounds box, const Mat4 *matrix)
{
    Bounds result = bounds_empty();
    bounds_include_box(&result, box, matrix);
    return result;
}

#endif
