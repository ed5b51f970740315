/* A 3MF texture, decoded when a triangle first uses it. Surfaces are opaque, so the colour that
 * shows through its alpha, or beyond its edges, is baked into a copy of it. */
#ifndef IMPORT_THREEMF_TEXTURE_H
#define IMPORT_THREEMF_TEXTURE_H

#include "import/threemf/package.h"

/* One copy. */
typedef struct {
    Pixel backdrop;
    bool uses_alpha;
    uint32_t texture;                /* one more than its index in the asset */
    float uv_scale[2], uv_offset[2]; /* from the image's coordinates to the copy's */
} BakedTexture;

/* A zeroed one has no image. */
typedef struct {
    bool has_image, has_transparency;
    size_t part;
    Wrap wraps[2];
    bool has_border[2]; /* the tile style is "none" */
    BakedTexture *copies;
    size_t copy_count, copy_capacity;
} PackageTexture;

/* From a <texture2d>. An image that is missing gives a warning. */
PackageTexture package_texture_read(const Element *element, const Archive *package, Model *model);
void package_texture_free(PackageTexture *texture);

/* The copy over the opaque colour `backdrop`, valid until the next call. NULL, with a warning, if
 * the image is missing or broken. */
const BakedTexture *package_texture_bake(PackageTexture *texture, Pixel backdrop, bool uses_alpha,
                                         Archive *package, Model *model);

#endif
