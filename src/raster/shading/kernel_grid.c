/* The grid on the ground, worked out from where each view ray lands. */
#include "math/scalar.h"
#include "raster/shading/kernel_batch.h"

/* The fraction of a pixel that one family of grid lines covers. `position` and `footprint`, the
 * pixel's size across the lines, are in spacings. An exact box filter keeps thin, far lines from
 * breaking up. */
LANES_INLINE Floats line_coverage(const FloorGrid *grid, Floats position, Floats footprint,
                                  int side)
{
    Floats distance = floats_abs(floats_remainder(position));
    Floats overlap = (footprint + grid->line_width) * 0.5F - distance;
    overlap = floats_min(floats_max(overlap, floats_all(0)),
                         floats_min(footprint, floats_all(grid->line_width)));
    /* From five pixels apart down to under two, the lines fade into an even tone. Coarse shading
     * fades them later, as a block is only split where lines can be seen. */
    Floats crowding = floats_clamp(footprint * (side > 1 ? 1.25F : 2.5F) - 0.5F, 0, 1);
    return floats_lerp(overlap / footprint, floats_all(grid->line_width), crowding);
}

/* How far the ground under a ray moves along `axis` (0 or 2) over a pixel, or over `side`
 * samples if that is more, per unit of distance. */
LANES_INLINE Floats grid_footprint(const Viewport *viewport, int side, int axis,
                                   Floats run_per_rise)
{
    const Rays *rays = &viewport->rays;
    Floats across = floats_abs(rays->per_x[axis] - run_per_rise * rays->per_x[1]);
    Floats down = floats_abs(rays->per_y[axis] - run_per_rise * rays->per_y[1]);
    return across * (float)int_max(viewport->samples_x, side) +
           down * (float)int_max(viewport->samples_y, side);
}

/* How much of the grid's colour the ground has, where it is seen along `ray`. */
LANES_INLINE Floats grid_coverage(const FrameSetup *setup, int side, Triples ray, Sight sight)
{
    const FloorGrid *grid = &setup->list->environment.grid;
    float per_spacing = (float)(1 / grid->spacing);
    Floats steps = 1 / sight.scale * per_spacing, per_rise = 1 / ray.y;
    Floats x =
        (setup->viewport.rays.eye[0] - (float)grid->center.x) * per_spacing + sight.ray.x * steps;
    Floats z =
        (setup->viewport.rays.eye[2] - (float)grid->center.z) * per_spacing + sight.ray.z * steps;
    Floats footprint_x = grid_footprint(&setup->viewport, side, 0, ray.x * per_rise) * steps;
    Floats footprint_z = grid_footprint(&setup->viewport, side, 2, ray.z * per_rise) * steps;

    float edge = (float)grid->reach + grid->line_width / 2;
    Floats inside = floats_clamp((edge - floats_abs(x)) / footprint_x + 0.5F, 0, 1) *
                    floats_clamp((edge - floats_abs(z)) / footprint_z + 0.5F, 0, 1);
    if (!lanes_any(inside > 0))
        return floats_all(0);
    Floats along_z = line_coverage(grid, x, footprint_x, side),
           along_x = line_coverage(grid, z, footprint_z, side);
    return floats_clamp((along_z + along_x - along_z * along_x) * inside, 0, 1);
}

void KERNEL(kernel_grid)(const FrameSetup *restrict setup, const Batch *restrict batch,
                         Shading *restrict shading)
{
    Floats coverage[BATCH_CAPACITY];
    bool is_ortho = viewport_is_ortho(&setup->viewport);
    for (int i = 0; i < batch->count && !is_ortho; i++)
        coverage[i] = grid_coverage(setup, batch->footprint, shading->ray[i],
                                    sight_of(setup, batch, shading, i, false));
    for (int i = 0; i < batch->count && is_ortho; i++)
        coverage[i] = grid_coverage(setup, batch->footprint, shading->ray[i],
                                    sight_of(setup, batch, shading, i, true));
    /* Alone on the background, a line that covers little of its pixel would be too faint. */
    const float WIRE_GAIN = 3;
    for (int i = 0; i < batch->count; i++) {
        if (setup->settings.shading == SHADING_WIRE)
            shading->line[i] = floats_min(coverage[i] * WIRE_GAIN, floats_all(1));
        else
            shading->color[i] = triples_lerp(
                shading->color[i], triples_all(setup->list->environment.grid.color), coverage[i]);
    }
}
