#include "term/tty.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/platform/descriptors.h"
#include "math/scalar.h"
#include "term/listener.h"
#include "term/modes.h"
#include "term/signals.h"
#include "term/tmux.h"
#include "term/watchdog.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double USUAL_CELL_ASPECT = 0.5, MIN_CELL_ASPECT = 0.25, MAX_CELL_ASPECT = 1.25;

/* ncurses keeps a copy of every cell, so a size that cannot be real is cut down. */
enum { MAX_COLUMNS = 2000, MAX_ROWS = 1000 };

/* A terminal that takes no part of the output for this many seconds has stopped reading. */
static const double STALL_TIME = 0.5;
enum { PART_BYTES = 4096 };

static const double TMUX_SECONDS = 0.25;

struct Tty {
    FILE *keyboard;
    int device_fd; /* a copy of standard output, which outlasts discard_output() */
    struct termios shell_modes;
    bool catches_signals;

    SCREEN *curses;
    Caps caps;
    bool asks_tmux;
    TtySize size;
    int max_columns, max_rows;
    int suspensions;

    Listener listener;
    TtyEvents pending; /* read before tty_wait() was called */
    bool is_active;    /* the screen and the modes are ours */
    bool is_mouse_paused, expects_text;
    bool is_overdue;

    Watchdog watchdog; /* armed during each call that can block on output, ncurses's too */
    pthread_t main_thread;
    TtyQuitTest *is_quit;
    bool is_closing, is_discarding;
};

static bool is_ready(int fd, short event)
{
    struct pollfd watched = {.fd = fd, .events = event};
    return descriptors_poll(&watched, 1, 0) > 0 && (watched.revents & event);
}

static void discard_output(int fd)
{
    int null_fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (null_fd < 0)
        return;
    dup2(null_fd, fd);
    close(null_fd);
}

static bool has_pending_quit(const Tty *tty)
{
    bool is_typing = tty->expects_text;
    for (int i = 0; i < tty->pending.input_count; i++)
        if (tty->is_quit(tty->pending.inputs[i], &is_typing))
            return true;
    return false;
}

/* Runs on the watchdog's thread. ncurses retries a write that is interrupted or would block, so the
 * only way out of one is to give its descriptor another file. */
static void unblock_if_quitting(void *context)
{
    Tty *tty = context;
    if (tty->is_discarding || is_ready(tty->device_fd, POLLOUT))
        return;
    if (!listener_has_room(&tty->pending) && !has_pending_quit(tty))
        tty->pending = (TtyEvents){.needs_redraw = true}; /* a quit key may be behind these */
    if (tty->is_active)
        listener_wait(&tty->listener, 0, -1, &tty->pending, &(Error){0});
    if (!tty->is_closing && !signals_ending() && !has_pending_quit(tty))
        return;
    tty->is_discarding = true;
    discard_output(STDOUT_FILENO);
    pthread_kill(tty->main_thread, SIGWINCH); /* any caught signal restarts the call */
}

/* For functions of ncurses that write, or that wait for output to drain. */
static void call_curses(Tty *tty, int (*function)(void))
{
    watchdog_arm(&tty->watchdog, STALL_TIME);
    function();
    watchdog_disarm(&tty->watchdog);
}

static int repaint(void)
{
    return wrefresh(curscr);
}

static int take_over_line(void)
{
    modes_set_line(STDOUT_FILENO);
    return curs_set(0);
}

static double cell_aspect(struct winsize window)
{
    if (window.ws_col == 0 || window.ws_ypixel == 0)
        return USUAL_CELL_ASPECT;
    double aspect = (double)window.ws_xpixel * window.ws_row / window.ws_ypixel / window.ws_col;
    return aspect >= MIN_CELL_ASPECT && aspect <= MAX_CELL_ASPECT ? aspect : USUAL_CELL_ASPECT;
}

/* A serial line reports no size, and then ncurses's idea of it stands. */
static void measure(Tty *tty)
{
    struct winsize window = {0};
    bool has_size =
        ioctl(tty->device_fd, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0;
    PixelSize pixels = {window.ws_xpixel, window.ws_ypixel};
    if (has_size) {
        resize_term(int_min(window.ws_row, tty->max_rows),
                    int_min(window.ws_col, tty->max_columns));
        pixels.width = pixels.width * COLS / window.ws_col;
        pixels.height = pixels.height * LINES / window.ws_row;
    }
    tty->size =
        (TtySize){COLS, LINES, cell_aspect(window), pixels, has_size && COLS == window.ws_col};
}

/* ncurses sets the scrolling region to its own size, which may not be the window's. This moves the
 * cursor home, so it follows a refresh() of a cleared screen. */
static void reset_scrolling_region(Tty *tty)
{
    static const char WHOLE_WINDOW[] = "\033[r";
    Error ignored; /* the next write will fail too */
    if (tty->caps.ansi)
        tty_write(tty, WHOLE_WINDOW, sizeof WHOLE_WINDOW - 1, &ignored);
}

static bool start_curses(Tty *tty, Error *error)
{
    setlocale(LC_CTYPE, ""); /* and no more, so that numbers keep their decimal point */
    /* newterm() would allocate for the whole window, however large, before measure() can cut it
     * down. So it starts at the type's usual size, and never asks for the window's. */
    use_tioctl(FALSE);
    use_env(FALSE);
    const char *type = caps_terminal_type();
    if (!caps_export_usual_size(type))
        return error_out_of_memory(error);
    use_env(TRUE);
    tty->curses = newterm(type, stdout, tty->keyboard);
    use_env(FALSE);
    if (!tty->curses)
        return error_set(error, "no usable terminfo entry; check TERM, or install ncurses-base");
    if (!tigetstr("cup"))
        return error_set(error,
                         "a '%s' terminal cannot move its cursor; set TERM to the right type, or "
                         "print one frame with '-o -'",
                         termname());

    listener_start(&tty->listener, fileno(tty->keyboard), &tty->caps);
    call_curses(tty, take_over_line);
    typeahead(-1); /* or ncurses abandons a frame whenever a key is waiting */
    if (start_color() == OK)
        use_default_colors();
    tty->caps = caps_detect();
    modes_prepare_crash_reset(&tty->caps);
    tty->is_active = true;
    measure(tty);
    return true;
}

static bool catch_signals(Tty *tty, Error *error)
{
    tty->catches_signals = signals_catch(tty->device_fd, &tty->shell_modes, error);
    return tty->catches_signals;
}

static bool open_device(Tty *tty, Error *error)
{
    tty->device_fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    tty->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    /* A job started in the background stops in tcdrain(), before it can mistake the modes of the
     * shell's line editor for those to restore. */
    if (!tty->keyboard || tcdrain(tty->device_fd) != 0 ||
        tcgetattr(tty->device_fd, &tty->shell_modes) != 0)
        return error_set(error, "cannot read keys from the terminal: %s", strerror(errno));
    return true;
}

/* Writes and frees `bytes`. */
static bool send_buffer(Tty *tty, Buffer *bytes, Error *error)
{
    bool ok = bytes->failed ? error_out_of_memory(error)
                            : tty_write(tty, bytes->bytes, bytes->length, error);
    buffer_free(bytes);
    return ok;
}

static bool switch_modes_on(Tty *tty, Error *error)
{
    Buffer bytes = {0};
    modes_prepare_crash_reset(&tty->caps);
    modes_switch_on(&tty->caps, &bytes);
    if (tty->is_mouse_paused)
        modes_pause_mouse(&bytes);
    if (tty->expects_text)
        modes_expect_text(&tty->caps, &bytes);
    return send_buffer(tty, &bytes, error);
}

/* Gives the terminal a moment to answer, so that the first frame is already in the right style. */
static bool ask_terminal(Tty *tty, Error *error)
{
    Probe *probe = &tty->listener.probe;
    Buffer queries = {0};
    probe_ask(probe, &tty->caps, clock_now(), &queries);
    tty_refresh(tty); /* on to the alternate screen */
    reset_scrolling_region(tty);
    if (!send_buffer(tty, &queries, error))
        return false;
    call_curses(tty, repaint); /* wipes off what the queries printed */

    while (clock_now() < probe_start_deadline(probe) && listener_has_room(&tty->pending))
        if (!listener_wait(&tty->listener, probe_start_deadline(probe), -1, &tty->pending, error))
            return false;
    tty->pending.needs_redraw = false;
    return switch_modes_on(tty, error);
}

/* Stops the terminal's reports and reads what is still on its way, or the shell would get it. */
static void drain_input(Tty *tty)
{
    Probe *probe = &tty->listener.probe;
    Error ignored; /* there is nothing to do for a terminal that has gone */
    Buffer bytes = {0};
    modes_switch_off(&tty->caps, &bytes);
    probe_fence(probe, &tty->caps, &bytes);
    bool is_connected = send_buffer(tty, &bytes, &ignored);

    double fence_time = clock_now();
    while (is_connected && !tty->is_discarding) {
        double deadline = probe_leave_deadline(probe, fence_time);
        if (tty->is_overdue)
            deadline = fmin(deadline, fence_time + STALL_TIME);
        if (clock_now() >= deadline)
            break;
        TtyEvents dropped = {0};
        is_connected = listener_wait(&tty->listener, deadline, -1, &dropped, &ignored);
        tty->is_overdue &= dropped.acknowledgements == 0;
    }
}

Tty *tty_open(TtyQuitTest *is_quit, Error *error)
{
    Tty *tty = tty_open_within(MAX_COLUMNS, MAX_ROWS, is_quit, error);
    if (tty) {
        tty->asks_tmux = true;
        tmux_learn_caps(&tty->caps, TMUX_SECONDS);
    }
    return tty;
}

Tty *tty_open_within(int columns, int rows, TtyQuitTest *is_quit, Error *error)
{
    Tty *tty = calloc(1, sizeof *tty);
    if (!tty) {
        error_out_of_memory(error);
        return NULL;
    }
    tty->max_columns = int_min(columns, MAX_COLUMNS);
    tty->max_rows = int_min(rows, MAX_ROWS);
    tty->is_quit = is_quit;
    tty->main_thread = pthread_self();
    /* Our handlers go first, or ncurses would install its own. */
    if (open_device(tty, error) && catch_signals(tty, error) &&
        watchdog_start(&tty->watchdog, unblock_if_quitting, tty, error) &&
        start_curses(tty, error) && ask_terminal(tty, error))
        return tty;
    tty_close(tty);
    return NULL;
}

/* Replaces the output that the terminal has not read by a reset, which it gets if it reads again.
 */
static void restore_without_waiting(Tty *tty)
{
    Buffer bytes = {0};
    modes_reset(&tty->caps, &bytes);
    tcflush(tty->device_fd, TCOFLUSH);
    if (!bytes.failed && is_ready(tty->device_fd, POLLOUT) &&
        write(tty->device_fd, bytes.bytes, bytes.length) > 0)
        dup2(tty->device_fd, STDOUT_FILENO);
    else if (isatty(STDERR_FILENO))
        discard_output(STDERR_FILENO);
    buffer_free(&bytes);
    tcsetattr(tty->device_fd, TCSANOW, &tty->shell_modes);
}

static void restore_terminal(Tty *tty)
{
    if (tty->is_active) {
        drain_input(tty);
        clear(); /* for terminals with no second screen */
        tty_refresh(tty);
        reset_scrolling_region(tty);
        flushinp(); /* the repeats of a held key must not reach the shell */
    }
    if (tty->curses && !isendwin())
        call_curses(tty, endwin);
    if (tty->is_discarding && tty->catches_signals)
        restore_without_waiting(tty);
    if (tty->catches_signals)
        signals_release();
    tty->catches_signals = tty->is_active = false;
}

void tty_close(Tty *tty)
{
    if (!tty)
        return;
    tty->is_closing = true;
    restore_terminal(tty);
    watchdog_stop(&tty->watchdog);
    if (tty->curses)
        delscreen(tty->curses);
    if (tty->keyboard && tty->keyboard != stdin)
        fclose(tty->keyboard);
    if (tty->device_fd >= 0)
        close(tty->device_fd);
    free(tty);
}

const Caps *tty_caps(const Tty *tty)
{
    return &tty->caps;
}

TtySize tty_size(const Tty *tty)
{
    return tty->size;
}

void tty_set_overdue(Tty *tty, bool is_overdue)
{
    tty->is_overdue = is_overdue;
}

bool tty_expect_escape(Tty *tty, bool is_expected, Error *error)
{
    bool pauses_mouse = is_expected && tty->caps.holds_escape;
    if (pauses_mouse == tty->is_mouse_paused)
        return true;
    tty->is_mouse_paused = pauses_mouse;
    return switch_modes_on(tty, error);
}

bool tty_expect_text(Tty *tty, bool is_expected, Error *error)
{
    if (is_expected == tty->expects_text)
        return true;
    tty->expects_text = is_expected;
    return switch_modes_on(tty, error);
}

static bool has_ended(const Tty *tty)
{
    return signals_ending() || tty->is_discarding;
}

/* `process` is as for kill(). */
static bool suspend(Tty *tty, pid_t process, Error *error)
{
    restore_terminal(tty);
    if (has_ended(tty))
        return true;
    tty->suspensions++;
    kill(process, SIGTSTP);
    call_curses(tty, reset_prog_mode); /* after `bg`, this stops us again until `fg` */
    if (!catch_signals(tty, error))
        return false;
    tty->is_active = true;
    tty_refresh(tty);
    reset_scrolling_region(tty);
    measure(tty);
    return switch_modes_on(tty, error);
}

bool tty_suspend(Tty *tty, Error *error)
{
    return signals_is_ignored(SIGTSTP) || suspend(tty, 0, error);
}

int tty_suspensions(const Tty *tty)
{
    return tty->suspensions;
}

static bool take_signals(Tty *tty, TtyEvents *events, Error *error)
{
    for (int number; !has_ended(tty) && (number = signals_take()) != 0;) {
        if (number == SIGTSTP && !suspend(tty, getpid(), error))
            return false;
        if (number == SIGCONT) { /* after SIGSTOP, the shell will have set its own modes */
            call_curses(tty, reset_prog_mode);
            if (!switch_modes_on(tty, error))
                return false;
        }
        measure(tty);
        if (tty->asks_tmux) /* the pane may have been split, or another client attached */
            tmux_learn_caps(&tty->caps, TMUX_SECONDS);
        events->needs_redraw = true;
    }
    return true;
}

bool tty_wait(Tty *tty, double deadline, TtyEvents *events, Error *error)
{
    *events = tty->pending;
    tty->pending = (TtyEvents){0};
    if (!has_ended(tty)) {
        bool has_events =
            events->input_count > 0 || events->acknowledgements > 0 || events->needs_redraw;
        if (listener_has_room(events) &&
            !listener_wait(&tty->listener, has_events ? 0 : deadline, signals_fd(), events, error))
            return false;
        bool has_learnt = events->needs_redraw;
        if ((has_learnt && !switch_modes_on(tty, error)) || !take_signals(tty, events, error))
            return false;
    }
    events->ended = has_ended(tty);
    return true;
}

const TtyEvents *tty_peek(Tty *tty, bool *is_urgent)
{
    bool is_connected = listener_has_room(&tty->pending) &&
                        listener_wait(&tty->listener, 0, -1, &tty->pending, &(Error){0});
    *is_urgent = !is_connected || has_ended(tty) || is_ready(signals_fd(), POLLIN);
    return &tty->pending;
}

void tty_refresh(Tty *tty)
{
    call_curses(tty, refresh);
}

bool tty_write(Tty *tty, const char *bytes, size_t count, Error *error)
{
    while (count > 0) {
        watchdog_arm(&tty->watchdog, STALL_TIME);
        ssize_t written = write(STDOUT_FILENO, bytes, count < PART_BYTES ? count : PART_BYTES);
        bool would_block = written < 0 && errno == EAGAIN;
        if (would_block) /* another program left the terminal non-blocking */
            descriptors_poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        watchdog_disarm(&tty->watchdog);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (!would_block && errno != EINTR) {
            return error_set(error, "cannot write to the terminal: %s", strerror(errno));
        }
    }
    return true;
}
