#include "base/platform/processors.h"

#include "base/platform/cgroup.h"
#include "config.h"

#include <sched.h>
#include <unistd.h>

static int count_allowed(void)
{
#ifdef HAVE_AFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

int processors_count(void)
{
    int count = count_allowed();
#ifdef HAVE_PROC
    /* Threads beyond a quota use it up early, and then all of them stop until its next period. */
    int limit = cgroup_processor_limit("");
    count = count < limit ? count : limit;
#endif
    return count;
}
