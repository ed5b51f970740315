#include "cell/painter.h"

#include "cell/cluster.h"
#include "cell/glyphs.h"
#include "cell/palette.h"
#include "cell/shapes.h"
#include "cell/style.h"

enum { FULL = 255 };

_Static_assert((int)FONT_WIDTH == SHAPE_MAX_WIDTH && (int)FONT_HEIGHT == SHAPE_MAX_HEIGHT,
               "block glyphs and letters share a bitmap");

static void rasterize_braille(uint32_t glyph, GlyphBitmap *bitmap)
{
    enum { SIDE = FONT_WIDTH / 2 };
    /* A disc of 2.8 pixels across. */
    static const uint8_t DOT[SIDE][SIDE] = {
        {0, 64, 64, 0}, {64, FULL, FULL, 64}, {64, FULL, FULL, 64}, {0, 64, 64, 0}};
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_WIDTH; x++) {
            uint32_t bit = glyphs_braille_dot(x / SIDE, y / SIDE) & 0xFF;
            bitmap->coverage[y][x] = glyph & bit ? DOT[y % SIDE][x % SIDE] : 0;
        }
    }
}

/* One half of a box that is two cells wide. */
static bool wide_box_has_ink(bool is_right, int x, int y)
{
    enum { LEFT = 2, TOP = 2, BOTTOM = 13 };
    x = is_right ? FONT_WIDTH - 1 - x : x;
    return x >= LEFT && y >= TOP && y <= BOTTOM && (x == LEFT || y == TOP || y == BOTTOM);
}

bool painter_rasterize(uint32_t glyph, GlyphBitmap *bitmap)
{
    enum { BRAILLE_BLOCK = 0x28 };
    if (glyph >> 8 == BRAILLE_BLOCK) {
        rasterize_braille(glyph, bitmap);
        return true;
    }
    if (!font_has(glyph) && shapes_rasterize(glyph, bitmap->coverage))
        return true;
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_WIDTH; x++) {
            bool has_ink = glyph & CLUSTER_WIDE ? wide_box_has_ink(glyph & CLUSTER_TAIL, x, y)
                                                : font_has_ink(glyph, x, y);
            bitmap->coverage[y][x] = has_ink ? FULL : 0;
        }
    }
    return font_has(glyph) || font_has_symbol(glyph);
}

Pixel painter_blend(Pixel foreground, Pixel background, int coverage)
{
    if (coverage == 0 || coverage == FULL)
        return coverage ? foreground : background;
    Pixel blend = 0;
    for (int channel = PIXEL_RED; channel <= PIXEL_ALPHA; channel++) {
        int sum = pixel_channel(foreground, channel) * coverage +
                  pixel_channel(background, channel) * (FULL - coverage);
        blend |= (Pixel)((sum + FULL / 2) / FULL) << 8 * channel;
    }
    return blend;
}

static const GlyphBitmap *look_up(Painter *painter, uint32_t glyph)
{
    uint32_t slot = glyph % PAINTER_CACHE_SIZE;
    if (painter->glyphs[slot] != glyph)
        painter_rasterize(glyph, &painter->bitmaps[slot]);
    painter->glyphs[slot] = glyph;
    return &painter->bitmaps[slot];
}

bool painter_paint(Painter *painter, const Grid *grid, Pixel background, Frame *frame, Error *error)
{
    if (!frame_resize(frame, grid->columns * FONT_WIDTH, grid->rows * FONT_HEIGHT, false, error))
        return false;
    Pixel foreground = cell_text_color_on(background);
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            Cell cell = grid_row(grid, row)[column];
            const GlyphBitmap *bitmap = look_up(painter, cell.glyph);
            Pixel front = palette_resolve(cell.foreground, foreground),
                  back = palette_resolve(cell.background, background);
            for (int y = 0; y < FONT_HEIGHT; y++)
                for (int x = 0; x < FONT_WIDTH; x++)
                    frame_row(frame, row * FONT_HEIGHT + y)[column * FONT_WIDTH + x] =
                        painter_blend(front, back, bitmap->coverage[y][x]);
        }
    }
    return true;
}
