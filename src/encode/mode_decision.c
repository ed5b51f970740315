#include "encode/mode_decision.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

enum { BEAM = 6 };

/* To set a colour, less what two in one sequence share; to skip cells; to start on a row. */
static const float RGB_BYTES = 18, PALETTE_BYTES = 11, SHARED_BYTES = 2, SKIP_BYTES = 4,
                   ROW_BYTES = 7;

/* Errors count up to this much more where the picture is flat, as in a sky, since nothing masks
 * them there. Half of that is left at this much distortion between neighbours. */
static const float FLAT_WEIGHT = 1.5F, HALF_MASKING = 100;

/* An edge that is on the screen but not in the picture is debris, and counts this much more. */
static const float FALSE_EDGE_WEIGHT = 1;

/* A thin line in the wrong colour shows more than its area says, so no area counts for less. */
static const float LEAST_SHARE = 0.3F;

static const float IMPOSSIBLE = 1e30F;

/* One of the terminal's two current colours, or an area for one to paint. */
typedef struct {
    Rgb mean;
    float weight;
    CellColor exact; /* if `is_fixed` */
    bool is_fixed;   /* it cannot move toward what else it paints */
    bool needs_exact;
} Paint;

struct CellTarget {
    Paint front, back, whole;
    float kept, flattened; /* distortions; the second is for `whole`'s mean */
    float flat_rounding;   /* what a new colour for `whole` is off by */
    float color_bytes, glyph_bytes;
    uint32_t glyph, inverse;
};

/* A mode is a form, and the colours that it replaces. */
enum { NEW_FRONT = 1, NEW_BACK = 2, KEEP = 0, FLAT = 4, GLYPH = 8, INVERSE = 12, FORM = 12 };

/* How each state of the beam came to a cell. After a search, the first mode is the chosen one. */
struct CellSteps {
    uint8_t modes[BEAM], parents[BEAM];
};

typedef enum { CURSOR_ELSEWHERE, CURSOR_BEHIND, CURSOR_HERE } Cursor;

typedef struct {
    float cost, bytes;
    uint32_t front_id, back_id; /* where each colour began, which tells states apart */
    uint8_t cursor, mode, parent;
} Candidate;

typedef struct {
    Candidate path;
    Paint front, back;
} State;

static Paint paint_of(Rgb rgb, CellColor color, float weight)
{
    return (Paint){rgb, weight, color, .is_fixed = !cell_color_is_rgb(color)};
}

static Paint exact_paint(CellColor color)
{
    return (Paint){{{IMPOSSIBLE / 1e18F}}, 1, color, true, true};
}

/* What using `paint` for `area` adds to the distortion. */
static inline float reuse_cost(const Paint *paint, const Paint *area)
{
    if (area->needs_exact)
        return paint->is_fixed && paint->exact == area->exact ? 0 : IMPOSSIBLE;
    float weight = paint->is_fixed ? area->weight
                                   : paint->weight * area->weight / (paint->weight + area->weight);
    return weight * rgb_distance(paint->mean, area->mean);
}

static inline void use_paint(Paint *paint, const Paint *area, bool is_new)
{
    if (is_new) {
        *paint = *area;
    } else if (!paint->is_fixed) {
        paint->weight += area->weight;
        paint->mean = rgb_lerp(paint->mean, area->mean, area->weight / paint->weight);
    }
}

/* The areas that a mode paints with each colour; NULL for none. */
static const Paint *front_area(const CellTarget *target, int mode)
{
    return (mode & FORM) == GLYPH     ? &target->front
           : (mode & FORM) == INVERSE ? &target->back
                                      : NULL;
}

static const Paint *back_area(const CellTarget *target, int mode)
{
    return (mode & FORM) == KEEP    ? NULL
           : (mode & FORM) == FLAT  ? &target->whole
           : (mode & FORM) == GLYPH ? &target->back
                                    : &target->front;
}

static float utf8_length(uint32_t glyph)
{
    return (float)(1 + (glyph >= 0x80) + (glyph >= 0x800) + (glyph >= 0x10000));
}

static CellTarget exact_target(Cell shown, Cell cell)
{
    return (CellTarget){exact_paint(cell.foreground),
                        exact_paint(cell.background),
                        exact_paint(cell.background),
                        .kept = cells_look_alike(shown, cell) ? 0 : IMPOSSIBLE,
                        .flattened = cell.glyph == ' ' ? 0 : IMPOSSIBLE,
                        .color_bytes = RGB_BYTES,
                        .glyph_bytes = utf8_length(cell.glyph),
                        .glyph = cell.glyph};
}

static CellTarget lossy_target(const CellAreas *shown, const CellAreas *areas, Cell cell,
                               float weight)
{
    float share = areas->coverage->share, flattened = distortion_of_flattening(areas);
    CellTarget target = {
        paint_of(areas->foreground, cell.foreground, weight * fmaxf(share, LEAST_SHARE)),
        paint_of(areas->background, cell.background, weight * fmaxf(1 - share, LEAST_SHARE)),
        paint_of(distortion_mean(areas), cell.background, weight),
        .kept = IMPOSSIBLE,
        .flattened = weight * flattened,
        .color_bytes = cell_color_is_rgb(cell.background) ? RGB_BYTES : PALETTE_BYTES,
        .glyph_bytes = utf8_length(cell.glyph),
        .glyph = share > 0 && share < 1 ? cell.glyph : ' ',
        .inverse = areas->coverage->inverse};
    /* A palette lacks the mean, so the larger area's colour stands in. */
    if (target.whole.is_fixed) {
        const Paint *larger = share > 0.5F ? &target.front : &target.back;
        target.flat_rounding = weight * rgb_distance(target.whole.mean, larger->mean);
        target.whole.exact = larger->exact;
    }
    if (shown->coverage)
        target.kept = weight * (distortion_between(shown, areas) +
                                FALSE_EDGE_WEIGHT *
                                    fmaxf(distortion_of_flattening(shown) - 2 * flattened, 0));
    return target;
}

/* From how much the cell differs within itself and from its neighbours. */
static float masking_weight(const CellAreas *areas, int columns, int rows, int column, int row)
{
    const CellAreas *neighbours[] = {areas - (column > 0), areas + (column < columns - 1),
                                     areas - (row > 0 ? columns : 0),
                                     areas + (row < rows - 1 ? columns : 0)};
    float activity = distortion_of_flattening(areas);
    for (size_t i = 0; i < ARRAY_LENGTH(neighbours); i++)
        activity += rgb_distance(areas->background, neighbours[i]->background) / 4;
    return 1 + FLAT_WEIGHT * HALF_MASKING / (HALF_MASKING + activity);
}

bool mode_decision_prepare(ModeDecision *decision, const CoverageTable *table, const Grid *shown,
                           const Grid *wanted, const CellAreas *areas)
{
    decision->columns = wanted->columns;
    decision->count = grid_cell_count(wanted);
    if (!ARRAY_RESERVE(decision->targets, decision->target_capacity, decision->count) ||
        !ARRAY_RESERVE(decision->steps, decision->step_capacity, decision->count))
        return false;
    for (int row = 0, i = 0; row < wanted->rows; row++) {
        for (int column = 0; column < wanted->columns; column++, i++) {
            CellAreas old = distortion_areas(table, shown->cells[i]);
            decision->targets[i] = areas[i].coverage
                                       ? lossy_target(&old, &areas[i], wanted->cells[i],
                                                      masking_weight(&areas[i], wanted->columns,
                                                                     wanted->rows, column, row))
                                       : exact_target(shown->cells[i], wanted->cells[i]);
        }
    }
    return true;
}

/* The best candidates for one cell so far, from the cheapest. */
typedef struct {
    Candidate best[BEAM];
    int count;
    float limit;  /* no dearer one can matter */
    float margin; /* what it takes to set both colours and move, so to reach any state */
    float lambda;
    uint32_t first_id;
} Shortlist;

static void insert(Shortlist *list, Candidate candidate)
{
    int slot = 0;
    while (slot < list->count && (list->best[slot].front_id != candidate.front_id ||
                                  list->best[slot].back_id != candidate.back_id ||
                                  list->best[slot].cursor != candidate.cursor))
        slot++;
    if (slot < list->count && list->best[slot].cost <= candidate.cost)
        return;
    if (slot == list->count)
        slot = list->count < BEAM ? list->count++ : BEAM - 1;
    for (; slot > 0 && list->best[slot - 1].cost > candidate.cost; slot--)
        list->best[slot] = list->best[slot - 1];
    list->best[slot] = candidate;
    list->limit = list->best[0].cost + list->margin;
    if (list->count == BEAM && list->best[BEAM - 1].cost < list->limit)
        list->limit = list->best[BEAM - 1].cost;
}

static inline void offer(Shortlist *list, const Candidate *from, int mode, float distortion,
                         float bytes)
{
    float cost = from->cost + distortion + list->lambda * bytes;
    if (!(cost < list->limit))
        return;
    uint32_t id = list->first_id + (uint32_t)mode;
    Cursor cursor = mode != KEEP                  ? CURSOR_HERE
                    : from->cursor == CURSOR_HERE ? CURSOR_BEHIND
                                                  : (Cursor)from->cursor;
    insert(list, (Candidate){cost, from->bytes + bytes, mode & NEW_FRONT ? id : from->front_id,
                             mode & NEW_BACK ? id : from->back_id, (uint8_t)cursor, (uint8_t)mode,
                             from->parent});
}

static inline void offer_glyph(Shortlist *list, const State *state, const CellTarget *target,
                               int form, float bytes)
{
    float front = reuse_cost(&state->front, front_area(target, form)),
          back = reuse_cost(&state->back, back_area(target, form));
    offer(list, &state->path, form, front + back, bytes);
    offer(list, &state->path, form | NEW_FRONT, back, bytes + target->color_bytes);
    offer(list, &state->path, form | NEW_BACK, front, bytes + target->color_bytes);
    offer(list, &state->path, form | NEW_FRONT | NEW_BACK, 0,
          bytes + 2 * target->color_bytes - SHARED_BYTES);
}

/* A skip is paid for where it starts, so that states can be compared at any cell. */
static void offer_modes(Shortlist *list, const State *state, const CellTarget *target)
{
    const Candidate *path = &state->path;
    offer(list, path, KEEP, target->kept, path->cursor == CURSOR_HERE ? SKIP_BYTES : 0);
    float move = path->cursor == CURSOR_ELSEWHERE ? ROW_BYTES : 0;
    if (!(path->cost + list->lambda * (move + 1) < list->limit))
        return;
    offer(list, path, FLAT, target->flattened + reuse_cost(&state->back, &target->whole), move + 1);
    offer(list, path, FLAT | NEW_BACK, target->flattened + target->flat_rounding,
          move + 1 + target->color_bytes);
    /* A glyph that removes less than its extra bytes cost is no use. */
    if (target->glyph == ' ' || target->flattened < list->lambda * (target->glyph_bytes - 1))
        return;
    offer_glyph(list, state, target, GLYPH, move + target->glyph_bytes);
    if (target->inverse)
        offer_glyph(list, state, target, INVERSE, move + target->glyph_bytes);
}

static void advance(State *next, const State *states, const Candidate *candidate,
                    const CellTarget *target)
{
    *next = states[candidate->parent];
    next->path = *candidate;
    int mode = candidate->mode;
    if (front_area(target, mode))
        use_paint(&next->front, front_area(target, mode), mode & NEW_FRONT);
    if (back_area(target, mode))
        use_paint(&next->back, back_area(target, mode), mode & NEW_BACK);
}

/* Takes the beam past one cell, and returns its new size. Costs stay relative to the best. */
static int step(ModeDecision *decision, size_t cell, float lambda, State *states, int count,
                State *next)
{
    const CellTarget *target = &decision->targets[cell];
    Shortlist list;
    list.best[0].cost = 0;
    list.count = 0;
    list.limit = IMPOSSIBLE / 2;
    list.margin = lambda * (2 * target->color_bytes + SKIP_BYTES);
    list.lambda = lambda;
    list.first_id = (uint32_t)(cell + 1) * (FORM + NEW_FRONT + NEW_BACK + 1);
    for (int i = 0; i < count; i++) {
        states[i].path.parent = (uint8_t)i;
        offer_modes(&list, &states[i], target);
    }
    while (list.count > 1 && list.best[list.count - 1].cost > list.best[0].cost + list.margin)
        list.count--;
    for (int i = 0; i < list.count; i++) {
        advance(&next[i], states, &list.best[i], target);
        next[i].path.cost -= list.best[0].cost;
        decision->steps[cell].modes[i] = list.best[i].mode;
        decision->steps[cell].parents[i] = list.best[i].parent;
    }
    return list.count;
}

/* A skip that ran to the end of the row was never made. */
static void end_row(State *states, int count, float lambda)
{
    for (int i = 0; i < count; i++) {
        Candidate *path = &states[i].path;
        float refund = path->cursor == CURSOR_BEHIND ? SKIP_BYTES : 0;
        path->cost -= lambda * refund;
        path->bytes -= refund;
        path->cursor = CURSOR_ELSEWHERE;
    }
}

float mode_decision_search(ModeDecision *decision, float lambda)
{
    State beams[2][BEAM] = {
        {{.front = exact_paint(CELL_COLOR_DEFAULT), .back = exact_paint(CELL_COLOR_DEFAULT)}}};
    int count = 1, best = 0;
    for (size_t cell = 0; cell < decision->count;) {
        for (int column = 0; column < decision->columns; column++, cell++)
            count = step(decision, cell, lambda, beams[cell % 2], count, beams[(cell + 1) % 2]);
        end_row(beams[cell % 2], count, lambda);
    }
    const State *last = beams[decision->count % 2];
    for (int i = 1; i < count; i++)
        best = last[i].path.cost < last[best].path.cost ? i : best;
    float bytes = last[best].path.bytes;
    for (size_t cell = decision->count; cell-- > 0;) {
        CellSteps *steps = &decision->steps[cell];
        steps->modes[0] = steps->modes[best];
        best = steps->parents[best];
    }
    return bytes;
}

/* The colour that starts at `cell`, once all that it paints is known. */
static CellColor final_color(const ModeDecision *decision, size_t cell, int which)
{
    const Paint *(*area_of)(const CellTarget *, int) = which == NEW_FRONT ? front_area : back_area;
    Paint paint = *area_of(&decision->targets[cell], decision->steps[cell].modes[0]);
    if (paint.is_fixed)
        return paint.exact;
    for (cell++; cell < decision->count && !(decision->steps[cell].modes[0] & which); cell++) {
        const Paint *area = area_of(&decision->targets[cell], decision->steps[cell].modes[0]);
        if (area)
            use_paint(&paint, area, false);
    }
    const float *mean = paint.mean.channels;
    return pixel_rgb((int)(mean[0] + 0.5F), (int)(mean[1] + 0.5F), (int)(mean[2] + 0.5F));
}

void mode_decision_apply(const ModeDecision *decision, Grid *grid)
{
    CellColor front = CELL_COLOR_DEFAULT, back = CELL_COLOR_DEFAULT;
    for (size_t cell = 0; cell < decision->count; cell++) {
        const CellTarget *target = &decision->targets[cell];
        int mode = decision->steps[cell].modes[0], form = mode & FORM;
        front = mode & NEW_FRONT ? final_color(decision, cell, NEW_FRONT) : front;
        back = mode & NEW_BACK ? final_color(decision, cell, NEW_BACK) : back;
        if (form != KEEP)
            grid->cells[cell] = (Cell){form == FLAT    ? ' '
                                       : form == GLYPH ? target->glyph
                                                       : target->inverse,
                                       front, back};
    }
}

void mode_decision_free(ModeDecision *decision)
{
    free(decision->targets);
    free(decision->steps);
    *decision = (ModeDecision){0};
}
