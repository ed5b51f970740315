/* Water: a planar reflection, shifted by ripples, and laid over the water's own colour by Fresnel's
 * law; and the sun's glitter. The ripples stand still, so a picture at rest does not change. */
#include "math/gradient_noise.h"
#include "raster/shading/kernel_batch.h"
#include "raster/shading/kernel_color.h"

/* In radians: how far ripples turn a reflected ray up or down. */
static const float RIPPLE_ANGLE = 0.02F;

/* Two octaves, each fading out before it is finer than the samples. `stretch` is the ripple lengths
 * that one sample spans along the view. */
LANES_INLINE Floats ripples(Floats x, Floats z, Floats stretch)
{
    Floats fine = floats_clamp(1.2F - 1.2F * stretch, 0, 1),
           coarse = floats_clamp(1.2F - 0.2F * stretch, 0, 1);
    Floats sum = 0.7F * coarse *
                 gradient_noise(lattice_point(0, 0, x / 8, z / 8), 3, GROUND_NOISE_PERIOD / 8);
    if (lanes_any(fine > 0))
        sum += floats_keep(
            fine > 0, fine * gradient_noise(lattice_point(0, 0, x, z), 4, GROUND_NOISE_PERIOD));
    return sum;
}

/* Bilinear. `x` and `y` run from 0 to 1 over the picture, whose reflection is upside down. */
LANES_INLINE Triples read_reflection(const Frame *frame, Floats x, Floats y)
{
    float width = (float)frame->width, height = (float)frame->height;
    Ints column = ints_round(floats_clamp(x * width - 0.5F, 0, width - 1.01F) * 256);
    Ints row = ints_round(floats_clamp((1 - y) * height - 0.5F, 0, height - 1.01F) * 256);
    Ints index = (row >> 8) * (int32_t)frame->stride + (column >> 8);
    WidePixels rows[2];
    for (size_t i = 0; i < 2; i++) {
        Records pair = lanes_gather_at(frame->pixels + i * frame->stride, 1, index);
        rows[i] = lerp_texels(pixels_widen((Ints)pair.field[0]), pixels_widen((Ints)pair.field[1]),
                              weight_of(column));
    }
    return colors_from_pixels(lerp_texels(rows[0], rows[1], weight_of(row)));
}

/* Ripples spread the sun's image much more toward the eye than sideways. */
LANES_INLINE Floats glitter(const float to_sun[3], Triples direction, Floats ripple)
{
    Floats sideways = (direction.x * to_sun[2] - direction.z * to_sun[0]) * 42;
    Floats upward = (direction.y + to_sun[1] + 0.12F * ripple) * 8;
    Floats spread = 1 + sideways * sideways + upward * upward;
    return floats_keep(direction.x * to_sun[0] + direction.z * to_sun[2] > 0,
                       1 / (spread * spread));
}

void KERNEL(kernel_water)(const FrameSetup *restrict setup, const Batch *restrict batch,
                          Shading *restrict shading)
{
    const float HEAD_ON = 0.05F, GRAZING = 0.85F;
    const Viewport *viewport = &setup->viewport;
    const Environment *environment = &setup->list->environment;
    float per_ripple = (float)(1 / environment->water.ripple_length), eye[2];
    float sample_angle = (float)(2 / (viewport->zoom * viewport->height));
    ground_noise_origin(setup, per_ripple, eye);
    bool is_terrain = batch->draw->material->terrain != NULL;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        Floats wetness = is_terrain ? shading->wetness[i] : floats_all(1);
        if (!lanes_any(wetness > 0))
            continue;
        Triples direction = triples_scale(shading->ray[i], 1 / shading->ray_length[i]);
        Sight sight = sight_of(setup, batch, shading, i, viewport_is_ortho(&setup->viewport));
        Floats steps = per_ripple / sight.scale, steepness = floats_clamp(-direction.y, 1e-3F, 1);
        Floats ripple = ripples(eye[0] + sight.ray.x * steps, eye[1] + sight.ray.z * steps,
                                shading->ray_length[i] * steps * (2 * sample_angle) / steepness);
        Floats shift = ripple * (float)(RIPPLE_ANGLE * viewport->zoom / 2);
        Triples mirrored = read_reflection(
            setup->reflection, (span->across + 0.5F) / (float)viewport->width + 0.25F * shift,
            (span->down + 0.5F) / (float)viewport->height + shift);
        Floats grazing = (1 - steepness) * (1 - steepness);
        Floats share = HEAD_ON + (GRAZING - HEAD_ON) * grazing * grazing * (1 + 0.12F * ripple);
        Triples color = colors_from_linear(
            triples_lerp(colors_to_linear(shading->color[i]), colors_to_linear(mirrored), share));
        Floats sun = glitter(setup->to_light, direction, ripple) *
                     floats_clamp(40 * shading->lambert[i], 0, 1);
        color = triples_advance(color, triples_all(environment->sky.sun), sun);
        shading->color[i] = triples_select(
            wetness > 0, triples_lerp(shading->color[i], color, wetness), shading->color[i]);
    }
}
