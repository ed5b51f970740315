/* The CPU quota that Linux control groups put on this process, as in a container or a systemd unit.
 * See cgroups(7). */
#ifndef BASE_PLATFORM_CGROUP_H
#define BASE_PLATFORM_CGROUP_H

/* The least quota of the process's group and those above it, in version 1 or 2, as a number of
 * processors, rounded up. INT_MAX if there is none, or it cannot be read. `root` goes before each
 * absolute path: "" for the system's own files. */
int cgroup_processor_limit(const char *root);

#endif
