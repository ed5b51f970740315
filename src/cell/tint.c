#include "cell/tint.h"

#include "cell/stroke.h"

enum { WIDTH = ASCII_CELL_WIDTH, HEIGHT = ASCII_CELL_HEIGHT };

/* The mean colour of the cell's pixels that show `subject`; transparent if none does. */
static Pixel color_of(const Frame *frame, int column, int row, Subject subject)
{
    int sums[4] = {0}, count = 0;
    /* An outline may run along the cell's left or bottom side, with its object just beyond. */
    int bottom = int_min((row + 1) * HEIGHT + 1, frame->height);
    for (int y = row * HEIGHT; y < bottom; y += 2) {
        for (int x = int_max(column * WIDTH - 1, 0); x < (column + 1) * WIDTH; x++) {
            if (frame_surface_row(frame, y)[x].subject != subject)
                continue;
            for (int i = 0; i < 4; i++)
                sums[i] += pixel_channel(frame_row(frame, y)[x], i);
            count++;
        }
    }
    count = int_max(count, 1);
    return pixel_rgba(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

/* An outline has the colour of the object, and not a mix with what lies behind. */
static Pixel glyph_color(const Frame *frame, int column, int row)
{
    Pixel color = color_of(frame, column, row, SUBJECT_OBJECT);
    return color ? color : color_of(frame, column, row, SUBJECT_GROUND);
}

/* Maps each channel so that 0 becomes `low`, and `full` becomes `high`. */
static Pixel stretch(Pixel color, int full, int low, int high)
{
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = low + (pixel_channel(color, i) + 1) * (high - low) / (full + 1);
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

/* The glyph carries the light, so its ink carries only the hue. */
static Ink glyph_ink(Pixel color, CellStyle style)
{
    int full = int_max(pixel_channel(color, PIXEL_RED), int_max(pixel_channel(color, PIXEL_GREEN),
                                                                pixel_channel(color, PIXEL_BLUE)));
    if (style.light_background)
        return stretch(color, full, 0, 130);
    return stretch(color, full, style.colors == COLORS_16 ? 30 : 70,
                   style.colors == COLORS_16 ? 235 : 255);
}

/* A palette has no faded colours to speak of, so there the terminal's own background stays. */
static Ink paper_ink(const Frame *frame, int column, int row, CellStyle style)
{
    if (style.colors != COLORS_TRUE)
        return INK_DEFAULT;
    Pixel color = color_of(frame, column, row, middle_of(frame, column, row)->subject);
    if (pixel_channel(color, PIXEL_ALPHA) < 128)
        return INK_DEFAULT;
    return style.light_background ? stretch(color, 255, 170, 255) : stretch(color, 255, 0, 90);
}

void tint_cells(const Frame *frame, CellStyle style, Grid *grid)
{
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            Cell *cell = grid_row(grid, row) + column;
            cell->background = paper_ink(frame, column, row, style);
            cell->foreground = cell->glyph == ' '
                                   ? cell->background
                                   : glyph_ink(glyph_color(frame, column, row), style);
        }
    }
}
