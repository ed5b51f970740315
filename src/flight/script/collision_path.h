/* The camera's path through the commands that collide. It has no closed form. So each command is
 * simulated once, in fixed ticks, and any moment is reached from the checkpoint that starts its
 * tick. */
#ifndef FLIGHT_SCRIPT_COLLISION_PATH_H
#define FLIGHT_SCRIPT_COLLISION_PATH_H

#include "flight/script/flight.h"

struct Checkpoint {
    Vec3 position;
    GroundState ground_state;
};

bool collision_path_is_needed(const Command *command, const FlightState *state);

/* Takes the flight's end through the command. A timed one adds its checkpoints to the flight's. */
bool collision_path_add(Flight *flight, const Command *command, Error *error);

/* Sets the camera and the character to those a `share` of the way through a command, from 0 to 1.
 * It began at `start`, and `checkpoints` are its own. */
void collision_path_resume(const Checkpoint *checkpoints, const Command *command, Camera start,
                           double share, FlightState *state);

#endif
