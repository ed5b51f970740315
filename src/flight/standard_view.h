/* Framing the whole subject from one side. */
#ifndef FLIGHT_STANDARD_VIEW_H
#define FLIGHT_STANDARD_VIEW_H

#include "camera/camera.h"
#include "math/bounds.h"
#include "scene/measure/extreme_points.h"

typedef enum {
    VIEW_FRONT,
    VIEW_BACK,
    VIEW_LEFT,
    VIEW_RIGHT,
    VIEW_TOP,
    VIEW_BOTTOM,
    VIEW_ISO,
    VIEW_COUNT
} View;

/* As users type them. */
extern const char *const VIEW_NAMES[VIEW_COUNT];

/* The picture's shape. */
typedef struct {
    double fov;    /* vertical, in radians */
    double aspect; /* width over height */
    bool is_ortho;
    bool has_dimensions; /* the whole box is framed, with room around it */
} Lens;

/* Looks at the middle of `bounds` from that side. The front faces -z, and `iso` is from the front,
 * to the right and above. The camera keeps its type. */
void view_frame(Camera *camera, View view, Bounds bounds, const ExtremePoints *extremes, Lens lens);

/* The same, in any direction. */
void view_frame_along(Camera *camera, Vec3 look, Bounds bounds, const ExtremePoints *extremes,
                      Lens lens);

/* How far back from the middle of `bounds` the camera must be to see all of `extremes`. */
double view_distance(const Camera *camera, Bounds bounds, const ExtremePoints *extremes, Lens lens);

#endif
