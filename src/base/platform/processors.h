/* How many threads can run at once. */
#ifndef BASE_PLATFORM_PROCESSORS_H
#define BASE_PLATFORM_PROCESSORS_H

/* The processors that this process may use, and at least 1. On Linux it heeds the CPU affinity and
 * the cgroup's CPU quota. */
int processors_count(void);

#endif
