/* The attitude indicator (artificial horizon), which shows the aircraft's pitch and roll. */
#ifndef APP_OVERLAYS_ATTITUDE_H
#define APP_OVERLAYS_ATTITUDE_H

#include "camera/camera.h"
#include "render/hud_canvas.h"

/* Draws in the bottom left corner, within a quarter of the width; in a small picture, not at all.
 */
void attitude_draw(HudCanvas canvas, const Camera *camera);

#endif
