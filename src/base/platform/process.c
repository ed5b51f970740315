#include "base/platform/process.h"

#include "base/thread.h"
#include "config.h"

#include <signal.h>
#include <spawn.h>
#include <time.h>
#include <unistd.h>

#ifdef HAVE_PDEATHSIG
#include <sys/prctl.h>
#endif

char **process_environment(void)
{
    extern char **environ; /* NOLINT(readability-redundant-declaration) */
    return environ;
}

short process_detach_flag(void)
{
#ifdef HAVE_SPAWN_SETSID
    return POSIX_SPAWN_SETSID;
#else
    return POSIX_SPAWN_SETPGROUP;
#endif
}

#ifdef HAVE_PDEATHSIG
bool process_die_with(pid_t parent)
{
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
}
#else
/* An orphan gets another parent. */
static void *watch_parent(void *parent)
{
    enum { PERIOD_NANOSECONDS = 100 * 1000 * 1000 };
    while (getppid() == *(const pid_t *)parent)
        nanosleep(&(struct timespec){.tv_nsec = PERIOD_NANOSECONDS}, NULL);
    kill(getpid(), SIGKILL);
    return NULL;
}

bool process_die_with(pid_t parent)
{
    static pid_t watched;
    watched = parent;
    pthread_t thread;
    return getppid() == parent && thread_start(&thread, watch_parent, &watched) &&
           pthread_detach(thread) == 0;
}
#endif
