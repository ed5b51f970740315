/* Changes to a camera that depend on the world that it is in. */
#ifndef FLIGHT_CAMERA_COMMANDS_H
#define FLIGHT_CAMERA_COMMANDS_H

#include "camera/camera_state.h"
#include "flight/standard_view.h"
#include "scene/world.h"

/* In model space. `look` and `up` have any length, and are not parallel. */
typedef struct {
    Vec3 position, look, up;
} Pose;

/* The camera as a flight starts, for a picture `aspect` times as wide as it is high: a land camera
 * at the world's home or, on a model, an orbit camera with the `iso` view. */
CameraState camera_state_start(const World *world, double aspect);

static inline Lens camera_state_lens(const CameraState *state)
{
    return (Lens){state->fov, state->aspect, state->is_ortho, state->has_dimensions};
}

/* In a world with one home on the ground and another in the air, goes to the one that suits the
 * camera's type. In any other it does nothing, and returns false. */
bool camera_state_take_home(CameraState *state, const World *world);

/* Frames the whole subject, from above any endless terrain, and makes its middle the target. */
void camera_state_view(CameraState *state, const World *world, View view);

/* Frames a box in the world, looking the way that it does now. */
void camera_state_frame(CameraState *state, Bounds box);

/* `up` counts only as far as it is perpendicular to `look`. */
void camera_state_take_pose(CameraState *state, const World *world, Pose pose);

/* Sets the type and keeps the pose. An orbit's target becomes the point ahead that is nearest the
 * last camera_state_look_at() or, without one, the subject's centre. */
void camera_state_set_type(CameraState *state, const World *world, CameraType type);

/* Aims at `target`, a point of the world, with a level horizon. */
void camera_state_look_at(CameraState *state, const World *world, Vec3 target);

/* For showing, or for carrying to another world: a model's axes are right-handed. */
Camera camera_to_model_space(Camera camera, const ModelSpace *space);

#endif
