/* Watching a TCP connection of another process, through Linux's socket diagnostics: see
 * sock_diag(7). Other systems see nothing. */
#ifndef BASE_PLATFORM_TCP_MONITOR_H
#define BASE_PLATFORM_TCP_MONITOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct TcpMonitor TcpMonitor;

/* Both are numeric. */
typedef struct {
    char host[80], port[8];
} TcpEndpoint;

typedef struct {
    uint64_t queued;   /* bytes written at this end and not acknowledged by the other */
    uint64_t acked;    /* bytes acknowledged so far */
    double round_trip; /* the minimum seen, in seconds */
} TcpSample;

/* NULL if nothing can be seen. The other functions take that too. */
TcpMonitor *tcp_monitor_open(void);
void tcp_monitor_close(TcpMonitor *monitor);

/* Chooses the connection to watch: none if `local` is NULL. */
void tcp_monitor_choose(TcpMonitor *monitor, const TcpEndpoint *local, const TcpEndpoint *remote);

/* False if there is no such connection. It never waits. */
bool tcp_monitor_sample(const TcpMonitor *monitor, TcpSample *sample);

#endif
