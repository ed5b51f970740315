#include "term/listener.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/platform/descriptors.h"
#include "math/scalar.h"
#include "term/graphics.h"

#include <curses.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static void define_keys(Parser *parser)
{
    static const ParserDefinition NAMES[] = {{"kcuu1", INPUT_UP},
                                             {"kcud1", INPUT_DOWN},
                                             {"kcuf1", INPUT_RIGHT},
                                             {"kcub1", INPUT_LEFT},
                                             {"khome", INPUT_HOME}};
    for (size_t i = 0; i < ARRAY_LENGTH(NAMES); i++)
        if (tigetstr(NAMES[i].sequence))
            parser_define(parser, tigetstr(NAMES[i].sequence), NAMES[i].key);
}

void listener_start(Listener *listener, int fd, Caps *caps)
{
    *listener = (Listener){.fd = fd, .caps = caps};
    define_keys(&listener->parser);
}

bool listener_has_room(const TtyEvents *events)
{
    return events->input_count + PARSER_MAX_EVENTS <= TTY_MAX_INPUTS;
}

/* Reads a bounded number of bytes, so that a flood of them cannot hold up the picture. */
static void read_input(Listener *listener, TtyEvents *events)
{
    for (int count = 0; count < PIPE_BUF && listener_has_room(events); count++) {
        uint8_t byte;
        if (descriptors_poll(&(struct pollfd){.fd = listener->fd, .events = POLLIN}, 1, 0) <= 0 ||
            read(listener->fd, &byte, 1) != 1)
            break;
        events->input_count +=
            parser_feed(&listener->parser, byte, events->inputs + events->input_count);
        const char *answer = parser_answer(&listener->parser);
        if (answer && strcmp(answer, "\033[0n") == 0)
            events->arrivals[int_min(events->acknowledgements++, TTY_MAX_ARRIVALS - 1)] =
                (Arrival){listener->last_quiet_time, clock_now()};
        if (answer) {
            events->needs_redraw |= graphics_handle_answer(answer, listener->caps);
            events->needs_redraw |=
                probe_handle_answer(&listener->probe, answer, clock_now(), listener->caps);
        }
    }
    listener->last_input_time = listener->last_quiet_time = clock_now();
}

static int milliseconds_until(double deadline)
{
    return isinf(deadline) ? -1 : (int)clamp(ceil((deadline - clock_now()) * 1000), 0, INT_MAX);
}

bool listener_wait(Listener *listener, double deadline, int other_fd, TtyEvents *events,
                   Error *error)
{
    double pause_time = listener->last_input_time + parser_timeout(&listener->parser);
    struct pollfd watched[] = {{.fd = listener->fd, .events = POLLIN},
                               {.fd = other_fd, .events = POLLIN}};
    bool was_waiting = descriptors_poll(watched, 1, 0) > 0;
    if (descriptors_poll(watched, ARRAY_LENGTH(watched),
                         milliseconds_until(fmin(deadline, pause_time))) < 0)
        return errno == EINTR || error_set(error, "cannot wait for keys: %s", strerror(errno));
    if (!was_waiting)
        listener->last_quiet_time = clock_now();

    if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        return error_set(error, "the terminal has gone");
    if (watched[0].revents & POLLIN)
        read_input(listener, events);
    else if (clock_now() >= pause_time)
        events->input_count +=
            parser_pause(&listener->parser, events->inputs + events->input_count);
    return true;
}
