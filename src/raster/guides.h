/* The floor grid as lines on the screen, for styles that draw with strokes. */
#ifndef RASTER_GUIDES_H
#define RASTER_GUIDES_H

#include "raster/viewport.h"

/* Sets the frame's guides to the parts of the grid's lines that are in the picture. */
void guides_trace_grid(const Viewport *viewport, const FloorGrid *grid, Frame *frame);

#endif
