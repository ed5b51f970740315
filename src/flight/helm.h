/* Who steers an interactive flight: the script, in real time, until it ends or the pilot takes
 * over. Times are in seconds and never run backwards. */
#ifndef FLIGHT_HELM_H
#define FLIGHT_HELM_H

#include "flight/flight.h"
#include "flight/pilot.h"

typedef struct {
    Rig rig;
    Pilot pilot;

    const Flight *flight;
    bool is_playing;
    double start_time;
} Helm;

/* Starts playing `flight`, which must outlive the helm. */
Helm helm_new(const Flight *flight, double now);

/* Brings `rig` up to `now`. */
void helm_advance(Helm *helm, double now);

/* False once `rig` will stay as it is until the next command. */
bool helm_is_under_way(const Helm *helm);

/* The pilot's commands. Each one ends the script. */
void helm_press(Helm *helm, Control control, double now);
void helm_stop(Helm *helm);
void helm_next_camera(Helm *helm);

/* Back to where the flight began, with the camera type kept. */
void helm_go_home(Helm *helm);

#endif
