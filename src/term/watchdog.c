#include "term/watchdog.h"

#include "base/clock.h"
#include "base/platform/descriptors.h"
#include "base/thread.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const double PERIOD = 1.0 / 50;

/* Ends early if wake() is called. */
static void sleep_for(const Watchdog *watchdog, double seconds)
{
    struct pollfd watched = {.fd = watchdog->pipe_fds[0], .events = POLLIN};
    poll(&watched, 1, isinf(seconds) ? -1 : (int)ceil(seconds * 1000));
    for (char byte; read(watched.fd, &byte, 1) == 1;)
        continue;
}

static void wake(const Watchdog *watchdog)
{
    ssize_t written = write(watchdog->pipe_fds[1], "", 1);
    (void)written; /* a full pipe wakes the thread anyway */
}

static void *run(void *argument)
{
    Watchdog *watchdog = argument;
    pthread_mutex_lock(&watchdog->lock);
    while (!watchdog->is_stopping) {
        double now = clock_now(), seconds = watchdog->deadline - now;
        if (seconds <= 0) {
            watchdog->function(watchdog->context);
            seconds = PERIOD;
        }
        watchdog->wake_time = now + seconds;
        pthread_mutex_unlock(&watchdog->lock);
        sleep_for(watchdog, seconds);
        pthread_mutex_lock(&watchdog->lock);
    }
    pthread_mutex_unlock(&watchdog->lock);
    return NULL;
}

static void close_pipe(const Watchdog *watchdog)
{
    close(watchdog->pipe_fds[0]);
    close(watchdog->pipe_fds[1]);
}

bool watchdog_start(Watchdog *watchdog, WatchdogFunction *function, void *context, Error *error)
{
    *watchdog = (Watchdog){.function = function,
                           .context = context,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .deadline = INFINITY};
    if (!descriptors_open_pipe(watchdog->pipe_fds))
        return error_set(error, "cannot create a timer: %s", strerror(errno));
    watchdog->is_running = thread_start(&watchdog->thread, run, watchdog);
    if (!watchdog->is_running)
        close_pipe(watchdog);
    return watchdog->is_running || error_set(error, "cannot start a thread");
}

void watchdog_stop(Watchdog *watchdog)
{
    if (!watchdog->is_running)
        return;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->is_stopping = true;
    pthread_mutex_unlock(&watchdog->lock);
    wake(watchdog);
    pthread_join(watchdog->thread, NULL);
    close_pipe(watchdog);
    watchdog->is_running = false;
}

/* It is armed for every write, so the thread is woken only if it would oversleep the deadline. */
void watchdog_arm(Watchdog *watchdog, double seconds)
{
    if (!watchdog->is_running)
        return;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->deadline = clock_now() + seconds;
    bool would_oversleep = watchdog->deadline < watchdog->wake_time;
    if (would_oversleep)
        watchdog->wake_time = watchdog->deadline;
    pthread_mutex_unlock(&watchdog->lock);
    if (would_oversleep)
        wake(watchdog);
}

void watchdog_disarm(Watchdog *watchdog)
{
    int saved_errno = errno;
    watchdog_arm(watchdog, INFINITY);
    errno = saved_errno;
}
