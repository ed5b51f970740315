/* Measures the distance between two points, picked with the mouse or a crosshair. */
#ifndef APP_TOOLS_MEASURE_H
#define APP_TOOLS_MEASURE_H

#include "app/display/display.h"
#include "app/playlist/tasks.h"
#include "scene/fields/color_scale.h"

/* A zeroed Measure is ready for use. */
typedef struct {
    bool shows_crosshair;
    Vec3 ends[2];        /* in the world */
    ValueText values[2]; /* at the ends; empty without a field */
    int end_count;
} Measure;

/* Drops the points. Call it whenever the scene changes. */
void measure_reset(Measure *measure);

/* Picks the point under a cell of the picture, and gives its coordinates or the distance in a
 * notice. A third point starts a new measurement. A slow pick is cancelled by the same one again.
 * `document` must have been through document_plan(). */
void measure_pick(Measure *measure, Tasks *tasks, Display *display, Document *document,
                  const CameraState *state, int column, int row);

/* Adds the crosshair, the points and their readings to the display's annotations. Call it before
 * other labels are added, or they could push the crosshair aside. */
void measure_annotate(const Measure *measure, Display *display, const World *world,
                      const CameraState *state);

#endif
