/* The sky, the haze and the grid on the ground. All are worked out from the view ray. */
#include "raster/kernel_batch.h"

/* `direction` and `to_sun` are of unit length. */
LANES_INLINE Triples sky_color(const Sky *sky, Triples direction, Triples to_sun)
{
    /* The colour changes fastest at the horizon, where the eye looks through the most air. */
    Floats height = floats_abs(direction.y);
    Floats blend = height * 1.3F / (height + 0.3F);
    Triples horizon = triples_all(sky->horizon);
    Ints above = direction.y > 0;
    Triples color = triples_lerp(horizon, triples_all(sky->zenith), floats_keep(above, blend));
    color = triples_advance(color, triples_sub(triples_all(sky->nadir), horizon),
                            floats_keep(~above, blend));

    if (sky->sun[0] == 0)
        return color;

    /* Half the square of the angle to the sun, near enough. */
    Floats off_sun = 1 - triples_dot(direction, to_sun);
    Floats disc = floats_clamp((0.0011F - off_sun) * 5000, 0, 1);
    Floats glow = floats_keep(above, blend * 0.009F / (off_sun + 0.009F));
    return triples_advance(triples_lerp(color, triples_all(sky->sun), glow), triples_all(sky->sun),
                           disc * 0.3F);
}

void KERNEL(kernel_sky)(const Plan *restrict plan, int y, const int32_t *ids,
                        Pixel *restrict pixels)
{
    const Sky sky = plan->scene->sky;
    Triples to_sun = triples_all(plan->to_light);
    for (int x = 0; x < plan->width; x += LANES) {
        if (!lanes_any(ints_load(ids + x) == NO_TRIANGLE))
            continue;
        Triples direction = triples_normalize(rays_through(&plan->rays, x, y));
        ints_store(pixels + x, pixels_from_colors(sky_color(&sky, direction, to_sun)));
    }
}

void KERNEL(kernel_haze)(const Plan *restrict plan, const Batch *restrict batch,
                         Shading *restrict shading)
{
    const Scene *scene = plan->scene;
    /* Haze lies low: from high up, the ground stays in sight. */
    double altitude = fabs(plan->rays.eye[1] - scene->grid.center.y);
    float density = (float)(1 / (scene->sky.haze_distance + 4 * altitude));
    Triples haze = triples_all(scene->sky.horizon);
    for (int i = 0; i < batch->count; i++) {
        /* 1 / (1 + (distance * density)^2), where the distance is the ray's length / nearness. */
        Floats clear = batch->spans[i].nearness * batch->spans[i].nearness,
               thick = shading->ray_length[i] * density;
        shading->color[i] = triples_lerp(haze, shading->color[i], clear / (clear + thick * thick));
    }
}

/* The share of a pixel that one family of grid lines covers. `place` and `blur`, the pixel's size
 * across the lines, are in spacings. Averaging exactly keeps thin, far lines from breaking up. */
LANES_INLINE Floats grid_lines(const FloorGrid *grid, Floats place, Floats blur)
{
    Floats distance = floats_abs(floats_remainder(place));
    Floats overlap = (blur + grid->line_width) * 0.5F - distance;
    overlap = floats_min(floats_max(overlap, floats_all(0)),
                         floats_min(blur, floats_all(grid->line_width)));
    /* Lines closer than a few pixels become an even tone. */
    Floats crowding = floats_clamp(blur * 2.5F - 0.5F, 0, 1);
    return floats_lerp(overlap / blur, floats_all(grid->line_width), crowding);
}

/* How far the ground under a ray moves along `axis` (0 or 2) over a pixel, per unit of distance. */
LANES_INLINE Floats grid_footprint(const Plan *plan, int axis, Floats run_per_rise)
{
    const Rays *rays = &plan->rays;
    Floats across = floats_abs(rays->per_x[axis] - run_per_rise * rays->per_x[1]);
    Floats down = floats_abs(rays->per_y[axis] - run_per_rise * rays->per_y[1]);
    return across * (float)plan->request->samples_x + down * (float)plan->request->samples_y;
}

/* How much of the grid's colour the ground has, `distance` steps along `ray`. */
LANES_INLINE Floats grid_coverage(const Plan *plan, Triples ray, Floats distance)
{
    const FloorGrid *grid = &plan->scene->grid;
    float per_spacing = (float)(1 / grid->spacing);
    Floats steps = distance * per_spacing, per_rise = 1 / ray.y;
    Floats x = (plan->rays.eye[0] - (float)grid->center.x) * per_spacing + ray.x * steps;
    Floats z = (plan->rays.eye[2] - (float)grid->center.z) * per_spacing + ray.z * steps;
    Floats blur_x = grid_footprint(plan, 0, ray.x * per_rise) * steps;
    Floats blur_z = grid_footprint(plan, 2, ray.z * per_rise) * steps;

    float edge = (float)grid->reach + grid->line_width / 2;
    Floats inside = floats_clamp((edge - floats_abs(x)) / blur_x + 0.5F, 0, 1) *
                    floats_clamp((edge - floats_abs(z)) / blur_z + 0.5F, 0, 1);
    if (!lanes_any(inside > 0))
        return floats_all(0);
    Floats along_z = grid_lines(grid, x, blur_x), along_x = grid_lines(grid, z, blur_z);
    return floats_clamp((along_z + along_x - along_z * along_x) * inside, 0, 1);
}

void KERNEL(kernel_grid)(const Plan *restrict plan, const Batch *restrict batch,
                         Shading *restrict shading)
{
    Floats coverage[BATCH_CAPACITY];
    for (int i = 0; i < batch->count; i++)
        coverage[i] = grid_coverage(plan, shading->ray[i], 1 / batch->spans[i].nearness);
    /* Alone on the background, a line that covers little of its pixel would be too faint. */
    const float WIRE_GAIN = 3;
    for (int i = 0; i < batch->count; i++) {
        if (plan->look.shading == SHADING_WIRE)
            shading->line[i] = floats_min(coverage[i] * WIRE_GAIN, floats_all(1));
        else
            shading->color[i] =
                triples_lerp(shading->color[i], triples_all(plan->scene->grid.color), coverage[i]);
    }
}
