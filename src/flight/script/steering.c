#include "flight/script/steering.h"

#include "flight/script/spline.h"
#include "flight/script/track.h"
#include "math/scalar.h"

void steering_take_pose(CameraState *state, const World *world, const Command *command)
{
    if (!command->pose_has_target) {
        camera_state_take_pose(state, world, command->pose);
        if (command->pose_distance > 0)
            state->camera.target_distance = command->pose_distance;
        return;
    }
    Camera *camera = &state->camera;
    camera->position = model_space_point_to_world(&world->space, command->pose.position);
    camera->right = vec3(1, 0, 0); /* straight up or down, it must not depend on the last pose */
    camera_state_look_at(state, world,
                         model_space_point_to_world(&world->space, command->pose.look));
}

static void start_turn(Steering *steering, TurnKind turn, const CameraState *goal, double seconds)
{
    steering->glide.turn = turn;
    steering->glide.target = goal->target;
    steering->glide.axes = goal->camera;
    steering->turn_seconds = seconds;
}

static bool start_moves(Steering *steering, const Command *command, Error *error)
{
    if (steering->move_count == STEERING_MAX_MOVES)
        return error_set(error, "more than %d moves of the camera run at once", STEERING_MAX_MOVES);
    steering->moves[steering->move_count] = command->motion;
    steering->move_seconds[steering->move_count++] = command->seconds;
    return true;
}

bool steering_start(Steering *steering, const Command *command, const CameraState *state,
                    const World *world, Error *error)
{
    CameraState goal = *state;
    if (command->kind == COMMAND_MOVE)
        return start_moves(steering, command, error);
    if (command->kind == COMMAND_POSITION) {
        steering->glide.position = model_space_point_to_world(&world->space, command->point);
        steering->position_seconds = command->seconds;
    } else if (command->kind == COMMAND_LOOK_AT) {
        goal.target = model_space_point_to_world(&world->space, command->point);
        start_turn(steering, TURN_TO_TARGET, &goal, command->seconds);
    } else if (command->kind == COMMAND_VIEW) {
        camera_state_view(&goal, world, command->view);
        start_turn(steering, TURN_AROUND, &goal, command->seconds);
        steering->position_seconds = 0;
    } else {
        steering_take_pose(&goal, world, command);
        start_turn(steering, TURN_TO_AXES, &goal, command->seconds);
        steering->glide.position = goal.camera.position;
        steering->position_seconds = command->seconds;
    }
    return true;
}

/* The share of what `remains` that those seconds use up. */
static double use_up(double *remains, double seconds)
{
    if (*remains == 0)
        return 0;
    bool ends = *remains <= seconds + SAME_MOMENT;
    double share = ends ? 1 : seconds / *remains;
    *remains = ends ? 0 : *remains - seconds;
    return share;
}

static double until_first_end(const Steering *steering, double seconds)
{
    for (int i = 0; i < steering->move_count; i++)
        seconds = fmin(seconds, steering->move_seconds[i]);
    if (steering->position_seconds > 0)
        seconds = fmin(seconds, steering->position_seconds);
    return steering->turn_seconds > 0 ? fmin(seconds, steering->turn_seconds) : seconds;
}

Command steering_step(Steering *steering, double seconds, Glide *glide)
{
    Command step = {steering->move_count > 0 ? COMMAND_MOVE : COMMAND_WAIT,
                    until_first_end(steering, seconds), .motion = {{0}}};
    for (int i = steering->move_count - 1; i >= 0; i--) {
        double share = use_up(&steering->move_seconds[i], step.seconds);
        for (int move = 0; move < MOVE_COUNT; move++) {
            double amount = steering->moves[i].amounts[move] * share;
            step.motion.amounts[move] += amount;
            steering->moves[i].amounts[move] -= amount;
        }
        if (steering->move_seconds[i] == 0) {
            steering->moves[i] = steering->moves[--steering->move_count];
            steering->move_seconds[i] = steering->move_seconds[steering->move_count];
        }
    }
    *glide = steering->glide;
    glide->position_share = use_up(&steering->position_seconds, step.seconds);
    glide->turn_share = use_up(&steering->turn_seconds, step.seconds);
    return step;
}

static Camera turned_about_vertical(Camera camera, double angle)
{
    camera.type = CAMERA_LAND;
    camera_yaw(&camera, angle);
    return camera;
}

/* The heading turns first, and what is left the shortest way, so a level horizon stays level. */
static void turn_toward(Camera *camera, Camera goal, double share)
{
    Vec3 from = vec3_horizontal(camera->right), to = vec3_horizontal(goal.right);
    double heading = angle_of(vec3_dot(from, to), vec3_cross(from, to).y);
    Camera start = turned_about_vertical(*camera, heading * share);
    Camera end = turned_about_vertical(goal, heading * (share - 1));
    Camera turned =
        share < 1 ? spline_at(&(SplineSegment){{start, start, end, end}, {0, 1, 0}}, share) : goal;
    camera->right = turned.right;
    camera->up = turned.up;
    camera->look = turned.look;
    camera->target_distance = lerp(camera->target_distance, goal.target_distance, share);
}

static void circle_toward(Camera *camera, const Glide *glide, double share)
{
    Camera goal = glide->axes;
    goal.target_distance = vec3_distance(goal.position, glide->target);
    camera->target_distance = vec3_distance(camera->position, glide->target);
    Vec3 pivot = vec3_advance(camera->position, camera->look, camera->target_distance);
    turn_toward(camera, goal, share);
    camera->position = vec3_advance(vec3_lerp(pivot, glide->target, share), camera->look,
                                    -camera->target_distance);
}

void glide_apply(const Glide *glide, double share, CameraState *state)
{
    Camera *camera = &state->camera, goal = glide->axes;
    if (glide->position_share > 0)
        camera->position =
            vec3_lerp(camera->position, glide->position, share * glide->position_share);
    share *= glide->turn_share;
    if (share == 0)
        return;
    if (glide->turn == TURN_TO_TARGET) {
        Vec3 sight = vec3_sub(glide->target, camera->position);
        goal = *camera;
        camera_aim(&goal, sight);
        goal.target_distance = vec3_length(sight) > 0 ? vec3_length(sight) : goal.target_distance;
    }
    if (glide->turn == TURN_AROUND)
        circle_toward(camera, glide, share);
    else
        turn_toward(camera, goal, share);
    if (share == 1 && glide->turn != TURN_TO_AXES) {
        state->target = glide->target;
        state->has_target = true;
    }
}
