/* A heading tape, as on an aircraft's HUD, and under it a pointer to a destination. */
#ifndef APP_OVERLAYS_COMPASS_H
#define APP_OVERLAYS_COMPASS_H

#include "flight/camera_commands.h"
#include "render/hud_canvas.h"

/* In degrees to the right of +z, which is north; from -180 to 180. */
double compass_heading(const Camera *camera);

/* The columns that it takes on each side of the middle one; 0 if the picture is too small. */
int compass_reach(HudCanvas canvas);

typedef struct {
    const char *name; /* NULL for none */
    Vec3 position;
    double near; /* within this distance the pointer is only an arrow */
    HudColor color;
} Destination;

/* Draws in the top two rows. `unit` is in metres, or 0. */
void compass_draw(HudCanvas canvas, const Camera *camera, Destination destination, double unit);

#endif
