/* A measuring tape: two points that the user picks, and a crosshair to pick them with. */
#ifndef APP_TAPE_H
#define APP_TAPE_H

#include "app/display.h"
#include "scene/solid.h"

/* A zeroed Tape is ready for use. */
typedef struct {
    bool shows_crosshair;
    Vec3 ends[2]; /* in the world */
    int end_count;
    Solid *solid; /* of the scene in which they were picked */
} Tape;

/* Drops the points. Call it whenever the scene changes, and at the end. */
void tape_forget(Tape *tape);

/* Picks what `shot` shows at a place in the picture, from (0, 0) at its top left to (1, 1), and
 * gives the reading in a notice. A third point starts afresh. */
void tape_pick(Tape *tape, Display *display, Shot shot, double across, double down, double now);

/* Adds the crosshair, the points and their readings to the display's sketch. */
void tape_sketch(const Tape *tape, Display *display, const Rig *rig);

#endif
