/* The numbers that flank the heading tape: speed and throttle on the left, height and climb on the
 * right. */
#ifndef APP_OVERLAYS_READOUTS_H
#define APP_OVERLAYS_READOUTS_H

#include "app/overlays/readings.h"
#include "camera/plane_state.h"
#include "render/hud_canvas.h"

/* Draws in the top two rows, or not at all in a small picture. `plane` is NULL for a camera
 * that has no throttle. */
void readouts_draw(HudCanvas canvas, const Readings *readings, const PlaneState *plane);

#endif
