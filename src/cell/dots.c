#include "cell/dots.h"

#include "cell/contrast.h"
#include "cell/glyphs.h"
#include "cell/outline.h"
#include "math/dither.h"
#include "math/scalar.h"

/* While the dots are drawn, the lowest bit of a pixel's alpha says whether it is on. */
static const Pixel ON = 0x01000000;

/* Lines of the grid that lie closer than this are left out. */
static const float MIN_GAP_DOTS = 4;

enum {
    MIN_LINE_COVERAGE = 112, /* under half, so that a line between two dots never misses both */
    MIN_BRIGHTNESS = 170,    /* dots cover little of a cell, so dark ones would vanish */
};

/* Ordered (Bayer) dithering. The thresholds stop short of both ends, so that black has no dots and
 * white has all. */
static bool stipple(int light, int x, int y)
{
    enum { FIRST_THRESHOLD = 8, THRESHOLD_STEP = 15 };
    return light > FIRST_THRESHOLD + THRESHOLD_STEP * dither_rank(x, y);
}

/* An outline lies on the nearer of the two surfaces. */
static bool outlines(const GBufferTexel *texel, const GBufferTexel *neighbour)
{
    return outline_between(texel, neighbour) && texel->inv_w >= neighbour->inv_w;
}

/* A halo of dots that are off sets a model's lines apart from what is behind them. */
static bool is_beside_line(const Frame *frame, int x, int y)
{
    for (int row = int_max(y - 1, 0); row <= int_min(y + 1, frame->height - 1); row++)
        for (int column = int_max(x - 1, 0); column <= int_min(x + 1, frame->width - 1); column++)
            if (frame_gbuffer_row(frame, row)[column].pattern == PATTERN_LINE)
                return true;
    return false;
}

static bool dot_is_on(const Frame *frame, int x, int y)
{
    const GBufferTexel *here = frame_gbuffer_row(frame, y) + x;
    if (frame->has_lines && is_beside_line(frame, x, y))
        return here->pattern == PATTERN_LINE;
    if (frame->is_wireframe)
        return here->subject == SUBJECT_OBJECT && here->light >= MIN_LINE_COVERAGE;
    return (x > 0 && outlines(here, here - 1)) ||
           (x + 1 < frame->width && outlines(here, here + 1)) ||
           (y > 0 && outlines(here, here - frame->stride)) ||
           (y + 1 < frame->height && outlines(here, here + frame->stride)) ||
           (here->subject == SUBJECT_OBJECT && stipple(here->light, x, y));
}

static void draw_grid_line(Frame *frame, const GridLine *line)
{
    float dx = line->x1 - line->x0, dy = line->y1 - line->y0;
    bool steep = fabsf(dy) > fabsf(dx);
    float from = steep ? line->y0 : line->x0, length = steep ? dy : dx;
    for (int step = (int)(fminf(from, from + length) + 0.5F);
         (float)step + 0.5F < fmaxf(from, from + length); step++) {
        float t = ((float)step + 0.5F - from) / length;
        int x = int_clamp((int)(line->x0 + dx * t), 0, frame->width - 1);
        int y = int_clamp((int)(line->y0 + dy * t), 0, frame->height - 1);
        /* Behind a model's own lines, those of the grid are dotted. */
        if (frame->has_lines && (step % 3 != 0 || is_beside_line(frame, x, y)))
            continue;
        if (frame->has_faint_grid && !frame->has_lines && step % 2 != 0)
            continue;
        if (frame_gbuffer_row(frame, y)[x].subject == SUBJECT_GROUND &&
            grid_line_gap_at(line, t) >= MIN_GAP_DOTS)
            frame_row(frame, y)[x] |= ON;
    }
}

/* The mean of `count` dots, with its brightness mapped to a range that stands out from the
 * background. */
static CellColor dot_color(const int sum[3], int count, CellStyle style)
{
    int peak = 0;
    for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
        peak = int_max(sum[channel], peak);
    int high = style.light_background ? contrast_peak_on_light(style.colors) : 255;
    int low = MIN_BRIGHTNESS * high / 255;
    int brightness = low + (high - low) * peak / (255 * count), level[3];
    /* The 1 turns black to grey. */
    for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
        level[channel] = brightness * (sum[channel] + 1) / (peak + 1);
    return pixel_rgb(level[PIXEL_RED], level[PIXEL_GREEN], level[PIXEL_BLUE]);
}

static uint32_t glyph_for(Glyphs glyphs, unsigned dots)
{
    if (glyphs == GLYPHS_BRAILLE)
        return glyphs_braille(dots);
    return glyphs == GLYPHS_WEDGES ? glyphs_sextant(dots) : glyphs_quadrant(dots);
}

static bool shows_object(const Frame *frame, int left, int top, int across, int down)
{
    for (int i = 0; i < across * down; i++)
        if (frame_gbuffer_row(frame, top + i / across)[left + i % across].subject == SUBJECT_OBJECT)
            return true;
    return false;
}

/* A cell has one colour, so a faint grid keeps out of the cells that show an object. */
static Cell gather_dots(const Frame *frame, CellStyle style, int column, int row)
{
    int across = dots_across(style.glyphs), down = dots_down(style.glyphs);
    int sum[3] = {0}, count = 0;
    unsigned dots = 0;
    bool hides_grid =
        frame->has_faint_grid && shows_object(frame, across * column, down * row, across, down);
    for (int i = 0; i < 2 * down; i++) {
        int x = across * column + (i & (across - 1)), y = down * row + i / 2;
        Pixel pixel = frame_row(frame, y)[x];
        if (!(pixel & ON) ||
            (hides_grid && frame_gbuffer_row(frame, y)[x].subject != SUBJECT_OBJECT))
            continue;
        dots |= 1U << i;
        count++;
        for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
            sum[channel] += pixel_channel(pixel, channel);
    }
    Cell cell = {glyph_for(style.glyphs, dots), CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT};
    if (count > 0 && style.colors != COLORS_NONE)
        cell.foreground = frame->has_faint_grid && !hides_grid ? contrast_faint_color(style)
                                                               : dot_color(sum, count, style);
    return cell;
}

void dots_draw(Frame *frame, CellStyle style, Grid *grid)
{
    for (int y = 0; y < frame->height; y++) {
        Pixel *pixels = frame_row(frame, y);
        for (int x = 0; x < frame->width; x++)
            pixels[x] = dot_is_on(frame, x, y) ? pixels[x] | ON : pixels[x] & ~ON;
    }
    for (int i = 0; i < frame->grid_line_count; i++)
        draw_grid_line(frame, &frame->grid_lines[i]);
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            grid_row(grid, row)[column] = gather_dots(frame, style, column, row);
}
