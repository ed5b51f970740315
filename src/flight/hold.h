/* Guesses which flight keys are down, in a terminal that reports presses but no releases.
 *
 * A held key sends one press, nothing for about half a second, and then quick repeats. Until those
 * come it cannot be told from a tap. So a press gives a short push and then a crawl, which bridges
 * the silence without carrying a tap far. Times are in seconds. */
#ifndef FLIGHT_HOLD_H
#define FLIGHT_HOLD_H

#include "camera/camera.h"

/* One of the twelve flight keys. */
typedef struct {
    Move move;
    int direction; /* 1 or -1 */
} Control;

typedef struct {
    int direction; /* 0 if neither of the move's keys is down */
    bool repeating;
    double pressed;  /* when last */
    double interval; /* between the last two presses */
} HeldKey;

typedef struct {
    HeldKey keys[MOVE_COUNT];
    double repeat_delay, repeat_gap; /* learnt from the keyboard */
} Hold;

Hold hold_new(void);

/* Notes a press that was read at `now`. While the program was busy it may have been waiting, but
 * not from before `earliest`. */
void hold_press(Hold *hold, Control control, double earliest, double now);
void hold_release_all(Hold *hold);

/* How hard `move` is asked for at `time`, from -1 to 1. */
double hold_throttle(const Hold *hold, Move move, double time);

#endif
