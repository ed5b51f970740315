#include "flight/script/recorder.h"

#include "camera/camera_traits.h"
#include "flight/script/script.h"
#include "flight/script/spline.h"
#include "math/scalar.h"

#include <string.h>

enum {
    TICKS_PER_SECOND = 1000,
    BATCH_TICKS = 900,  /* of motion, gathered before it is written */
    MOMENT_TICKS = 100, /* see CUT */
};

/* Decimals of a direction, and of a position in a scene of radius 1. */
enum { WAYPOINT_DECIMALS = 5, VIEW_DECIMALS = 8, END_DECIMALS = 12 };

/* How far the replay may be off: in radii of the scene, and in radians. */
static const double POSITION_TOLERANCE = 5e-4, TURN_TOLERANCE = 4e-3;

/* The same for a plane, in wingspans. */
static const double PLANE_TOLERANCE = 0.05;

/* A change of this many tolerances in a moment is a cut, as a playing script may make. */
static const double CUT = 250;

static void write_vector(Buffer *text, const char *gap, Vec3 vector, int decimals)
{
    double unit = pow(10, decimals), parts[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) /* adding 0 turns -0 into 0 */
        buffer_printf(text, "%s%.15g", i ? " " : gap, round(parts[i] * unit) / unit + 0.0);
}

/* Whether the target's distance decides the picture's scale. */
static bool shows_distance(const CameraState *state)
{
    return state->is_ortho && camera_traits(state->camera.type).orbits;
}

/* Without a distance, a pose puts the target as far ahead as the subject's centre. */
static bool needs_distance(const CameraState *state, Bounds bounds)
{
    const double ROUNDING = 1e-6;
    const Camera *camera = &state->camera;
    double usual = vec3_dot(vec3_sub(bounds_center(bounds), camera->position), camera->look);
    return camera_traits(camera->type).orbits &&
           (state->is_ortho || fabs(usual / camera->target_distance - 1) > ROUNDING);
}

/* For the other cameras, the last point that was looked at decides an orthographic scale. */
static bool shows_target(const CameraState *state)
{
    return state->is_ortho && state->has_target && !camera_traits(state->camera.type).orbits;
}

static void write_point(Buffer *text, const char *gap, const ModelSpace *space, Bounds bounds,
                        Vec3 point, int decimals)
{
    int magnitude = (int)floor(log10(bounds_radius(bounds)));
    write_vector(text, gap, model_space_point_from_world(space, point),
                 decimals - magnitude + model_space_extra_decimals(space));
}

static void write_pose(Buffer *text, const ModelSpace *space, Bounds bounds,
                       const CameraState *state, int decimals)
{
    Camera own = camera_to_model_space(state->camera, space);
    write_point(text, "pose ", space, bounds, state->camera.position, decimals);
    write_vector(text, "  ", own.look, decimals);
    write_vector(text, "  ", own.up, decimals);
    if (needs_distance(state, bounds))
        buffer_printf(text, "  distance %.*g", decimals + 1, own.target_distance);
}

/* In tolerances. */
static double difference(const Recorder *recorder, const Camera *a, const Camera *b)
{
    double tolerance = bounds_radius(recorder->bounds) * POSITION_TOLERANCE;
    if (camera_traits(b->type).orbits) /* it moves fast, and what it sees is at its target */
        tolerance = fmax(tolerance, b->target_distance * TURN_TOLERANCE);
    if (camera_traits(b->type).flies) /* it may skim the ground of a vast scene */
        tolerance = fmin(tolerance, recorder->state.plane.wingspan * PLANE_TOLERANCE);
    double turn = fmax(vec3_distance(a->look, b->look), vec3_distance(a->up, b->up));
    if (shows_distance(&recorder->state))
        turn = fmax(turn, fabs(a->target_distance / b->target_distance - 1));
    return fmax(vec3_distance(a->position, b->position) / tolerance, turn / TURN_TOLERANCE);
}

/* The waypoint before (-1) or after (1) sample `from`; with none, `from` itself. */
static int next_waypoint(const Recorder *recorder, int from, int step)
{
    for (int i = from + step; i >= 0 && i < recorder->count; i += step)
        if (recorder->samples[i].is_waypoint)
            return i;
    return from;
}

static double seconds_between(const Recorder *recorder, int from, int to)
{
    return (recorder->samples[to].tick - recorder->samples[from].tick) / TICKS_PER_SECOND;
}

/* How far the replay would be from a sample that is not a waypoint. */
static double replay_error(const Recorder *recorder, int sample)
{
    int from = next_waypoint(recorder, sample, -1), to = next_waypoint(recorder, sample, 1);
    int around[] = {next_waypoint(recorder, from, -1), from, to, next_waypoint(recorder, to, 1)};
    SplineSegment segment;
    for (int i = 0; i < 4; i++)
        segment.poses[i] = recorder->samples[around[i]].camera;
    for (int i = 0; i < 3; i++)
        segment.seconds[i] = seconds_between(recorder, around[i], around[i + 1]);
    double share = seconds_between(recorder, from, sample) / segment.seconds[1];
    Camera replay = spline_at(&segment, share);
    replay.target_distance =
        lerp(segment.poses[1].target_distance, segment.poses[2].target_distance, share);
    return difference(recorder, &replay, &recorder->samples[sample].camera);
}

/* Of those from `first` to before `end`; -1 if all are close. */
static int worst_sample(const Recorder *recorder, int first, int end)
{
    int worst = -1;
    double worst_error = 1;
    for (int i = first; i < end; i++) {
        double amount = recorder->samples[i].is_waypoint ? 0 : replay_error(recorder, i);
        if (amount > worst_error) {
            worst_error = amount;
            worst = i;
        }
    }
    return worst;
}

static void choose_waypoints(Recorder *recorder)
{
    for (int i = recorder->written + 1; i < recorder->count; i++)
        recorder->samples[i].is_waypoint = i == recorder->count - 1;
    for (int worst; (worst = worst_sample(recorder, recorder->written, recorder->count)) >= 0;)
        recorder->samples[worst].is_waypoint = true;
}

static void drop_samples(Recorder *recorder, int count)
{
    recorder->count -= count;
    recorder->written -= count;
    memmove(recorder->samples, recorder->samples + count,
            (size_t)recorder->count * sizeof *recorder->samples);
}

/* Keeps the last segment, which the next waypoint will bend, and the waypoint before it. */
static void drop_settled_samples(Recorder *recorder)
{
    int last = next_waypoint(recorder, recorder->written, -1);
    int before = next_waypoint(recorder, last, -1);
    if (before < last)
        recorder->samples[--last] = recorder->samples[before];
    drop_samples(recorder, last);
}

static void write_motion(Recorder *recorder)
{
    if (recorder->written == recorder->count - 1)
        return;
    choose_waypoints(recorder);
    if (worst_sample(recorder, 0, recorder->written) >= 0) {
        /* Going on smoothly would bend what is written, so a new spline starts here. */
        buffer_append_text(&recorder->text, "wait 0\n");
        drop_samples(recorder, recorder->written);
        choose_waypoints(recorder);
    }
    while (recorder->written < recorder->count - 1) {
        int next = next_waypoint(recorder, recorder->written, 1);
        CameraState waypoint = {recorder->samples[next].camera,
                                .is_ortho = recorder->state.is_ortho};
        write_pose(&recorder->text, &recorder->space, recorder->bounds, &waypoint,
                   WAYPOINT_DECIMALS);
        buffer_printf(&recorder->text, " over %.12g\n",
                      seconds_between(recorder, recorder->written, next));
        recorder->written = next;
    }
    drop_settled_samples(recorder);
}

/* Call it with every command that is not a timed pose. */
static void start_spline(Recorder *recorder)
{
    recorder->samples[0] = (RecorderSample){recorder->state.camera, recorder->tick, true};
    recorder->count = 1;
    recorder->written = 0;
}

/* For a plane, which would otherwise fly on through a wait, or after the end at its first speed. */
static void write_speed(Recorder *recorder, double speed)
{
    if (camera_traits(recorder->state.camera.type).flies)
        buffer_printf(&recorder->text, "speed %.6g\n", speed);
}

static void write_pause(Recorder *recorder)
{
    double ticks = recorder->tick - recorder->samples[recorder->count - 1].tick;
    if (ticks > 0) {
        write_speed(recorder, 0);
        buffer_printf(&recorder->text, "wait %.12g\n", ticks / TICKS_PER_SECOND);
        start_spline(recorder);
    }
}

static void add_motion(Recorder *recorder, const Camera *camera, double tick)
{
    write_pause(recorder);
    recorder->tick = fmax(tick, recorder->tick + 1);
    recorder->state.camera = *camera;
    recorder->samples[recorder->count++] = (RecorderSample){*camera, recorder->tick, false};
    if (recorder->tick - recorder->samples[recorder->written].tick >= BATCH_TICKS ||
        recorder->count - recorder->written >= RECORDER_MAX_SAMPLES / 2 - 1)
        write_motion(recorder);
}

static bool has_new_target(const CameraState *state, const CameraState *last)
{
    return shows_target(state) &&
           (!shows_target(last) || vec3_distance(state->target, last->target) > 0);
}

/* Writes what must change at once to give `state`. */
static void write_cut(Recorder *recorder, const World *world, const CameraState *state,
                      bool with_pose)
{
    Buffer *text = &recorder->text;
    bool is_first = recorder->count == 0;
    recorder->space = world->space;
    recorder->bounds = world->bounds;
    if (is_first || state->camera.type != recorder->state.camera.type)
        buffer_printf(text, "camera %s\n", CAMERA_TYPE_NAMES[state->camera.type]);
    if (is_first || state->fov != recorder->state.fov)
        buffer_printf(text, "fov %.12g\n", angle_to_degrees(state->fov));
    if (state->plane.has_chase_view != recorder->state.plane.has_chase_view)
        buffer_printf(text, "chase %s\n", state->plane.has_chase_view ? "on" : "off");
    const Race *race = &state->plane.race;
    bool starts_race =
        race->is_on && (!recorder->state.plane.race.is_on || (with_pose && race->next == 0));
    if (starts_race || race->is_on != recorder->state.plane.race.is_on)
        buffer_printf(text, "rings %s\n", race->is_on ? "on" : "off");
    bool aims = has_new_target(state, &recorder->state);
    if (aims) {
        write_point(text, "look-at ", &world->space, world->bounds, state->target, VIEW_DECIMALS);
        buffer_append_text(text, "\n");
    }
    if (with_pose || starts_race || aims ||
        (shows_distance(state) && !shows_distance(&recorder->state))) {
        write_pose(text, &recorder->space, recorder->bounds, state, WAYPOINT_DECIMALS);
        buffer_append_text(text, "\n");
    }
    recorder->state = *state;
    start_spline(recorder);
}

static bool has_same_settings(const CameraState *a, const CameraState *b)
{
    return a->camera.type == b->camera.type && a->fov == b->fov && a->is_ortho == b->is_ortho &&
           a->plane.has_chase_view == b->plane.has_chase_view &&
           a->plane.race.is_on == b->plane.race.is_on;
}

static double tick_at(const Recorder *recorder, double now)
{
    return round((now - recorder->start_time) * TICKS_PER_SECOND);
}

static void append_lines(Recorder *recorder, const Buffer *lines)
{
    if (lines->length > 0)
        buffer_append(&recorder->text, lines->bytes, lines->length);
    recorder->text.failed |= lines->failed;
}

void recorder_insert(Recorder *recorder, const Buffer *lines)
{
    write_motion(recorder);
    write_pause(recorder);
    append_lines(recorder, lines);
}

void recorder_start_shot(Recorder *recorder, const Buffer *lines, const World *world,
                         const CameraState *state, double now)
{
    if (recorder->count == 0) {
        buffer_printf(&recorder->text, "termflight %d\n", SCRIPT_VERSION);
        recorder->start_time = now;
    } else {
        write_motion(recorder);
        recorder->tick = fmax(recorder->tick, tick_at(recorder, now));
        write_pause(recorder);
    }
    append_lines(recorder, lines);
    recorder->count = 0;
    recorder->state = (CameraState){0};
    write_cut(recorder, world, state, true);
}

void recorder_sample(Recorder *recorder, const World *world, const CameraState *state,
                     bool has_jumped, double now)
{
    if (recorder->count == 0) {
        recorder_start_shot(recorder, &(Buffer){0}, world, state, now);
        return;
    }
    double tick = tick_at(recorder, now);
    double change = difference(recorder, &state->camera, &recorder->state.camera);
    has_jumped |= change > CUT && tick - recorder->tick < MOMENT_TICKS;
    if (change > 0 && !has_jumped) {
        Camera camera = state->camera;
        camera.type = recorder->state.camera.type;
        add_motion(recorder, &camera, tick);
    } else if (tick > recorder->tick) {
        write_motion(recorder);
        recorder->tick = tick;
    }
    recorder->state.plane.speed = state->plane.speed;
    if (has_jumped || !has_same_settings(state, &recorder->state) ||
        has_new_target(state, &recorder->state)) {
        write_motion(recorder);
        write_pause(recorder);
        write_cut(recorder, world, state, has_jumped);
    }
}

double recorder_wake_time(const Recorder *recorder)
{
    if (recorder->written + 1 >= recorder->count)
        return INFINITY;
    return recorder->start_time +
           (recorder->samples[recorder->written].tick + BATCH_TICKS) / TICKS_PER_SECOND;
}

void recorder_finish(Recorder *recorder)
{
    if (recorder->count == 0)
        return;
    write_motion(recorder);
    write_pause(recorder);
    write_speed(recorder, recorder->state.plane.speed);
    write_pose(&recorder->text, &recorder->space, recorder->bounds, &recorder->state, END_DECIMALS);
    buffer_append_text(&recorder->text, "\n");
}

void recorder_describe(Buffer *text, const World *world, const CameraState *state)
{
    buffer_printf(text, "camera %s; fov %.12g; ", CAMERA_TYPE_NAMES[state->camera.type],
                  angle_to_degrees(state->fov));
    if (camera_state_is_chased(state))
        buffer_append_text(text, "chase on; ");
    if (shows_target(state)) {
        write_point(text, "look-at ", &world->space, world->bounds, state->target, VIEW_DECIMALS);
        buffer_append_text(text, "; ");
    }
    write_pose(text, &world->space, world->bounds, state, VIEW_DECIMALS);
}
