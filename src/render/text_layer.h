/* Cells laid over an image, so that what draws text for a terminal draws it for pixels too. */
#ifndef RENDER_TEXT_LAYER_H
#define RENDER_TEXT_LAYER_H

#include "base/frame.h"
#include "cell/grid.h"

/* In pixels. A cell is twice as high. It grows with the image, and is never below the font's. */
int text_layer_cell_width(int width, int height);

/* Sizes `layer` to suit the image, and fills it with CELL_UNKNOWN, which is transparent. It has no
 * cells if the image is smaller than one. */
bool text_layer_begin(Grid *layer, const Frame *frame, Error *error);

/* The image shows through a default background. A default foreground is black or white, whichever
 * stands out. */
void text_layer_paint(const Grid *layer, Frame *frame);

#endif
