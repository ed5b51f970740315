/* From any colour to one of the 256, or the 16, that a terminal offers.
 *
 * The nearest entry would often have the wrong hue: sand would break into pink and green bands. So
 * of the 256, only the greys and the entries of the colour's own hue may be chosen, and the nearest
 * of those in Oklab is. Of the 16, hue chooses a ramp, a fixed run of related entries from dark to
 * light, and lightness chooses the place on it. */
#ifndef CELL_PALETTE_H
#define CELL_PALETTE_H

#include "cell/grid.h"
#include "cell/oklab.h"
#include "cell/style.h"

enum { PALETTE_ENTRIES = 256, PALETTE_KEY_BITS = 6 };

typedef struct {
    Oklab lab;
    uint8_t index, luma;
    uint8_t leading_channel; /* the one that is above both others, if any is */
    bool is_grey;
} PaletteCandidate;

/* Caches its results, so it is not thread-safe. A zeroed Palette is ready for use. */
typedef struct {
    PaletteCandidate candidates[PALETTE_ENTRIES];
    int candidate_count;
    uint8_t matches[1 << 3 * PALETTE_KEY_BITS]; /* 0 until computed */
    uint8_t darker[1 << 3 * PALETTE_KEY_BITS];  /* likewise */
} Palette;

/* `colors` is COLORS_16 or COLORS_256. Alpha is ignored. */
int palette_match(Palette *palette, Colors colors, Pixel color);

/* The best entry that is visibly darker than the colour's own, or black if there is none. */
int palette_darker(Palette *palette, Colors colors, Pixel color);

/* The colour of an entry, as xterm has it by default. */
Pixel palette_color(int index);

/* The same for any colour of a cell. */
static inline Pixel palette_resolve(CellColor color, Pixel default_color)
{
    if (color == CELL_COLOR_DEFAULT)
        return default_color;
    return cell_color_is_rgb(color) ? color : palette_color(cell_color_palette_index(color));
}

#endif
