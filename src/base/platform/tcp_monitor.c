#include "base/platform/tcp_monitor.h"

#include "config.h"

#include <stdlib.h>

#ifdef HAVE_SOCK_DIAG
#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/tcp.h>
#include <net/if.h>
#include <string.h>
#include <unistd.h>

/* ESTABLISHED is in <netinet/tcp.h>, whose tcp_info is too short and clashes with the kernel's. */
enum { ESTABLISHED = 1, MAX_REPLY = 4096 };

struct TcpMonitor {
    int kernel_fd;
    bool has_address;
    struct inet_diag_req_v2 request;
};

TcpMonitor *tcp_monitor_open(void)
{
    TcpMonitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor)
        return NULL;
    monitor->kernel_fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (monitor->kernel_fd >= 0)
        return monitor;
    free(monitor);
    return NULL;
}

void tcp_monitor_close(TcpMonitor *monitor)
{
    if (monitor)
        close(monitor->kernel_fd);
    free(monitor);
}

/* Returns the address family, or AF_UNSPEC if the text is no address. */
static int parse_endpoint(const TcpEndpoint *endpoint, uint32_t address[4], uint16_t *port,
                          uint32_t *interface)
{
    /* getaddrinfo() would bring glibc's loadable name services into a static program. */
    char host[sizeof endpoint->host];
    char *zone = strchr(memcpy(host, endpoint->host, sizeof host), '%');
    if (zone) {
        *zone = '\0';
        *interface = if_nametoindex(zone + 1);
    }
    int family = strchr(host, ':') ? AF_INET6 : AF_INET;
    *port = htons((uint16_t)strtoul(endpoint->port, NULL, 10));
    return inet_pton(family, host, address) == 1 ? family : AF_UNSPEC;
}

/* The kernel finds an IPv4 connection by its plain and its IPv6-mapped addresses alike. */
static bool make_request(const TcpEndpoint *local, const TcpEndpoint *remote,
                         struct inet_diag_req_v2 *request)
{
    *request = (struct inet_diag_req_v2){
        .sdiag_protocol = IPPROTO_TCP,
        .idiag_ext = 1 << (INET_DIAG_INFO - 1),
        .idiag_states = 1 << ESTABLISHED,
        .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE},
    };
    struct inet_diag_sockid *id = &request->id;
    int family = parse_endpoint(local, id->idiag_src, &id->idiag_sport, &id->idiag_if);
    request->sdiag_family = (uint8_t)family;
    return family != AF_UNSPEC &&
           parse_endpoint(remote, id->idiag_dst, &id->idiag_dport, &id->idiag_if) == family;
}

void tcp_monitor_choose(TcpMonitor *monitor, const TcpEndpoint *local, const TcpEndpoint *remote)
{
    if (monitor)
        monitor->has_address = local && make_request(local, remote, &monitor->request);
}

static bool read_reply(struct nlmsghdr *reply, TcpSample *sample)
{
    struct inet_diag_msg *found = NLMSG_DATA(reply);
    /* Once the connection has closed, its address finds the listening socket instead. */
    if (reply->nlmsg_type != SOCK_DIAG_BY_FAMILY || found->idiag_state != ESTABLISHED)
        return false;
    size_t left = reply->nlmsg_len - NLMSG_LENGTH(sizeof *found);
    for (struct rtattr *part = (void *)(found + 1); RTA_OK(part, left);
         part = RTA_NEXT(part, left)) {
        if (part->rta_type != INET_DIAG_INFO)
            continue;
        struct tcp_info info = {0}; /* the running kernel's may be shorter or longer */
        size_t size = RTA_PAYLOAD(part);
        memcpy(&info, RTA_DATA(part), size < sizeof info ? size : sizeof info);
        double round_trip = info.tcpi_min_rtt == UINT32_MAX ? 0 : info.tcpi_min_rtt * 1e-6;
        *sample = (TcpSample){found->idiag_wqueue, info.tcpi_bytes_acked, round_trip};
        return true;
    }
    return false;
}

/* Asks for this one socket, which needs no privilege. The reply is ready when send() returns. */
bool tcp_monitor_sample(const TcpMonitor *monitor, TcpSample *sample)
{
    if (!monitor || !monitor->has_address)
        return false;
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 request;
    } query = {{.nlmsg_len = sizeof query,
                .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                .nlmsg_flags = NLM_F_REQUEST},
               monitor->request};
    if (send(monitor->kernel_fd, &query, sizeof query, 0) < 0)
        return false;
    union {
        struct nlmsghdr header;
        char bytes[MAX_REPLY];
    } reply;
    ssize_t length = recv(monitor->kernel_fd, &reply, sizeof reply, MSG_DONTWAIT);
    return NLMSG_OK(&reply.header, length) && read_reply(&reply.header, sample);
}
#else
TcpMonitor *tcp_monitor_open(void)
{
    return NULL;
}

void tcp_monitor_close(TcpMonitor *monitor)
{
    (void)monitor;
}

void tcp_monitor_choose(TcpMonitor *monitor, const TcpEndpoint *local, const TcpEndpoint *remote)
{
    (void)monitor;
    (void)local;
    (void)remote;
}

bool tcp_monitor_sample(const TcpMonitor *monitor, TcpSample *sample)
{
    (void)monitor;
    (void)sample;
    return false;
}
#endif
