/* A script laid out in time: where the camera is at any moment. */
#ifndef FLIGHT_SCRIPT_FLIGHT_H
#define FLIGHT_SCRIPT_FLIGHT_H

#include "collision/character_controller.h"
#include "flight/script/plane_path.h"
#include "flight/script/steering.h"
#include "flight/script/track.h"

/* Moves with collision take work in proportion to their length, which a short script can make
 * endless. A flight may take this many collision substeps ("strides" in messages and the manual),
 * and more for each second that it lasts. */
enum { FLIGHT_MAX_SUBSTEPS = 250000, FLIGHT_SUBSTEPS_PER_SECOND = 1000 };

/* All that a script changes as it runs. */
typedef struct {
    CameraState view;
    Character character;     /* a zeroed one collides with nothing */
    bool collides;           /* moves go through the character controller: `solid on` */
    const char *caption;     /* static text to show on the picture, or NULL */
    Framing default_framing; /* that `set ... default` goes back to */
} FlightState;

typedef struct Segment Segment;
typedef struct Checkpoint Checkpoint;

typedef struct {
    const World *world;
    Segment *segments; /* one for each command that takes time, in order */
    size_t segment_count, segment_capacity;
    Checkpoint *checkpoints; /* along the segments with collision */
    size_t checkpoint_count, checkpoint_capacity;
    PlanePath plane_path;
    Glide *glides; /* of the segments that have one */
    size_t glide_count, glide_capacity;
    Track fov;         /* from the first that glides */
    Steering steering; /* what still runs at the end */
    double busy_until; /* when the last command with & ends */
    double duration;
    FlightState end;
    ScriptPlace ignored_roll;      /* the first roll for a camera that cannot; no name if none */
    bool ends_on_spline;           /* its last command was a timed pose */
    bool is_closed_spline;         /* it is all one spline, whose end joins its start */
    bool starts_without_collision; /* the viewer's keys start with collision off */
    bool loops;                    /* the viewer starts it again at its end */
} Flight;

/* Flies `script` from `start`, and keeps only `world`. A failure leaves `flight` empty, and names
 * the command's file and line. It passes over tours: see tour.h. */
bool flight_plan(Flight *flight, const World *world, const Script *script, FlightState start,
                 Error *error);
void flight_free(Flight *flight);

/* Goes on from the flight's end. */
bool flight_add(Flight *flight, const Command *command, Error *error);

/* Waits for the commands that still run alongside. flight_plan() ends with it. */
bool flight_finish(Flight *flight, Error *error);

/* In seconds. */
double flight_duration(const Flight *flight);

/* The state `seconds` into the flight, after any commands that happen at once at that moment.
 * Before the start and after the end it stands still. Takes time logarithmic in the script's
 * length. */
FlightState flight_state_at(const Flight *flight, double seconds);

/* Frame k shows the time k / fps. There is always at least one. */
int flight_frame_count(const Flight *flight, double fps);

#endif
