#include "cell/palette_map.h"

#include "math/scalar.h"

#include <stdlib.h>

/* In levels of lightness. A cell that deviates by DETAIL from a gradient holds a line or an edge.
 * Two colours that are CONTRAST apart must not map to one entry, unless that entry is under DARK:
 * the next one down from there is almost black. */
enum { DETAIL = 8, CONTRAST = 10, DARK = 140 };

/* A cell's pixels. */
typedef struct {
    Pixel *first;
    size_t stride;
    int width, height;
} Block;

static Pixel *block_row(Block block, int y)
{
    return block.first + (size_t)y * block.stride;
}

typedef struct {
    Pixel top_left, top_right, bottom_left, bottom_right;
} Corners;

static Corners corners_of(Block block)
{
    const Pixel *top = block_row(block, 0), *bottom = block_row(block, block.height - 1);
    return (Corners){top[0], top[block.width - 1], bottom[0], bottom[block.width - 1]};
}

/* Whether a border between two entries crosses a gradient here. Only the corners are tested. */
static bool has_border(Palette *palette, Colors colors, Block block)
{
    Corners corners = corners_of(block);
    int entry = palette_match(palette, colors, corners.top_left);
    return entry != palette_match(palette, colors, corners.top_right) ||
           entry != palette_match(palette, colors, corners.bottom_left) ||
           entry != palette_match(palette, colors, corners.bottom_right);
}

/* A gradient this steep would be fitted with two colours, and mistaken for a line. */
static bool is_steep(Block block)
{
    Corners corners = corners_of(block);
    return abs(pixel_luma(corners.top_left) - pixel_luma(corners.bottom_right)) >= CONTRAST ||
           abs(pixel_luma(corners.top_right) - pixel_luma(corners.bottom_left)) >= CONTRAST;
}

/* Whether lightness runs evenly from corner to corner, with no line or edge in between. */
static bool is_opaque_gradient(Block block)
{
    int across = int_max(block.width - 1, 1), down = int_max(block.height - 1, 1);
    Corners corners = corners_of(block);
    int top_left = pixel_luma(corners.top_left);
    int bottom_left = pixel_luma(corners.bottom_left);
    int top_right = pixel_luma(corners.top_right);
    int bottom_right = pixel_luma(corners.bottom_right);
    for (int y = 0; y < block.height; y++) {
        const Pixel *pixels = block_row(block, y);
        int left = top_left * (down - y) + bottom_left * y;
        int right = top_right * (down - y) + bottom_right * y;
        for (int x = 0; x < block.width; x++) {
            int deviation = pixel_luma(pixels[x]) * across * down - left * (across - x) - right * x;
            if (pixel_is_transparent(pixels[x]) || abs(deviation) >= DETAIL * across * down)
                return false;
        }
    }
    return true;
}

static void posterize_block(Palette *palette, Colors colors, Block block)
{
    for (int y = 0; y < block.height; y++) {
        Pixel *pixels = block_row(block, y);
        for (int x = 0; x < block.width; x++)
            pixels[x] = palette_color(palette_match(palette, colors, pixels[x]));
    }
}

void palette_map_posterize(Palette *palette, Colors colors, const Grid *grid, Frame *frame)
{
    Block block = {NULL, frame->stride, frame->width / grid->columns, frame->height / grid->rows};
    for (int y = 0; y < frame->height; y += block.height) {
        for (int x = 0; x < frame->width; x += block.width) {
            block.first = frame_row(frame, y) + x;
            if ((has_border(palette, colors, block) || is_steep(block)) &&
                is_opaque_gradient(block))
                posterize_block(palette, colors, block);
        }
    }
}

/* The same picture with the colours swapped. The glyph must have an inverse. */
static Cell inverted(const ShapeSet *set, Cell cell)
{
    return (Cell){shapes_inverse(set, cell.glyph), cell.background, cell.foreground};
}

static Cell avoid_bright_background(const ShapeSet *set, Cell cell)
{
    const CellColor BRIGHT = 8;
    if (cell.background & BRIGHT && (cell.glyph == ' ' || !(cell.foreground & BRIGHT)))
        cell = inverted(set, cell);
    cell.background &= ~BRIGHT;
    return cell;
}

static CellColor match_color(Palette *palette, Colors colors, Pixel color)
{
    return pixel_is_transparent(color)
               ? CELL_COLOR_DEFAULT
               : cell_color_from_palette(palette_match(palette, colors, color));
}

/* Entries are some 40 levels apart, so a thin line would come and go with the shade of what it lies
 * on. Where both colours fall on one entry, the darker takes a darker entry. */
static Cell match_keeping_contrast(Palette *palette, CellStyle style, Cell cell)
{
    Cell matched = {cell.glyph, match_color(palette, style.colors, cell.foreground),
                    match_color(palette, style.colors, cell.background)};
    if (matched.foreground != matched.background || matched.foreground == CELL_COLOR_DEFAULT ||
        cell.glyph == ' ')
        return matched;
    int front = pixel_luma(cell.foreground), back = pixel_luma(cell.background);
    Pixel darker = front < back ? cell.foreground : cell.background;
    Pixel shared = palette_color(cell_color_palette_index(matched.foreground));
    bool was_posterized = darker == shared;
    int contrast = style.colors == COLORS_16 ? 3 * CONTRAST / 2 : CONTRAST;
    if (abs(front - back) >= contrast && pixel_luma(shared) >= DARK && !was_posterized)
        *(front < back ? &matched.foreground : &matched.background) =
            cell_color_from_palette(palette_darker(palette, style.colors, darker));
    return matched;
}

static Cell match_cell(Palette *palette, CellStyle style, const ShapeSet *set, Cell cell)
{
    cell = match_keeping_contrast(palette, style, cell);
    if (cell.foreground == cell.background && cell.foreground != CELL_COLOR_DEFAULT)
        cell.glyph = ' ';
    if (style.colors == COLORS_16 && style.dim_backgrounds)
        cell = avoid_bright_background(set, cell);
    return cell;
}

void palette_map_cells(Palette *palette, CellStyle style, const ShapeSet *set, Grid *grid)
{
    for (size_t i = 0; i < grid_cell_count(grid); i++)
        grid->cells[i] = match_cell(palette, style, set, grid->cells[i]);
}
