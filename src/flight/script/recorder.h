/* Turns samples of a flight into a script that replays it.
 *
 * Motion is gathered for most of a second. Waypoints are then added where the replay's spline is
 * farthest off, until it is close to every sample (greedy insertion). Times are in seconds and
 * never run backwards. */
#ifndef FLIGHT_SCRIPT_RECORDER_H
#define FLIGHT_SCRIPT_RECORDER_H

#include "base/buffer.h"
#include "flight/camera_commands.h"

enum { RECORDER_MAX_SAMPLES = 256 };

typedef struct {
    Camera camera;
    double tick; /* whole milliseconds, so that rounded durations do not add up to a drift */
    bool is_waypoint;
} RecorderSample;

/* A zeroed Recorder is ready. Free `text` when done. */
typedef struct {
    Buffer text; /* whole lines, for the caller to take away */

    ModelSpace space;  /* copied from the world, which a reload replaces */
    Bounds bounds;     /* likewise */
    CameraState state; /* the latest */
    double tick;       /* of that */
    double start_time; /* at tick 0 */
    RecorderSample samples[RECORDER_MAX_SAMPLES];
    int count;
    int written; /* the last sample in `text`; those before it still shape the spline */
} Recorder;

/* Notes where the camera is: often while it moves, and at both ends of a pause. If it `has_jumped`,
 * it did not travel there from the last sample. */
void recorder_sample(Recorder *recorder, const World *world, const CameraState *state,
                     bool has_jumped, double now);

/* Adds lines of other commands at the time of the last sample, which there must have been. */
void recorder_insert(Recorder *recorder, const Buffer *lines);

/* In place of a sample: adds lines that start a shot, and then sets the camera up anew. */
void recorder_start_shot(Recorder *recorder, const Buffer *lines, const World *world,
                         const CameraState *state, double now);

/* When another sample is needed to keep `text` within a second of the flight, or INFINITY. */
double recorder_wake_time(const Recorder *recorder);

/* Writes the rest, and the last pose in full. */
void recorder_finish(Recorder *recorder);

/* Appends one line's worth of commands that set the camera up as it is, with no newline. */
void recorder_describe(Buffer *text, const World *world, const CameraState *state);

#endif
