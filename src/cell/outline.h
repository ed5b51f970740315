/* Edge detection on the G-buffer, from discontinuities in object, normal and depth. */
#ifndef CELL_OUTLINE_H
#define CELL_OUTLINE_H

#include "base/frame.h"

#include <math.h>

/* Whether an outline runs between two neighbouring pixels: around an object, along the ground's
 * edge, where a surface hides another, or at a sharp crease. A line has none. */
static inline bool outline_between(const GBufferTexel *a, const GBufferTexel *b)
{
    const int CREASE_COSINE = GBUFFER_NORMAL_SCALE * GBUFFER_NORMAL_SCALE / 3; /* 70 degrees */
    const float DEPTH_STEP = 0.03F;
    if (a->pattern == PATTERN_LINE || b->pattern == PATTERN_LINE)
        return false;
    if (a->subject != b->subject)
        return true;
    if (a->subject != SUBJECT_OBJECT || a->pattern == PATTERN_FOREST ||
        b->pattern == PATTERN_FOREST)
        return false;
    int cosine =
        a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2];
    return a->object != b->object || cosine < CREASE_COSINE ||
           fabsf(a->inv_w - b->inv_w) > DEPTH_STEP * (a->inv_w + b->inv_w);
}

#endif
