/* Puts a picture of real pixels behind a grid of text, in either protocol.
 *
 * A moving picture is sent whole, possibly at a lower resolution. A still is sent in rows of cells,
 * as many at a time as the link allows, and only those that have changed. */
#ifndef TERM_IMAGE_OUTPUT_H
#define TERM_IMAGE_OUTPUT_H

#include "cell/grid.h"
#include "encode/kitty.h"
#include "encode/quantizer.h"
#include "term/graphics.h"

typedef struct {
    Frame *frame; /* the canvas's size in pixels over `scale`, rounded up */
    int scale;
    const Grid *text; /* of the canvas's size; the picture shows where the background is default */
    int dropped_bits; /* of each channel, to save bytes in motion */
} ImageUpdate;

/* A zeroed ImageOutput is ready for image_output_reset(). */
typedef struct {
    Canvas canvas;
    Buffer bytes;    /* from the last call. They leave the cursor anywhere, and may have failed. */
    RowRange erased; /* where they may erase text, which has to be written again after them */

    uint32_t *shown; /* for each row, a checksum of the still there, or 0 */
    size_t shown_capacity;
    bool has_still;

    KittyEncoder *kitty;
    Quantizer *quantizer;
    Buffer indices, scratch;
    Frame strip; /* a row of a still, with the backgrounds of its text */
} ImageOutput;

/* Starts on a screen that has been cleared. The canvas has a protocol. */
bool image_output_reset(ImageOutput *image_output, Canvas canvas, Error *error);
void image_output_free(ImageOutput *image_output);

/* May paint on the frame. */
void image_output_show_moving(ImageOutput *image_output, ImageUpdate update);

/* The scale must be 1. Stops near `max_bytes`, and returns whether the still is now whole. The
 * frame is left as it is, so it can be shown again behind other text. */
bool image_output_show_still(ImageOutput *image_output, ImageUpdate update, size_t max_bytes);

#endif
