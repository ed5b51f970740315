/* A world as seen from straight above, with north at the top: a terrain in shaded relief, or else a
 * plan of the draw list. Its cost is bounded, however large the world. */
#ifndef APP_OVERLAYS_MAP_IMAGE_H
#define APP_OVERLAYS_MAP_IMAGE_H

#include "base/frame.h"
#include "scene/draw_list.h"

/* A rectangle of the world's x and z. */
typedef struct {
    double x, z; /* its middle */
    double width, depth;
} MapArea;

/* A zeroed MapImage is empty. */
typedef struct {
    Frame frame;
    float *heights; /* in the frame's layout; -INFINITY on water and where there is nothing */
    size_t height_capacity;
} MapImage;

/* `width` is in pixels, and at most GROUND_MAX_POINTS. */
bool map_image_draw(MapImage *image, const DrawList *list, MapArea area, int width, int height,
                    Error *error);
void map_image_free(MapImage *image);

#endif
