/* Drawing with the parts of a mosaic glyph as dots that are on or off, which needs no colour:
 * outlines, the grid, and objects stippled by their light. */
#ifndef CELL_DOTS_H
#define CELL_DOTS_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"

/* The frame has surfaces and a pixel for each dot: 1 x 2 to a cell for half blocks, else 2 x 2. Its
 * pixels are overwritten. */
void dots_draw(Frame *frame, CellStyle style, Grid *grid);

#endif
