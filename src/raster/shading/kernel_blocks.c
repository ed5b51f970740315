/* Finds the blocks that lie on one smooth surface: on one triangle, or on several of one draw call
 * whose depths are nearly in a plane. Over a plane, 1 / w is linear across the screen, so the slope
 * within a block is the slope from it to its neighbour. At a crease or a step, the two differ. */
#include "raster/shading/kernel_blocks.h"

#include "raster/setup/kernel_projection.h"

/* The most that the slopes may differ: roughly in radians, for a surface that faces the eye, and as
 * a fraction of the slope, for one that is seen at a grazing angle. */
static const float MAX_BEND = 0.5F, MAX_RELATIVE_BEND = 0.25F;

/* For blocks larger than 2 x 2: about the tangent of the angle between the normal and the view. */
static const float MAX_FORESHORTENING = 7;

/* The four numbers that each lane merges. */
typedef struct {
    Ints top_left, top_right, bottom_left, bottom_right;
} Quads;

/* `count` of the numbers from `top` on are in the row. */
LANES_INLINE Quads quads_load(const void *top, size_t stride, int count)
{
    const int32_t *upper = top, *lower = upper + stride;
    int second = count > LANES ? LANES : 0;
    Ints a = ints_load(upper), b = ints_load(upper + second);
    Ints c = ints_load(lower), d = ints_load(lower + second);
    return (Quads){lanes_even(a, b), lanes_odd(a, b), lanes_even(c, d), lanes_odd(c, d)};
}

/* Each slope is the change over one merged block. */
typedef struct {
    Floats mean, slope_x, slope_y, twist;
} Depths;

LANES_INLINE Depths depths_of(Quads quads, Ints in_row)
{
    Floats a = (Floats)quads.top_left, b = (Floats)quads.top_right;
    Floats c = (Floats)quads.bottom_left, d = (Floats)quads.bottom_right;
    return (Depths){floats_keep(in_row, ((a + b) + (c + d)) * 0.25F), (b - a) + (d - c),
                    (c + d) - (a + b), (b - a) - (d - c)};
}

/* Each block is compared with its neighbours in an aligned group of 2 x 2. `rise` is the change
 * from the group's upper row to its lower, and `angle` is a block's, as seen from the eye. */
LANES_INLINE Ints is_planar(const Viewport *viewport, Depths depths, Floats rise, float angle)
{
    Floats toward_neighbour = floats_from_ints(1 - 2 * (lanes_index() & 1));
    Floats run = (floats_swap_pairs(depths.mean) - depths.mean) * toward_neighbour;
    Floats bend = floats_abs(run - depths.slope_x) + floats_abs(rise - depths.slope_y) +
                  floats_abs(depths.twist);
    Floats slope = floats_abs(depths.slope_x) + floats_abs(depths.slope_y);
    return bend <
           depths_to_scale(viewport, depths.mean) * (angle * MAX_BEND) + slope * MAX_RELATIVE_BEND;
}

/* At a grazing angle, the details on a surface are thin enough to fall between large blocks. */
LANES_INLINE Ints is_foreshortened(const Viewport *viewport, Depths depths, float angle)
{
    return floats_abs(depths.slope_x) + floats_abs(depths.slope_y) >
           depths_to_scale(viewport, depths.mean) * (angle * MAX_FORESHORTENING);
}

/* Those of the `wanted` lanes in which both ids belong to one draw call. `*draw` is the last that
 * was looked up, or NULL. */
LANES_INLINE Ints share_a_draw_call(const FrameSetup *setup, Ints wanted, Ints low, Ints high,
                                    const DrawCall **draw)
{
    Ints shared = {0};
    for (unsigned bits = lanes_bits(wanted); bits;) {
        int32_t id = low[lanes_first(bits)];
        if (!*draw || id < (*draw)->first_id || id >= (*draw)->end_id)
            *draw = draw_calls_find(&setup->draws, id);
        Ints starts_in = (low >= (*draw)->first_id) & (low < (*draw)->end_id);
        shared |= starts_in & (high < (*draw)->end_id);
        bits &= ~lanes_bits(starts_in);
    }
    return shared & wanted;
}

void KERNEL(kernel_merge_blocks)(const FrameSetup *restrict setup, const Blocks *restrict fine,
                                 const Blocks *restrict coarse)
{
    float angle = (float)(2 * coarse->side / (setup->viewport.zoom * setup->viewport.height));
    const DrawCall *draw = NULL;
    for (int y = 0; y < coarse->rows; y += 2) {
        for (int x = 0; x < coarse->columns; x += LANES) {
            Ints in_row = lanes_index() < coarse->columns - x;
            size_t from = 2 * ((size_t)y * fine->stride + (size_t)x);
            int count = fine->columns - 2 * x;
            Depths depths[2] = {
                depths_of(quads_load(fine->inv_w + from, fine->stride, count), in_row),
                depths_of(quads_load(fine->inv_w + from + 2 * fine->stride, fine->stride, count),
                          in_row)};
#pragma GCC unroll 2
            for (size_t row = 0; row < 2; row++) {
                Quads ids =
                    quads_load(fine->ids + from + 2 * row * fine->stride, fine->stride, count);
                Ints low = ints_min(ints_min(ids.top_left, ids.top_right),
                                    ints_min(ids.bottom_left, ids.bottom_right));
                Ints high = ints_max(ints_max(ids.top_left, ids.top_right),
                                     ints_max(ids.bottom_left, ids.bottom_right));
                Ints is_smooth = in_row & (low == high);
                if (!lanes_all(is_smooth)) {
                    Ints planar = is_planar(&setup->viewport, depths[row],
                                            depths[1].mean - depths[0].mean, angle);
                    is_smooth |= share_a_draw_call(
                        setup, in_row & ~is_smooth & (low != MIXED_BLOCK) & planar, low, high,
                        &draw);
                }
                if (coarse->side > 2)
                    is_smooth &= ~is_foreshortened(&setup->viewport, depths[row], angle);
                /* Opposite corners in turn lead to a sample beside the centre. */
                Ints id = fine->side == 1 ? ids.bottom_right : ids.top_left;
                size_t to = ((size_t)y + row) * coarse->stride + (size_t)x;
                ints_store(coarse->ids + to, ints_select(is_smooth, id, ints_all(MIXED_BLOCK)));
                floats_store(coarse->inv_w + to, depths[row].mean);
            }
        }
    }
}
