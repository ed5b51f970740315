/* Steers a camera from the keyboard, with the comforts that the bare camera lacks.
 *
 * It moves by the clock: the path does not depend on how often it is advanced. Times are in seconds
 * and never run backwards. */
#ifndef FLIGHT_PILOT_H
#define FLIGHT_PILOT_H

#include "flight/hold.h"
#include "flight/rig.h"

typedef struct {
    double speed, turn_rate; /* units and radians a second */
    bool invert_pitch;

    Hold hold;
    double motion[MOVE_COUNT]; /* each move's share of its full speed, from -1 to 1 */
    double time;               /* up to which the camera has been moved */
} Pilot;

Pilot pilot_new(double now);

/* Notes a flight key. Give it all the keys that have come in before advancing. */
void pilot_press(Pilot *pilot, Camera *camera, Control control, double now);

/* Lets go of every key and stops at once. */
void pilot_stop(Pilot *pilot);

/* Moves the camera up to `now`. */
void pilot_advance(Pilot *pilot, Camera *camera, double now);

bool pilot_is_moving(const Pilot *pilot);

/* As rig_set_camera_type(), and levels the horizon for a camera that could not roll back. */
void pilot_set_camera_type(Rig *rig, CameraType type);

#endif
