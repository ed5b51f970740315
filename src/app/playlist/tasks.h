/* Slow work on a document, run behind the viewer: a function on a job, then one on the viewer's
 * thread that uses its result. The document is held meanwhile. Tasks of one kind run in turn, and
 * those of different kinds side by side. Call all of this from the viewer's thread. */
#ifndef APP_PLAYLIST_TASKS_H
#define APP_PLAYLIST_TASKS_H

#include "app/document/document.h"
#include "base/job.h"

typedef enum { TASK_DONE, TASK_FAILED, TASK_CANCELLED } TaskOutcome;

typedef struct {
    const char *activity; /* for the status line, as "measuring"; NULL if no user waits for it */
    JobFunction *run;     /* may read its context and the document, and write only its context */

    /* Called once for each task, to use its result and free what its context owns. A cancelled task
     * may have run in whole, in part or not at all, and may have outlived the viewer. */
    void (*end)(void *context, TaskOutcome outcome, const Error *error);
} TaskKind;

typedef struct Task Task;

/* A zeroed Tasks is empty. */
typedef struct {
    Task *first;
} Tasks;

/* Takes a copy of the `size` bytes of `context`. If a user waits for the task, so does this for a
 * moment, and a quick task has ended when it returns. */
void tasks_add(Tasks *tasks, const TaskKind *kind, Document *document, void *context, size_t size);

/* Ends the tasks that have returned, and starts those whose turn has come. Waits up to `seconds`
 * for those of `kind`, or for all if that is NULL. */
void tasks_update(Tasks *tasks, const TaskKind *kind, double seconds);

/* The context of the latest task of that kind that has neither ended nor been cancelled, or NULL.
 * Read only what its job does not write. */
const void *tasks_find(const Tasks *tasks, const TaskKind *kind);

/* That of the latest such task that has one, or NULL. */
const char *tasks_activity(const Tasks *tasks);

/* Whether one that has an activity has returned, and only waits for tasks_update(). */
bool tasks_have_results(const Tasks *tasks);

/* Whether the world must keep its clip and pose for now. Only a task that has an activity may read
 * them; the others see the world at rest, and so do not hold up an animation. */
bool tasks_may_read_pose(const Tasks *tasks);

/* These return at once. The first is true if there was a task to cancel. */
bool tasks_cancel(Tasks *tasks, const TaskKind *kind);
void tasks_cancel_activities(Tasks *tasks);
void tasks_cancel_all(Tasks *tasks);

/* Cancels them all. Those that do not stop within `seconds` are left as by job_abandon(). */
void tasks_close(Tasks *tasks, double seconds);

static inline bool tasks_are_running(const Tasks *tasks)
{
    return tasks->first != NULL;
}

#endif
