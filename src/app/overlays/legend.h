/* The legend of --color-by, in the top right corner: a colour bar, or a list of classes. */
#ifndef APP_OVERLAYS_LEGEND_H
#define APP_OVERLAYS_LEGEND_H

#include "render/hud_canvas.h"
#include "scene/fields/color_scale.h"

/* From row `top` down. A canvas that is too small is left alone. */
void legend_draw(HudCanvas canvas, const ColorScale *scale, int top);

#endif
