/* What the parts of the head-up display (HUD) share: where they draw, and their colours. */
#ifndef RENDER_HUD_CANVAS_H
#define RENDER_HUD_CANVAS_H

#include "cell/grid.h"
#include "cell/palette.h"

#include <wchar.h>

typedef struct {
    Grid *picture;
    CellStyle style;
    double cell_aspect;
    Palette *palette; /* only hud_canvas_rgb() needs it */
} HudCanvas;

typedef enum {
    HUD_BACKGROUND, /* the background of scales and frames */
    HUD_FAINT,
    HUD_BRIGHT,
    HUD_ACCENT,
    HUD_SKY,
    HUD_GROUND,
    HUD_WATER,
    HUD_LOWLAND,
    HUD_COURSE,
    HUD_WARNING,
    HUD_DIM,
    HUD_FRAME,
    HUD_HEADING,
    HUD_SELECTION, /* a background */
    HUD_COUNT
} HudColor;

/* One colour, as an index in each of the two palettes. */
typedef struct {
    int of_16, of_256;
} HudPaletteColor;

CellColor hud_canvas_color(HudPaletteColor color, Colors colors);

/* The nearest that the canvas has to any opaque colour, for a swatch. */
CellColor hud_canvas_rgb(HudCanvas canvas, Pixel color);

Cell hud_canvas_cell(HudCanvas canvas, wchar_t glyph, HudColor foreground, HudColor background);

/* Writes on HUD_BACKGROUND. The text must lie within the picture. */
void hud_canvas_write(HudCanvas canvas, int column, int row, const wchar_t *text, HudColor color);

/* The same for the result of swprintf(), of which what lies beyond the sides is left out. */
void hud_canvas_print(HudCanvas canvas, int column, int row, HudColor color, const wchar_t *format,
                      ...);

/* The arrow that points most nearly that many degrees clockwise from up. */
wchar_t hud_canvas_arrow(HudCanvas canvas, double degrees);

static inline bool hud_canvas_is_ascii(HudCanvas canvas)
{
    return canvas.style.glyphs == GLYPHS_ASCII;
}

#endif
