#include "render/hud_canvas.h"

#include "base/array.h"

#include <math.h>
#include <stdarg.h>

/* Palette entries serve in true colour too: they are shorter to send. Backgrounds keep to the eight
 * that every colour terminal has. */
static const HudPaletteColor ENTRIES[HUD_COUNT] = {
    [HUD_BACKGROUND] = {0, 235}, [HUD_FAINT] = {7, 248},    [HUD_BRIGHT] = {15, 231},
    [HUD_ACCENT] = {11, 220},    [HUD_SKY] = {4, 25},       [HUD_GROUND] = {1, 94},
    [HUD_WATER] = {12, 75},      [HUD_LOWLAND] = {2, 71},   [HUD_COURSE] = {9, 208},
    [HUD_WARNING] = {9, 203},    [HUD_DIM] = {7, 244},      [HUD_FRAME] = {6, 67},
    [HUD_HEADING] = {14, 117},   [HUD_SELECTION] = {4, 25},
};

CellColor hud_canvas_color(HudPaletteColor color, Colors colors)
{
    if (colors == COLORS_NONE)
        return CELL_COLOR_DEFAULT;
    return cell_color_from_palette(colors == COLORS_16 ? color.of_16 : color.of_256);
}

CellColor hud_canvas_rgb(HudCanvas canvas, Pixel color)
{
    Colors colors = canvas.style.colors;
    if (colors == COLORS_NONE || colors == COLORS_TRUE)
        return colors == COLORS_TRUE ? color : CELL_COLOR_DEFAULT;
    return cell_color_from_palette(palette_match(canvas.palette, colors, color));
}

Cell hud_canvas_cell(HudCanvas canvas, wchar_t glyph, HudColor foreground, HudColor background)
{
    Colors colors = canvas.style.colors;
    HudPaletteColor back = ENTRIES[background];
    back.of_16 %= 8;
    return (Cell){(uint32_t)glyph, hud_canvas_color(ENTRIES[foreground], colors),
                  hud_canvas_color(back, colors)};
}

void hud_canvas_write(HudCanvas canvas, int column, int row, const wchar_t *text, HudColor color)
{
    for (Cell *cell = grid_row(canvas.picture, row) + column; *text; text++)
        *cell++ = hud_canvas_cell(canvas, *text, color, HUD_BACKGROUND);
}

void hud_canvas_print(HudCanvas canvas, int column, int row, HudColor color, const wchar_t *format,
                      ...)
{
    wchar_t text[64];
    va_list arguments;
    va_start(arguments, format);
    int length = vswprintf(text, ARRAY_LENGTH(text), format, arguments);
    va_end(arguments);
    for (int i = 0; i < length; i++)
        if (column + i >= 0 && column + i < canvas.picture->columns)
            grid_row(canvas.picture, row)[column + i] =
                hud_canvas_cell(canvas, text[i], color, HUD_BACKGROUND);
}

wchar_t hud_canvas_arrow(HudCanvas canvas, double degrees)
{
    /* A font that has only half blocks has no diagonal arrows either. */
    const wchar_t *arrows = hud_canvas_is_ascii(canvas)          ? L"^>v<"
                            : canvas.style.glyphs == GLYPHS_HALF ? L"▲►▼◄"
                                                                 : L"▲↗►↘▼↙◄↖";
    long count = (long)wcslen(arrows);
    return arrows[(lround(degrees / 360 * (double)count) % count + count) % count];
}
