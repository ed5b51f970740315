/* Starting a child process, and tying its life to its parent's. */
#ifndef BASE_PLATFORM_PROCESS_H
#define BASE_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* `environ`, which not every system declares. */
char **process_environment(void);

/* The flag of posix_spawn() that keeps the terminal's signals from a child. It gives the child a
 * session of its own, and so no terminal, or failing that a process group. */
short process_detach_flag(void);

/* Has this process killed when `parent` ends. False if that has happened already, or on failure. */
bool process_die_with(pid_t parent);

#endif
