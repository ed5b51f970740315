/* Cells as an asciicast (version 2), the recording that asciinema plays. */
#ifndef ENCODE_CAST_H
#define ENCODE_CAST_H

#include "encode/lossy_encoder.h"

typedef struct {
    int columns, rows;
    CellStyle style;
    double fps;
    double bandwidth; /* in bits a second, or 0 for no limit */
} CastFormat;

/* A zeroed Cast may be freed. */
typedef struct {
    CastFormat format;
    Grid shown, last; /* the screen, and the last frame as it was wanted */
    Buffer text;      /* what the terminal gets next */
    int frames;

    LossyEncoder encoder;
    double credit; /* a token bucket: the bytes that may be sent now */
} Cast;

/* Each of these appends to `out`, which the caller may empty in between. Call cast_free() either
 * way. */
bool cast_begin(Cast *cast, Buffer *out, CastFormat format, Error *error);

/* One event, of the cells that have changed. `grid` has the cast's size. After the first
 * frame it keeps to the bandwidth: a moving frame is approximated or dropped, and one at rest
 * becomes exact. */
void cast_add(Cast *cast, Buffer *out, const Grid *grid);

/* Adds an event that ends the last frame's duration, and shows the cursor again. */
void cast_end(Cast *cast, Buffer *out);

void cast_free(Cast *cast);

#endif
