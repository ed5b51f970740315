#include "flight/control/camera_controller.h"

#include "camera/camera_traits.h"
#include "flight/control/plane_control.h"
#include "flight/plane.h"
#include "flight/race.h"
#include "math/scalar.h"

static const double FOV_STEP_DEGREES = 5, MIN_FOV_DEGREES = 10, MAX_FOV_DEGREES = 120;

/* For a drag over the picture's height: fields of view looked around, and radians orbited. */
static const double LOOK_RATE = 1.5, ORBIT_RATE = 3;

/* For a notch of the wheel: seconds of walking, and the share that is left of an orbit's radius. */
static const double NOTCH_TIME = 0.25, NOTCH_ZOOM = 0.87;

/* Zooming out ends this many of the subject's radii away. */
static const double MAX_ORBIT_RADII = 100;

/* In the model's radii a second. */
static const double MODEL_SPEED = 0.5;

/* In the terrain's metres a second. */
static const double LANDSCAPE_SPEED = 100;

static void follow_script(CameraController *controller, FlightState state)
{
    double best = controller->state.plane.race.best;
    state.view.is_ortho = controller->state.is_ortho; /* the viewer's setting decides */
    controller->state = state.view;
    if (best > 0) /* the pilot's outlasts a tour */
        controller->state.plane.race.best = best;
    controller->caption = state.caption;
    controller->manual.character = state.character;
}

CameraController controller_new(const Flight *flight, double now)
{
    CameraController controller = {.manual = manual_new(flight->world, now),
                                   .flight = flight,
                                   .playing = flight,
                                   .is_playing = flight_duration(flight) > 0,
                                   .start_time = now};
    follow_script(&controller, flight_state_at(flight, 0));
    controller.manual.collides = !flight->starts_without_collision;
    if (flight->world->is_model)
        controller.manual.speed = MODEL_SPEED * bounds_radius(flight->world->bounds);
    else if (world_has_terrain(flight->world))
        controller.manual.speed = LANDSCAPE_SPEED * flight->world->environment.terrain.scale;
    return controller;
}

/* Keeps the camera's pose in model coordinates across a reload, which may change the bounds. */
static void transfer_camera(CameraState *state, const ModelSpace *from, const ModelSpace *to)
{
    Camera in_model = camera_to_model_space(state->camera, from);
    state->camera.position = model_space_point_to_world(to, in_model.position);
    state->camera.right = model_space_direction_to_world(to, in_model.right);
    state->camera.up = model_space_direction_to_world(to, in_model.up);
    state->camera.look = model_space_direction_to_world(to, in_model.look);
    state->target =
        model_space_point_to_world(to, model_space_point_from_world(from, state->target));
}

void controller_follow_reload(CameraController *controller, const Flight *flight,
                              const ModelSpace *old_space, double now)
{
    CameraController fresh = controller_new(flight, now);
    transfer_camera(&controller->state, old_space, &flight->world->space);
    controller->state.aspect = fresh.state.aspect;
    controller->manual.world = fresh.manual.world;
    controller->manual.character = fresh.manual.character;
    controller->flight = flight;
    controller->manual.speed = fresh.manual.speed;
    fresh.state.plane.has_chase_view = controller->state.plane.has_chase_view;
    fresh.state.plane.race.is_on = false;
    controller->state.plane = fresh.state.plane; /* which suits the new bounds */
    controller->state.course = fresh.state.course;
}

void controller_advance(CameraController *controller, double now)
{
    if (controller->is_playing) {
        double elapsed = now - controller->start_time,
               duration = flight_duration(controller->playing);
        if (controller->playing->loops && !controller->has_no_end)
            elapsed = fmod(elapsed, duration);
        follow_script(controller, flight_state_at(controller->playing, fmin(elapsed, duration)));
        controller->is_playing = elapsed < duration || controller->has_no_end;
        controller->manual.time = now; /* the flight has moved the character up to now */
    }
    if (!controller->is_playing)
        controller->caption = NULL;
    ManualControl *manual = &controller->manual;
    manual_advance(manual, &controller->state, now);
    plane_place_chase_view(&controller->state, manual->world,
                           manual->collides ? manual->character.collision : NULL);
}

void controller_play(CameraController *controller, const Flight *flight, double now)
{
    manual_stop(&controller->manual);
    controller->playing = flight;
    controller->is_playing = true;
    controller->has_no_end = false;
    controller->start_time = now;
}

void controller_follow(CameraController *controller, double start_time)
{
    controller_play(controller, controller->flight, start_time);
    controller->has_no_end = true;
    controller->manual.holds_plane = false;
}

bool controller_is_moving(const CameraController *controller)
{
    return controller->is_playing || manual_is_moving(&controller->manual) ||
           manual_is_flying(&controller->manual, &controller->state) ||
           controller->manual.character.ground_state.is_settling;
}

void controller_press(CameraController *controller, Control control, double now)
{
    controller->is_playing = false;
    manual_press(&controller->manual, &controller->state, control, now);
}

static void take_over(CameraController *controller, double now)
{
    controller->is_playing = false;
    controller_advance(controller, now);
}

void controller_set_key(CameraController *controller, Control control, bool is_down, double now)
{
    if (is_down)
        controller->is_playing = false;
    manual_set_key(&controller->manual, &controller->state, control, is_down, now);
}

void controller_toggle_cruise(CameraController *controller, double now)
{
    take_over(controller, now);
    controller->manual.keys.is_cruising = !controller->manual.keys.is_cruising;
}

void controller_step_fov(CameraController *controller, int direction)
{
    controller->is_playing = false;
    double degrees = angle_to_degrees(controller->state.fov);
    /* A field of view that a script has left beyond the limits may only come back. */
    controller->state.fov =
        angle_from_degrees(clamp(round(degrees) + direction * FOV_STEP_DEGREES,
                                 fmin(degrees, MIN_FOV_DEGREES), fmax(degrees, MAX_FOV_DEGREES)));
}

void controller_drag(CameraController *controller, Drag drag, double now)
{
    take_over(controller, now);
    const CameraState *state = &controller->state;
    bool orbits = camera_traits(state->camera.type).orbits;
    if (orbits && drag.pans) { /* the target stays under the pointer */
        double height = 2 * state->camera.target_distance * tan(state->fov / 2);
        manual_queue_move(&controller->manual, MOVE_STRAFE, -drag.right * height);
        manual_queue_move(&controller->manual, MOVE_FLY, drag.down * height);
        return;
    }
    double rate = orbits ? ORBIT_RATE : LOOK_RATE * state->fov;
    manual_queue_move(&controller->manual, MOVE_YAW, drag.right * rate);
    manual_queue_move(&controller->manual, MOVE_PITCH, drag.down * rate);
}

void controller_turn_wheel(CameraController *controller, WheelTurn turn, double now)
{
    int notches = turn.notches;
    take_over(controller, now);
    if (camera_traits(controller->state.camera.type).flies) {
        plane_control_step_throttle(&controller->state.plane, notches);
        return;
    }
    ManualControl *manual = &controller->manual;
    double distance = notches * NOTCH_TIME * manual_speed(manual, &controller->state);
    if (camera_traits(controller->state.camera.type).orbits) {
        double radius = controller->state.camera.target_distance - manual->queued[MOVE_WALK];
        double max_radius =
            fmax(radius, MAX_ORBIT_RADII * bounds_radius(controller->flight->world->bounds));
        distance = radius - fmin(radius * pow(NOTCH_ZOOM, notches), max_radius);
        /* Along the pointer's ray, so that what is under it stays there. */
        double height = 2 * distance * tan(controller->state.fov / 2);
        manual_queue_move(manual, MOVE_STRAFE, turn.right * height);
        manual_queue_move(manual, MOVE_FLY, -turn.down * height);
    }
    manual_queue_move(manual, MOVE_WALK, distance);
}

void controller_set_pivot(CameraController *controller, const Vec3 *pivot)
{
    ManualControl *manual = &controller->manual;
    bool is_new = pivot && (!manual->has_pivot || vec3_distance(*pivot, manual->pivot) > 0);
    manual->has_pivot = pivot != NULL;
    if (!is_new)
        return;
    manual->pivot = *pivot;
    Camera *camera = &controller->state.camera;
    double distance = vec3_dot(vec3_sub(*pivot, camera->position), camera->look);
    if (!controller->state.is_ortho && distance > 0) /* whose scale that would change */
        camera->target_distance = distance;
}

void controller_stop(CameraController *controller)
{
    controller->is_playing = false;
    manual_stop(&controller->manual);
}

void controller_toggle_hold(CameraController *controller, double now)
{
    take_over(controller, now);
    manual_stop(&controller->manual);
    controller->manual.holds_plane = !controller->manual.holds_plane;
}

void controller_toggle_chase_view(CameraController *controller, double now)
{
    take_over(controller, now);
    CameraState *state = &controller->state;
    state->plane.has_chase_view = !camera_state_is_chased(state);
    if (!camera_traits(state->camera.type).flies)
        manual_set_camera_type(&controller->manual, state, CAMERA_PLANE);
}

static void start_race(CameraController *controller)
{
    controller_stop(controller);
    controller->manual.holds_plane = false;
    race_start(&controller->state, controller->manual.world);
}

void controller_toggle_race(CameraController *controller, double now)
{
    take_over(controller, now);
    Race *race = &controller->state.plane.race;
    if (race->is_on && !race_is_finished(race))
        race->is_on = false;
    else
        start_race(controller);
}

bool controller_next_camera(CameraController *controller)
{
    controller->is_playing = false;
    return manual_set_camera_type(&controller->manual, &controller->state,
                                  (controller->state.camera.type + 1) % CAMERA_TYPE_COUNT);
}

void controller_view(CameraController *controller, View view)
{
    controller_stop(controller);
    character_stop_settling(&controller->manual.character);
    camera_state_view(&controller->state, controller->flight->world, view);
}

void controller_take_view(CameraController *controller, Pose pose, double fov)
{
    controller_stop(controller);
    character_stop_settling(&controller->manual.character);
    camera_state_take_pose(&controller->state, controller->flight->world, pose);
    controller->state.fov = fov;
}

void controller_frame(CameraController *controller, Bounds box)
{
    controller_stop(controller);
    character_stop_settling(&controller->manual.character);
    camera_state_frame(&controller->state, box);
}

bool controller_go_home(CameraController *controller)
{
    if (controller->state.plane.race.is_on) {
        start_race(controller);
        return false;
    }
    controller_stop(controller);
    CameraType type = controller->state.camera.type;
    bool has_chase_view = controller->state.plane.has_chase_view;
    follow_script(controller, flight_state_at(controller->flight, 0));
    controller->state.plane.has_chase_view = has_chase_view;
    if (controller->state.camera.type == type)
        return false;
    const World *world = controller->flight->world;
    Vec3 start = controller->state.camera.position;
    bool is_home = vec3_distance(start, world->home) == 0 ||
                   vec3_distance(start, world->aerial_home.position) == 0; /* no script moved it */
    bool must_land = manual_set_camera_type(&controller->manual, &controller->state, type);
    return !(is_home && camera_state_take_home(&controller->state, world)) && must_land;
}
