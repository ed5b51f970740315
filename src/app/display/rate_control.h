/* Rate control for output to the terminal: when a frame may be sent, and in how many bytes. */
#ifndef APP_DISPLAY_RATE_CONTROL_H
#define APP_DISPLAY_RATE_CONTROL_H

#include "term/meter.h"
#include "term/pacer.h"
#include "term/tty.h"

typedef struct {
    Tty *tty;
    Connection *connection;
    Pacer pacer;
    Meter meter;
    double load;     /* a moving average of the size of moving frames over their budget */
    double ceiling;  /* that rate_control_step_limit() keeps to, in bits a second; 0: none */
    int suspensions; /* of the terminal, at the last update */
} RateControl;

/* What the next frame may cost. */
typedef struct {
    double frame_bytes; /* of a moving picture; may be INFINITY */
    size_t slice_bytes; /* of each part of a still, so that a key never waits long behind one */
    bool wants_answer;  /* the frame must end in a status request */
} Budget;

/* The cap on frames a second for a value of --fps, which is 0 if it was not given. */
static inline double rate_control_frame_rate(double fps)
{
    return fps > 0 ? fps : 60;
}

/* `limit` is in bits a second, or 0 for none. Call rate_control_close() either way. */
bool rate_control_open(RateControl *rate_control, Tty *tty, double max_frame_rate, double limit,
                       Error *error);
void rate_control_close(RateControl *rate_control);

/* Feeds the latest measurements of the link to the pacer. Call it after each wait. `events` may be
 * NULL. */
void rate_control_update(RateControl *rate_control, const TtyEvents *events, double now);

/* When to stop waiting, at the latest. */
double rate_control_wake_time(const RateControl *rate_control, bool wants_frame, double now);

/* Sets `may_start` to whether a frame may start now. It may write to the terminal to find out. */
bool rate_control_request_frame(RateControl *rate_control, double now, bool *may_start,
                                Error *error);

Budget rate_control_budget(const RateControl *rate_control);

/* Notes a frame that was started at `start` and written at `now`. */
void rate_control_note_frame(RateControl *rate_control, double start, double now, size_t bytes,
                             bool is_still);

/* Whether moving pictures give something up for the sake of the link, and not of a cap. */
bool rate_control_is_limited(const RateControl *rate_control);

/* The cap on bits a second, or 0 for none. Setting it fails if that would pass the ceiling. */
double rate_control_limit(const RateControl *rate_control);
bool rate_control_set_limit(RateControl *rate_control, double limit);

/* Halves (-1) or doubles (1) the cap on bits a second, and returns it. Past the top it is the
 * ceiling, or 0 for none. */
double rate_control_step_limit(RateControl *rate_control, int direction);

#endif
