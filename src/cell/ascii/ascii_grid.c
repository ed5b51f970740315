#include "cell/ascii/ascii_grid.h"

#include "cell/ascii/ascii_stroke.h"

/* Lines closer than this, in columns or half rows, are left out. Level lines may lie closer: they
 * keep to a row, while slanting ones wander through their neighbours' rows. */
static const float MIN_GAP = 6.5F, MIN_LEVEL_GAP = 4.4F, MIN_GAP_BEYOND = 9;

/* A line that runs more columns than this for each row is level. */
static const float LEVEL_RUN = 12;

/* Lighter than an outline's strokes, so that objects stand out. */
static uint32_t grid_stroke(float run, float cell_y)
{
    if (fabsf(run) < STEEP_RUN)
        return steep_stroke(run);
    return fabsf(run) > FLAT_RUN ? low_stroke(cell_y) : shallow_stroke(run, cell_y);
}

/* Whether the cell shows ground, at least one cell away from objects and the horizon. */
static bool has_room(const Frame *frame, int column, int row)
{
    for (int beside = column - 1; beside <= column + 1; beside++)
        for (int y = row * HEIGHT - 2; y <= (row + 1) * HEIGHT + 2; y += HEIGHT / 2 + 2)
            if (gbuffer_at(frame, beside * WIDTH + WIDTH / 2, y)->subject != SUBJECT_GROUND)
                return false;
    return true;
}

static void put_stroke(const Frame *frame, Grid *grid, float x, float y, uint32_t glyph)
{
    int column = int_clamp((int)x, 0, grid->columns - 1);
    int row = int_clamp((int)y, 0, grid->rows - 1);
    Cell *cell = grid_row(grid, row) + column;
    if (cell->glyph == ' ' && has_room(frame, column, row))
        cell->glyph = glyph;
}

/* Where lines cross, the one drawn first shows. Steep ones have the fewest glyphs to spare. */
typedef enum { PASS_STEEP, PASS_SHALLOW, PASS_BEYOND, PASS_COUNT } Pass;

static void draw_grid_line(const Frame *frame, const GridLine *line, Pass pass, Grid *grid)
{
    float x = line->x0 / WIDTH, y = line->y0 / HEIGHT;
    float dx = line->x1 / WIDTH - x, dy = line->y1 / HEIGHT - y;
    bool steep = fabsf(dx) < STEEP_RUN * fabsf(dy);
    if (pass != (line->is_outer ? PASS_BEYOND : steep ? PASS_STEEP : PASS_SHALLOW))
        return;
    float from = steep ? y : x, length = steep ? dy : dx, run = dy != 0 ? dx / dy : INFINITY;
    float slant = fminf(LEVEL_RUN / fmaxf(fabsf(run), 1) / 2, 1);
    float min_gap = WIDTH * (line->is_outer ? MIN_GAP_BEYOND
                                            : MIN_LEVEL_GAP + (MIN_GAP - MIN_LEVEL_GAP) * slant);

    for (int step = (int)(fminf(from, from + length) + 0.5F);
         (float)step + 0.5F < fmaxf(from, from + length); step++) {
        float t = ((float)step + 0.5F - from) / length, here_y = y + dy * t;
        if (grid_line_gap_at(line, t) < min_gap)
            continue;
        if (!line->is_outer && !frame->has_faint_grid)
            put_stroke(frame, grid, x + dx * t, here_y, grid_stroke(run, here_y - floorf(here_y)));
        else if (steep || step % (line->is_outer ? 3 : 2) == 0)
            put_stroke(frame, grid, x + dx * t, here_y, '.');
    }
}

void ascii_grid_draw(const Frame *frame, Grid *grid)
{
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        for (int i = 0; i < frame->grid_line_count; i++)
            draw_grid_line(frame, &frame->grid_lines[i], pass, grid);
}
