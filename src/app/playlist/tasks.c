#include "app/playlist/tasks.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

/* In seconds. Work on a small document is all but sure to end within the first, so keys that are
 * typed ahead find it done. The second is too short to notice. */
static const double SMALL_DOCUMENT_WAIT = 0.5, LARGE_DOCUMENT_WAIT = 0.01;

struct Task {
    Task *next;
    const TaskKind *kind;
    Document *document;
    Job job;
    bool is_cancelled;
    max_align_t context[];
};

static bool is_first_of_its_kind(const Tasks *tasks, const Task *task)
{
    const Task *first = tasks->first;
    while (first->kind != task->kind)
        first = first->next;
    return first == task;
}

/* True once the task is ready to end. */
static bool advance(const Tasks *tasks, Task *task, double seconds)
{
    Job *job = &task->job;
    if (!job->is_running) {
        if (task->is_cancelled)
            return true;
        if (!is_first_of_its_kind(tasks, task))
            return false;
        if (!job_start(job, task->kind->run, task->context, &job->error))
            return true;
    }
    return job_wait(job, seconds);
}

static void end(Task *task)
{
    TaskOutcome outcome = task->job.ok ? TASK_DONE : TASK_FAILED;
    task->kind->end(task->context, task->is_cancelled ? TASK_CANCELLED : outcome, &task->job.error);
    document_release(task->document);
    free(task);
}

void tasks_update(Tasks *tasks, const TaskKind *kind, double seconds)
{
    double deadline = clock_now() + seconds;
    for (Task **link = &tasks->first; *link;) {
        Task *task = *link;
        bool is_awaited = !kind || task->kind == kind;
        if (advance(tasks, task, is_awaited ? fmax(deadline - clock_now(), 0) : 0)) {
            *link = task->next;
            end(task);
        } else {
            link = &task->next;
        }
    }
}

void tasks_add(Tasks *tasks, const TaskKind *kind, Document *document, void *context, size_t size)
{
    Task *task = calloc(1, sizeof *task + size);
    if (!task) {
        Error error;
        error_out_of_memory(&error);
        kind->end(context, TASK_FAILED, &error);
        return;
    }
    task->kind = kind;
    task->document = document;
    memcpy(task->context, context, size);
    document_hold(document);
    Task **link = &tasks->first;
    while (*link)
        link = &(*link)->next;
    *link = task;
    double wait = document_is_small(document) ? SMALL_DOCUMENT_WAIT : LARGE_DOCUMENT_WAIT;
    tasks_update(tasks, kind, kind->activity ? wait : 0);
}

const void *tasks_find(const Tasks *tasks, const TaskKind *kind)
{
    const void *context = NULL;
    for (const Task *task = tasks->first; task; task = task->next)
        if (task->kind == kind && !task->is_cancelled)
            context = task->context;
    return context;
}

const char *tasks_activity(const Tasks *tasks)
{
    const char *activity = NULL;
    for (const Task *task = tasks->first; task; task = task->next)
        if (task->kind->activity && !task->is_cancelled)
            activity = task->kind->activity;
    return activity;
}

bool tasks_have_results(const Tasks *tasks)
{
    for (const Task *task = tasks->first; task; task = task->next)
        if (task->kind->activity && task->job.has_returned)
            return true;
    return false;
}

bool tasks_may_read_pose(const Tasks *tasks)
{
    for (const Task *task = tasks->first; task; task = task->next)
        if (task->kind->activity) /* even if it is cancelled, it may still be running */
            return true;
    return false;
}

static void cancel(Task *task)
{
    task->is_cancelled = true;
    job_cancel(&task->job);
}

bool tasks_cancel(Tasks *tasks, const TaskKind *kind)
{
    bool was_pending = tasks_find(tasks, kind) != NULL;
    for (Task *task = tasks->first; task; task = task->next)
        if (task->kind == kind)
            cancel(task);
    return was_pending;
}

void tasks_cancel_activities(Tasks *tasks)
{
    for (Task *task = tasks->first; task; task = task->next)
        if (task->kind->activity)
            cancel(task);
}

void tasks_cancel_all(Tasks *tasks)
{
    for (Task *task = tasks->first; task; task = task->next)
        cancel(task);
}

void tasks_close(Tasks *tasks, double seconds)
{
    tasks_cancel_all(tasks);
    tasks_update(tasks, NULL, seconds);
    for (Task *task = tasks->first; task; task = task->next)
        job_abandon(&task->job);
}
