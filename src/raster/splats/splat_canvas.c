#include "raster/splats/splat_canvas.h"

#include "math/scalar.h"

#include <string.h>

static SplatBlock *block_row(const SplatCanvas *canvas, int y)
{
    return canvas->blocks + (ptrdiff_t)((y - canvas->top) >> 1) * canvas->columns;
}

static int sample_in_block(int x, int y)
{
    return (y & 1) * SPLAT_BLOCK_WIDTH + (x & 3);
}

static void clear_canvas(const SplatCanvas *canvas, const Band *band, int width)
{
    memset(canvas->open, 0,
           (size_t)(canvas->rows + SPLAT_SMALL_SIDE) * canvas->words * sizeof *canvas->open);
    memset(canvas->blocks, 0, (size_t)(canvas->rows * canvas->columns) * sizeof *canvas->blocks);
    for (int row = 0; row < canvas->rows; row++)
        for (int column = 0; column < canvas->columns; column++)
            *splat_canvas_word(canvas, column, row) |= UINT64_C(1) << (column & 63);
    for (int y = band->top; y < band->bottom; y++) {
        SplatBlock *blocks = block_row(canvas, y);
        for (int x = 0; x < width; x++)
            blocks[x >> 2].transmittance[sample_in_block(x, y)] = 1;
        for (int x = band->left; x < int_min(band->right, width); x += SPLAT_BLOCK_WIDTH)
            memcpy(&blocks[x >> 2].hidden_inv_w[sample_in_block(x, y)],
                   band->inv_w + band_index(band, x, y), SPLAT_BLOCK_WIDTH * sizeof(float));
    }
}

SplatCanvas splat_canvas_clear(const SplatWorkspace *space, const Band *band, int width)
{
    int top = band->top & ~1; /* blocks lie alike whatever the bands */
    SplatCanvas canvas = {.blocks = space->blocks,
                          .open = space->open,
                          .top = top,
                          .first_row = band->top,
                          .end_row = band->bottom,
                          .columns = int_divide_up(width, SPLAT_BLOCK_WIDTH),
                          .rows = int_divide_up(band->bottom - top, SPLAT_BLOCK_HEIGHT),
                          .words = splat_open_words(width)};
    clear_canvas(&canvas, band, width);
    return canvas;
}

bool splat_canvas_is_opaque(const SplatCanvas *canvas)
{
    for (size_t i = 0; i < (size_t)canvas->rows * canvas->words; i++)
        if (canvas->open[i])
            return false;
    return true;
}

static Pixel composite(const SplatBlock *block, int i, Pixel behind)
{
    int levels[4];
    float transmittance = block->transmittance[i];
    for (int k = 0; k < 4; k++) {
        float own = k < 3 ? block->color[k][i] * (1.0F / SPLAT_UNIT) : 1 - transmittance;
        levels[k] = (int)(255 * own + transmittance * (float)pixel_channel(behind, k) + 0.5F);
    }
    /* A premultiplied colour cannot be brighter than its alpha. */
    int alpha = int_min(levels[3], 255);
    return pixel_rgba(int_min(levels[0], alpha), int_min(levels[1], alpha),
                      int_min(levels[2], alpha), alpha);
}

/* Splats have no normals, so line drawings shade them by their colour. */
static GBufferTexel gbuffer_texel(const SplatBlock *block, int i, Pixel color)
{
    return (GBufferTexel){.inv_w = block->mean_inv_w[i] / (1 - block->transmittance[i]),
                          .object = UINT16_MAX,
                          .subject = SUBJECT_OBJECT,
                          .light = (uint8_t)pixel_luma(color),
                          .normal = {0, GBUFFER_NORMAL_SCALE, 0}};
}

static void write_row(const SplatCanvas *canvas, const Viewport *viewport, int y, Pixel *pixels,
                      Frame *frame)
{
    const SplatBlock *blocks = block_row(canvas, y);
    bool has_gbuffer = frame->has_gbuffer && y % viewport->samples_y == viewport->samples_y / 2;
    for (int x = 0; x < viewport->width; x++) {
        const SplatBlock *block = &blocks[x >> 2];
        int i = sample_in_block(x, y);
        if (block->transmittance[i] == 1)
            continue;
        pixels[x] = composite(block, i, pixels[x]);
        if (has_gbuffer && block->transmittance[i] < 0.5F &&
            x % viewport->samples_x == viewport->samples_x / 2)
            frame_gbuffer_row(frame, y / viewport->samples_y)[x / viewport->samples_x] =
                gbuffer_texel(block, i, pixels[x]);
    }
}

void splat_canvas_composite(const SplatCanvas *canvas, const Viewport *viewport, const Band *band,
                            Frame *frame)
{
    for (int y = band->top; y < band->bottom; y++)
        write_row(canvas, viewport, y,
                  band->colors ? band->colors + band_index(band, 0, y) : frame_row(frame, y),
                  frame);
}
