#include "app/tools/collision_tasks.h"

#include "base/clock.h"
#include "collision/spawn.h"

typedef struct {
    CollisionTaskTarget target;
    CollisionWorld *collision;
    CameraState state;
    Character character;
} CollisionTask;

static bool build_collision(void *context, Progress *progress, Error *error)
{
    return collision_world_build(((CollisionTask *)context)->collision, progress, error);
}

static bool find_floor(void *context, Progress *progress, Error *error)
{
    CollisionTask *task = context;
    if (!build_collision(task, progress, error))
        return false;
    spawn_place(&task->character, &task->state.camera);
    return true;
}

static void end_spawn(void *context, TaskOutcome outcome, const Error *error)
{
    const CollisionTask *task = context;
    if (outcome == TASK_FAILED)
        display_notify(task->target.display, clock_now(), "cannot land: %s", error->text);
    if (outcome != TASK_DONE)
        return;
    task->target.controller->state = task->state;
    task->target.controller->manual.character = task->character;
    *task->target.has_jumped = true;
}

static void end_build(void *context, TaskOutcome outcome, const Error *error)
{
    const CollisionTask *task = context;
    if (outcome != TASK_FAILED)
        return;
    task->target.controller->manual.collides = false;
    display_notify(task->target.display, clock_now(), "collision off: %s", error->text);
}

static const TaskKind SPAWN = {"landing", find_floor, end_spawn};
static const TaskKind BUILD = {"preparing collision", build_collision, end_build};

void collision_tasks_spawn(Tasks *tasks, Document *document, CollisionTaskTarget target,
                           const CameraController *next)
{
    CollisionTask task = {target, document->collision, next->state, next->manual.character};
    tasks_add(tasks, &SPAWN, document, &task, sizeof task);
}

bool collision_tasks_cancel_spawn(Tasks *tasks)
{
    return tasks_cancel(tasks, &SPAWN);
}

void collision_tasks_build(Tasks *tasks, Document *document, CollisionTaskTarget target)
{
    CollisionTask task = {.target = target, .collision = document->collision};
    if (collision_world_take_request(document->collision) && target.controller->manual.collides &&
        !tasks_find(tasks, &BUILD))
        tasks_add(tasks, &BUILD, document, &task, sizeof task);
}

bool collision_tasks_cancel_build(Tasks *tasks)
{
    return tasks_cancel(tasks, &BUILD);
}
