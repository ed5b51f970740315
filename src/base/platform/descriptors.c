#include "base/platform/descriptors.h"

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#ifdef HAVE_PIPE2
bool descriptors_open_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0;
}

static bool open_sockets(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}
#else
/* A child that another thread starts just before this inherits them after all. */
static bool close_on_exec(const int ends[2])
{
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

bool descriptors_open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    return close_on_exec(ends);
}

static bool open_sockets(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends);
}
#endif

bool descriptors_open_socket_pair(int ends[2])
{
    if (!open_sockets(ends))
        return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return true;
}

#ifdef HAVE_DEVICE_POLL
int descriptors_poll(struct pollfd *watched, nfds_t count, int milliseconds)
{
    return poll(watched, count, milliseconds);
}
#else
/* select() only calls such a terminal ready. */
static bool has_hung_up(int fd)
{
    struct termios modes;
    return tcgetattr(fd, &modes) != 0 && (errno == EIO || errno == ENXIO);
}

static short events_of(int fd, const fd_set *readable, const fd_set *writable)
{
    int events = (FD_ISSET(fd, readable) ? POLLIN : 0) | (FD_ISSET(fd, writable) ? POLLOUT : 0);
    return (short)(events && has_hung_up(fd) ? events | POLLHUP : events);
}

int descriptors_poll(struct pollfd *watched, nfds_t count, int milliseconds)
{
    fd_set readable, writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    int highest = -1;
    for (nfds_t i = 0; i < count; i++) {
        int fd = watched[i].fd;
        if (fd >= FD_SETSIZE)
            return poll(watched, count, milliseconds);
        if (fd >= 0 && (watched[i].events & POLLIN))
            FD_SET(fd, &readable);
        if (fd >= 0 && (watched[i].events & POLLOUT))
            FD_SET(fd, &writable);
        highest = fd > highest ? fd : highest;
    }
    struct timeval timeout = {milliseconds / 1000, milliseconds % 1000 * 1000};
    if (select(highest + 1, &readable, &writable, NULL, milliseconds < 0 ? NULL : &timeout) < 0)
        return errno == EBADF ? poll(watched, count, 0) : -1; /* poll() says which is closed */
    int ready = 0;
    for (nfds_t i = 0; i < count; i++) {
        watched[i].revents = watched[i].fd < 0 ? 0 : events_of(watched[i].fd, &readable, &writable);
        ready += watched[i].revents != 0;
    }
    return ready;
}
#endif
