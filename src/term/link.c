#include "term/link.h"

#include <math.h>
#include <string.h>

static const double FIRST_GUESS = 125e3, FIRST_GUESS_SECONDS = 1e-4;

/* The share of the sums that each new measurement leaves. */
static const double MEMORY = 0.75;

/* The time of a parcel that is both smaller and quicker than this is mostly jitter. */
static const double TELLING_BYTES = 600, TELLING_SECONDS = 0.05;

static const double LEAST_SECONDS = 1e-4;

Link link_new(void)
{
    return (Link){.bytes = FIRST_GUESS * FIRST_GUESS_SECONDS, .seconds = FIRST_GUESS_SECONDS};
}

void link_send(Link *link, double now, double bytes)
{
    link->parcels[link->count++] = (Parcel){now, bytes};
}

static double oldest_start(const Link *link)
{
    return fmax(link->parcels[0].time, link->last_confirmed - link->round_trip);
}

/* As if the oldest parcel were confirmed at `now`. */
static void measure(Link *link, double now)
{
    double bytes = link->parcels[0].bytes, seconds = now - link->round_trip - oldest_start(link);
    if (bytes == 0 || (bytes < TELLING_BYTES && seconds < TELLING_SECONDS))
        return;
    link->bytes = link->bytes * MEMORY + bytes;
    link->seconds = link->seconds * MEMORY + fmax(seconds, LEAST_SECONDS);
}

void link_confirm(Link *link, double now)
{
    measure(link, now);
    link->last_confirmed = now;
    link->count--;
    memmove(link->parcels, link->parcels + 1, (size_t)link->count * sizeof(Parcel));
}

void link_doubt(Link *link, double now)
{
    measure(link, now);
}

double link_rate(const Link *link)
{
    return link->bytes / link->seconds;
}

double link_free_time(const Link *link)
{
    double time = link->last_confirmed - link->round_trip;
    for (int i = 0; i < link->count; i++)
        time = fmax(time, link->parcels[i].time) + link->parcels[i].bytes / link_rate(link);
    return time;
}

double link_next_confirmation(const Link *link)
{
    if (link->count == 0)
        return INFINITY;
    return oldest_start(link) + link->parcels[0].bytes / link_rate(link) + link->round_trip;
}
