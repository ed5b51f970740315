#include "cell/glyphs.h"

uint32_t glyphs_quadrant(unsigned quarters)
{
    static const uint16_t GLYPHS[16] = {' ',    0x2598, 0x259D, 0x2580,          0x2596, 0x258C,
                                        0x259E, 0x259B, 0x2597, 0x259A,          0x2590, 0x259C,
                                        0x2584, 0x2599, 0x259F, GLYPH_FULL_BLOCK};
    return GLYPHS[quarters];
}

uint32_t glyphs_sextant(unsigned sixths)
{
    /* Unicode counts them in binary, and skips the four that already exist as quadrant glyphs. */
    enum { FIRST = 0x1FB00, LEFT_HALF = 21, RIGHT_HALF = 42 };
    if (sixths % LEFT_HALF == 0)
        return glyphs_quadrant(sixths & 15);
    return FIRST + sixths - 1 - (sixths > LEFT_HALF) - (sixths > RIGHT_HALF);
}

uint32_t glyphs_braille(unsigned dots)
{
    /* Braille numbers three dots down the left, three down the right, then the bottom two. */
    static const uint8_t BITS[8] = {0, 3, 1, 4, 2, 5, 6, 7};
    uint32_t glyph = GLYPH_BRAILLE_BLANK;
    for (int i = 0; i < 8; i++)
        glyph |= (dots >> i & 1) << BITS[i];
    return dots ? glyph : ' ';
}
