#include "base/job.h"

#include "base/thread.h"

#include <time.h>

/* All jobs share these, so that a Job needs no setting up or freeing. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t some_job_returned = PTHREAD_COND_INITIALIZER;

static void *run(void *argument)
{
    Job *job = argument;
    job->ok = job->function(job->context, &job->progress, &job->error);
    pthread_mutex_lock(&lock);
    job->has_returned = true;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&some_job_returned);
    return NULL;
}

bool job_start(Job *job, JobFunction *function, void *context, Error *error)
{
    *job = (Job){.function = function, .context = context};
    job->is_running = thread_start(&job->thread, run, job);
    return job->is_running || error_set(error, "cannot start a thread");
}

bool job_wait(Job *job, double seconds)
{
    enum { NANOSECONDS = 1000 * 1000 * 1000 };
    if (!job->is_running)
        return false;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long later = now.tv_nsec + (long long)(seconds * NANOSECONDS);
    struct timespec deadline = {now.tv_sec + later / NANOSECONDS, later % NANOSECONDS};
    pthread_mutex_lock(&lock);
    while (!job->has_returned && pthread_cond_timedwait(&some_job_returned, &lock, &deadline) == 0)
        continue;
    pthread_mutex_unlock(&lock);
    if (!job->has_returned)
        return false;
    pthread_join(job->thread, NULL);
    job->is_running = false;
    return true;
}

void job_abandon(Job *job)
{
    if (job->is_running)
        pthread_detach(job->thread);
}
