/* A colour in 32 bits: red in the lowest byte, then green, blue and alpha. */
#ifndef BASE_PIXEL_H
#define BASE_PIXEL_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Pixel;

/* Channels run from 0 to 255. */
static inline Pixel pixel_rgba(int red, int green, int blue, int alpha)
{
    return (Pixel)red | (Pixel)green << 8 | (Pixel)blue << 16 | (Pixel)alpha << 24;
}

static inline Pixel pixel_rgb(int red, int green, int blue)
{
    return pixel_rgba(red, green, blue, 255);
}

/* From the low 24 bits, as 0xRRGGBB. */
static inline Pixel pixel_from_hex(uint32_t rgb)
{
    return pixel_rgb((int)(rgb >> 16 & 255), (int)(rgb >> 8 & 255), (int)(rgb & 255));
}

enum { PIXEL_RED, PIXEL_GREEN, PIXEL_BLUE, PIXEL_ALPHA };

static inline int pixel_channel(Pixel pixel, int channel)
{
    return (int)(pixel >> (8 * channel) & 255);
}

static inline int pixel_alpha(Pixel pixel)
{
    return pixel_channel(pixel, PIXEL_ALPHA);
}

/* For outputs that cannot blend: whether the pixel is drawn as transparent. */
static inline bool pixel_is_transparent(Pixel pixel)
{
    return pixel_alpha(pixel) < 128;
}

/* The opaque colour, without the black that premultiplying mixed in. Alpha must not be 0. */
static inline Pixel pixel_unpremultiply(Pixel pixel)
{
    int alpha = pixel_alpha(pixel), levels[3];
    for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++) {
        int level = (pixel_channel(pixel, channel) * 255 + alpha / 2) / alpha;
        levels[channel] = level < 255 ? level : 255;
    }
    return pixel_rgb(levels[PIXEL_RED], levels[PIXEL_GREEN], levels[PIXEL_BLUE]);
}

/* Luma, from 0 to 255, with the weights of BT.601. */
static inline int pixel_luma(Pixel pixel)
{
    return (77 * pixel_channel(pixel, PIXEL_RED) + 150 * pixel_channel(pixel, PIXEL_GREEN) +
            29 * pixel_channel(pixel, PIXEL_BLUE)) >>
           8;
}

#endif
