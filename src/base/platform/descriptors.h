/* Opening file descriptors that no child inherits, and waiting on terminals. */
#ifndef BASE_PLATFORM_DESCRIPTORS_H
#define BASE_PLATFORM_DESCRIPTORS_H

#include <poll.h>
#include <stdbool.h>

/* Neither end blocks. These set errno on failure. */
bool descriptors_open_pipe(int ends[2]);

/* A stream between two local sockets. The first end does not block. */
bool descriptors_open_socket_pair(int ends[2]);

/* As poll() for POLLIN and POLLOUT, but it also takes terminals and other devices, which that of
 * macOS does not. A signal handler may call it. */
int descriptors_poll(struct pollfd *watched, nfds_t count, int milliseconds);

#endif
