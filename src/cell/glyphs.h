/* Where Unicode keeps the glyphs that cut a cell into equal parts. */
#ifndef CELL_GLYPHS_H
#define CELL_GLYPHS_H

#include <stdint.h>

enum { GLYPH_FULL_BLOCK = 0x2588, GLYPH_BRAILLE_BLANK = 0x2800 };

/* The glyph that fills these parts of a cell, which is two parts wide and two, three or four high.
 * Bit 0 is the top left part, 1 the top right, 2 the left one below, and so on. */
uint32_t glyphs_quadrant(unsigned quarters);
uint32_t glyphs_sextant(unsigned sixths);
uint32_t glyphs_braille(unsigned dots);

/* The glyph of one dot. A bitwise or adds it to another braille glyph. */
static inline uint32_t glyphs_braille_dot(int column, int row)
{
    return glyphs_braille(1U << (2 * row + column));
}

#endif
