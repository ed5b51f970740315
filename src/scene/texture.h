/* An image with its mipmap: ever smaller copies, for surfaces seen from ever farther away. */
#ifndef SCENE_TEXTURE_H
#define SCENE_TEXTURE_H

#include "base/error.h"
#include "base/pixel.h"

#include <stddef.h>

enum { TEXTURE_MAX_SIDE = 16384, TEXTURE_MAX_LEVELS = 15 };

/* What lies beyond the coordinates 0 to 1. */
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

/* Four 32-bit numbers, so that vector code can fetch a level in one load. Each level has a border
 * one texel wide, filled as its Wrap says, so that filtering needs no test at the edges. */
typedef struct {
    int32_t start; /* of the border's first texel, in `texels` */
    int32_t stride;
    int32_t width, height;
} TextureLevel;

typedef struct {
    Wrap wrap_u, wrap_v;
    int level_count;
    TextureLevel levels[TEXTURE_MAX_LEVELS];
    Pixel texels[];
} Texture;

/* Sides are from 1 to TEXTURE_MAX_SIDE. The caller fills in the rows of level 0, calls
 * texture_finish(), and in the end free(). */
Texture *texture_create(int width, int height, Error *error);
void texture_finish(Texture *texture, Wrap wrap_u, Wrap wrap_v);

/* Row -1, row `height` and the texels at either end of a row are the border. */
static inline Pixel *texture_row(Texture *texture, int level, int y)
{
    const TextureLevel *at = &texture->levels[level];
    return texture->texels + at->start + (ptrdiff_t)(y + 1) * at->stride + 1;
}

#endif
