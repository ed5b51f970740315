/* The camera with its lens: all that a script or the keys change about the view. A plain value. */
#ifndef CAMERA_CAMERA_STATE_H
#define CAMERA_CAMERA_STATE_H

#include "camera/camera.h"
#include "camera/course.h"
#include "camera/plane_state.h"

typedef struct {
    Camera camera;
    double fov;          /* vertical, in radians */
    double aspect;       /* of the picture that views are framed for */
    bool is_ortho;       /* likewise: that picture is orthographic */
    bool has_dimensions; /* and has dimension lines around the subject */
    Vec3 target;         /* the last point that it was aimed at */
    bool has_target;
    PlaneState plane; /* it counts only while the camera is a plane */
    Course course;    /* once a race has been started */
} CameraState;

/* What, of the picture's settings, changes how views are framed. */
typedef struct {
    bool is_ortho, has_dimensions;
} Framing;

static inline void camera_state_set_framing(CameraState *state, Framing framing)
{
    state->is_ortho = framing.is_ortho;
    state->has_dimensions = framing.has_dimensions;
}

/* Whether the camera is a plane that is seen from behind. */
bool camera_state_is_chased(const CameraState *state);

/* What the picture is seen from: the camera itself, unless it is chased. */
Camera camera_state_eye(const CameraState *state);

/* The distance at which an orthographic picture shows what a perspective would: that of the target
 * or, before there is one, of `center`. It is positive. */
double camera_state_focus(const CameraState *state, Vec3 center);

#endif
