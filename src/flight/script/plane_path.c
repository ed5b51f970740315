#include "flight/script/plane_path.h"

#include "base/array.h"
#include "flight/plane.h"
#include "math/scalar.h"

enum { TICKS_PER_SECOND = 30, MAX_TICKS = 1 << 16, TICKS_PER_CHECKPOINT = 32 };

static int tick_count(const Command *command)
{
    return (int)clamp(ceil(command->seconds * TICKS_PER_SECOND), 1, MAX_TICKS);
}

static void make_moves(const PlaneSegment *segment, double share, Camera *camera)
{
    if (segment->command->kind != COMMAND_MOVE)
        return;
    Vec3 from = camera->position;
    motion_apply(&segment->command->motion, share, camera);
    Character character = segment->character;
    character.max_substeps = 0; /* one ray */
    character_resolve_move(&character, camera, from, 0);
}

/* Half the moves, the flying, and the other half (Strang splitting). */
static void fly_share(const PlaneSegment *segment, double share, CameraState *state)
{
    make_moves(segment, share / 2, &state->camera);
    plane_fly(state, segment->world, segment->character.collision,
              share * segment->command->seconds);
    make_moves(segment, share / 2, &state->camera);
}

bool plane_path_add_checkpoint(PlanePath *path, const CameraState *state, Error *error)
{
    if (!ARRAY_RESERVE(path->checkpoints, path->capacity, path->count + 1))
        return error_out_of_memory(error);
    path->checkpoints[path->count++] = (PlaneCheckpoint){state->camera, state->plane};
    return true;
}

bool plane_path_add(PlanePath *path, const PlaneSegment *segment, CameraState *state, Error *error)
{
    int ticks = tick_count(segment->command);
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % TICKS_PER_CHECKPOINT == 0 && !plane_path_add_checkpoint(path, state, error))
            return false;
        fly_share(segment, 1.0 / ticks, state);
    }
    return true;
}

void plane_path_resume(const PlaneCheckpoint *first, const PlaneSegment *segment, double share,
                       CameraState *state)
{
    int ticks = tick_count(segment->command), whole = int_min((int)(share * ticks), ticks - 1);
    const PlaneCheckpoint *checkpoint = &first[whole / TICKS_PER_CHECKPOINT];
    state->camera = checkpoint->camera;
    state->plane = checkpoint->plane;
    for (int tick = 0; tick < whole % TICKS_PER_CHECKPOINT; tick++)
        fly_share(segment, 1.0 / ticks, state);
    fly_share(segment, fmax(share - (double)whole / ticks, 0), state);
}
