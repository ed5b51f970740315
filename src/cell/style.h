/* The choices in turning pixels into cells. */
#ifndef CELL_STYLE_H
#define CELL_STYLE_H

#include "base/pixel.h"

typedef enum {
    GLYPHS_ASCII,
    GLYPHS_HALF,
    GLYPHS_BLOCKS,  /* halves, quadrants and eighths */
    GLYPHS_WEDGES,  /* blocks, and the sextants and wedges of Unicode 13 */
    GLYPHS_BRAILLE, /* 2 x 4 dots */
    GLYPHS_COUNT
} Glyphs;

typedef enum {
    COLORS_NONE, /* every CellColor is the default */
    COLORS_16,   /* palette entries 0 to 15 */
    COLORS_256,  /* palette entries 16 to 255, which themes leave alone */
    COLORS_TRUE,
    COLORS_COUNT
} Colors;

/* As users type them. */
extern const char *const GLYPHS_NAMES[GLYPHS_COUNT];
extern const char *const COLORS_NAMES[COLORS_COUNT];

typedef struct {
    Glyphs glyphs;
    Colors colors;
    bool dim_backgrounds;    /* with COLORS_16: the terminal has only backgrounds 0 to 7 */
    bool light_background;   /* glyphs are darker than the terminal's background */
    bool unknown_background; /* it may be light or dark, so coloured glyphs bring their own */
    bool fine;               /* sample finely, as for a still: better and slower */
    bool only_ascii;         /* the terminal does not take UTF-8, even in text */
} CellStyle;

static inline bool cell_background_is_light(Pixel background)
{
    return pixel_luma(background) > 128;
}

/* Black or white, whichever stands out. */
static inline Pixel cell_text_color_on(Pixel background)
{
    return cell_background_is_light(background) ? pixel_rgb(0, 0, 0) : pixel_rgb(255, 255, 255);
}

#endif
