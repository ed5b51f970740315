#include "raster/shading/kernel_coarse.h"

#include "math/scalar.h"
#include "raster/shading/kernel_batch.h"
#include "raster/shading/kernel_blocks.h"
#include "raster/shading/kernel_color.h"

/* A block is split if a channel of its colour differs from a neighbour's by more than this many
 * 256ths of its brightest channel, as the eye judges contrast by ratio (Weber's law). A thin line
 * is faint once it is filtered over a large block, so those have the lower limit. */
enum { MAX_CONTRAST_4X4 = 16, MAX_CONTRAST_2X2 = 44 };

enum { BIN_COUNT = 32, BIN_CAPACITY = BATCH_CAPACITY * LANES, HINT_COUNT = 2048, ROW_SHIFT = 16 };

/* Blocks that wait to be shaded. However they are scattered, they fill every lane of a batch. */
typedef struct {
    const DrawCall *draw;        /* NULL for the background */
    uint32_t first_id, id_count; /* that belong in it */
    int count;
    int32_t places[BIN_CAPACITY + LANES]; /* row << ROW_SHIFT | column */
} Bin;

typedef struct {
    const FrameSetup *setup;
    Blocks blocks;             /* that the bins refer to */
    Bin bins[BIN_COUNT + 1];   /* the last is the background's */
    uint8_t hints[HINT_COUNT]; /* by the low bits of an id, the bin that it last went to */
    int last_found;
    int32_t split[RASTER_MAX_SIDE / 2]; /* the columns of a row's blocks that are split */
    Batch batch;
    Shading shading;
} CoarseShader;

LANES_INLINE Ints offsets_of(Ints places, size_t stride)
{
    return (places >> ROW_SHIFT) * (int32_t)stride + (places & ((1 << ROW_SHIFT) - 1));
}

/* Spare lanes repeat the bin's last block. */
static void fill_batch(const Blocks *restrict blocks, Bin *restrict bin, Batch *restrict batch)
{
    ints_store(bin->places + bin->count, ints_all(bin->places[bin->count - 1]));
    batch->draw = bin->draw;
    batch->count = int_divide_up(bin->count, LANES);
    batch->footprint = blocks->side;
    float side = (float)blocks->side, to_center = (side - 1) / 2;
    for (int i = 0; i < batch->count; i++) {
        Span *span = &batch->spans[i];
        Ints places = ints_load(bin->places + (size_t)i * LANES);
        span->across =
            floats_from_ints(offsets_of(places, 0)) * side + ((float)blocks->left + to_center);
        span->down =
            floats_from_ints(places >> ROW_SHIFT) * side + ((float)blocks->top + to_center);
        if (!bin->draw)
            continue;
        Ints offsets = offsets_of(places, blocks->stride);
        span->active = ints_all(-1);
        span->id = ints_gather(blocks->ids, offsets);
        span->inv_w = (Floats)ints_gather(blocks->inv_w, offsets);
    }
}

/* Bumps cancel out in the middle of a block, so its colour cannot show that they are there. */
static void mark_as_mixed(const Blocks *blocks, Bin *bin)
{
    for (int i = 0; i < bin->count; i++) {
        size_t row = (size_t)bin->places[i] >> ROW_SHIFT;
        blocks->ids[row * blocks->stride + (bin->places[i] & ((1 << ROW_SHIFT) - 1))] = MIXED_BLOCK;
    }
    bin->count = 0;
}

static void shade_bin(CoarseShader *shader, Bin *bin)
{
    if (bin->count == 0)
        return;
    const Blocks *blocks = &shader->blocks;
    if (bin->draw && bin->draw->material->maps[MAP_NORMAL].texture && blocks->side > 1) {
        mark_as_mixed(blocks, bin);
        return;
    }
    bool has_sky = shader->setup->settings.effects & EFFECT_SKY;
    fill_batch(blocks, bin, &shader->batch);
    if (bin->draw)
        KERNEL(kernel_shade_batch)(shader->setup, &shader->batch, false, &shader->shading);
    else if (has_sky)
        KERNEL(kernel_sky)(shader->setup, &shader->batch, &shader->shading);
    Ints background = ints_all((int32_t)shader->setup->settings.background);
    for (int i = 0, count = shader->batch.count; i < count; i++)
        ints_scatter(blocks->colors,
                     offsets_of(ints_load(bin->places + (size_t)i * LANES), blocks->color_stride),
                     bin->draw || has_sky ? pixels_from_colors(shader->shading.color[i])
                                          : background);
    bin->count = 0;
}

static void shade_all_bins(CoarseShader *shader)
{
    for (int i = 0; i <= BIN_COUNT; i++)
        shade_bin(shader, &shader->bins[i]);
}

LANES_INLINE bool belongs_in(const Bin *bin, int32_t id)
{
    return (uint32_t)id - bin->first_id < bin->id_count;
}

/* The index of the bin for `id`. If another draw call has that bin, its blocks are shaded first. */
static int find_bin(CoarseShader *shader, int32_t id)
{
    if (id == NO_TRIANGLE)
        return BIN_COUNT;
    if (belongs_in(&shader->bins[shader->last_found], id))
        return shader->last_found;
    const DrawCall *draw = draw_calls_find(&shader->setup->draws, id);
    shader->last_found = (int)((size_t)(draw - shader->setup->draws.items) % BIN_COUNT);
    Bin *bin = &shader->bins[shader->last_found];
    if (bin->draw != draw)
        shade_bin(shader, bin);
    bin->draw = draw;
    bin->first_id = (uint32_t)draw->first_id;
    bin->id_count = (uint32_t)(draw->end_id - draw->first_id);
    return shader->last_found;
}

/* The bin for `id`, with room for four more blocks. */
LANES_INLINE Bin *bin_for(CoarseShader *shader, int32_t id)
{
    uint8_t *hint = &shader->hints[(uint32_t)id % HINT_COUNT];
    if (!belongs_in(&shader->bins[*hint], id))
        *hint = (uint8_t)find_bin(shader, id);
    Bin *bin = &shader->bins[*hint];
    if (bin->count > BIN_CAPACITY - 4)
        shade_bin(shader, bin);
    return bin;
}

LANES_INLINE void add_block(CoarseShader *shader, const Blocks *blocks, int x, int y)
{
    int32_t id = blocks->ids[(size_t)y * blocks->stride + (size_t)x];
    if (id == MIXED_BLOCK)
        return;
    Bin *bin = bin_for(shader, id);
    bin->places[bin->count++] = y << ROW_SHIFT | x;
}

/* Adds the 2 x 2 blocks from (x, y) on, which make up a larger block with the id `parent`. */
LANES_INLINE void add_quad(CoarseShader *shader, const Blocks *blocks, int x, int y, int32_t parent)
{
    if (parent == MIXED_BLOCK) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            add_block(shader, blocks, x + (i & 1), y + (i >> 1));
        return;
    }
    Bin *bin = bin_for(shader, parent);
    int32_t *places = bin->places + bin->count, first = y << ROW_SHIFT | x;
    bin->count += 4;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        places[i] = first + ((i >> 1) << ROW_SHIFT | (i & 1));
}

static void shade_every_block(CoarseShader *shader, Blocks blocks)
{
    shader->blocks = blocks;
    for (int y = 0; y < blocks.rows; y++)
        for (int x = 0; x < blocks.columns; x++)
            add_block(shader, &blocks, x, y);
    shade_all_bins(shader);
}

/* The limit for `colors`, in each channel. */
LANES_INLINE Ints contrast_limits(Ints colors, int contrast)
{
    const int MIN_LEVELS = 2;
    Ints brightest = ints_max(ints_max(colors & 255, colors >> 8 & 255), colors >> 16 & 255);
    return (Ints)((Words)(MIN_LEVELS + (brightest * contrast >> 8)) * 0x01010101U);
}

/* A mixed block has no colour to compare with. */
LANES_INLINE Ints is_like(const Blocks *blocks, Ints colors, ptrdiff_t neighbour, Ints limit)
{
    return ~pixels_differ(colors, ints_load(blocks->colors + neighbour), limit) |
           (ints_load(blocks->ids + neighbour) == MIXED_BLOCK);
}

/* The mask of the blocks from (x, y) on that must be split. */
LANES_INLINE Ints must_split(const Blocks *blocks, int x, int y, int contrast)
{
    ptrdiff_t stride = (ptrdiff_t)blocks->stride, at = y * stride + x; /* at - 1 may be negative */
    ptrdiff_t above = y > 0 ? at - stride : at;
    ptrdiff_t below = y < blocks->rows - 1 ? at + stride : at;
    Ints colors = ints_load(blocks->colors + at), column = lanes_index() + x;
    Ints limit = contrast_limits(colors, contrast);
    Ints is_even = is_like(blocks, colors, above, limit) & is_like(blocks, colors, below, limit) &
                   (is_like(blocks, colors, at - 1, limit) | (column == 0)) &
                   (is_like(blocks, colors, at + 1, limit) | (column == blocks->columns - 1));
    return (~is_even | (ints_load(blocks->ids + at) == MIXED_BLOCK)) & (column < blocks->columns);
}

/* Gives the colours of the coarse blocks from (x, y) on to the fine blocks that make them up. */
LANES_INLINE void upsample(const Blocks *coarse, const Blocks *fine, int x, int y)
{
    Ints colors = ints_load(coarse->colors + (size_t)y * coarse->stride + x);
    Pixel *upper = fine->colors + 2 * ((size_t)y * fine->color_stride + (size_t)x);
    ints_store(upper, lanes_double_lower(colors));
    ints_store(upper + fine->color_stride, lanes_double_lower(colors));
    if (2 * x + LANES < fine->columns) {
        ints_store(upper + LANES, lanes_double_upper(colors));
        ints_store(upper + LANES + fine->color_stride, lanes_double_upper(colors));
    }
}

/* Each fine block takes the colour of the coarse block that it is part of, unless that is split.
 * Those are listed without branches, which the processor would often mispredict. */
static void refine(CoarseShader *shader, Blocks coarse, Blocks fine, int contrast)
{
    shader->blocks = fine;
    for (int y = 0; y < coarse.rows; y++) {
        int count = 0;
        for (int x = 0; x < coarse.columns; x += LANES) {
            count += lanes_list(lanes_bits(must_split(&coarse, x, y, contrast)), x,
                                shader->split + count);
            upsample(&coarse, &fine, x, y);
        }
        const int32_t *ids = coarse.ids + (size_t)y * coarse.stride;
        for (int i = 0; i < count; i++)
            add_quad(shader, &fine, 2 * shader->split[i], 2 * y, ids[shader->split[i]]);
    }
    shade_all_bins(shader);
}

/* Blocks of twice the side, in memory from `*scratch` on, which is advanced past them. */
static Blocks merge(const FrameSetup *setup, const Blocks *fine, int32_t **scratch)
{
    Blocks coarse = {.side = 2 * fine->side,
                     .left = fine->left,
                     .top = fine->top,
                     .columns = fine->columns / 2,
                     .rows = fine->rows / 2};
    coarse.stride = coarse.color_stride = frame_stride(coarse.columns);
    /* The margins are for the neighbours of the first block and the last. */
    size_t size = coarse.stride * (size_t)coarse.rows + FRAME_ROW_ALIGNMENT;
    coarse.ids = *scratch + FRAME_ROW_ALIGNMENT;
    coarse.colors = (Pixel *)(coarse.ids + size);
    coarse.inv_w = (float *)(coarse.ids + 2 * size);
    *scratch += 3 * size;
    KERNEL(kernel_merge_blocks)(setup, fine, &coarse);
    return coarse;
}

static void shade_strip(CoarseShader *shader, const Blocks *samples, int32_t *scratch)
{
    Blocks small = merge(shader->setup, samples, &scratch);
    Blocks large = merge(shader->setup, &small, &scratch);
    shade_every_block(shader, large);
    refine(shader, large, small, MAX_CONTRAST_4X4);
    refine(shader, small, *samples, MAX_CONTRAST_2X2);
}

static void fill_background(const FrameSetup *setup, Pixel *row, int left, int right)
{
    for (int x = left; x < right; x += LANES)
        ints_store(row + x, ints_all((int32_t)setup->settings.background));
}

void KERNEL(kernel_shade_coarsely)(const FrameSetup *setup, const Band *band, Pixel *colors,
                                   size_t color_stride)
{
    CoarseShader shader;
    shader.setup = setup;
    shader.last_found = 0;
    memset(shader.hints, 0, sizeof shader.hints);
    for (int i = 0; i <= BIN_COUNT; i++) {
        shader.bins[i].draw = NULL;
        shader.bins[i].first_id = NO_TRIANGLE;
        shader.bins[i].id_count = i == BIN_COUNT;
        shader.bins[i].count = 0;
    }
    int width = setup->viewport.width, right = int_min(band->right, width);
    for (int y = 0; y < band->bottom - band->top; y++) {
        fill_background(setup, colors + (size_t)y * color_stride, 0, band->left);
        fill_background(setup, colors + (size_t)y * color_stride, band->right, width);
    }
    for (int top = band->top; top < band->bottom && band->left < right; top += STRIP_ROWS) {
        Blocks samples = {.side = 1,
                          .left = band->left,
                          .top = top,
                          .columns = right - band->left,
                          .rows = int_min(STRIP_ROWS, band->bottom - top),
                          .stride = band->stride,
                          .color_stride = color_stride,
                          .ids = band->ids + band_index(band, band->left, top),
                          .inv_w = band->inv_w + band_index(band, band->left, top),
                          .colors = colors + (size_t)(top - band->top) * color_stride + band->left};
        shade_strip(&shader, &samples, band->blocks);
    }
}
