#include "flight/pilot.h"

#include "math/scalar.h"

static const double SPEED = 4, TURN_RATE = 1;

/* From rest to full speed, and back. */
static const double EASING_TIME = 0.05;

/* Short enough that moves made one after another pass for moves made together. */
static const double STEP_TIME = 0.002;

static const double PITCH_LIMIT_DEGREES = 85;

/* Turns smaller than this are rounding, and would keep a camera at its limit from resting. */
static const double LEAST_PITCH = 1e-9;

Pilot pilot_new(double now)
{
    return (Pilot){.speed = SPEED, .turn_rate = TURN_RATE, .hold = hold_new(), .time = now};
}

bool pilot_is_moving(const Pilot *pilot)
{
    for (Move move = 0; move < MOVE_COUNT; move++)
        if (pilot->motion[move] != 0 || hold_throttle(&pilot->hold, move, pilot->time) != 0)
            return true;
    return false;
}

void pilot_press(Pilot *pilot, Camera *camera, Control control, double now)
{
    if (control.move == MOVE_PITCH && pilot->invert_pitch)
        control.direction = -control.direction;

    /* A repeat shows that its key was down all along, however long the last frame took. Any other
     * press counts from now. */
    Hold pressed = pilot->hold;
    hold_press(&pressed, control, pilot->time, now);
    if (!pressed.keys[control.move].repeating)
        pilot_advance(pilot, camera, now);
    pilot->hold = pressed;
}

void pilot_stop(Pilot *pilot)
{
    hold_release_all(&pilot->hold);
    for (int move = 0; move < MOVE_COUNT; move++)
        pilot->motion[move] = 0;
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
    return fabs(angle) < LEAST_PITCH ? 0 : angle;
}

static double ease(double motion, double throttle, double duration)
{
    double most = duration / EASING_TIME;
    return clamp(throttle, motion - most, motion + most);
}

static void step(Pilot *pilot, Camera *camera, double duration)
{
    for (Move move = 0; move < MOVE_COUNT; move++) {
        double before = pilot->motion[move];
        double after = ease(before, hold_throttle(&pilot->hold, move, pilot->time), duration);
        pilot->motion[move] = after;

        double rate = move_is_turn(move) ? pilot->turn_rate : pilot->speed;
        double amount = (before + after) / 2 * rate * duration;
        if (move == MOVE_PITCH && camera->type != CAMERA_AIRCRAFT)
            amount = limit_pitch(camera, amount);
        if (amount != 0)
            camera_move(camera, move, amount);
    }
}

void pilot_advance(Pilot *pilot, Camera *camera, double now)
{
    while (pilot->time < now && pilot_is_moving(pilot)) {
        double end = fmin(pilot->time + STEP_TIME, now);
        step(pilot, camera, end - pilot->time);
        pilot->time = end;
    }
    pilot->time = now;
}

static void level(Camera *camera)
{
    Camera plane = *camera;
    plane.type = CAMERA_AIRCRAFT; /* which turns on the spot */
    camera_aim(&plane, plane.look);
    double limit = angle_from_degrees(PITCH_LIMIT_DEGREES), pitch = angle_below_horizon(&plane);
    camera_pitch(&plane, clamp(pitch, -limit, limit) - pitch);
    plane.type = camera->type;
    *camera = plane;
}

void pilot_set_camera_type(Rig *rig, CameraType type)
{
    if (type != CAMERA_AIRCRAFT)
        level(&rig->camera);
    rig_set_camera_type(rig, type);
}
