/* What the instruments show besides the camera's attitude, and how its numbers are written. */
#ifndef APP_OVERLAYS_READINGS_H
#define APP_OVERLAYS_READINGS_H

#include "app/document/document.h"

#include <wchar.h>

/* Lengths are in the world's units. */
typedef struct {
    double unit;         /* in metres; 0 if unknown */
    double speed, climb; /* a second */
    double height;       /* over what lies below; NAN if nothing does, or it is not yet known */
} Readings;

double readings_unit(const Document *document);

/* At that time of its flight. They depend on no earlier frame, so that a movie's parts agree. */
Readings readings_of_flight(const Document *document, double seconds);

/* Measures the camera's motion. It holds each reading for a moment, so that the digits can be read
 * and are seldom sent. A zeroed Gauges is at rest. */
typedef struct {
    bool is_moving;
    double time; /* of the last sample */
    Vec3 position;
    double speeds[2], climbs[2]; /* in the last two intervals */
    double height;
} Gauges;

typedef struct {
    Vec3 position;
    double time;
    bool is_still;             /* then the readings are exact at once */
    CollisionWorld *collision; /* for the height; NULL if that is not wanted */
} GaugeSample;

/* Sets the speed, climb and height. */
void gauges_read(Gauges *gauges, GaugeSample sample, Readings *readings);

typedef struct {
    wchar_t text[24];
} Quantity;

/* Such as "850 m" and "288 km/h", or bare numbers if `unit` is 0. */
Quantity quantity_of_length(double length, double unit);
Quantity quantity_of_speed(double speed, double unit);

/* With no more digits than it needs, such as "2 km". */
Quantity quantity_of_round_length(double length, double unit);

#endif
