/* Colour for the ASCII drawing: strong glyphs on a faded copy of the picture. */
#ifndef CELL_ASCII_ASCII_TINT_H
#define CELL_ASCII_ASCII_TINT_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"

/* Sets the colours, as Pixels or CELL_COLOR_DEFAULT, of cells that have their glyphs. */
void ascii_tint_cells(const Frame *frame, CellStyle style, Grid *grid);

#endif
