/* Which step of a sequence the viewer is to show, as keys and the clock decide. */
#ifndef APP_PLAYLIST_STEPPER_H
#define APP_PLAYLIST_STEPPER_H

#include "app/cli/options.h"

typedef struct {
    size_t count;  /* 0 without --sequence */
    size_t step;   /* that was last read, or is being read */
    size_t wanted; /* becomes `step` once that has been read */
    bool is_playing;
    double period, next_time; /* in seconds */
} Stepper;

/* It plays from the start with --loop or --demo. */
Stepper stepper_new(const Options *options);

/* Pauses, and asks for the next (1) or previous (-1) step, wrapping at either end. */
void stepper_step(Stepper *stepper, int direction);

/* Call it while no step is being read. True if there is now one to read. Playing skips none, so it
 * is slower than its rate if reading is. */
bool stepper_advance(Stepper *stepper, double now);

#endif
