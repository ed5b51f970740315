#include "cell/ascii/ascii_tint.h"

#include "cell/ascii/ascii_stroke.h"
#include "cell/contrast.h"

/* The mean colour of the cell's pixels that show `subject`, and no line; transparent if none does.
 */
static Pixel color_of(const Frame *frame, int column, int row, Subject subject)
{
    int sums[4] = {0}, count = 0;
    /* An outline may run along the cell's left or bottom side, with its object just beyond. */
    int bottom = int_min((row + 1) * HEIGHT + 1, frame->height);
    int step = frame->has_points ? 1 : 2; /* a point may be one pixel high */
    for (int y = row * HEIGHT; y < bottom; y += step) {
        for (int x = int_max(column * WIDTH - 1, 0); x < (column + 1) * WIDTH; x++) {
            const GBufferTexel *texel = &frame_gbuffer_row(frame, y)[x];
            if (texel->subject != subject || texel->pattern == PATTERN_LINE)
                continue;
            for (int i = 0; i < 4; i++)
                sums[i] += pixel_channel(frame_row(frame, y)[x], i);
            count++;
        }
    }
    count = int_max(count, 1);
    return pixel_rgba(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

/* Of the first of the cell's pixels that shows a line; transparent if none does. */
static Pixel line_color(const Frame *frame, int column, int row)
{
    for (int y = row * HEIGHT; y < (row + 1) * HEIGHT; y++)
        for (int x = column * WIDTH; x < (column + 1) * WIDTH; x++)
            if (frame_gbuffer_row(frame, y)[x].pattern == PATTERN_LINE)
                return frame_row(frame, y)[x];
    return 0;
}

/* The levels that a colour's channels are spread over. */
typedef struct {
    int low, high;
} Levels;

static const Levels GLYPH_ON_DARK = {70, 255}, GLYPH_ON_DARK_16 = {30, 235};
static const Levels LIGHT_BACKGROUND = {170, 255}, DARK_BACKGROUND = {0, 90};

/* Maps each channel so that 0 becomes the low level, and `full` the high one. */
static Pixel stretch(Pixel color, int full, Levels to)
{
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = to.low + (pixel_channel(color, i) + 1) * (to.high - to.low) / (full + 1);
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

/* The glyph's density shows the brightness, so its colour shows only the hue. */
static CellColor glyph_foreground(Pixel color, CellStyle style)
{
    int full = int_max(pixel_channel(color, PIXEL_RED), int_max(pixel_channel(color, PIXEL_GREEN),
                                                                pixel_channel(color, PIXEL_BLUE)));
    if (style.light_background)
        return stretch(color, full, (Levels){0, contrast_peak_on_light(style.colors)});
    return stretch(color, full, style.colors == COLORS_16 ? GLYPH_ON_DARK_16 : GLYPH_ON_DARK);
}

/* A stroke has the colour of its line or object, and not a mix with what lies behind. */
static CellColor cell_foreground(const Frame *frame, int column, int row, CellStyle style)
{
    Pixel color = frame->has_lines ? line_color(frame, column, row) : 0;
    color = color ? color : color_of(frame, column, row, SUBJECT_OBJECT);
    if (!color && frame->has_faint_grid)
        return contrast_faint_color(style);
    return glyph_foreground(color ? color : color_of(frame, column, row, SUBJECT_GROUND), style);
}

/* A palette has almost no faded colours, so with one the terminal's own background stays. */
static CellColor cell_background(const Frame *frame, int column, int row, CellStyle style)
{
    if (style.colors != COLORS_TRUE)
        return CELL_COLOR_DEFAULT;
    const GBufferTexel *middle = mid_texel(frame, column, row);
    Pixel color = color_of(frame, column, row, middle->subject);
    for (int behind = SUBJECT_GROUND; middle->pattern == PATTERN_LINE && !color && behind >= 0;
         behind--)
        color = color_of(frame, column, row, (Subject)behind);
    if (pixel_is_transparent(color))
        return CELL_COLOR_DEFAULT;
    return stretch(color, 255, style.light_background ? LIGHT_BACKGROUND : DARK_BACKGROUND);
}

void ascii_tint_cells(const Frame *frame, CellStyle style, Grid *grid)
{
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            Cell *cell = grid_row(grid, row) + column;
            cell->background = cell_background(frame, column, row, style);
            cell->foreground =
                cell->glyph == ' ' ? cell->background : cell_foreground(frame, column, row, style);
        }
    }
}
