/* The buffer that one band's splats are blended into, before it is composited over the band. */
#ifndef RASTER_SPLATS_SPLAT_CANVAS_H
#define RASTER_SPLATS_SPLAT_CANVAS_H

#include "raster/splats/splat_pass.h"

typedef struct {
    SplatBlock *blocks;
    uint64_t *open;              /* as in SplatWorkspace */
    int top, first_row, end_row; /* of samples: the first block's, and the band's */
    int columns, rows;           /* of blocks */
    size_t words;                /* of `open`, for each row */
} SplatCanvas;

/* An empty canvas in `space`, with a copy of the band's depths. Samples outside the band start
 * opaque. */
SplatCanvas splat_canvas_clear(const SplatWorkspace *space, const Band *band, int width);

/* The word of `open` whose bit `column` % 64 is a block's. */
static inline uint64_t *splat_canvas_word(const SplatCanvas *canvas, int column, int row)
{
    return canvas->open + (size_t)row * canvas->words + (column >> 6);
}

bool splat_canvas_is_opaque(const SplatCanvas *canvas);

/* Lays it over the band's colours, and fills the frame's G-buffer where it is mostly opaque. */
void splat_canvas_composite(const SplatCanvas *canvas, const Viewport *viewport, const Band *band,
                            Frame *frame);

#endif
