/* The user's own SSH connection, as the kernel sees it. A multiplexer on the server answers
 * for the terminal at once, so only the socket's queue shows how far behind the link is.
 *
 * Nothing is seen from inside a container, or on a system other than Linux. Behind a jump host,
 * only the last hop is. */
#ifndef TERM_CONNECTION_H
#define TERM_CONNECTION_H

#include "base/platform/tcp_monitor.h"

typedef struct Connection Connection;

/* Its `acked` never falls, even when the login changes. */
typedef TcpSample ConnectionSample;

/* Reads SSH_CONNECTION. NULL only when memory runs out. */
Connection *connection_open(void);
void connection_close(Connection *connection);

/* Whether the login is remote. Inside tmux, sampling keeps this up to date. */
bool connection_is_remote(const Connection *connection);

/* False when there is nothing to be seen. It never waits, and is cheap enough for every frame.
 *
 * Inside tmux the user may have attached again from elsewhere. So while the connection is gone or
 * carries nothing, tmux is asked for the newest one every few seconds, and a later call picks up
 * the answer. */
bool connection_sample(Connection *connection, double now, ConnectionSample *sample);

#endif
