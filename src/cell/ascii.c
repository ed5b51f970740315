#include "cell/ascii.h"

#include "cell/outline.h"
#include "math/scalar.h"

enum { WIDTH = ASCII_CELL_WIDTH, HEIGHT = ASCII_CELL_HEIGHT };

/* A line that runs fewer columns than this for each row is steep. To stay one cell thick, a steep
 * line gets one glyph in each row, and any other line one in each column. */
static const float STEEP_RUN = 1.5F;

/* Grid lines closer than this are left out. */
static const float LEAST_GAP_COLUMNS = 4, LEAST_GAP_ROWS = 1.6F;

/* `run` is in columns for each row down. */
static uint32_t steep_stroke(float run)
{
    return fabsf(run) < 0.3F ? '|' : run > 0 ? '\\' : '/';
}

/* `depth` is how far down the cell the line passes, from 0 to 1. */
static uint32_t shallow_stroke(float run, float depth)
{
    if (depth < 0.33F)
        return fabsf(run) > 6 ? '"' : run > 0 ? '`' : '\'';
    return depth < 0.62F ? '-' : depth < 0.85F ? '.' : '_';
}

static const Surface *surface_at(const Frame *frame, int x, int y)
{
    return frame_surface_row(frame, int_clamp(y, 0, frame->height - 1)) +
           int_clamp(x, 0, frame->width - 1);
}

static const Surface *middle_of(const Frame *frame, int column, int row)
{
    return surface_at(frame, column * WIDTH + WIDTH / 2, row * HEIGHT + HEIGHT / 2);
}

static bool either_is_object(const Surface *a, const Surface *b)
{
    return a->subject == SUBJECT_OBJECT || b->subject == SUBJECT_OBJECT;
}

/* 0 without that kind of outline between the two; otherwise the sign tells which is nearer. */
static int outline_step(const Surface *a, const Surface *b, bool of_object)
{
    if (!outline_between(a, b) || of_object != either_is_object(a, b))
        return 0;
    bool same_depth = fabsf(a->nearness - b->nearness) < 0.01F * a->nearness;
    return (same_depth ? a->light > b->light : a->nearness > b->nearness) ? 1 : -1;
}

/* The direction of the outlines in and just around a cell, in columns for each row down. A line
 * parts pixels sideways as often as it is high, and vertically as often as it is wide. */
static float outline_run(const Frame *frame, int left, int top, bool of_object)
{
    int height = 0, width = 0, lean = 0;
    for (int y = top - 2; y < top + HEIGHT + 2; y++) {
        for (int x = left - 2; x < left + WIDTH + 1; x++) {
            const Surface *a = surface_at(frame, x, y), *b = surface_at(frame, x + 1, y);
            const Surface *c = surface_at(frame, x, y + 1), *d = surface_at(frame, x + 1, y + 1);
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
        if (outline_step(surface_at(frame, x - 1, middle_y), surface_at(frame, x, middle_y),
                         of_object))
            crosses_middle_row = true;
    int crossing = -1; /* of the middle column */
    for (int y = top; y < top + HEIGHT && crossing < 0; y++)
        if (outline_step(surface_at(frame, middle_x, y), surface_at(frame, middle_x, y + 1),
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
        outline_between(surface_at(frame, left, top), surface_at(frame, left, top + HEIGHT)) &&
        outline_between(surface_at(frame, left + WIDTH - 1, top),
                        surface_at(frame, left + WIDTH - 1, top + HEIGHT));
    if (crossing >= 0 && (fabsf(run) >= STEEP_RUN || is_level))
        return shallow_stroke(run, (float)crossing / HEIGHT);
    return 0;
}

/* 0 for anything but an object. */
static uint32_t shade_glyph(const Surface *surface)
{
    static const char RAMP[] = ".:+*#@";
    if (surface->subject != SUBJECT_OBJECT)
        return 0;
    return (uint32_t)RAMP[surface->light * (sizeof RAMP - 1) / 256];
}

/* Puts a stroke on blank ground that is a cell clear of objects. */
static void put_grid_stroke(const Frame *frame, Grid *grid, float x, float y, uint32_t glyph)
{
    int column = int_clamp((int)x, 0, grid->columns - 1),
        row = int_clamp((int)y, 0, grid->rows - 1);
    Cell *cell = grid_row(grid, row) + column;
    if (cell->glyph != ' ' ||
        surface_at(frame, (int)(x * WIDTH), (int)(y * HEIGHT))->subject != SUBJECT_GROUND)
        return;
    for (int beside = column - 1; beside <= column + 1; beside++)
        if (middle_of(frame, beside, row)->subject == SUBJECT_OBJECT)
            return;
    cell->glyph = glyph;
}

/* Draws the guide if it is steep, or else if it is not. */
static void draw_guide(const Frame *frame, const Guide *guide, bool steep, Grid *grid)
{
    float x = guide->x0 / WIDTH, y = guide->y0 / HEIGHT;
    float dx = guide->x1 / WIDTH - x, dy = guide->y1 / HEIGHT - y;
    if (steep != (fabsf(dx) < STEEP_RUN * fabsf(dy)))
        return;
    float from = steep ? y : x, length = steep ? dy : dx, run = dy != 0 ? dx / dy : INFINITY;
    /* From a gap at right angles in pixels, to one along a row or a column in cells. */
    float pixels = sqrtf(dx * dx * WIDTH * WIDTH + dy * dy * HEIGHT * HEIGHT);
    float least_gap =
        (steep ? LEAST_GAP_COLUMNS : LEAST_GAP_ROWS) * WIDTH * HEIGHT * fabsf(length) / pixels;

    for (int step = (int)(fminf(from, from + length) + 0.5F);
         (float)step + 0.5F < fmaxf(from, from + length); step++) {
        float t = ((float)step + 0.5F - from) / length, here_y = y + dy * t;
        if (guide->gap0 + (guide->gap1 - guide->gap0) * t >= least_gap)
            put_grid_stroke(frame, grid, x + dx * t, here_y,
                            steep ? steep_stroke(run)
                                  : shallow_stroke(run, here_y - floorf(here_y)));
    }
}

/* A few pixels, spread over the cell, are enough for a tint. */
static Pixel cell_color(const Frame *frame, int column, int row)
{
    Pixel sum = 0;
    for (int i = 0; i < 4; i++)
        sum +=
            frame_row(frame, row * HEIGHT + 2 * i + 1)[column * WIDTH + (i * 3 + 1) % WIDTH] >> 2 &
            0x3F3F3F3F;
    return sum;
}

static Pixel brighten(Pixel color, int whiteness)
{
    int channels[3], high = 1;
    for (int i = 0; i < 3; i++)
        high = int_max(high, channels[i] = pixel_channel(color, i) + 1);
    for (int i = 0; i < 3; i++)
        channels[i] = whiteness + channels[i] * (255 - whiteness) / high;
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

/* Bright glyphs on a dusky copy of the picture. */
static void tint_cell(const Frame *frame, int column, int row, Colors colors, Cell *cell)
{
    Pixel color = cell_color(frame, column, row);
    bool sixteen = colors == COLORS_16;
    cell->background =
        pixel_rgb(0, 0, 0) | (sixteen ? 0 : (color >> 2 & 0x3F3F3F) + (color >> 3 & 0x1F1F1F));
    cell->foreground = cell->glyph == ' ' ? cell->background : brighten(color, sixteen ? 0 : 70);
}

void ascii_draw(const Frame *frame, CellStyle style, Grid *grid)
{
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            uint32_t glyph = outline_glyph(frame, column, row, true);
            if (!glyph)
                glyph = shade_glyph(middle_of(frame, column, row));
            if (!glyph)
                glyph = outline_glyph(frame, column, row, false);
            grid_row(grid, row)[column] = (Cell){.glyph = glyph ? glyph : ' '};
        }
    }
    /* Where lines cross, the steep one shows: it has fewer glyphs to spare. */
    for (int steep = 1; steep >= 0; steep--)
        for (int i = 0; i < frame->guide_count; i++)
            draw_guide(frame, &frame->guides[i], steep, grid);

    for (int row = 0; row < grid->rows && style.colors != COLORS_NONE; row++)
        for (int column = 0; column < grid->columns; column++)
            tint_cell(frame, column, row, style.colors, grid_row(grid, row) + column);
}
