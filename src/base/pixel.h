/* A colour in 32 bits: red in the lowest byte, then green, blue and alpha. */
#ifndef BASE_PIXEL_H
#define BASE_PIXEL_H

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

enum { PIXEL_RED, PIXEL_GREEN, PIXEL_BLUE, PIXEL_ALPHA };

static inline int pixel_channel(Pixel pixel, int channel)
{
    return (int)(pixel >> (8 * channel) & 255);
}

/* From 0 to 255, by the weights of BT.601. */
static inline int pixel_lightness(Pixel pixel)
{
    return (77 * pixel_channel(pixel, PIXEL_RED) + 150 * pixel_channel(pixel, PIXEL_GREEN) +
            29 * pixel_channel(pixel, PIXEL_BLUE)) >>
           8;
}

#endif
