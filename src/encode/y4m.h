/* Pixels as YUV4MPEG2, the uncompressed video that encoders read from a pipe.
 *
 * It is 4:2:0 in the limited range of BT.601, which is what they assume of it. */
#ifndef ENCODE_Y4M_H
#define ENCODE_Y4M_H

#include "base/buffer.h"
#include "base/frame.h"

/* `fps` is kept to a thousandth. */
void y4m_encode_header(Buffer *out, int width, int height, double fps);

/* Appends `frame`, over black. */
void y4m_encode_frame(Buffer *out, const Frame *frame);

#endif
