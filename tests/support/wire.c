#include "wire.h"

#include <math.h>
#include <sys/socket.h>

/* Ethernet, IPv4, and TCP with timestamps. */
enum { HEADER_BYTES = 14 + 20 + 32 };

static void take(Wire *wire, double now)
{
    while (!wire->has_ended && wire->taken - wire->delivered < WIRE_QUEUE_SEGMENTS) {
        Segment *segment = &wire->queue[wire->taken % WIRE_QUEUE_SEGMENTS];
        ssize_t count = recv(wire->from_fd, segment->bytes, sizeof segment->bytes, MSG_DONTWAIT);
        wire->has_ended = count == 0;
        if (count <= 0)
            return;
        double bits = 8.0 * (double)(count + HEADER_BYTES);
        wire->free_at = fmax(wire->free_at, now) + bits / wire->bits_per_second;
        segment->arrival = wire->free_at + wire->delay;
        segment->start = 0;
        segment->end = (size_t)count;
        wire->taken++;
    }
}

static void deliver(Wire *wire, double now)
{
    while (wire->delivered < wire->taken) {
        Segment *segment = &wire->queue[wire->delivered % WIRE_QUEUE_SEGMENTS];
        if (segment->arrival > now)
            return;
        ssize_t count = send(wire->to_fd, segment->bytes + segment->start,
                             segment->end - segment->start, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count <= 0)
            return;
        segment->start += (size_t)count;
        wire->delivered += segment->start == segment->end;
    }
    if (wire->has_ended)
        shutdown(wire->to_fd, SHUT_WR);
}

void wire_carry(Wire *wire, double now)
{
    take(wire, now);
    deliver(wire, now);
}
