/* Pixels in the kitty graphics protocol: compressed, in chunks, and asking for no answer. */
#ifndef ENCODE_KITTY_H
#define ENCODE_KITTY_H

#include "base/buffer.h"
#include "base/frame.h"

/* Deletes every image on the screen, and frees its data. */
#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

/* A frame, over black, to be drawn from the cursor's cell. */
typedef struct {
    const Frame *frame;
    int dropped_bits; /* of each channel; fewer colours compress better */

    /* With an id of 0, the image keeps its size and the cursor moves past it. With any other, it
     * replaces the image of that id, is stretched over these cells, and does not move the
     * cursor. */
    int id;
    int columns, rows;
    int layer; /* if negative, under the text but over its background colours */
} KittyImage;

typedef struct KittyEncoder KittyEncoder;

KittyEncoder *kitty_create(Error *error);
void kitty_destroy(KittyEncoder *encoder);

/* Appends the image. If memory runs out, `out` fails. */
void kitty_encode(KittyEncoder *encoder, Buffer *out, KittyImage image);

/* Appends the command that deletes the images in one layer, and frees them. */
void kitty_delete_layer(Buffer *out, int layer);

/* A whole frame, at its own size. */
bool kitty_encode_still(Buffer *out, const Frame *frame, Error *error);

#endif
