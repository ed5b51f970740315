#include "app/display/budget_scale.h"

#include "base/array.h"
#include "math/scalar.h"

#include <math.h>

/* A dead band, in seconds: between these times the scale rests, so that detail does not flicker. */
static const double SHORT_FRAME = 0.011, LONG_FRAME = 0.022;

/* In doublings. Each frame corrects a share of the error (integral control), in a small step. */
static const double GAIN = 0.25, MAX_STEP = 0.1, MAX_DOUBLINGS = 2;

float budget_scale_value(const BudgetScale *scale)
{
    return (float)exp2(scale->doublings);
}

void budget_scale_note_frame(BudgetScale *scale, double seconds, bool has_reached_budget)
{
    if (!has_reached_budget)
        return;
    double *recent = scale->recent;
    recent[2] = recent[1];
    recent[1] = recent[0];
    recent[0] = seconds;
    scale->count = int_min(scale->count + 1, ARRAY_LENGTH(scale->recent));
    if (scale->count < (int)ARRAY_LENGTH(scale->recent))
        return;

    /* The median ignores a frame that also drew the shadow map, or lost its processor. */
    double median = clamp(recent[0], fmin(recent[1], recent[2]), fmax(recent[1], recent[2]));
    if (median >= SHORT_FRAME && median <= LONG_FRAME)
        return;
    double error = log2(sqrt(SHORT_FRAME * LONG_FRAME) / median);
    scale->doublings = clamp(scale->doublings + clamp(GAIN * error, -MAX_STEP, MAX_STEP),
                             -MAX_DOUBLINGS, MAX_DOUBLINGS);
}
