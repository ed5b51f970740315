/* Rasterizes a point cloud, each point as a flat disc that faces the eye. */
#include "raster/visibility/kernel_points.h"

#include "raster/visibility/kernel_depth.h"
#include "raster/visibility/kernel_section.h"

/* Below this diameter, in samples, a square is as round as a disc and leaves fewer gaps. */
static const float MIN_DISC_DIAMETER = 4;

/* A point in each lane. Positions and lengths are in samples. */
typedef struct {
    Floats x, y, radius;
    Ints left, top, right, bottom; /* its samples in the band; the last two are past it */
} Discs;

LANES_INLINE void rasterize_disc(const Band *band, const Discs *discs, int lane, float inv_w,
                                 int32_t id)
{
    float radius = discs->radius[lane];
    float radius_squared = 2 * radius < MIN_DISC_DIAMETER ? INFINITY : radius * radius;
    for (int x = discs->left[lane]; x < discs->right[lane]; x += LANES) {
        Ints column = lanes_index() + x, inside = column < discs->right[lane];
        Floats across = floats_from_ints(column) - discs->x[lane];
        for (int y = discs->top[lane]; y < discs->bottom[lane]; y++) {
            float down = (float)y - discs->y[lane];
            depth_test_and_write(band, band_index(band, x, y),
                                 inside & (across * across <= radius_squared - down * down),
                                 floats_all(inv_w), ints_all(id));
        }
    }
}

LANES_INLINE Discs set_up_discs(const Viewport *viewport, const Band *band, Ints x, Ints y,
                                Floats diameter)
{
    Ints half = ints_round(diameter * (SUBPIXELS / 2.0F));
    return (Discs){floats_from_ints(x) * (1.0F / SUBPIXELS),
                   floats_from_ints(y) * (1.0F / SUBPIXELS),
                   diameter * 0.5F,
                   ints_max(first_sample_from(x - half), ints_all(0)),
                   ints_max(first_sample_from(y - half), ints_all(band->top)),
                   ints_min(first_sample_from(x + half), ints_all(viewport->width)),
                   ints_min(first_sample_from(y + half), ints_all(band->bottom))};
}

/* Makes those of the least size fill the block that their middle is in. */
LANES_INLINE void snap_to_blocks(const Viewport *viewport, const Band *band, Discs *discs)
{
    PointBlock block = viewport->point_block;
    Ints snaps = 2 * discs->radius <= viewport->min_point_size;
    Ints left = ints_round(discs->x) & -block.width, top = ints_round(discs->y) & -block.height;
    discs->radius = floats_keep(~snaps, discs->radius); /* which makes it a rectangle */
    discs->left = ints_select(snaps, ints_max(left, ints_all(0)), discs->left);
    discs->top = ints_select(snaps, ints_max(top, ints_all(band->top)), discs->top);
    discs->right =
        ints_select(snaps, ints_min(left + block.width, ints_all(viewport->width)), discs->right);
    discs->bottom =
        ints_select(snaps, ints_min(top + block.height, ints_all(band->bottom)), discs->bottom);
}

void KERNEL(kernel_points)(const FrameSetup *setup, const DrawCall *draw, const Band *band,
                           const Points *points)
{
    const Band target = *band;
    for (int first = 0; first < points->count; first += LANES) {
        Ints shown =
            ~ints_load(points->is_hidden + first) & (lanes_index() < points->count - first);
        Floats inv_w = floats_load(points->inv_w + first);
        Floats diameter =
            floats_clamp(depths_to_scale(&setup->viewport, inv_w) * points->size,
                         setup->viewport.min_point_size, setup->viewport.max_point_size);
        Discs discs = set_up_discs(&setup->viewport, &target, ints_load(points->x + first) & shown,
                                   ints_load(points->y + first) & shown, diameter);
        if (setup->viewport.point_block.width > 0)
            snap_to_blocks(&setup->viewport, &target, &discs);
        shown &= (discs.left < discs.right) & (discs.top < discs.bottom);
        if (draw->is_cut)
            shown &= section_distance(&setup->section, discs.x, discs.y, inv_w) <= 0;
        for (unsigned bits = lanes_bits(shown); bits; bits &= bits - 1) {
            int lane = lanes_first(bits);
            rasterize_disc(&target, &discs, lane, inv_w[lane],
                           draw->first_id + (int32_t)points->primitives[first + lane]);
        }
    }
}
