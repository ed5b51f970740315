/* Turning line segments on the screen into the samples that they cover. */
#ifndef RASTER_VISIBILITY_KERNEL_LINES_H
#define RASTER_VISIBILITY_KERNEL_LINES_H

#include "base/lanes.h"
#include "raster/band.h"

/* A run of lines. Each has two numbers in a row in each array, for its ends. */
typedef struct {
    const float *x, *y, *w; /* in screen space: not clipped, nor divided */
    int32_t first_id;
    int count;
} Lines;

void KERNEL(kernel_lines)(const FrameSetup *setup, const DrawCall *draw, const Band *band,
                          const Lines *lines);

#endif
