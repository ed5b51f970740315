/* The surface of a terrain's tile, from its texels and its parent's. */
#include "math/gradient_noise.h"
#include "raster/shading/kernel_batch.h"
#include "raster/shading/kernel_color.h"

/* A TerrainTexel, as two pixels. */
typedef struct {
    WidePixels color, light;
} Texels;

/* `weight` is b's share in 256ths. */
LANES_INLINE Texels lerp_both(Texels a, Texels b, Ints weight)
{
    Halves both = (Halves)(weight | weight << 16);
    return (Texels){lerp_texels(a.color, b.color, both), lerp_texels(a.light, b.light, both)};
}

LANES_INLINE Texels read_row(const TerrainTexel *texels, Ints index, Ints weight)
{
    Records pair = lanes_gather_at(texels, 2, index);
    return lerp_both((Texels){pixels_widen((Ints)pair.field[0]), pixels_widen((Ints)pair.field[1])},
                     (Texels){pixels_widen((Ints)pair.field[2]), pixels_widen((Ints)pair.field[3])},
                     weight);
}

/* Bilinear, at 256ths of a texel. */
LANES_INLINE Texels read_texels(const TerrainTexel *texels, Ints x, Ints z)
{
    Ints index = (z >> 8) * TILE_STRIDE + (x >> 8);
    return lerp_both(read_row(texels, index, x & 255),
                     read_row(texels + TILE_STRIDE, index, x & 255), z & 255);
}

LANES_INLINE Texels read_morphed(const TerrainPatch *patch, Floats x, Floats z)
{
    const float LAST = TILE_TEXELS * 256 - 1;
    Floats dx = x - patch->eye[0], dz = z - patch->eye[1];
    Floats distance = floats_sqrt(dx * dx + dz * dz + patch->lift_squared);
    Ints share =
        ints_round(floats_clamp((distance - patch->morph_start) * patch->morph_rate, 0, 1) * 256);
    Ints column = ints_round(floats_clamp(x * 256, 0, LAST)),
         row = ints_round(floats_clamp(z * 256, 0, LAST));
    Texels own = read_texels(patch->texels, column, row);
    if (!lanes_any(share > 0))
        return own;
    return lerp_both(own, read_texels(patch->parent_texels, column >> 1, row >> 1), share);
}

LANES_INLINE Triples normal_of(WidePixels light)
{
    Floats x = (pixels_channel(light, 0) - 128) * (1.0F / 127);
    Floats z = (pixels_channel(light, 1) - 128) * (1.0F / 127);
    return (Triples){x, floats_sqrt(floats_max(1 - x * x - z * z, floats_all(0))), z};
}

void KERNEL(kernel_terrain)(const FrameSetup *restrict setup, const Batch *restrict batch,
                            Shading *restrict shading)
{
    const float SHORE_SHARPNESS = 0.2F;
    const TerrainPatch patch = *batch->draw->material->terrain;
    const Rays *rays = &batch->draw->rays;
    bool is_flat = setup->settings.shading == SHADING_FLAT;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        Triples ray =
            rays_to_surface(&setup->viewport, rays, span->across, span->down, span->inv_w);
        Triples at = triples_advance(triples_all(rays->eye), ray,
                                     1 / depths_to_scale(&setup->viewport, span->inv_w));
        Texels texels = read_morphed(&patch, at.x, at.z);
        shading->color[i] = colors_from_pixels(texels.color);
        shading->alpha[i] = floats_all(1);
        shading->sunlight[i] = pixels_channel(texels.light, 2) * (1.0F / 255);
        shading->wetness[i] =
            floats_clamp((pixels_channel(texels.color, PIXEL_ALPHA) - 128) * SHORE_SHARPNESS, 0, 1);
        if (!is_flat)
            shading->normal[i] = normal_of(texels.light);
    }
}

/* Two octaves of noise on the ground, for where the eye is nearer than any texture is fine. */
void KERNEL(kernel_ground_detail)(const FrameSetup *restrict setup, const Batch *restrict batch,
                                  Shading *restrict shading)
{
    const float REACH = 55, CONTRAST = 0.16F; /* the first is in grains */
    float per_grain = (float)(1 / setup->list->environment.ground_grain);
    float eye[2];
    bool is_terrain = batch->draw->material->terrain != NULL;
    ground_noise_origin(setup, per_grain, eye);
    for (int i = 0; i < batch->count; i++) {
        Sight sight = sight_of(setup, batch, shading, i, viewport_is_ortho(&setup->viewport));
        Floats steps = per_grain / sight.scale;
        Floats nearness = 1 - shading->ray_length[i] * steps * (1 / REACH);
        if (!lanes_any(nearness > 0))
            continue;
        Floats x = eye[0] + sight.ray.x * steps, z = eye[1] + sight.ray.z * steps;
        Floats noise =
            gradient_noise(lattice_point(0, 0, x, z), 1, GROUND_NOISE_PERIOD) +
            floats_clamp(3 * nearness - 2, 0, 1) *
                gradient_noise(lattice_point(0, 0, 5 * x, 5 * z), 2, GROUND_NOISE_PERIOD);
        Floats gain = 1 + floats_keep(nearness > 0, CONTRAST * nearness * noise) *
                              (is_terrain ? 1 - shading->wetness[i] : floats_all(1));
        shading->color[i] = triples_scale(shading->color[i], gain);
    }
}
