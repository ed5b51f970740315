#include "encode/rd_encoder.h"

#include "base/array.h"
#include "encode/ansi.h"
#include "encode/mode_decision.h"
#include "encode/motion_search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In distortion for a byte. */
static const float LEAST_LAMBDA = 0.05F, FIRST_LAMBDA = 30, MOST_LAMBDA = 1100;

struct RdEncoder {
    CoverageTable table;
    Glyphs glyphs; /* that the table is for */
    Grid copy;
    CellAreas *areas;
    size_t area_capacity;
    MotionSearch motion;
    ModeDecision decision;
};

bool rd_encoder_suits(CellStyle style)
{
    return style.glyphs != GLYPHS_ASCII && style.glyphs != GLYPHS_BRAILLE &&
           (style.colors == COLORS_TRUE || style.colors == COLORS_256);
}

RdEncoder *rd_encoder_create(Error *error)
{
    RdEncoder *encoder = calloc(1, sizeof *encoder);
    if (encoder)
        encoder->glyphs = GLYPHS_COUNT;
    else
        error_out_of_memory(error);
    return encoder;
}

void rd_encoder_destroy(RdEncoder *encoder)
{
    if (!encoder)
        return;
    grid_free(&encoder->copy);
    free(encoder->areas);
    motion_search_free(&encoder->motion);
    mode_decision_free(&encoder->decision);
    free(encoder);
}

static void copy_cells(Grid *to, const Grid *from)
{
    memcpy(to->cells, from->cells, grid_cell_count(from) * sizeof *from->cells);
}

/* Tries it on a copy, and gives up as soon as the budget is spent. */
static bool encode_exactly(RdEncoder *encoder, Buffer *out, Grid *shown, RdRequest request)
{
    size_t start = out->length;
    copy_cells(&encoder->copy, shown);
    if (!ansi_encode_part(out, &encoder->copy, request.wanted,
                          request.budget < (double)SIZE_MAX ? (size_t)fmax(request.budget, 1)
                                                            : SIZE_MAX)) {
        out->length = start;
        return false;
    }
    copy_cells(shown, &encoder->copy);
    return true;
}

static bool find_areas(RdEncoder *encoder, RdRequest request)
{
    if (encoder->glyphs != request.glyphs)
        coverage_table_build(&encoder->table, request.glyphs);
    encoder->glyphs = request.glyphs;
    size_t count = grid_cell_count(request.wanted);
    if (!ARRAY_RESERVE(encoder->areas, encoder->area_capacity, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        Cell cell = request.wanted->cells[i];
        bool is_overlay = request.picture && !cells_look_alike(cell, request.picture->cells[i]);
        encoder->areas[i] = is_overlay ? (CellAreas){0} : distortion_areas(&encoder->table, cell);
    }
    return true;
}

/* Bytes fall about as the square root of lambda, so a `power` of 2 would meet the budget at once.
 */
static float steer(float lambda, double bytes, double budget, int power)
{
    const double MOST_RATIO = 4;
    double ratio = fmin(fmax(bytes / fmax(budget, 1), 1 / MOST_RATIO), MOST_RATIO);
    return fminf(fmaxf(lambda * (float)(power > 1 ? ratio * ratio : ratio), LEAST_LAMBDA),
                 MOST_LAMBDA);
}

/* A frame far over budget would hold up the next, as at the start of a turn, and is worth a second
 * search. */
static float decide(ModeDecision *decision, float lambda, double budget)
{
    const double FAR_OVER = 1.4;
    float bytes = mode_decision_search(decision, lambda);
    if (bytes > FAR_OVER * budget && lambda < MOST_LAMBDA) {
        lambda = steer(lambda, bytes, budget, 2);
        mode_decision_search(decision, lambda);
    }
    return lambda;
}

/* Each row is drawn just after it is moved, so that its gaps are never seen. */
static void write_rows(RdEncoder *encoder, Buffer *out, Grid *shown, bool has_moves)
{
    const MotionSearch *motion = &encoder->motion;
    SgrWriter writer = {.may_reverse = true};
    for (int row = 0; row < shown->rows; row++) {
        size_t first = has_moves && row > 0 ? motion->row_ends[row - 1] : 0;
        if (has_moves && motion->row_ends[row] > first)
            buffer_append(out, motion->codes.bytes + first, motion->row_ends[row] - first);
        ansi_update_row(out, &writer, shown, &encoder->copy, row);
    }
}

RdResult rd_encode(RdEncoder *encoder, Buffer *out, Grid *shown, RdRequest request)
{
    size_t start = out->length;
    float lambda = request.lambda > 0 ? request.lambda : FIRST_LAMBDA;
    bool has_memory = grid_resize(&encoder->copy, shown->columns, shown->rows, &(Error){0});
    if (has_memory && encode_exactly(encoder, out, shown, request))
        return (RdResult){lambda, true};

    MotionTarget target = {request.wanted, NULL, &encoder->table};
    has_memory = has_memory && find_areas(encoder, request);
    target.areas = encoder->areas;
    if (!has_memory ||
        (request.may_move && !motion_search_run(&encoder->motion, shown, target, lambda)) ||
        !mode_decision_prepare(&encoder->decision, &encoder->table, shown, request.wanted,
                               encoder->areas)) {
        out->failed = true;
        return (RdResult){lambda, false};
    }
    lambda = decide(&encoder->decision, lambda,
                    request.budget - (request.may_move ? (double)encoder->motion.codes.length : 0));
    copy_cells(&encoder->copy, shown);
    mode_decision_apply(&encoder->decision, &encoder->copy);
    write_rows(encoder, out, shown, request.may_move);
    return (RdResult){steer(lambda, (double)(out->length - start), request.budget, 1), false};
}
