/* The plane's path through the timed commands of a script. It has no closed form, as the bank may
 * change and the ground may get in the way. So each command is flown once in fixed ticks, and any
 * moment is reached again from the checkpoint before it. */
#ifndef FLIGHT_SCRIPT_PLANE_PATH_H
#define FLIGHT_SCRIPT_PLANE_PATH_H

#include "collision/character_controller.h"
#include "flight/script/script.h"

typedef struct {
    Camera camera;
    PlaneState plane;
} PlaneCheckpoint;

/* A zeroed one is empty. Free `checkpoints` when done. */
typedef struct {
    PlaneCheckpoint *checkpoints;
    size_t count, capacity;
} PlanePath;

/* A timed command, and what it is flown through. */
typedef struct {
    const Command *command;
    const World *world;
    Character character; /* a zeroed one collides with no mesh */
} PlaneSegment;

bool plane_path_add_checkpoint(PlanePath *path, const CameraState *state, Error *error);

/* Flies `state` through a wait or a move. The segment's first checkpoint is the next of `path`. */
bool plane_path_add(PlanePath *path, const PlaneSegment *segment, CameraState *state, Error *error);

/* Sets the camera and the plane to those a `share` of the way through it, from 0 to 1. */
void plane_path_resume(const PlaneCheckpoint *first, const PlaneSegment *segment, double share,
                       CameraState *state);

#endif
