/* The camera with its lens: all that a script or a pilot changes. It is a plain value. */
#ifndef FLIGHT_RIG_H
#define FLIGHT_RIG_H

#include "camera/camera.h"
#include "scene/scene.h"

typedef struct {
    Camera camera;
    double fov; /* vertical, in radians */

    Bounds scene_bounds;
    Vec3 target; /* of the last rig_look_at() */
    bool has_target;
} Rig;

/* The rig as a flight through `scene` starts. */
Rig rig_at_home(const Scene *scene);

/* Sets the type and keeps the pose. An orbit's target becomes the point ahead that is nearest the
 * last rig_look_at() or, without one, the scene's centre. */
void rig_set_camera_type(Rig *rig, CameraType type);

/* Aims at `target` with a level horizon. */
void rig_look_at(Rig *rig, Vec3 target);

/* For a picture of `scene` that is `aspect` times as wide as it is high. */
Mat4 rig_projection_matrix(const Rig *rig, const Scene *scene, double aspect);

#endif
