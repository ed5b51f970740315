/* What the parts of the ASCII drawing share: the glyph for a line, and G-buffer lookups. */
#ifndef CELL_ASCII_ASCII_STROKE_H
#define CELL_ASCII_ASCII_STROKE_H

#include "cell/ascii/ascii.h"
#include "math/scalar.h"

#include <math.h>

enum { WIDTH = ASCII_CELL_WIDTH, HEIGHT = ASCII_CELL_HEIGHT };

/* A line that runs fewer columns than this for each row is steep. To stay one cell thick, a steep
 * line gets one glyph in each row, and any other line one in each column. */
static const float STEEP_RUN = 1.5F;

/* Under the first run a line looks upright, and over the second it looks flat. */
static const float UPRIGHT_RUN = 0.3F, FLAT_RUN = 6;

/* `run` is in columns for each row down. */
static inline uint32_t steep_stroke(float run)
{
    return fabsf(run) < UPRIGHT_RUN ? '|' : run > 0 ? '\\' : '/';
}

/* `cell_y` is how far down the cell the line passes, from 0 to 1. */
static inline uint32_t low_stroke(float cell_y)
{
    return cell_y < 0.62F ? '-' : cell_y < 0.85F ? '.' : '_';
}

/* The same, with glyphs for the top of the cell too. */
static inline uint32_t shallow_stroke(float run, float cell_y)
{
    if (cell_y < 0.33F)
        return fabsf(run) > FLAT_RUN ? '"' : run > 0 ? '`' : '\'';
    return low_stroke(cell_y);
}

/* Coordinates outside the frame are clamped to its edge. */
static inline const GBufferTexel *gbuffer_at(const Frame *frame, int x, int y)
{
    return frame_gbuffer_row(frame, int_clamp(y, 0, frame->height - 1)) +
           int_clamp(x, 0, frame->width - 1);
}

static inline const GBufferTexel *mid_texel(const Frame *frame, int column, int row)
{
    return gbuffer_at(frame, column * WIDTH + WIDTH / 2, row * HEIGHT + HEIGHT / 2);
}

#endif
