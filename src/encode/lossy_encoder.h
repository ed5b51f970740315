/* Encodes a moving picture within a budget of bytes, by whichever method suits its style:
 * rd_encoder.h or replenisher.h. */
#ifndef ENCODE_LOSSY_ENCODER_H
#define ENCODE_LOSSY_ENCODER_H

#include "encode/rd_encoder.h"
#include "encode/replenisher.h"

/* What one frame hands on to the next. A zeroed LossyEncoder is ready for use. */
typedef struct {
    RdEncoder *rd;
    float lambda;
    Replenisher replenisher;
} LossyEncoder;

typedef struct {
    const Grid *wanted;
    const Grid *picture; /* `wanted` before its overlay, whose cells are sent exactly; or NULL */
    CellStyle style;
    double budget; /* in bytes; INFINITY for none */
    bool may_move; /* as in RdRequest */
} LossyRequest;

/* As ansi_encode_update(), and the same if that is within the budget. Otherwise `shown` becomes
 * something near `wanted`. Running out of memory sets `out->failed`. */
void lossy_encode(LossyEncoder *encoder, Buffer *out, Grid *shown, LossyRequest request);

void lossy_encoder_free(LossyEncoder *encoder);

#endif
