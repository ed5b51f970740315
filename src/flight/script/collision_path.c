#include "flight/script/collision_path.h"

#include "base/array.h"
#include "camera/camera_traits.h"
#include "math/scalar.h"

enum { TICKS_PER_SECOND = 60, TICKS_PER_RADIAN = 16, MAX_TURN_TICKS = 256, MAX_TICKS = 1 << 16 };

/* A command's ticks share this budget, plus that for its seconds, so that none is slow to plan. */
enum { SUBSTEPS_PER_COMMAND = 1 << 15 };

bool collision_path_is_needed(const Command *command, const FlightState *state)
{
    return state->collides && camera_traits(state->view.camera.type).collides &&
           (command->kind == COMMAND_MOVE ||
            (command->kind == COMMAND_WAIT && command->seconds > 0 &&
             state->character.ground_state.is_settling));
}

/* Enough for each to be nearly straight. */
static int tick_count(const Command *command)
{
    double turn = 0;
    for (Move move = MOVE_PITCH; command->kind == COMMAND_MOVE && move < MOVE_COUNT; move++)
        turn += fabs(command->motion.amounts[move]);
    double ticks =
        fmax(command->seconds * TICKS_PER_SECOND, fmin(turn * TICKS_PER_RADIAN, MAX_TURN_TICKS));
    return (int)clamp(ceil(ticks), 1, MAX_TICKS);
}

static int substeps_per_tick(const Command *command)
{
    double substeps = SUBSTEPS_PER_COMMAND + FLIGHT_SUBSTEPS_PER_SECOND * command->seconds;
    return (int)(substeps / tick_count(command));
}

static Camera camera_without_collision(const Command *command, Camera start, double share)
{
    if (command->kind == COMMAND_MOVE)
        motion_apply(&command->motion, share, &start);
    return start;
}

/* Simulates the part of `command` between two shares of it. It began at `start`. */
static void simulate_part(const Command *command, Camera start, double first, double last,
                          FlightState *state)
{
    Vec3 from = state->view.camera.position;
    start.position = vec3(0, 0, 0);
    state->view.camera = camera_without_collision(command, start, last);
    Vec3 move = vec3_sub(state->view.camera.position,
                         camera_without_collision(command, start, first).position);
    state->view.camera.position = vec3_add(from, move);
    double seconds = command->seconds > 0 ? command->seconds * (last - first) : INFINITY;
    Character character = state->character;
    character.max_substeps = int_min(character.max_substeps, substeps_per_tick(command));
    character_resolve_move(&character, &state->view.camera, from, seconds);
    state->character.ground_state = character.ground_state;
    state->character.substeps =
        character.substeps + 1; /* even a turn on the spot costs a checkpoint */
}

static bool check_substep_limit(const Flight *flight, Error *error)
{
    double limit = FLIGHT_MAX_SUBSTEPS + FLIGHT_SUBSTEPS_PER_SECOND * flight->duration;
    if ((double)flight->end.character.substeps <= limit)
        return true;
    return error_set(error,
                     "with 'solid on', the flight takes more than %d strides and %d for each "
                     "second; make its moves shorter or slower",
                     FLIGHT_MAX_SUBSTEPS, FLIGHT_SUBSTEPS_PER_SECOND);
}

bool collision_path_add(Flight *flight, const Command *command, Error *error)
{
    FlightState *state = &flight->end;
    Camera start = state->view.camera;
    int ticks = tick_count(command);
    bool is_timed = command->seconds > 0;
    if (is_timed && !ARRAY_RESERVE(flight->checkpoints, flight->checkpoint_capacity,
                                   flight->checkpoint_count + (size_t)ticks))
        return error_out_of_memory(error);
    for (int tick = 0; tick < ticks; tick++) {
        if (is_timed)
            flight->checkpoints[flight->checkpoint_count++] =
                (Checkpoint){state->view.camera.position, state->character.ground_state};
        simulate_part(command, start, (double)tick / ticks, (tick + 1.0) / ticks, state);
        if (!check_substep_limit(flight, error))
            return false;
    }
    return true;
}

void collision_path_resume(const Checkpoint *checkpoints, const Command *command, Camera start,
                           double share, FlightState *state)
{
    int ticks = tick_count(command), tick = int_min((int)(share * ticks), ticks - 1);
    const Checkpoint *checkpoint = &checkpoints[tick];
    state->view.camera.position = checkpoint->position;
    state->character.ground_state = checkpoint->ground_state;
    double first = (double)tick / ticks;
    simulate_part(command, start, first, fmax(share, first), state);
}
