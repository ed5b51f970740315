#include "app/viewer/cycle.h"

/* A font that has one set has the plainer ones too. Braille is about as common as blocks. */
static bool shows_glyphs(const Caps *caps, Glyphs glyphs)
{
    return (glyphs == GLYPHS_BRAILLE ? GLYPHS_BLOCKS : glyphs) <=
           caps_best_glyphs(caps, COLORS_TRUE);
}

/* NO_COLOR sets only the default. */
static bool shows_colors(Caps caps, Colors colors)
{
    caps.color_unwanted = false;
    return colors <= caps_best_colors(&caps);
}

Glyphs cycle_glyphs(Glyphs current, Glyphs requested, const Caps *caps)
{
    do
        current = (current + 1) % GLYPHS_COUNT;
    while (current != requested && !shows_glyphs(caps, current));
    return current;
}

Colors cycle_colors(Colors current, Colors requested, const Caps *caps)
{
    do
        current = (current + 1) % COLORS_COUNT;
    while (current != requested && !shows_colors(*caps, current));
    return current;
}
