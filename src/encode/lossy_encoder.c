#include "encode/lossy_encoder.h"

void lossy_encode(LossyEncoder *encoder, Buffer *out, Grid *shown, LossyRequest request)
{
    if (!rd_encoder_suits(request.style)) {
        replenisher_encode(&encoder->replenisher, out, shown, request.wanted,
                           request.picture ? request.picture : request.wanted, request.budget);
        return;
    }
    if (!encoder->rd && !(encoder->rd = rd_encoder_create(&(Error){0}))) {
        out->failed = true;
        return;
    }
    RdRequest rd_request = {.wanted = request.wanted,
                            .picture = request.picture,
                            .glyphs = request.style.glyphs,
                            .budget = request.budget,
                            .lambda = encoder->lambda,
                            .may_move = request.may_move};
    encoder->lambda = rd_encode(encoder->rd, out, shown, rd_request).lambda;
}

void lossy_encoder_free(LossyEncoder *encoder)
{
    rd_encoder_destroy(encoder->rd);
    replenisher_free(&encoder->replenisher);
    *encoder = (LossyEncoder){0};
}
