/* A float cannot hold map coordinates, so a reader of doubles or text stores its positions relative
 * to a point near the first few of them. */
#ifndef IMPORT_ORIGIN_H
#define IMPORT_ORIGIN_H

#include "math/vec3.h"

#include <stdbool.h>
#include <stddef.h>

enum { ORIGIN_SAMPLE = 16 };

/* A zeroed Origin is yet to be chosen. It follows the first point, or the median of the sample if
 * that point is an outlier, as a row of zeros among map coordinates is. */
typedef struct {
    Vec3 at;            /* the best choice so far */
    bool is_chosen;     /* it will not change again */
    bool is_in_degrees; /* a reader may set this: x and y then need an origin however small */

    /* The first finite points, without immediate repeats, and the index at which each came. */
    Vec3 sample[ORIGIN_SAMPLE];
    size_t starts[ORIGIN_SAMPLE], observed;
    int sample_count;
} Origin;

/* Zero, unless the coordinate is so far out that a float would be off by a ten-thousandth. */
static inline double origin_along(double coordinate)
{
    const double FAR_OUT = 1000;
    return fabs(coordinate) > FAR_OUT ? round(coordinate) : 0;
}

/* For points around `first`. */
static inline Vec3 origin_near(Vec3 first)
{
    return vec3(origin_along(first.x), origin_along(first.y), origin_along(first.z));
}

/* Takes the file's next point into account. */
void origin_observe(Origin *origin, Vec3 point);

/* The same and, if the origin moves, rewrites the positions stored before `position`. */
void origin_update(Origin *origin, Vec3 point, float *position);

/* Stores the point relative to the origin. Until that is chosen, successive calls must fill one
 * array in order. */
static inline void origin_store(Origin *origin, Vec3 point, float position[3])
{
    if (!origin->is_chosen)
        origin_update(origin, point, position);
    vec3_to_floats(vec3_sub(point, origin->at), position);
}

#endif
