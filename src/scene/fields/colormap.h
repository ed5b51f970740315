/* Colours that stand for numbers, and for classes. */
#ifndef SCENE_COLORMAP_H
#define SCENE_COLORMAP_H

#include "base/pixel.h"

#include <stdbool.h>

typedef enum {
    COLORMAP_VIRIDIS,
    COLORMAP_INFERNO,
    COLORMAP_CIVIDIS,
    COLORMAP_TURBO,
    COLORMAP_COOLWARM,
    COLORMAP_GREY,
    COLORMAP_COUNT
} Colormap;

/* As users type them. */
extern const char *const COLORMAP_NAMES[COLORMAP_COUNT];

/* `share` runs from 0 to 1. */
Pixel colormap_color(Colormap map, double share);

/* For a missing value. It is unlike any of the map's own. */
Pixel colormap_missing(Colormap map);

/* Whether its middle is neutral, and so should stand for zero. */
static inline bool colormap_diverges(Colormap map)
{
    return map == COLORMAP_COOLWARM;
}

/* A prime, so that classes numbered 10, 20, 30 do not share colours. None is grey. */
enum { COLORMAP_CLASS_COLORS = 19 };

Pixel colormap_class_color(int index);

#endif
