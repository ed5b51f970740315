#include "term/tty.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/clock.h"
#include "math/scalar.h"
#include "term/signals.h"

#include <curses.h>
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* An Escape with nothing after it for this many seconds is the Esc key. */
static const double ESCAPE_PAUSE = 0.05;

static const double USUAL_CELL_ASPECT = 0.5, LEAST_CELL_ASPECT = 0.25, MOST_CELL_ASPECT = 1.25;

/* ncurses keeps a copy of every cell, so a size that cannot be real is cut down. */
enum { MAX_COLUMNS = 2000, MAX_ROWS = 1000 };

struct Tty {
    FILE *keyboard;
    int output_fd;
    struct termios shell_modes;
    bool catches_signals;

    SCREEN *curses;
    WINDOW *key_pad; /* reading from a pad, unlike a window, never redraws the screen */
    Caps caps;
    TtySize size;

    Parser parser;
    double last_input_time;
};

/* NULL if the terminal lacks it. `name` must be that of a string capability. */
static const char *capability(const char *name)
{
    return tigetstr(name);
}

/* Leaves out delays such as $<2>, which are instructions to ncurses. */
static void append_capability(Buffer *buffer, const char *name)
{
    for (const char *at = capability(name); at && *at; at++) {
        if (at[0] == '$' && at[1] == '<' && strchr(at, '>'))
            at = strchr(at, '>');
        else
            buffer_append(buffer, at, 1);
    }
}

static void prepare_farewell(void)
{
    Buffer farewell = {0};
    append_capability(&farewell, "sgr0");
    append_capability(&farewell, "clear");
    append_capability(&farewell, "cnorm");
    append_capability(&farewell, "rmcup");
    buffer_append(&farewell, "", 1);
    if (!farewell.failed)
        signals_set_farewell(farewell.bytes);
    buffer_free(&farewell);
}

static void define_keys(Parser *parser)
{
    static const ParserDefinition NAMES[] = {{"kcuu1", INPUT_UP},
                                             {"kcud1", INPUT_DOWN},
                                             {"kcuf1", INPUT_RIGHT},
                                             {"kcub1", INPUT_LEFT},
                                             {"khome", INPUT_HOME}};
    for (size_t i = 0; i < ARRAY_LENGTH(NAMES); i++)
        if (capability(NAMES[i].sequence))
            parser_define(parser, capability(NAMES[i].sequence), NAMES[i].key);
}

static double cell_aspect(struct winsize window)
{
    if (window.ws_col == 0 || window.ws_ypixel == 0)
        return USUAL_CELL_ASPECT;
    double aspect = (double)window.ws_xpixel * window.ws_row / window.ws_ypixel / window.ws_col;
    return aspect >= LEAST_CELL_ASPECT && aspect <= MOST_CELL_ASPECT ? aspect : USUAL_CELL_ASPECT;
}

/* A serial line reports no size, and then ncurses's idea of it stands. */
static void measure(Tty *tty)
{
    struct winsize window = {0};
    if (ioctl(tty->output_fd, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0)
        resize_term(int_min(window.ws_row, MAX_ROWS), int_min(window.ws_col, MAX_COLUMNS));
    tty->size = (TtySize){COLS, LINES, cell_aspect(window)};
}

/* Ctrl-C and Ctrl-Z arrive as keys, so they never cut a frame short. Ctrl-S, a slip away from a
 * flight key, does not freeze the screen. Ctrl-\ still sends its signal. */
static void set_modes(const Tty *tty)
{
    cbreak();
    noecho();
    struct termios modes;
    if (tcgetattr(tty->output_fd, &modes) == 0) {
        modes.c_cc[VINTR] = modes.c_cc[VSUSP] = _POSIX_VDISABLE;
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(tty->output_fd, TCSANOW, &modes);
        def_prog_mode();
    }
    curs_set(0);
    typeahead(-1); /* or ncurses abandons a frame whenever a key is waiting */
}

static bool start_curses(Tty *tty, Error *error)
{
    setlocale(LC_CTYPE, ""); /* and no more, so that numbers keep their point */
    use_env(FALSE);          /* exported LINES and COLUMNS would freeze the size */
    use_tioctl(TRUE);
    tty->curses = newterm(caps_terminal_type(), stdout, tty->keyboard);
    if (!tty->curses)
        return error_set(error, "no usable terminfo entry; check TERM, or install ncurses-base");
    if (!capability("cup"))
        return error_set(error,
                         "a '%s' terminal cannot move its cursor; set TERM to the right type, or "
                         "print one frame with '-o -'",
                         termname());
    prepare_farewell();

    tty->key_pad = newpad(1, 1);
    if (!tty->key_pad)
        return error_out_of_memory(error);
    nodelay(tty->key_pad, TRUE);
    define_keys(&tty->parser);
    set_modes(tty);
    if (start_color() == OK)
        use_default_colors();
    tty->caps = caps_detect();
    measure(tty);
    return true;
}

static bool catch_signals(Tty *tty, Error *error)
{
    tty->catches_signals = signals_catch(tty->output_fd, &tty->shell_modes, error);
    return tty->catches_signals;
}

static bool open_device(Tty *tty, Error *error)
{
    tty->output_fd = STDOUT_FILENO;
    tty->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    /* A job started in the background stops in tcdrain(), before it can mistake the modes of the
     * shell's line editor for those to restore. */
    if (!tty->keyboard || tcdrain(tty->output_fd) != 0 ||
        tcgetattr(tty->output_fd, &tty->shell_modes) != 0)
        return error_set(error, "cannot read keys from the terminal: %s", strerror(errno));
    return true;
}

Tty *tty_open(Error *error)
{
    Tty *tty = calloc(1, sizeof *tty);
    if (!tty) {
        error_out_of_memory(error);
        return NULL;
    }
    /* Our handlers go first, or ncurses would install its own. */
    if (open_device(tty, error) && catch_signals(tty, error) && start_curses(tty, error))
        return tty;
    tty_close(tty);
    return NULL;
}

static void give_back(Tty *tty)
{
    if (tty->key_pad) {
        clear(); /* for terminals with no second screen */
        refresh();
        flushinp(); /* the repeats of a held key must not reach the shell */
    }
    if (tty->curses)
        endwin();
    if (tty->catches_signals)
        signals_release();
    tty->catches_signals = false;
}

void tty_close(Tty *tty)
{
    if (!tty)
        return;
    give_back(tty);
    if (tty->key_pad)
        delwin(tty->key_pad);
    if (tty->curses)
        delscreen(tty->curses);
    if (tty->keyboard && tty->keyboard != stdin)
        fclose(tty->keyboard);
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

/* `process` is as for kill(). */
static bool suspend(Tty *tty, pid_t process, Error *error)
{
    give_back(tty);
    if (signals_ending())
        return true;
    kill(process, SIGTSTP);
    reset_prog_mode(); /* after `bg`, this stops us again until `fg` */
    if (!catch_signals(tty, error))
        return false;
    refresh();
    measure(tty);
    return true;
}

bool tty_suspend(Tty *tty, Error *error)
{
    return suspend(tty, 0, error);
}

static bool take_signals(Tty *tty, TtyEvents *events, Error *error)
{
    for (int number; !signals_ending() && (number = signals_take()) != 0;) {
        if (number == SIGTSTP && !suspend(tty, getpid(), error))
            return false;
        if (number == SIGCONT) /* after SIGSTOP, the shell will have set its own modes */
            reset_prog_mode();
        measure(tty);
        events->disturbed = true;
    }
    return true;
}

static bool has_room(const TtyEvents *events)
{
    return events->input_count + PARSER_MAX_EVENTS <= TTY_MAX_INPUTS;
}

/* Reads a bounded number of bytes, so that a flood of them cannot hold up the picture. */
static void read_input(Tty *tty, TtyEvents *events)
{
    for (int count = 0; count < PIPE_BUF && has_room(events); count++) {
        int byte = wgetch(tty->key_pad);
        if (byte == ERR)
            break;
        if (byte > UINT8_MAX)
            continue;
        events->input_count +=
            parser_feed(&tty->parser, (uint8_t)byte, events->inputs + events->input_count);
        const char *answer = parser_answer(&tty->parser);
        events->acknowledgements += answer && strcmp(answer, "\033[0n") == 0;
    }
    tty->last_input_time = clock_now();
}

static int milliseconds_until(double deadline)
{
    return isinf(deadline) ? -1 : (int)clamp(ceil((deadline - clock_now()) * 1000), 0, INT_MAX);
}

bool tty_wait(Tty *tty, double deadline, TtyEvents *events, Error *error)
{
    *events = (TtyEvents){.ended = signals_ending() != 0};
    if (events->ended)
        return true;

    double pause_time =
        parser_is_undecided(&tty->parser) ? tty->last_input_time + ESCAPE_PAUSE : INFINITY;
    struct pollfd watched[] = {{.fd = fileno(tty->keyboard), .events = POLLIN},
                               {.fd = signals_fd(), .events = POLLIN}};
    if (poll(watched, ARRAY_LENGTH(watched), milliseconds_until(fmin(deadline, pause_time))) < 0)
        return errno == EINTR || error_set(error, "cannot wait for keys: %s", strerror(errno));

    if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        return error_set(error, "the terminal has gone");
    if (watched[0].revents & POLLIN)
        read_input(tty, events);
    else if (clock_now() >= pause_time)
        events->input_count = parser_pause(&tty->parser, events->inputs);

    bool ok = !watched[1].revents || take_signals(tty, events, error);
    events->ended = signals_ending() != 0;
    return ok;
}

bool tty_write(Tty *tty, const char *bytes, size_t count, Error *error)
{
    while (count > 0) {
        ssize_t written = write(tty->output_fd, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno == EAGAIN) { /* another program left the terminal non-blocking */
            poll(&(struct pollfd){.fd = tty->output_fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return error_set(error, "cannot write to the terminal: %s", strerror(errno));
        }
    }
    return true;
}
