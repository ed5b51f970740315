/* Reading a texture: bilinear, from the nearest mip level. */
#ifndef RASTER_KERNEL_TEXTURE_H
#define RASTER_KERNEL_TEXTURE_H

#include "base/lanes.h"
#include "scene/texture.h"

/* Where each lane falls on a texture, and how far that moves from one sample to the next. */
typedef struct {
    Floats u, v;
    Floats u_per_x, v_per_x, u_per_y, v_per_y;
} TexturePlaces;

/* The level whose texels are nearest in size to the longer of the two steps. */
LANES_INLINE Ints texture_level(const Texture *texture, const TexturePlaces *at)
{
    float width = (float)texture->levels[0].width, height = (float)texture->levels[0].height;
    Floats xu = at->u_per_x * width, xv = at->v_per_x * height;
    Floats yu = at->u_per_y * width, yv = at->v_per_y * height;
    Floats step_squared = floats_max(xu * xu + xv * xv, yu * yu + yv * yv);
    /* A float's exponent is its logarithm, rounded down; halving that takes the square root. */
    Ints exponent = ((Ints)floats_clamp(2 * step_squared, 1, 1e30F) >> 23) - 127;
    return ints_min(exponent >> 1, ints_all(texture->level_count - 1));
}

/* Into the range 0 to 1, whatever comes in. */
LANES_INLINE Floats texture_wrap(Floats coordinate, Wrap wrap)
{
    if (wrap == WRAP_REPEAT)
        coordinate = floats_remainder(coordinate - 0.5F) + 0.5F;
    else if (wrap == WRAP_MIRROR)
        coordinate = 2 * floats_abs(floats_remainder(coordinate * 0.5F));
    return floats_clamp(coordinate, 0, 1);
}

/* `weight` is b's share in 256ths, in both halves of each lane. */
LANES_INLINE WidePixels texture_blend(WidePixels a, WidePixels b, Halves weight)
{
    Halves rest = 256 - weight;
    return (WidePixels){(a.red_blue * rest + b.red_blue * weight + 128) >> 8,
                        (a.green_alpha * rest + b.green_alpha * weight + 128) >> 8};
}

LANES_INLINE Halves texture_weight(Ints fixed_point)
{
    return (Halves)((fixed_point & 255) | (fixed_point & 255) << 16);
}

LANES_INLINE WidePixels texture_blend_pair(const Texture *texture, Ints left, Halves weight)
{
    Records texels = lanes_gather_at(texture->texels, 1, left);
    return texture_blend(pixels_widen((Ints)texels.field[0]), pixels_widen((Ints)texels.field[1]),
                         weight);
}

LANES_INLINE WidePixels texture_sample(const Texture *texture, const TexturePlaces *at)
{
    Records level = lanes_gather_at(texture->levels, 4, texture_level(texture, at));
    Ints start = (Ints)level.field[0], stride = (Ints)level.field[1];
    Floats width = floats_from_ints((Ints)level.field[2] << 8);
    Floats height = floats_from_ints((Ints)level.field[3] << 8);

    /* In 256ths of a texel, from the middle of the border's first. */
    Ints x = ints_round(texture_wrap(at->u, texture->wrap_u) * width) + 128;
    Ints y = ints_round(texture_wrap(at->v, texture->wrap_v) * height) + 128;
    Ints upper_left = start + (y >> 8) * stride + (x >> 8);
    return texture_blend(texture_blend_pair(texture, upper_left, texture_weight(x)),
                         texture_blend_pair(texture, upper_left + stride, texture_weight(x)),
                         texture_weight(y));
}

#endif
