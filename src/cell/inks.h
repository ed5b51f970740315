/* The steps before and after choosing glyphs, when there are only 256 or 16 colours. */
#ifndef CELL_INKS_H
#define CELL_INKS_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/palette.h"
#include "cell/shapes.h"

/* Fitting to the colours that will really be shown puts the borders between them inside cells,
 * where they belong, and not in steps along the cells' sides. */
void inks_posterize(Palette *palette, Colors colors, Frame *frame);

/* Turns the cells' inks from Pixels into palette entries. `set` is where their glyphs came from. */
void inks_match(Palette *palette, CellStyle style, const ShapeSet *set, Grid *grid);

#endif
