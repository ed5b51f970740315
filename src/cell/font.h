/* A bitmap font for printable ASCII, and for the few symbols that the instruments use. */
#ifndef CELL_FONT_H
#define CELL_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum { FONT_WIDTH = 8, FONT_HEIGHT = 16 };

static inline bool font_has(uint32_t code)
{
    return code >= ' ' && code <= '~';
}

bool font_has_symbol(uint32_t code);

/* At that pixel from the top left. A character that the font lacks is an empty box. */
bool font_has_ink(uint32_t code, int x, int y);

#endif
