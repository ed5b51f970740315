/* A small map with north at the top, and on it the camera and the next ring.
 *
 * The map stands still while the camera's mark crosses it, and is made anew only when that nears
 * its edge. So it does not shimmer, and most frames neither draw nor send it. */
#ifndef APP_OVERLAYS_MAP_H
#define APP_OVERLAYS_MAP_H

#include "app/overlays/map_image.h"
#include "camera/camera_state.h"
#include "cell/cell_encoder.h"
#include "render/hud_canvas.h"

/* A zeroed Map is ready for use. */
typedef struct {
    Grid cells; /* of `area`, in `style`, for the list of that `revision` */
    MapArea area;
    CellStyle style;
    uint64_t revision;

    MapImage image;
    Pool *pool;
    CellEncoder *encoder;
} Map;

/* Draws in the bottom right corner; in a small picture, not at all. `unit` is in metres, or 0. */
bool map_draw(Map *map, HudCanvas canvas, const DrawList *list, const Camera *camera, Race race,
              double unit, Error *error);
void map_free(Map *map);

#endif
