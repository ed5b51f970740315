#include "camera/camera_state.h"

#include "camera/camera_traits.h"

/* The chase view takes these shares of the plane's climb and bank, so that both can be seen. */
static const double CLIMB_SHARE = 0.75, BANK_SHARE = 0.3;

/* It looks down by this slope, which puts the plane under the middle and the way ahead in view. */
static const double DIP = 0.07;

bool camera_state_is_chased(const CameraState *state)
{
    return state->camera.type == CAMERA_PLANE && state->plane.has_chase_view;
}

Camera camera_state_eye(const CameraState *state)
{
    Camera eye = state->camera;
    if (!camera_state_is_chased(state))
        return eye;
    eye.position = vec3_add(eye.position, state->plane.chase_offset);
    eye.look = vec3_normalize(vec3(eye.look.x, CLIMB_SHARE * eye.look.y - DIP, eye.look.z));
    Vec3 right = vec3_cross(vec3_lerp(WORLD_UP, eye.up, BANK_SHARE), eye.look);
    if (vec3_length(right) > 1e-6)
        eye.right = right;
    eye.up = vec3_normalize(vec3_cross(eye.look, eye.right));
    eye.right = vec3_cross(eye.up, eye.look);
    return eye;
}

/* The other cameras turn on the spot, which must not change the scale. */
double camera_state_focus(const CameraState *state, Vec3 center)
{
    const double LEAST = 1e-9;
    const Camera *camera = &state->camera;
    if (camera_traits(camera->type).orbits)
        return fmax(camera->target_distance, LEAST);
    return fmax(vec3_distance(camera->position, state->has_target ? state->target : center), LEAST);
}
