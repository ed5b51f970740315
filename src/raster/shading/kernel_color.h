/* Between pixels and the colours that shading works with, whose channels run from 0 to 1. */
#ifndef RASTER_SHADING_KERNEL_COLOR_H
#define RASTER_SHADING_KERNEL_COLOR_H

#include "base/pixel.h"
#include "math/triples.h"

LANES_INLINE Triples colors_from_pixels(WidePixels pixels)
{
    Triples color = {pixels_channel(pixels, PIXEL_RED), pixels_channel(pixels, PIXEL_GREEN),
                     pixels_channel(pixels, PIXEL_BLUE)};
    return triples_scale(color, floats_all(1.0F / 255));
}

LANES_INLINE Floats alphas_from_pixels(WidePixels pixels)
{
    return pixels_channel(pixels, PIXEL_ALPHA) * (1.0F / 255);
}

/* `weight` is b's share in 256ths, in both halves of each lane. */
LANES_INLINE WidePixels lerp_texels(WidePixels a, WidePixels b, Halves weight)
{
    return (WidePixels){halves_lerp(a.red_blue, b.red_blue, weight),
                        halves_lerp(a.green_alpha, b.green_alpha, weight)};
}

LANES_INLINE Halves weight_of(Ints fixed_point)
{
    return (Halves)((fixed_point & 255) | (fixed_point & 255) << 16);
}

/* A gamma of 2 stands in for sRGB's curve, as it costs one instruction each way. */
LANES_INLINE Triples colors_to_linear(Triples color)
{
    return triples_multiply(color, color);
}

LANES_INLINE Triples colors_from_linear(Triples light)
{
    return (Triples){floats_sqrt(light.x), floats_sqrt(light.y), floats_sqrt(light.z)};
}

/* A tone curve after Khronos's PBR Neutral, without its toe: colours below the knee are kept as
 * they are, and brighter ones are compressed by their brightest channel and fade toward white. */
LANES_INLINE Triples colors_tone_map(Triples light)
{
    const float KNEE = 0.76F, HEADROOM = 1 - KNEE, DESATURATION = 0.15F;
    Floats peak = floats_max(floats_max(light.x, light.y), light.z);
    Ints is_bright = peak > KNEE;
    if (!lanes_any(is_bright))
        return light;
    Floats new_peak = 1 - HEADROOM * HEADROOM / (peak + (HEADROOM - KNEE));
    Floats whiteness = DESATURATION * (peak - new_peak);
    Floats scale = new_peak / (peak * (1 + whiteness)), white = whiteness * peak;
    Triples mapped = triples_scale(triples_add(light, (Triples){white, white, white}), scale);
    return triples_select(is_bright, mapped, light);
}

/* `value` is clamped from `low` to 1, and 1 becomes `steps`. */
LANES_INLINE Ints quantize(Floats value, float low, float steps)
{
    return ints_round(floats_clamp(value, low, 1) * steps);
}

/* The pixels are opaque. */
LANES_INLINE Ints pixels_from_colors(Triples color)
{
    Ints red = quantize(color.x, 0, 255);
    Ints green = quantize(color.y, 0, 255);
    Ints blue = quantize(color.z, 0, 255);
    return red | green << 8 | blue << 16 | (int32_t)pixel_rgb(0, 0, 0);
}

/* `color` is premultiplied. */
LANES_INLINE Ints pixels_with_alpha(Triples color, Floats alpha)
{
    return (pixels_from_colors(color) & 0xFFFFFF) | (Ints)((Words)quantize(alpha, 0, 255) << 24);
}

#endif
