#include "app/display/dynamic_resolution.h"

#include "base/array.h"
#include "math/scalar.h"

static const int SCALES[] = {24, 18, 12, 9, 6, 4, 3, 2, 1};

enum { FIRST_STEP = 4, LAST_STEP = ARRAY_LENGTH(SCALES) - 1 };

/* Hysteresis: the gap between these loads, and the wait, stop flicker between two steps. */
static const double MAX_LOAD = 1.3, MAX_PREDICTED_LOAD = 1, NEW_FRAME_WEIGHT = 0.3;
enum { FRAMES_BEFORE_REFINING = 4 };

int dynamic_resolution_scale(const DynamicResolution *resolution)
{
    return SCALES[FIRST_STEP + resolution->finer_steps];
}

void dynamic_resolution_note_frame(DynamicResolution *resolution, double load)
{
    resolution->load = lerp(resolution->load, load, resolution->frames > 0 ? NEW_FRAME_WEIGHT : 1);
    resolution->frames = int_min(resolution->frames + 1, FRAMES_BEFORE_REFINING);
    int step = FIRST_STEP + resolution->finer_steps;
    if (resolution->load > MAX_LOAD && step > 0) {
        *resolution = (DynamicResolution){.finer_steps = resolution->finer_steps - 1};
    } else if (step < LAST_STEP && resolution->frames == FRAMES_BEFORE_REFINING) {
        double growth = (double)SCALES[step] / SCALES[step + 1];
        if (resolution->load * growth * growth <= MAX_PREDICTED_LOAD)
            *resolution = (DynamicResolution){.finer_steps = resolution->finer_steps + 1};
    }
}
