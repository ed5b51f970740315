/* The sky and the distance fog, both worked out from the view ray. */
#include "raster/shading/kernel_sky.h"

#include "raster/shading/kernel_batch.h"
#include "raster/shading/kernel_color.h"

void KERNEL(kernel_sky)(const FrameSetup *restrict setup, const Batch *restrict batch,
                        Shading *restrict shading)
{
    const Sky sky = setup->list->environment.sky;
    Triples to_sun = triples_all(setup->to_light);
    for (int i = 0; i < batch->count; i++) {
        Triples ray =
            rays_through(&setup->viewport.rays, batch->spans[i].across, batch->spans[i].down);
        shading->color[i] = sky_color(&sky, setup->clouds, triples_normalize(ray), to_sun);
    }
}

void KERNEL(kernel_sky_row)(const FrameSetup *restrict setup, int y, const int32_t *ids,
                            Pixel *restrict pixels)
{
    const Sky sky = setup->list->environment.sky;
    Triples to_sun = triples_all(setup->to_light);
    for (int x = 0; x < setup->viewport.width; x += LANES) {
        if (!lanes_any(ints_load(ids + x) == NO_TRIANGLE))
            continue;
        Triples ray =
            rays_through(&setup->viewport.rays, floats_counting_from(x), floats_all((float)y));
        ints_store(pixels + x, pixels_from_colors(
                                   sky_color(&sky, setup->clouds, triples_normalize(ray), to_sun)));
    }
}

/* Aerial perspective over a terrain. Air thins with height, and scatters blue most; mist lies in
 * the valleys. Their densities are powers of 1 + height, whose means along a ray have closed forms.
 */
static void add_atmosphere(const FrameSetup *restrict setup, const Batch *restrict batch,
                           Shading *restrict shading)
{
    const float AIR_HEIGHT = 3500, MIST_HEIGHT = 260; /* in metres */
    const Environment *environment = &setup->list->environment;
    const Sky sky = environment->sky;
    float far_edge = (float)(terrain_view_distance(&environment->terrain) * 66 / 70);
    float per_metre = (float)(1 / environment->terrain.scale);
    float density = (float)(environment->terrain.scale / sky.haze_distance);
    float altitude = (float)(setup->viewport.eye.y - environment->water.level) * per_metre;
    float eye_air = 1 + fabsf(altitude) / AIR_HEIGHT, eye_mist = 1 + fabsf(altitude) / MIST_HEIGHT;
    Triples to_sun = triples_all(setup->to_light);
    for (int i = 0; i < batch->count; i++) {
        Sight sight = sight_of(setup, batch, shading, i, viewport_is_ortho(&setup->viewport));
        Floats steps = per_metre / sight.scale, distance = sight.length * steps;
        Floats rise = sight.ray.y * steps, height = floats_abs(altitude + rise);
        Floats air = distance * density / (eye_air * (1 + height * (1 / AIR_HEIGHT)));
        Floats thinning = 1 + height * (1 / MIST_HEIGHT), both = thinning * eye_mist;
        Floats mist = distance * (0.5F * sky.mist) * (thinning + eye_mist) / (both * both);
        /* Where the tiles end, nothing shows through. */
        Floats out = (distance * distance - rise * rise) * (1 / (far_edge * far_edge));
        Floats clear = floats_max(1 - out * out, floats_all(0)) / (1 + mist * (1 + 0.5F * mist));
        Triples depth = triples_scale(triples_all((const float[]){0.62F, 0.95F, 1.55F}), air);
        Triples kept = {clear / (1 + depth.x * (1 + depth.x)),
                        clear / (1 + depth.y * (1 + depth.y)),
                        clear / (1 + depth.z * (1 + depth.z))};
        Triples haze =
            horizon_color(&sky, triples_dot(shading->ray[i], to_sun) / shading->ray_length[i]);
        shading->color[i] =
            triples_add(haze, triples_multiply(triples_sub(shading->color[i], haze), kept));
    }
}

LANES_INLINE void add_fog(const FrameSetup *restrict setup, const Batch *restrict batch,
                          Shading *restrict shading, bool is_ortho)
{
    const DrawList *list = setup->list;
    /* The fog lies low: from high up, the ground stays in sight. */
    const double THINNING = 4;
    double altitude = fabs(setup->viewport.rays.eye[1] - list->environment.grid.center.y);
    float density = (float)(1 / (list->environment.sky.haze_distance + THINNING * altitude));
    const Sky sky = list->environment.sky;
    Triples haze = triples_all(sky.horizon), to_sun = triples_all(setup->to_light);
    for (int i = 0; i < batch->count; i++) {
        /* 1 / (1 + (distance * density)^2), where the distance is length / scale. */
        Sight sight = sight_of(setup, batch, shading, i, is_ortho);
        Floats clear = sight.scale * sight.scale, thick = sight.length * density;
        if (sky.sun[0] > 0)
            haze =
                horizon_color(&sky, triples_dot(shading->ray[i], to_sun) / shading->ray_length[i]);
        shading->color[i] = triples_lerp(haze, shading->color[i], clear / (clear + thick * thick));
    }
}

void KERNEL(kernel_fog)(const FrameSetup *restrict setup, const Batch *restrict batch,
                        Shading *restrict shading)
{
    if (setup->list->environment.terrain.kind != TERRAIN_NONE)
        add_atmosphere(setup, batch, shading);
    else if (viewport_is_ortho(&setup->viewport))
        add_fog(setup, batch, shading, true);
    else
        add_fog(setup, batch, shading, false);
}
