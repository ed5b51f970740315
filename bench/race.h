/* Timing termflight and its peers on the same frames, in the same run. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "flight/flight.h"

enum { RACE_MAX_FRAMES = 100 };

typedef struct {
    const char *name;
    const Scene *scene;
    const char *script; /* its frames are spread evenly over it */
    int frames;
    int width, height;
} Race;

/* Prints one row: the milliseconds that a frame takes each, their ratio, and how far their last
 * pictures differ. */
bool race_pixels(const Race *race, Error *error);

/* The same for whole frames of text, in blocks and truecolor, without the difference. The peer
 * draws at the race's size and hands its pixels to chafa. */
bool race_cells(const Race *race, int columns, int rows, Error *error);

#endif
