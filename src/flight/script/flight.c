#include "flight/script/flight.h"

#include "base/array.h"
#include "camera/camera_traits.h"
#include "flight/capture_view.h"
#include "flight/plane.h"
#include "flight/race.h"
#include "flight/script/collision_path.h"
#include "flight/script/spline.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A command that takes time, and the parts of the FlightState at its start that can differ. */
struct Segment {
    double start_time;
    Camera camera; /* as it starts */
    double fov;
    Vec3 target;
    bool has_target;
    const char *caption;
    Command command;
    bool continues_spline; /* from the segment before */
    GroundState ground_state;
    bool collides;
    size_t first_checkpoint; /* of the flight's or, for a plane, of its path's */
    size_t glide_number;     /* counted from 1; 0 if it has none */
};

/* Carries out a `share` of `command`, from 0 to 1. A pose is taken at once. */
static void perform(const Command *command, double share, const World *world, FlightState *state)
{
    switch (command->kind) {
    case COMMAND_CAMERA:
        camera_state_set_type(&state->view, world, command->camera);
        break;
    case COMMAND_POSITION:
        state->view.camera.position = model_space_point_to_world(&world->space, command->point);
        break;
    case COMMAND_LOOK_AT:
        camera_state_look_at(&state->view, world,
                             model_space_point_to_world(&world->space, command->point));
        break;
    case COMMAND_POSE:
        steering_take_pose(&state->view, world, command);
        break;
    case COMMAND_VIEW:
        camera_state_view(&state->view, world, command->view);
        break;
    case COMMAND_FOV:
        state->view.fov = command->fov;
        break;
    case COMMAND_SOLID:
        state->collides = command->collides;
        break;
    case COMMAND_SPEED:
        plane_set_speed(&state->view.plane, world, command->speed);
        break;
    case COMMAND_CHASE:
        state->view.plane.has_chase_view = command->is_on;
        break;
    case COMMAND_RINGS:
        state->view.plane.race.is_on = false;
        if (command->is_on)
            race_start(&state->view, world);
        break;
    case COMMAND_MOVE:
        motion_apply(&command->motion, share, &state->view.camera);
        break;
    default:
        break;
    }
}

static bool is_ignored_roll(const Command *command, const Camera *camera)
{
    return command->kind == COMMAND_MOVE && command->motion.amounts[MOVE_ROLL] != 0 &&
           !camera_traits(camera->type).rolls;
}

static bool is_plane(const Camera *camera)
{
    return camera_traits(camera->type).flies;
}

static PlaneSegment plane_segment(const Flight *flight, const Command *command,
                                  const FlightState *state)
{
    return (PlaneSegment){command, flight->world,
                          state->collides ? state->character : (Character){0}};
}

/* Timed poses carry the plane along. Rings are judged by the straight lines between them. */
static bool add_plane_command(Flight *flight, const Command *command, Error *error)
{
    CameraState *view = &flight->end.view;
    PlaneSegment flown = plane_segment(flight, command, &flight->end);
    if (command->kind != COMMAND_POSE)
        return plane_path_add(&flight->plane_path, &flown, view, error);
    if (!plane_path_add_checkpoint(&flight->plane_path, view, error))
        return false;
    Vec3 from = view->camera.position;
    steering_take_pose(view, flight->world, command);
    race_advance(view, from, command->seconds);
    return true;
}

/* One that has the camera to itself. If it is timed, it is a wait, a move or a pose. */
static bool add_command(Flight *flight, const Command *command, Error *error)
{
    bool is_spline = command->kind == COMMAND_POSE && command->seconds > 0;
    if (command->seconds > 0) {
        if (!ARRAY_RESERVE(flight->segments, flight->segment_capacity, flight->segment_count + 1))
            return error_out_of_memory(error);
        const FlightState *state = &flight->end;
        flight->segments[flight->segment_count++] =
            (Segment){.start_time = flight->duration,
                      .camera = state->view.camera,
                      .fov = state->view.fov,
                      .target = state->view.target,
                      .has_target = state->view.has_target,
                      .caption = state->caption,
                      .command = *command,
                      .continues_spline = is_spline && flight->ends_on_spline,
                      .ground_state = state->character.ground_state,
                      .collides = state->collides,
                      .first_checkpoint = is_plane(&state->view.camera) ? flight->plane_path.count
                                                                        : flight->checkpoint_count};
        flight->duration += command->seconds;
    }
    flight->ends_on_spline = is_spline;
    if (command->seconds > 0 && is_plane(&flight->end.view.camera))
        return add_plane_command(flight, command, error);
    if (collision_path_is_needed(command, &flight->end))
        return collision_path_add(flight, command, error);
    if (command->kind != COMMAND_FOV && command->kind != COMMAND_WAIT)
        character_stop_settling(&flight->end.character);
    perform(command, 1, flight->world, &flight->end);
    return true;
}

static bool add_step(Flight *flight, double seconds, Error *error)
{
    Glide glide;
    Command step = steering_step(&flight->steering, seconds, &glide);
    if (!add_command(flight, &step, error))
        return false;
    if (glide.position_share == 0 && glide.turn_share == 0)
        return true;
    if (!ARRAY_RESERVE(flight->glides, flight->glide_capacity, flight->glide_count + 1))
        return error_out_of_memory(error);
    flight->glides[flight->glide_count++] = glide;
    flight->segments[flight->segment_count - 1].glide_number = flight->glide_count;
    glide_apply(&glide, 1, &flight->end.view);
    character_stop_settling(&flight->end.character);
    return true;
}

static bool pass_time(Flight *flight, double seconds, Error *error)
{
    do {
        if (!add_step(flight, seconds, error))
            return false;
        seconds -= flight->segments[flight->segment_count - 1].command.seconds;
    } while (seconds > SAME_MOMENT);
    return true;
}

static bool add_fov_key(Flight *flight, const Command *command, Error *error)
{
    TrackKey key = {flight->duration, command->seconds, .from = {{flight->end.view.fov}},
                    .to = {{command->fov}}};
    return (command->seconds == 0 && flight->fov.count == 0) || track_add(&flight->fov, key, error);
}

static void follow_fov_track(const Flight *flight, double seconds, FlightState *state)
{
    const TrackKey *key = track_find(&flight->fov, seconds);
    if (key)
        state->view.fov = track_key_value(key, seconds).numbers[0];
}

/* A timed pose is on a spline, which leaves other commands no part in the steering. */
static bool add_timed_command(Flight *flight, const Command *command, Error *error)
{
    if (command->kind == COMMAND_POSE && !command->is_alongside) {
        flight->steering = (Steering){0};
        return add_command(flight, command, error);
    }
    if (command_steers(command) && command->kind != COMMAND_WAIT && command->kind != COMMAND_FOV &&
        !steering_start(&flight->steering, command, &flight->end.view, flight->world, error))
        return false;
    flight->busy_until = fmax(flight->busy_until, flight->duration + command->seconds);
    return command->is_alongside || pass_time(flight, command->seconds, error);
}

/* Of all the settings, only these two change how later views are framed. */
static void follow_framing(FlightState *state, const Assignment *set)
{
    bool is_default = assignment_is_default(set);
    if (strcasecmp(set->name, "projection") == 0)
        state->view.is_ortho =
            is_default ? state->default_framing.is_ortho
                       : strcasecmp(set->value, PROJECTION_NAMES[PROJECTION_ORTHO]) == 0;
    if (strcasecmp(set->name, "overlays") == 0)
        state->view.has_dimensions = is_default ? state->default_framing.has_dimensions
                                                : strcasestr(set->value, "dimensions") != NULL;
}

static bool add_camera_view(Flight *flight, const Command *command, Error *error)
{
    size_t index;
    if (!capture_view_find(flight->world, command->image, &index, error))
        return error_prefix(error, "view camera: ");
    CaptureView view = capture_view(flight->world, index, flight->end.view.aspect);
    Command fov = {COMMAND_FOV, command->seconds, .fov = view.fov,
                   .is_alongside = command->seconds > 0};
    Command pose = {COMMAND_POSE, command->seconds, .pose = view.pose,
                    .is_alongside = command->is_alongside};
    return flight_add(flight, &fov, error) && flight_add(flight, &pose, error);
}

bool flight_add(Flight *flight, const Command *command, Error *error)
{
    if (command->kind == COMMAND_VIEW_CAMERA)
        return add_camera_view(flight, command, error);
    if (command->kind == COMMAND_SET)
        follow_framing(&flight->end, &command->set);
    if (!flight->ignored_roll.name && is_ignored_roll(command, &flight->end.view.camera))
        flight->ignored_roll = command->place;
    if (command->kind == COMMAND_FOV && !add_fov_key(flight, command, error))
        return false;
    bool ok = command->seconds > 0
                  ? add_timed_command(flight, command, error)
                  : !command_steers(command) || add_command(flight, command, error);
    follow_fov_track(flight, flight->duration, &flight->end);
    return ok;
}

static void place_chase_view(FlightState *state, const World *world)
{
    plane_place_chase_view(&state->view, world,
                           state->collides ? state->character.collision : NULL);
}

bool flight_finish(Flight *flight, Error *error)
{
    Command wait = {COMMAND_WAIT, .seconds = flight->busy_until - flight->duration};
    if (wait.seconds > SAME_MOMENT && !flight_add(flight, &wait, error))
        return false;
    place_chase_view(&flight->end, flight->world);
    return true;
}

bool flight_plan(Flight *flight, const World *world, const Script *script, FlightState start,
                 Error *error)
{
    *flight = (Flight){.world = world, .end = start};
    for (size_t i = 0; i < script->count; i++) {
        if (!flight_add(flight, &script->commands[i], error)) {
            flight_free(flight);
            return script_locate_error(script->commands[i].place, error);
        }
    }
    if (flight_finish(flight, error))
        return true;
    flight_free(flight);
    return false;
}

void flight_free(Flight *flight)
{
    free(flight->segments);
    free(flight->checkpoints);
    free(flight->glides);
    track_free(&flight->fov);
    free(flight->plane_path.checkpoints);
    *flight = (Flight){0};
}

double flight_duration(const Flight *flight)
{
    return flight->duration;
}

/* The last segment that has started by `seconds`, or else the first. */
static const Segment *find_segment(const Flight *flight, double seconds)
{
    size_t low = 0, high = flight->segment_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (flight->segments[middle].start_time <= seconds + SAME_MOMENT)
            low = middle;
        else
            high = middle;
    }
    return &flight->segments[low];
}

static Camera end_of_pose(const Flight *flight, const Segment *segment)
{
    FlightState state = flight->end;
    state.view.target = segment->target;
    state.view.has_target = segment->has_target;
    steering_take_pose(&state.view, flight->world, &segment->command);
    return state.view.camera;
}

static Camera camera_on_spline(const Flight *flight, const Segment *segment, double share)
{
    const Segment *first = flight->segments, *last = first + flight->segment_count - 1;
    const Segment *before = segment == first ? last : segment - 1;
    const Segment *after = segment == last ? first : segment + 1;
    bool has_before = flight->is_closed_spline || segment->continues_spline;
    bool has_after = flight->is_closed_spline || after->continues_spline;
    SplineSegment spline = {{(has_before ? before : segment)->camera, segment->camera,
                             end_of_pose(flight, segment),
                             end_of_pose(flight, has_after ? after : segment)},
                            {has_before ? before->command.seconds : 0, segment->command.seconds,
                             has_after ? after->command.seconds : 0}};
    Camera camera = spline_at(&spline, share);
    camera.target_distance =
        lerp(segment->camera.target_distance, spline.poses[2].target_distance, share);
    return camera;
}

static void resume_plane(const Flight *flight, const Segment *segment, double share,
                         FlightState *state)
{
    const Command *command = &segment->command;
    const PlaneCheckpoint *first = &flight->plane_path.checkpoints[segment->first_checkpoint];
    CameraState *view = &state->view;
    if (command->kind != COMMAND_POSE) {
        PlaneSegment flown = plane_segment(flight, command, state);
        plane_path_resume(first, &flown, share, view);
        return;
    }
    Vec3 from = segment->camera.position;
    view->camera = camera_on_spline(flight, segment, share);
    view->plane = first->plane;
    plane_set_speed(&view->plane, flight->world,
                    vec3_distance(from, end_of_pose(flight, segment).position) / command->seconds);
    race_advance(view, from, share * command->seconds);
}

static FlightState state_at(const Flight *flight, double seconds)
{
    if (flight->segment_count == 0 || seconds + SAME_MOMENT >= flight->duration)
        return flight->end;
    const Segment *segment = find_segment(flight, seconds);
    FlightState state = flight->end;
    state.view.camera = segment->camera;
    state.view.fov = segment->fov;
    state.view.target = segment->target;
    state.view.has_target = segment->has_target;
    state.caption = segment->caption;
    state.character.ground_state = segment->ground_state;
    state.collides = segment->collides;
    double share = clamp((seconds - segment->start_time) / segment->command.seconds, 0, 1);
    state.view.plane.race = (Race){0};
    if (is_plane(&segment->camera))
        resume_plane(flight, segment, share, &state);
    else if (segment->command.kind == COMMAND_POSE)
        state.view.camera = camera_on_spline(flight, segment, share);
    else if (collision_path_is_needed(&segment->command, &state))
        collision_path_resume(&flight->checkpoints[segment->first_checkpoint], &segment->command,
                              segment->camera, share, &state);
    else
        perform(&segment->command, share, flight->world, &state);
    if (segment->glide_number > 0)
        glide_apply(&flight->glides[segment->glide_number - 1], share, &state.view);
    follow_fov_track(flight, fmax(seconds, 0), &state);
    return state;
}

FlightState flight_state_at(const Flight *flight, double seconds)
{
    FlightState state = state_at(flight, seconds);
    place_chase_view(&state, flight->world);
    return state;
}

int flight_frame_count(const Flight *flight, double fps)
{
    return int_max(1, (int)round(flight->duration * fps));
}
