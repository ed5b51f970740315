/* Pixels as a DEC sixel image, which a terminal draws from the cursor's cell. */
#ifndef ENCODE_SIXEL_H
#define ENCODE_SIXEL_H

#include "base/buffer.h"
#include "encode/quantizer.h"

/* An image is drawn in bands of this many rows of pixels. */
enum { SIXEL_BAND = 6 };

/* In place of an index: leave what the screen shows. */
enum { SIXEL_CLEAR = QUANTIZER_MAX_COLORS };

typedef struct {
    const uint8_t *indices; /* into `table`; pixel (x, y) is at y * stride + x */
    size_t stride;
    int width, height;
    const ColorTable *table;
} SixelImage;

/* `scratch` is working memory, which the caller keeps between images. If that runs out, `out`
 * fails. */
void sixel_encode(Buffer *out, SixelImage image, Buffer *scratch);

/* A whole frame, with a palette of its own, over black. */
bool sixel_encode_still(Buffer *out, const Frame *frame, Error *error);

#endif
