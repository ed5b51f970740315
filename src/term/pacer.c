#include "term/pacer.h"

#include <stdbool.h>

/* A rate that changed with every frame could not be read, and would cost bytes. */
static const double COUNTING_TIME = 0.5;

Pacer pacer_new(double max_rate)
{
    return (Pacer){.period = 1 / max_rate};
}

static void count_frame(Pacer *pacer, double now)
{
    if (pacer->count == 0)
        pacer->count_start = now;
    double elapsed = now - pacer->count_start;
    if (elapsed > 0 && (elapsed >= COUNTING_TIME || pacer->rate == 0))
        pacer->rate = pacer->count / elapsed;
    if (elapsed >= COUNTING_TIME) {
        pacer->count_start = now;
        pacer->count = 0;
    }
    pacer->count++;
}

void pacer_start_frame(Pacer *pacer, double now)
{
    /* Waking a little late does not slow the beat, and frames that were missed are not made up. */
    bool is_on_beat = now - pacer->due < pacer->period / 2;
    pacer->due = (is_on_beat ? pacer->due : now) + pacer->period;
    count_frame(pacer, now);
}

void pacer_rest(Pacer *pacer)
{
    pacer->rate = 0;
    pacer->count = 0;
}
