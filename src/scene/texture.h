/* An image with its mipmap: ever smaller copies, for surfaces seen from ever farther away.
 *
 * A large texture holds only its coarse levels, and a source from which the finer ones can be
 * decoded: see texture_cache.h. */
#ifndef SCENE_TEXTURE_H
#define SCENE_TEXTURE_H

#include "base/pixel.h"
#include "base/progress.h"

#include <stddef.h>

enum { TEXTURE_MAX_SIDE = 16384, TEXTURE_MAX_LEVELS = 15 };

/* What lies beyond the coordinates 0 to 1. */
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;
enum { WRAP_COUNT = WRAP_MIRROR + 1 };

/* Four 32-bit numbers, so that vector code can fetch a level in one load. Each level has a border
 * one texel wide, filled as its Wrap says, so that filtering needs no test at the edges. */
typedef struct {
    int32_t start; /* of the border's first texel, in `texels` */
    int32_t stride;
    int32_t width, height;
} TextureLevel;

typedef struct TextureSource TextureSource;

typedef struct {
    Wrap wrap_u, wrap_v;
    bool has_transparency; /* some texel is not opaque */
    TextureSource *source; /* or NULL; the texture holds one reference to it */
    int first_level;       /* the finest that is resident; those before it have only their size */
    int level_count;
    TextureLevel levels[TEXTURE_MAX_LEVELS];
    Pixel texels[];
} Texture;

/* The start of a malloc'd block that holds an encoded image. It is reference counted, so that a
 * decoding thread may outlive the asset. */
struct TextureSource {
    /* A finished texture without a source, with the levels that have at most `max_texels`. The
     * texels are the same each time. Safe on any thread; `progress` may be NULL. */
    Texture *(*decode)(const TextureSource *source, size_t max_texels, Progress *progress,
                       Error *error);
    atomic_int references;
};

/* Returns `source`. */
TextureSource *texture_source_retain(TextureSource *source);

/* `source` may be NULL. */
void texture_source_release(TextureSource *source);

/* Sides are from 1 to TEXTURE_MAX_SIDE. The caller fills in the rows of level 0, and calls
 * texture_finish(). */
Texture *texture_create(int width, int height, Error *error);
void texture_finish(Texture *texture, Wrap wrap_u, Wrap wrap_v);
void texture_destroy(Texture *texture);

/* A texture in which only the levels with at most `max_texels` (1 or more) ever take memory. The
 * caller sets the wraps, and then fills in and finishes each row of level 0, from the top. */
Texture *texture_create_coarse(int width, int height, size_t max_texels, Error *error);
void texture_finish_row(Texture *texture, int y);

/* Frees the levels of a finished texture that have more than `max_texels` (1 or more). Returns the
 * texture, which may have moved. */
Texture *texture_drop_levels(Texture *texture, size_t max_texels);

/* Whether some texel in row y of level 0 is not opaque. */
bool texture_row_has_transparency(Texture *texture, int y);

/* Whether a finished texture is on average the pale blue of a normal map in tangent space. */
bool texture_looks_like_normals(const Texture *texture);

static inline size_t texture_level_texels(const Texture *texture, int level)
{
    return (size_t)texture->levels[level].width * (size_t)texture->levels[level].height;
}

/* Row -1, row `height` and the texels at either end of a row are the border. A level that is not
 * resident has room only for row 0 and the latest two, while the texture is being filled in. */
static inline Pixel *texture_row(Texture *texture, int level, int y)
{
    const TextureLevel *at = &texture->levels[level];
    int place = level >= texture->first_level ? y + 1 : (y == 0 ? 0 : 1 + y % 2);
    return texture->texels + at->start + (ptrdiff_t)place * at->stride + 1;
}

#endif
