/* One direction of a slow link between two sockets, with a deep queue in front of it. */
#ifndef TESTS_SUPPORT_WIRE_H
#define TESTS_SUPPORT_WIRE_H

#include <stdbool.h>
#include <stddef.h>

enum { WIRE_SEGMENT_BYTES = 1448, WIRE_QUEUE_SEGMENTS = 1024 };

typedef struct {
    double arrival;
    size_t start, end;
    char bytes[WIRE_SEGMENT_BYTES];
} Segment;

/* Set the first four fields, and leave the rest zero. */
typedef struct {
    int from_fd, to_fd;
    double bits_per_second, delay;

    double free_at; /* when the last queued bit will have left */
    bool has_ended;
    size_t taken, delivered;
    Segment queue[WIRE_QUEUE_SEGMENTS];
} Wire;

/* Takes what has been written and delivers what is due. It never waits. */
void wire_carry(Wire *wire, double now);

#endif
