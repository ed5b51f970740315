/* The floor grid in the ASCII drawing: light strokes that keep clear of everything else. */
#ifndef CELL_ASCII_ASCII_GRID_H
#define CELL_ASCII_ASCII_GRID_H

#include "base/frame.h"
#include "cell/grid.h"

/* Draws the frame's grid lines into cells that are still blank. */
void ascii_grid_draw(const Frame *frame, Grid *grid);

#endif
