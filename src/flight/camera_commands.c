#include "flight/camera_commands.h"

#include "camera/camera_traits.h"
#include "camera/projection.h"
#include "flight/plane.h"
#include "terrain/ground.h"

/* A standard view's line of sight clears a terrain by this many of its metres, at these points. */
static const double SIGHT_CLEARANCE = 150;
enum { SIGHT_CHECKS = 32 };

/* Lower than the usual iso view, so that the sky shows. */
static const Vec3 LOOK_OVER_GRID = {-0.6, -0.28, 0.85};

static double distance_ahead(const Camera *camera, Vec3 point)
{
    return vec3_dot(vec3_sub(point, camera->position), camera->look);
}

static void choose_orbit_target(CameraState *state, const World *world)
{
    double radius = bounds_radius(world->bounds);
    double distance = state->has_target ? distance_ahead(&state->camera, state->target) : 0;
    if (!(distance > 0))
        distance = distance_ahead(&state->camera, bounds_center(world->bounds));
    /* With the centre beside or behind the camera, any point a little way ahead will do. */
    state->camera.target_distance = distance > radius * 1e-6 ? distance : radius / 4;
}

static bool has_aerial_home(const World *world)
{
    return vec3_length(world->aerial_home.look) > 0;
}

bool camera_state_take_home(CameraState *state, const World *world)
{
    if (!has_aerial_home(world) || (world->is_model && state->camera.type != CAMERA_PLANE))
        return false;
    Vantage home = camera_traits(state->camera.type).follows_ground
                       ? (Vantage){world->home, world->home_look}
                       : world->aerial_home;
    CameraType type = state->camera.type;
    state->camera.type = CAMERA_AIRCRAFT; /* which turns on the spot */
    state->camera.position = home.position;
    camera_aim(&state->camera, home.look);
    camera_state_set_type(state, world, type);
    return true;
}

CameraState camera_state_start(const World *world, double aspect)
{
    CameraState state = {.camera = camera_new(),
                         .fov = angle_from_degrees(PROJECTION_DEFAULT_FOV_DEGREES),
                         .aspect = aspect};
    state.camera.position = world->home;
    state.plane = plane_new(world);
    state.camera.type = world->is_model ? CAMERA_ORBIT : CAMERA_LAND;
    if (world->is_model)
        camera_state_view(&state, world, VIEW_ISO);
    else
        camera_state_take_home(&state, world);
    return state;
}

/* Raises the camera until no mountain stands in the first half of its way to the target. */
static void look_over_terrain(CameraState *state, const World *world)
{
    const Terrain *terrain = &world->environment.terrain;
    double rise = 0;
    for (int i = 0; i < SIGHT_CHECKS; i++) {
        double share = 0.5 * i / SIGHT_CHECKS;
        Vec3 point = vec3_lerp(state->camera.position, state->target, share);
        double least =
            ground_height_at(terrain, point.x, point.z) + SIGHT_CLEARANCE * terrain->scale;
        rise = fmax(rise, (least - point.y) / (1 - share));
    }
    if (rise == 0)
        return;
    CameraType type = state->camera.type;
    state->camera.type = CAMERA_AIRCRAFT;
    state->camera.position.y += rise;
    camera_state_look_at(state, world, state->target);
    state->camera.type = type;
}

void camera_state_view(CameraState *state, const World *world, View view)
{
    view_frame(&state->camera, view, world->bounds, &world->extremes, camera_state_lens(state));
    if (view == VIEW_ISO && world_has_terrain(world) && world->is_model)
        view_frame_along(&state->camera, LOOK_OVER_GRID, world->bounds, &world->extremes,
                         camera_state_lens(state));
    state->target = bounds_center(world->bounds);
    state->has_target = true;
    if (world_has_terrain(world) && !world->is_model)
        look_over_terrain(state, world);
}

void camera_state_frame(CameraState *state, Bounds box)
{
    ExtremePoints extremes = {0};
    extreme_points_add_box(&extremes, box, true);
    view_frame_along(&state->camera, state->camera.look, box, &extremes, camera_state_lens(state));
    state->target = bounds_center(box);
    state->has_target = true;
}

void camera_state_take_pose(CameraState *state, const World *world, Pose pose)
{
    Camera *camera = &state->camera;
    camera->position = model_space_point_to_world(&world->space, pose.position);
    camera->look = vec3_normalize(model_space_direction_to_world(&world->space, pose.look));
    camera->right = vec3_normalize(
        vec3_cross(model_space_direction_to_world(&world->space, pose.up), camera->look));
    camera->up = vec3_cross(camera->look, camera->right);
    choose_orbit_target(state, world);
}

Camera camera_to_model_space(Camera camera, const ModelSpace *space)
{
    camera.position = model_space_point_from_world(space, camera.position);
    camera.right = model_space_direction_from_world(space, camera.right);
    camera.up = model_space_direction_from_world(space, camera.up);
    camera.look = model_space_direction_from_world(space, camera.look);
    return camera;
}

void camera_state_set_type(CameraState *state, const World *world, CameraType type)
{
    if (camera_traits(type).orbits && !camera_traits(state->camera.type).orbits)
        choose_orbit_target(state, world);
    state->camera.type = type;
    state->plane.race.is_on &= camera_traits(type).flies;
}

void camera_state_look_at(CameraState *state, const World *world, Vec3 target)
{
    camera_aim(&state->camera, vec3_sub(target, state->camera.position));
    state->target = target;
    state->has_target = true;
    choose_orbit_target(state, world);
}
