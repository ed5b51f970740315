#include "flight/hold.h"

#include "math/scalar.h"

static const double PUSH_TIME = 0.08, CRAWL_THROTTLE = 0.2;

/* The silence before a keyboard's first repeat. */
static const double USUAL_DELAY = 0.5, LEAST_DELAY = 0.15, MOST_DELAY = 0.8, DELAY_MARGIN = 0.06;

/* The time between repeats. Nobody taps as fast as the slowest. */
static const double USUAL_GAP = 0.04, LEAST_GAP = 0.03, MOST_GAP = 0.12, GAP_MARGIN = 0.04;

/* A network delivers repeats in bunches, so a long gap is believed at once and forgotten slowly. */
static const double GAP_MEMORY = 0.9;

/* After a longer stall there is no telling how long the key was down, and a leap would be worse
 * than a pause. */
static const double MOST_STALL = 1;

Hold hold_new(void)
{
    return (Hold){.repeat_delay = USUAL_DELAY, .repeat_gap = USUAL_GAP};
}

static double release_time(const Hold *hold, const HeldKey *key)
{
    return key->pressed +
           (key->repeating ? 2 * hold->repeat_gap + GAP_MARGIN : hold->repeat_delay + DELAY_MARGIN);
}

static void learn_from_repeat(Hold *hold, const HeldKey *key, double interval)
{
    if (!key->repeating && key->interval >= LEAST_DELAY && key->interval <= MOST_DELAY)
        hold->repeat_delay = key->interval;
    hold->repeat_gap = clamp(fmax(interval, hold->repeat_gap * GAP_MEMORY), LEAST_GAP, MOST_GAP);
}

void hold_press(Hold *hold, Control control, double earliest, double now)
{
    HeldKey *key = &hold->keys[control.move];
    double interval = key->direction == control.direction ? now - key->pressed : INFINITY;
    bool goes_on = key->repeating && interval <= MOST_STALL && earliest < release_time(hold, key);
    bool repeating = goes_on || interval <= MOST_GAP;
    if (repeating)
        learn_from_repeat(hold, key, interval);
    /* A stall in the repeats is not the keyboard's delay, and must not be learnt as it. */
    *key = (HeldKey){control.direction, repeating, now, key->repeating ? INFINITY : interval};
}

void hold_release_all(Hold *hold)
{
    for (int move = 0; move < MOVE_COUNT; move++)
        hold->keys[move] = (HeldKey){0};
}

double hold_throttle(const Hold *hold, Move move, double time)
{
    const HeldKey *key = &hold->keys[move];
    if (time >= release_time(hold, key))
        return 0;
    return key->direction *
           (key->repeating || time < key->pressed + PUSH_TIME ? 1 : CRAWL_THROTTLE);
}
