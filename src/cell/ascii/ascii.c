#include "cell/ascii/ascii.h"

#include "cell/ascii/ascii_grid.h"
#include "cell/ascii/ascii_stroke.h"
#include "cell/ascii/ascii_tint.h"
#include "cell/ascii/ascii_wires.h"
#include "cell/outline.h"

/* Two values of inv_w within this fraction of each other are at the same depth. */
static const float SAME_DEPTH = 0.01F;

static bool either_is_object(const GBufferTexel *a, const GBufferTexel *b)
{
    return a->subject == SUBJECT_OBJECT || b->subject == SUBJECT_OBJECT;
}

/* 0 without that kind of outline between the two; otherwise the sign tells which is nearer. */
static int outline_step(const GBufferTexel *a, const GBufferTexel *b, bool of_object)
{
    if (!outline_between(a, b) || of_object != either_is_object(a, b) ||
        a->pattern == PATTERN_POINTS || b->pattern == PATTERN_POINTS)
        return 0;
    bool same_depth = fabsf(a->inv_w - b->inv_w) < SAME_DEPTH * a->inv_w;
    return (same_depth ? a->light > b->light : a->inv_w > b->inv_w) ? 1 : -1;
}

/* The direction of the outlines in and just around a cell, in columns for each row down. A line's
 * height is the number of horizontal neighbours that it separates, and its width the number of
 * vertical ones. */
static float outline_run(const Frame *frame, int left, int top, bool of_object)
{
    int height = 0, width = 0, lean = 0;
    for (int y = top - 2; y < top + HEIGHT + 2; y++) {
        for (int x = left - 2; x < left + WIDTH + 1; x++) {
            const GBufferTexel *a = gbuffer_at(frame, x, y), *b = gbuffer_at(frame, x + 1, y);
            const GBufferTexel *c = gbuffer_at(frame, x, y + 1),
                               *d = gbuffer_at(frame, x + 1, y + 1);
            int sideways = outline_step(a, b, of_object), down = outline_step(a, c, of_object);
            height += sideways != 0;
            width += down != 0;
            lean -=
                (sideways + outline_step(c, d, of_object)) * (down + outline_step(b, d, of_object));
        }
    }
    float run = (float)(width * HEIGHT) / ((float)height * WIDTH + 1);
    /* With no lean either way, it is a corner or a cross, and not a slope. */
    return lean > 0 ? run : lean < 0 ? -run : run < STEEP_RUN ? 0 : run;
}

/* The stroke for an object's outline through the cell, or else for the ground's; 0 if none. */
static uint32_t outline_glyph(const Frame *frame, int column, int row, bool of_object)
{
    int left = column * WIDTH, top = row * HEIGHT;
    int middle_x = left + WIDTH / 2, middle_y = top + HEIGHT / 2;
    bool crosses_middle_row = false;
    for (int x = left; x < left + WIDTH; x++)
        if (outline_step(gbuffer_at(frame, x - 1, middle_y), gbuffer_at(frame, x, middle_y),
                         of_object))
            crosses_middle_row = true;
    int crossing = -1; /* of the middle column */
    for (int y = top; y < top + HEIGHT && crossing < 0; y++)
        if (outline_step(gbuffer_at(frame, middle_x, y), gbuffer_at(frame, middle_x, y + 1),
                         of_object))
            crossing = y + 1 - top;
    if (!crosses_middle_row && crossing < 0)
        return 0;

    float run = outline_run(frame, left, top, of_object);
    if (fabsf(run) < STEEP_RUN && crosses_middle_row)
        return steep_stroke(run);
    /* Where a steep line only clips the cell, its neighbour draws it. The top of a narrow thing
     * looks steep too, and has no such neighbour. */
    bool is_level =
        crossing >= 0 &&
        outline_between(gbuffer_at(frame, left, top), gbuffer_at(frame, left, top + HEIGHT)) &&
        outline_between(gbuffer_at(frame, left + WIDTH - 1, top),
                        gbuffer_at(frame, left + WIDTH - 1, top + HEIGHT));
    if (crossing >= 0 && (fabsf(run) >= STEEP_RUN || is_level))
        return shallow_stroke(run, (float)crossing / HEIGHT);
    return 0;
}

uint32_t ascii_shade_glyph(int light, bool light_background)
{
    static const char ON_DARK[] = ".:+*#@", ON_LIGHT[] = "@#*+:.";
    const char *ramp = light_background ? ON_LIGHT : ON_DARK;
    return (uint32_t)ramp[(size_t)light * (sizeof ON_DARK - 1) / 256];
}

/* 0 for the background and bare ground. */
static uint32_t shade_glyph(const GBufferTexel *texel, bool light_background)
{
    enum { BRIGHT_WATER = 75 };
    if (texel->pattern == PATTERN_FOREST)
        return '^';
    if (texel->pattern == PATTERN_WATER && texel->light > BRIGHT_WATER)
        return '~';
    if (texel->subject != SUBJECT_OBJECT || texel->pattern == PATTERN_LINE)
        return 0;
    return ascii_shade_glyph(texel->light, light_background);
}

/* Scattered points have no outline to follow, so the glyph shows how much of the cell they fill. 0
 * if there are none. */
static uint32_t points_glyph(const Frame *frame, int column, int row)
{
    static const char RAMP[] = ":++**##@";
    int light = 0, count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const GBufferTexel *texel =
            gbuffer_at(frame, column * WIDTH + i % WIDTH, row * HEIGHT + i / WIDTH);
        count += texel->pattern == PATTERN_POINTS;
        light += texel->pattern == PATTERN_POINTS ? texel->light : 0;
    }
    return count > 0 ? (uint32_t)RAMP[light * (int)(sizeof RAMP - 1) / (256 * WIDTH * HEIGHT)] : 0;
}

static uint32_t cell_glyph(const Frame *frame, int column, int row, bool light_background)
{
    uint32_t glyph =
        frame->has_lines && !frame->is_wireframe ? ascii_wires_glyph(frame, column, row) : 0;
    if (!glyph && frame->has_points)
        glyph = points_glyph(frame, column, row);
    if (!glyph)
        glyph = outline_glyph(frame, column, row, true);
    if (!glyph)
        glyph = frame->is_wireframe ? ascii_wires_glyph(frame, column, row)
                                    : shade_glyph(mid_texel(frame, column, row), light_background);
    if (!glyph)
        glyph = outline_glyph(frame, column, row, false);
    return glyph ? glyph : ' ';
}

void ascii_draw(const Frame *frame, CellStyle style, Grid *grid)
{
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            grid_row(grid, row)[column] =
                (Cell){.glyph = cell_glyph(frame, column, row, style.light_background)};
    ascii_grid_draw(frame, grid);
    if (style.colors != COLORS_NONE)
        ascii_tint_cells(frame, style, grid);
}
