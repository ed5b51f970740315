#include "cell/inks.h"

void inks_posterize(Palette *palette, Colors colors, Frame *frame)
{
    for (int y = 0; y < frame->height; y++) {
        Pixel *pixels = frame_row(frame, y), last = 0, replacement = 0;
        for (int x = 0; x < frame->width; x++) {
            if (pixels[x] != last) {
                last = pixels[x];
                replacement = palette_color(palette_match(palette, colors, last));
            }
            pixels[x] = replacement;
        }
    }
}

/* The same picture with the inks exchanged. The glyph must have an inverse. */
static Cell inverted(const ShapeSet *set, Cell cell)
{
    uint32_t inverse = GLYPH_FULL_BLOCK;
    for (int i = 0; i < set->count; i++)
        if (set->shapes[i].glyph == cell.glyph)
            inverse = set->shapes[i].inverse;
    return (Cell){inverse, cell.background, cell.foreground};
}

static Cell avoid_bright_background(const ShapeSet *set, Cell cell)
{
    const Ink BRIGHT = 8;
    if (cell.background & BRIGHT && (cell.glyph == ' ' || !(cell.foreground & BRIGHT)))
        cell = inverted(set, cell);
    cell.background &= ~BRIGHT;
    return cell;
}

static Cell match_cell(Palette *palette, CellStyle style, const ShapeSet *set, Cell cell)
{
    cell.foreground = ink_from_palette(palette_match(palette, style.colors, cell.foreground));
    cell.background = ink_from_palette(palette_match(palette, style.colors, cell.background));
    if (cell.foreground == cell.background)
        cell.glyph = ' ';
    if (style.colors == COLORS_16 && style.dim_backgrounds)
        cell = avoid_bright_background(set, cell);
    return cell;
}

void inks_match(Palette *palette, CellStyle style, const ShapeSet *set, Grid *grid)
{
    for (size_t i = 0; i < (size_t)grid->columns * (size_t)grid->rows; i++)
        grid->cells[i] = match_cell(palette, style, set, grid->cells[i]);
}
