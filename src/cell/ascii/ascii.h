/* ASCII as a line drawing: outlines, strokes for the grid, objects shaded by light alone, and blank
 * sky and ground. Converting the colour picture instead gives a wall of letters. */
#ifndef CELL_ASCII_ASCII_H
#define CELL_ASCII_ASCII_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"

enum { ASCII_CELL_WIDTH = 4, ASCII_CELL_HEIGHT = 8 }; /* in pixels */

/* The frame has a G-buffer, and is the grid's size in such cells. Colours are left as Pixels. */
void ascii_draw(const Frame *frame, CellStyle style, Grid *grid);

/* For `light` from 0 to 255. A denser glyph looks brighter on a dark background, and darker on a
 * light one. */
uint32_t ascii_shade_glyph(int light, bool light_background);

#endif
