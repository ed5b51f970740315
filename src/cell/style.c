#include "cell/style.h"

const char *const GLYPHS_NAMES[GLYPHS_COUNT] = {"ascii", "half", "blocks", "wedges", "braille"};
const char *const COLORS_NAMES[COLORS_COUNT] = {"none", "16", "256", "true"};
