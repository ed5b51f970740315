/* A watchdog timer: calls a function on another thread while the main one is blocked. */
#ifndef TERM_WATCHDOG_H
#define TERM_WATCHDOG_H

#include "base/error.h"

#include <pthread.h>

typedef void WatchdogFunction(void *context);

/* It must stay at its address. A zeroed one may be armed, disarmed and stopped, to no effect. */
typedef struct {
    WatchdogFunction *function;
    void *context;
    pthread_t thread;
    bool is_running;
    int pipe_fds[2]; /* a byte wakes the thread */

    pthread_mutex_t lock; /* guards the rest, and is held while the function runs */
    double deadline;      /* INFINITY while it is disarmed */
    double wake_time;     /* when the thread next looks at the deadline */
    bool is_stopping;
} Watchdog;

bool watchdog_start(Watchdog *watchdog, WatchdogFunction *function, void *context, Error *error);
void watchdog_stop(Watchdog *watchdog);

/* After `seconds`, the function is called fifty times a second, until the watchdog is disarmed or
 * armed anew. It may use whatever the caller leaves alone until then. */
void watchdog_arm(Watchdog *watchdog, double seconds);

/* The thread wakes at most once more. Keeps errno. */
void watchdog_disarm(Watchdog *watchdog);

#endif
