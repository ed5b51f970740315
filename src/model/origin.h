/* A float cannot hold map coordinates, so a reader of doubles or text counts its positions from a
 * point near the first of them. */
#ifndef MODEL_ORIGIN_H
#define MODEL_ORIGIN_H

#include "math/vec3.h"

#include <stdbool.h>

/* A zeroed Origin is yet to be chosen. */
typedef struct {
    Vec3 at;
    bool is_chosen;
} Origin;

/* Zero, unless the coordinate is so far out that a float would be off by a ten-thousandth. */
static inline double origin_along(double coordinate)
{
    const double FAR_OUT = 1000;
    return fabs(coordinate) > FAR_OUT ? round(coordinate) : 0;
}

/* For a file whose first finite point is `first`. */
static inline Vec3 origin_near(Vec3 first)
{
    return vec3(origin_along(first.x), origin_along(first.y), origin_along(first.z));
}

/* Stores the point as counted from the origin, which the first finite one chooses. */
static inline void origin_store(Origin *origin, Vec3 point, float position[3])
{
    if (!origin->is_chosen && isfinite(vec3_length(point)))
        *origin = (Origin){origin_near(point), true};
    vec3_to_floats(vec3_sub(point, origin->at), position);
}

#endif
