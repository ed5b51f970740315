/* Pixels as a PNG file. */
#ifndef ENCODE_PNG_H
#define ENCODE_PNG_H

#include "base/buffer.h"
#include "base/frame.h"

/* Appends `frame` as 8-bit sRGB, with an alpha channel only if some pixel needs one. */
bool png_encode(Buffer *out, const Frame *frame, Error *error);

#endif
