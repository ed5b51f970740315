#include "flight/control/manual_control.h"

#include "camera/camera_traits.h"
#include "flight/control/plane_control.h"
#include "math/scalar.h"

static const double SPEED = 4, TURN_RATE = 1;

/* Without key releases, a tap on a turn key turns by this share of the field of view. */
static const double TAP_TURN = 1.0 / 15;

/* In standing heights a second: on a model, and on a terrain. */
static const double WALKING_SPEED = 1.2, RUNNING_SPEED = 3;

/* From rest to full speed, and back. */
static const double EASING_TIME = 0.05;

/* Short enough that moves made one after another pass for moves made together. */
static const double STEP_TIME = 0.002;

/* The character controller gets this many seconds of the path at a time, as a straight line. */
static const double COLLISION_INTERVAL = 0.02;

/* The plane is steered and flown in steps of this length. */
static const double PLANE_STEP_TIME = 0.01;

/* A queued move is spread over this time, which hides the steps from cell to cell in a drag. */
static const double QUEUE_TIME = 0.06;

/* After a suspended or blocked process wakes, a held key must not fling the camera away. */
static const double MAX_ADVANCE = 1;

enum { MAX_SPEED_LEVEL = 12 };

static const double PITCH_LIMIT_DEGREES = 85;

/* Turns smaller than this are rounding, and would keep a camera at its limit from resting. */
static const double MIN_PITCH = 1e-9;

ManualControl manual_new(const World *world, double now)
{
    return (ManualControl){.world = world,
                           .speed = SPEED,
                           .turn_rate = TURN_RATE,
                           .keys = key_state_new(),
                           .time = now};
}

bool manual_is_moving(const ManualControl *manual)
{
    for (Move move = 0; move < MOVE_COUNT; move++)
        if (manual->motion[move] != 0 || manual->queued[move] != 0 ||
            key_state_throttle(&manual->keys, move, manual->time) != 0)
            return true;
    return false;
}

static Control with_pitch_inversion(const ManualControl *manual, Control control)
{
    if (control.move == MOVE_PITCH && manual->invert_pitch)
        control.direction = -control.direction;
    return control;
}

void manual_press(ManualControl *manual, CameraState *state, Control control, double now)
{
    control = with_pitch_inversion(manual, control);

    /* A repeat shows that its key was down all along, however long the last frame took. Any other
     * press counts from now. */
    KeyState pressed = manual->keys;
    pressed.tap_turn = TAP_TURN * state->fov / manual->turn_rate;
    key_state_press(&pressed, control, manual->time, now);
    if (!pressed.guessed[control.move].repeating)
        manual_advance(manual, state, now);
    manual->keys = pressed;
}

void manual_set_key(ManualControl *manual, CameraState *state, Control control, bool is_down,
                    double now)
{
    manual_advance(manual, state, now);
    key_state_set(&manual->keys, with_pitch_inversion(manual, control), is_down, now);
}

void manual_queue_move(ManualControl *manual, Move move, double amount)
{
    manual->queued[move] += amount;
    manual->queue_deadline = manual->time + QUEUE_TIME;
}

void manual_step_speed(ManualControl *manual, int direction)
{
    manual->speed_level =
        int_clamp(manual->speed_level + direction, -MAX_SPEED_LEVEL, MAX_SPEED_LEVEL);
}

double manual_speed_factor(const ManualControl *manual)
{
    return exp2(manual->speed_level / 2.0);
}

/* The small built-in scenes are the same size to every camera, and their ground is never far. */
static bool needs_landing(const World *world, CameraType type)
{
    return camera_traits(type).follows_ground && (world->is_model || world_has_terrain(world));
}

double manual_speed(const ManualControl *manual, const CameraState *state)
{
    bool is_on_foot =
        needs_landing(manual->world, state->camera.type) && manual->character.collision;
    double pace = world_has_terrain(manual->world) ? RUNNING_SPEED : WALKING_SPEED;
    return (is_on_foot ? pace * manual->character.standing_height : manual->speed) *
           manual_speed_factor(manual);
}

void manual_invert_pitch(ManualControl *manual)
{
    /* A pitch key that is down would be released as its opposite. */
    key_state_set(&manual->keys, (Control){MOVE_PITCH, 1}, false, manual->time);
    key_state_set(&manual->keys, (Control){MOVE_PITCH, -1}, false, manual->time);
    manual->invert_pitch = !manual->invert_pitch;
}

void manual_stop(ManualControl *manual)
{
    manual->keys.is_cruising = false;
    key_state_release_all(&manual->keys);
    for (int move = 0; move < MOVE_COUNT; move++)
        manual->motion[move] = manual->queued[move] = 0;
}

static double angle_below_horizon(const Camera *camera)
{
    return atan2(-camera->look.y, camera->up.y);
}

/* As much of `angle` as keeps the camera from looking straight up or down. One that a script has
 * left beyond the limit may only come back. */
static double limit_pitch(const Camera *camera, double angle)
{
    double limit = angle_from_degrees(PITCH_LIMIT_DEGREES), pitch = angle_below_horizon(camera);
    angle = clamp(angle, fmin(-limit - pitch, 0), fmax(limit - pitch, 0));
    return fabs(angle) < MIN_PITCH ? 0 : angle;
}

static double ease(double motion, double throttle, double duration)
{
    double max_change = duration / EASING_TIME;
    return clamp(throttle, motion - max_change, motion + max_change);
}

static double take_queued(ManualControl *manual, Move move, double duration)
{
    double time_left = manual->queue_deadline - manual->time;
    double amount = manual->queued[move] * (duration < time_left ? duration / time_left : 1);
    manual->queued[move] -= amount;
    return amount;
}

static bool is_in_picture(const CameraState *state, Vec3 seen)
{
    double distance = state->is_ortho ? state->camera.target_distance : seen.z;
    double half_height = distance * tan(state->fov / 2);
    return fabs(seen.y) <= half_height && fabs(seen.x) <= half_height * state->aspect;
}

/* The pivot keeps its coordinates in the camera's axes, and so its place in the picture. */
static void move_about_pivot(const ManualControl *manual, CameraState *state, Move move,
                             double amount)
{
    Camera *camera = &state->camera;
    Mat4 view = camera_view_matrix(camera);
    Vec3 seen = mat4_transform_point(&view, manual->pivot);
    camera_move(camera, move, amount);
    if (!is_in_picture(state, seen))
        return;
    Mat4 axes = mat4_from_axes(camera->right, camera->up, camera->look, vec3(0, 0, 0));
    camera->position = vec3_sub(manual->pivot, mat4_transform_direction(&axes, seen));
}

/* Each key's throttle, eased, becomes `duration` seconds of its move. */
static void move_camera_by_keys(ManualControl *manual, CameraState *state, double duration)
{
    Camera *camera = &state->camera;
    for (Move move = 0; move < MOVE_COUNT; move++) {
        double before = manual->motion[move];
        double after =
            ease(before, key_state_throttle(&manual->keys, move, manual->time), duration);
        manual->motion[move] = after;

        double rate = move_is_turn(move) ? manual->turn_rate : manual_speed(manual, state);
        double amount =
            (before + after) / 2 * rate * duration + take_queued(manual, move, duration);
        if (move == MOVE_PITCH && camera_traits(camera->type).limits_pitch)
            amount = limit_pitch(camera, amount);
        if (amount != 0 && manual->has_pivot && move_is_turn(move) &&
            camera_traits(camera->type).orbits)
            move_about_pivot(manual, state, move, amount);
        else if (amount != 0)
            camera_move(camera, move, amount);
    }
}

static void move_and_collide(ManualControl *manual, CameraState *state, double last)
{
    Vec3 from = state->camera.position;
    double seconds = last - manual->time;
    while (manual->time < last && manual_is_moving(manual)) {
        double end = fmin(manual->time + STEP_TIME, last);
        move_camera_by_keys(manual, state, end - manual->time);
        manual->time = end;
    }
    manual->time = last;
    if (manual->collides)
        character_resolve_move(&manual->character, &state->camera, from, seconds);
    else
        character_stop_settling(&manual->character);
}

bool manual_is_flying(const ManualControl *manual, const CameraState *state)
{
    return camera_traits(state->camera.type).flies && !manual->holds_plane;
}

static void fly_plane(ManualControl *manual, CameraState *state, double end)
{
    double seconds = end - manual->time, queued[MOVE_COUNT];
    for (Move move = 0; move < MOVE_COUNT; move++) {
        queued[move] = take_queued(manual, move, seconds);
        manual->motion[move] = 0;
    }
    plane_control_step(manual, state, queued, seconds);
    manual->time = end;
}

void manual_advance(ManualControl *manual, CameraState *state, double now)
{
    double last = fmin(now, manual->time + MAX_ADVANCE);
    manual->holds_plane &= !manual_is_moving(manual);
    while (manual->time < last && manual_is_flying(manual, state))
        fly_plane(manual, state, fmin(manual->time + PLANE_STEP_TIME, last));
    while (manual->time < last &&
           (manual_is_moving(manual) || manual->character.ground_state.is_settling))
        move_and_collide(manual, state, fmin(manual->time + COLLISION_INTERVAL, last));
    manual->time = now;
}

static void level_horizon(Camera *camera)
{
    Camera aircraft = *camera;
    aircraft.type = CAMERA_AIRCRAFT; /* which turns on the spot */
    camera_aim(&aircraft, aircraft.look);
    double limit = angle_from_degrees(PITCH_LIMIT_DEGREES), pitch = angle_below_horizon(&aircraft);
    camera_pitch(&aircraft, clamp(pitch, -limit, limit) - pitch);
    aircraft.type = camera->type;
    *camera = aircraft;
}

bool manual_set_camera_type(ManualControl *manual, CameraState *state, CameraType type)
{
    if (!camera_traits(type).rolls)
        level_horizon(&state->camera);
    camera_state_set_type(state, manual->world, type);
    manual->holds_plane = false;
    return needs_landing(manual->world, type);
}
