/* Keeps thin coloured glyphs, ASCII and dots, legible on the terminal's own background. */
#ifndef CELL_CONTRAST_H
#define CELL_CONTRAST_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"

/* The brightest that a channel of a glyph's colour may be, on a light background. Among 16 colours
 * it is lower, so that yellow becomes grey. */
static inline int contrast_peak_on_light(Colors colors)
{
    return colors == COLORS_16 ? 100 : 130;
}

/* For the lines of a faint grid. */
static inline Pixel contrast_faint_color(CellStyle style)
{
    int grey = style.light_background ? 178 : style.colors == COLORS_16 ? 118 : 88;
    return pixel_rgb(grey, grey, grey);
}

/* For a background that may be light or dark. Few colours show on both, so this paints the default
 * background black, as a Pixel. Blank cells stay clear where the frame is transparent. */
void contrast_paint_black(const Frame *frame, Grid *grid);

#endif
