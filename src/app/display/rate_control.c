#include "app/display/rate_control.h"

#include "app/cli/options.h"
#include "math/scalar.h"
#include "term/screen.h"

#include <math.h>

enum { BITS = 8 };

/* For a remote login that cannot be measured, in bytes a second. */
static const double SAFE_RATE = 1e6 / BITS;

/* A multiplexer that answers sooner than this runs on our side of the link. */
static const double LOCAL_ROUND_TRIP = 0.002;

/* No terminal on this machine takes so long. */
static const double DISTANT_ROUND_TRIP = 0.015;

/* Answers that are this much later than expected have probably stopped. */
static const double OVERDUE_TIME = 0.5;

/* A multiplexer encodes our output again, in about this many times the bytes. */
static const double MULTIPLEXER_EXPANSION = 1.25;

/* Moving frames that take more of their budget than this are held back by it. */
static const double FULL_LOAD = 0.7, NEW_FRAME_WEIGHT = 0.1;

static const double SLICE_TIME = 0.08, MIN_SLICE_BYTES = 1000, MAX_SLICE_BYTES = 1e9;

/* The keys step between powers of two times STEP_UNIT, up to MAX_STEP, in bits a second. */
static const double STEP_UNIT = 1e6, MAX_STEP = 64e6;

bool rate_control_open(RateControl *rate_control, Tty *tty, double max_frame_rate, double limit,
                       Error *error)
{
    *rate_control = (RateControl){
        .tty = tty, .connection = connection_open(), .pacer = pacer_new(max_frame_rate)};
    rate_control->pacer.limit = limit / BITS;
    return rate_control->connection || error_out_of_memory(error);
}

void rate_control_close(RateControl *rate_control)
{
    connection_close(rate_control->connection);
}

/* The terminal's own answers are best, since they cross every hop and wait for it to draw. */
void rate_control_update(RateControl *rate_control, const TtyEvents *events, double now)
{
    Pacer *pacer = &rate_control->pacer;
    if (rate_control->suspensions != tty_suspensions(rate_control->tty))
        pacer_forget(pacer);
    rate_control->suspensions = tty_suspensions(rate_control->tty);
    for (int i = 0; events && i < events->acknowledgements; i++) {
        Arrival arrival = events->arrivals[int_min(i, TTY_MAX_ARRIVALS - 1)];
        pacer_acknowledge(pacer, arrival.earliest, arrival.latest);
    }
    tty_set_overdue(rate_control->tty,
                    pacer->feedback == FEEDBACK_ANSWERS &&
                        now > link_next_confirmation(&pacer->link) + OVERDUE_TIME);

    const Caps *caps = tty_caps(rate_control->tty);
    bool answers = caps->answered && !pacer->answers.is_unsupported;
    ConnectionSample sample;
    if ((caps->multiplexed || !answers) &&
        connection_sample(rate_control->connection, now, &sample)) {
        pacer_set_feedback(pacer, FEEDBACK_SEND_QUEUE);
        pacer_observe(pacer, now, sample);
        pacer->safe_rate = 0;
        pacer->expansion = caps->multiplexed ? MULTIPLEXER_EXPANSION : 1;
        return;
    }
    pacer_set_feedback(pacer, answers ? FEEDBACK_ANSWERS : FEEDBACK_NONE);
    bool is_reencoded = caps->multiplexed && pacer->link.round_trip < LOCAL_ROUND_TRIP;
    bool lacks_feedback = !answers || is_reencoded;
    pacer->expansion = is_reencoded ? MULTIPLEXER_EXPANSION : 1;
    pacer->safe_rate =
        lacks_feedback && connection_is_remote(rate_control->connection) ? SAFE_RATE : 0;
}

double rate_control_wake_time(const RateControl *rate_control, bool wants_frame, double now)
{
    return fmin(wants_frame ? pacer_due(&rate_control->pacer, now) : INFINITY,
                pacer_next_observation(&rate_control->pacer, now));
}

bool rate_control_request_frame(RateControl *rate_control, double now, bool *may_start,
                                Error *error)
{
    *may_start = false;
    if (now < pacer_due(&rate_control->pacer, now))
        return true;
    for (int count = pacer_ping(&rate_control->pacer, now); count > 0; count--)
        if (!tty_write(rate_control->tty, SCREEN_STATUS_REQUEST, sizeof SCREEN_STATUS_REQUEST - 1,
                       error))
            return false;
    *may_start = now >= pacer_due(&rate_control->pacer, now);
    return true;
}

Budget rate_control_budget(const RateControl *rate_control)
{
    const Pacer *pacer = &rate_control->pacer;
    double rate = pacer_rate(pacer);
    return (Budget){.frame_bytes = pacer_frame_bytes(pacer),
                    .slice_bytes = (size_t)clamp(rate * fmax(SLICE_TIME, pacer->period),
                                                 MIN_SLICE_BYTES, MAX_SLICE_BYTES),
                    .wants_answer = pacer->feedback == FEEDBACK_ANSWERS};
}

void rate_control_note_frame(RateControl *rate_control, double start, double now, size_t bytes,
                             bool is_still)
{
    pacer_send(&rate_control->pacer, start, now, bytes);
    if (!is_still) {
        double load = (double)bytes / pacer_frame_bytes(&rate_control->pacer);
        rate_control->load = lerp(rate_control->load, load, NEW_FRAME_WEIGHT);
        meter_count(&rate_control->meter, start, bytes);
    }
}

bool rate_control_is_limited(const RateControl *rate_control)
{
    const Pacer *pacer = &rate_control->pacer;
    bool is_remote = connection_is_remote(rate_control->connection) ||
                     pacer->link.round_trip >= DISTANT_ROUND_TRIP;
    return is_remote && rate_control->load > FULL_LOAD && pacer_is_link_bound(pacer);
}

double rate_control_limit(const RateControl *rate_control)
{
    return rate_control->pacer.limit * BITS;
}

bool rate_control_set_limit(RateControl *rate_control, double limit)
{
    if (rate_control->ceiling > 0 && (limit == 0 || limit > rate_control->ceiling))
        return false;
    /* Under a ceiling the last frame's wait stands, or each change would let another frame out. */
    if (rate_control->ceiling == 0)
        rate_control->pacer.byte_cap_due = 0;
    rate_control->pacer.limit = limit / BITS;
    return true;
}

double rate_control_step_limit(RateControl *rate_control, int direction)
{
    Pacer *pacer = &rate_control->pacer;
    double now_allowed = direction < 0 && pacer->limit == 0 && pacer_is_link_bound(pacer)
                             ? pacer_rate(pacer) * pacer->expansion
                             : pacer_cap(pacer);
    double steps = log2(fmin(now_allowed * BITS, 2 * MAX_STEP) / STEP_UNIT);
    double limit = STEP_UNIT * exp2(direction < 0 ? ceil(steps) - 1 : floor(steps) + 1);
    limit = limit > MAX_STEP ? 0 : fmax(limit, OPTIONS_LEAST_BANDWIDTH);
    if (rate_control->ceiling > 0)
        limit = limit > 0 ? fmin(limit, rate_control->ceiling) : rate_control->ceiling;
    rate_control_set_limit(rate_control, limit);
    return limit;
}
