/* Blends sorted splats front to back into one band, a block of samples at a time. Blocks that have
 * become opaque are skipped. */
#include "base/lanes.h"
#include "math/scalar.h"
#include "raster/splats/splat_canvas.h"

static const float MOST_ALPHA = 0.99F, LEAST_ALPHA = 1.0F / 255, OPAQUE = 1.0F / 400;

enum {
    WIDE_SAMPLES = 24, /* a wider splat has each row of blocks trimmed to its ellipse */
    BATCH = 128,
    QUEUE_LENGTH = 256,
    SMALL_BLOCKS = SPLAT_SMALL_SIDE * SPLAT_SMALL_SIDE,
    MOST_COLUMNS = RASTER_MAX_SIDE / SPLAT_BLOCK_WIDTH
};

/* From an integer power and a quadratic, to 0.3%. `power` is from -16 to 0. */
LANES_INLINE Floats exp2_of(Floats power)
{
    Ints whole = ints_round(power);
    Floats rest = power - floats_from_ints(whole);
    return (Floats)((Ints)(1 + rest * (0.7029418F + 0.2398640F * rest)) + whole * (1 << 23));
}

/* A splat's alpha at each sample of a block. */
typedef struct {
    Floats vectors[SPLAT_BLOCK_SAMPLES / LANES];
} Alphas;

LANES_INLINE Alphas find_alphas(const SplatCanvas *canvas, const ScreenSplat *splat, int column,
                                int row)
{
    Floats x = floats_from_ints((lanes_index() & 3) + SPLAT_BLOCK_WIDTH * column) - splat->x;
    Floats opacity = floats_from_ints(ints_all(splat->opacity)) * (1.0F / SPLAT_UNIT);
    Alphas alphas;
#pragma GCC unroll 2
    for (int i = 0; i < SPLAT_BLOCK_SAMPLES; i += LANES) {
        Floats y = floats_from_ints(((lanes_index() + i) >> 2) +
                                    (canvas->top + SPLAT_BLOCK_HEIGHT * row)) -
                   splat->y;
        Floats power = x * (splat->xx * x + splat->xy * y) + splat->yy * y * y;
        Floats alpha = opacity * exp2_of(floats_clamp(power, -16, 0));
        alphas.vectors[i / LANES] =
            floats_keep(alpha >= LEAST_ALPHA, floats_min(alpha, floats_all(MOST_ALPHA)));
    }
    return alphas;
}

/* Returns whether any of the block's samples still lets light through. */
LANES_INLINE bool blend_block(SplatBlock *block, const ScreenSplat *splat, const Alphas *alphas,
                              bool with_depth)
{
    Ints is_open = {0};
#pragma GCC unroll 2
    for (int i = 0; i < SPLAT_BLOCK_SAMPLES; i += LANES) {
        Floats transmittance = floats_load(block->transmittance + i);
        Floats weight = floats_keep((transmittance > OPAQUE) &
                                        (splat->inv_w > floats_load(block->hidden_inv_w + i)),
                                    alphas->vectors[i / LANES] * transmittance);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            floats_store(block->color[k] + i,
                         floats_load(block->color[k] + i) +
                             weight * floats_from_ints(ints_all(splat->color[k])));
        if (with_depth)
            floats_store(block->mean_inv_w + i,
                         floats_load(block->mean_inv_w + i) + weight * splat->inv_w);
        floats_store(block->transmittance + i, transmittance - weight);
        is_open |= transmittance - weight > OPAQUE;
    }
    return lanes_any(is_open);
}

/* Narrows the columns to those where the rows from `dy` to `dy` + 1 can reach the least alpha. */
static void trim_to_ellipse(const ScreenSplat *splat, float dy, int *left, int *right)
{
    const float LEAST_POWER = -9.1F;
    float slant = -splat->xy / (2 * splat->xx), nearest = dy > 0 ? dy : (dy < -1 ? dy + 1 : 0);
    float squared =
        (LEAST_POWER - (splat->yy + 0.5F * slant * splat->xy) * nearest * nearest) / splat->xx;
    float reach = sqrtf(squared > 0 ? squared : 0) + 0.5F * fabsf(slant) + 1;
    float middle = splat->x + slant * (dy + 0.5F);
    if (middle - reach > (float)*left)
        *left = (int)fminf(middle - reach, RASTER_MAX_SIDE);
    if (middle + reach < (float)*right)
        *right = (int)fmaxf(middle + reach, -SPLAT_BLOCK_WIDTH);
}

/* Pairs of a splat and a block that wait to be blended, nearest first. A block is given as the
 * corner of a square of blocks, plus its index in that square. */
typedef struct {
    const ScreenSplat *source;
    bool with_depth;
    int count;
    uint32_t splats[QUEUE_LENGTH + SMALL_BLOCKS]; /* indices into `source` */
    uint32_t blocks[QUEUE_LENGTH + SMALL_BLOCKS + LANES];
} Queue;

LANES_INLINE int32_t pack_corner(int column, int row)
{
    return (row * MOST_COLUMNS + column) * SMALL_BLOCKS;
}

LANES_INLINE int column_of(uint32_t block)
{
    return (int)(block / SMALL_BLOCKS % MOST_COLUMNS + block % SPLAT_SMALL_SIDE);
}

LANES_INLINE int row_of(uint32_t block)
{
    return (int)(block / SMALL_BLOCKS / MOST_COLUMNS + block % SMALL_BLOCKS / SPLAT_SMALL_SIDE);
}

/* In two loops, so that the processor can overlap the long chains of steps that find the alphas. */
LANES_INLINE void blend_queued(const SplatCanvas *restrict canvas, const Queue *restrict queue,
                               bool with_depth)
{
    Alphas alphas[QUEUE_LENGTH + SMALL_BLOCKS];
    int32_t places[QUEUE_LENGTH + SMALL_BLOCKS];
    for (int i = 0; i < queue->count; i++) {
        int column = column_of(queue->blocks[i]), row = row_of(queue->blocks[i]);
        alphas[i] = find_alphas(canvas, &queue->source[queue->splats[i]], column, row);
        places[i] = row * canvas->columns + column;
    }
    for (int i = 0; i < queue->count; i++) {
        if (blend_block(&canvas->blocks[places[i]], &queue->source[queue->splats[i]], &alphas[i],
                        with_depth))
            continue;
        int column = column_of(queue->blocks[i]), row = row_of(queue->blocks[i]);
        *splat_canvas_word(canvas, column, row) &= ~(UINT64_C(1) << (column & 63));
    }
}

static void flush(const SplatCanvas *restrict canvas, Queue *restrict queue)
{
    if (queue->with_depth)
        blend_queued(canvas, queue, true);
    else
        blend_queued(canvas, queue, false);
    queue->count = 0;
}

LANES_INLINE SplatRectangle blocks_under(const SplatCanvas *canvas, SplatRectangle box)
{
    return (SplatRectangle){
        (int16_t)(box.left >> 2), (int16_t)(box.right >> 2),
        (int16_t)(int_max(box.top - canvas->top, 0) >> 1),
        (int16_t)((int_min(box.bottom, canvas->end_row - 1) - canvas->top) >> 1)};
}

LANES_INLINE bool has_open_block(const SplatCanvas *canvas, int row, int first, int last)
{
    for (int column = first; column <= last; column = (column | 63) + 1) {
        uint64_t ahead = *splat_canvas_word(canvas, column, row) >> (column & 63);
        if (ahead)
            return column + __builtin_ctzll(ahead) <= last;
    }
    return false;
}

static void queue_large(const SplatCanvas *restrict canvas, Queue *restrict queue,
                        const SortedSplat *sorted)
{
    const ScreenSplat *splat = &queue->source[sorted->index];
    SplatRectangle box = sorted->rectangle, blocks = blocks_under(canvas, box);
    for (int row = blocks.top; row <= blocks.bottom; row++) {
        if (!has_open_block(canvas, row, blocks.left, blocks.right))
            continue;
        int left = box.left, right = box.right;
        if (right - left > WIDE_SAMPLES)
            trim_to_ellipse(splat, (float)(canvas->top + SPLAT_BLOCK_HEIGHT * row) - splat->y,
                            &left, &right);
        for (int column = left >> 2; column <= right >> 2; column++) {
            uint64_t ahead = *splat_canvas_word(canvas, column, row) >> (column & 63);
            if (!(ahead & 1)) {
                column += ahead ? __builtin_ctzll(ahead) - 1 : 63 - (column & 63);
                continue;
            }
            queue->splats[queue->count] = sorted->index;
            queue->blocks[queue->count++] = (uint32_t)pack_corner(column, row);
            if (queue->count >= QUEUE_LENGTH)
                flush(canvas, queue);
        }
    }
}

/* A bit for each open block of a small splat, row by row. */
LANES_INLINE unsigned open_blocks(const SplatCanvas *canvas, SplatRectangle blocks)
{
    const uint64_t *word = splat_canvas_word(canvas, blocks.left, blocks.top);
    unsigned columns = (2U << (blocks.right - blocks.left)) - 1, bits = 0;
#pragma GCC unroll 4
    for (size_t y = 0; y < SPLAT_SMALL_SIDE; y++)
        bits |= ((unsigned)(word[y * canvas->words] >> (blocks.left & 63)) & columns)
                << SPLAT_SMALL_SIDE * y;
    return bits & ((1U << SPLAT_SMALL_SIDE * (blocks.bottom - blocks.top + 1)) - 1);
}

/* Most splats touch only a few blocks. Loops over those would end unpredictably, so their open
 * blocks are queued without branches. */
LANES_INLINE void queue_splat(const SplatCanvas *restrict canvas, Queue *restrict queue,
                              const SortedSplat *sorted)
{
    SplatRectangle blocks = blocks_under(canvas, sorted->rectangle);
    bool is_in_two_words = (blocks.left ^ blocks.right) >= 64;
    if ((blocks.right - blocks.left >= SPLAT_SMALL_SIDE) |
        (blocks.bottom - blocks.top >= SPLAT_SMALL_SIDE) | is_in_two_words) {
        queue_large(canvas, queue, sorted);
        return;
    }
    unsigned bits = open_blocks(canvas, blocks);
    int count = queue->count;
#pragma GCC unroll 4
    for (int i = 0; i < SMALL_BLOCKS; i += LANES) {
        ints_store(queue->splats + count, ints_all((int32_t)sorted->index));
        count += lanes_list(bits >> i, pack_corner(blocks.left, blocks.top) + i,
                            (int32_t *)queue->blocks + count);
    }
    queue->count = count;
    if (count >= QUEUE_LENGTH)
        flush(canvas, queue);
}

/* Takes the next splats that reach the band. Returns how many. */
LANES_INLINE int take_batch(const SplatPass *pass, const SplatCanvas *canvas, size_t *next,
                            const SortedSplat *batch[BATCH])
{
    const SortedSplat *splat = pass->sorted + *next, *end = pass->sorted + pass->sorted_count;
    int count = 0;
    for (; splat < end && count < BATCH; splat++) {
        batch[count] = splat;
        count += (splat->rectangle.bottom >= canvas->first_row) &
                 (splat->rectangle.top < canvas->end_row);
    }
    *next = (size_t)(splat - pass->sorted);
    return count;
}

static void blend_all(const SplatPass *pass, const SplatCanvas *restrict canvas, bool with_depth)
{
    Queue queue;
    queue.source = pass->splats;
    queue.with_depth = with_depth;
    queue.count = 0;
    size_t next = 0;
    while (next < pass->sorted_count && !splat_canvas_is_opaque(canvas) &&
           !progress_is_cancelled(pass->setup->progress)) {
        const SortedSplat *batch[BATCH];
        for (int i = 0, count = take_batch(pass, canvas, &next, batch); i < count; i++) {
            const ScreenSplat *splat = &pass->splats[batch[i]->index];
            __builtin_prefetch(splat);
            __builtin_prefetch(&splat->opacity); /* it may be on the next cache line */
            queue_splat(canvas, &queue, batch[i]);
        }
    }
    flush(canvas, &queue);
}

void KERNEL(kernel_blend_splats)(const SplatPass *pass, const Band *band,
                                 const SplatWorkspace *space, Frame *frame)
{
    const SplatCanvas canvas = splat_canvas_clear(space, band, pass->setup->viewport.width);
    blend_all(pass, &canvas, frame->has_gbuffer);
    splat_canvas_composite(&canvas, &pass->setup->viewport, band, frame);
}
