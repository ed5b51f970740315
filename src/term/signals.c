#include "term/signals.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/output.h"
#include "base/platform/descriptors.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3, POLL_TIMEOUT_MS = 500, FENCE_SECONDS = 2 };

static void queue_signal(int number);
static void queue_ending(int number);
static void restore_and_die(int number);

static const struct {
    int number;
    void (*handler)(int);
} CAUGHT[] = {
    {SIGWINCH, queue_signal},   {SIGCONT, queue_signal},    {SIGTSTP, queue_signal},
    {SIGINT, queue_ending},     {SIGTERM, queue_ending},    {SIGHUP, queue_ending},
    {SIGQUIT, queue_ending},    {SIGUSR1, queue_ending},    {SIGUSR2, queue_ending},
    {SIGXCPU, queue_ending},    {SIGALRM, restore_and_die}, {SIGSEGV, restore_and_die},
    {SIGBUS, restore_and_die},  {SIGFPE, restore_and_die},  {SIGILL, restore_and_die},
    {SIGABRT, restore_and_die}, {SIGTRAP, restore_and_die}, {SIGSYS, restore_and_die},
};

static struct {
    int terminal_fd;
    struct termios modes;
    char reset_sequence[256];
    bool is_fenced;
    int pipe_fds[2];   /* a self-pipe: carries each queued signal's number, as a byte */
    atomic_int ending; /* lock-free, and read by other threads too */
    struct sigaction previous[ARRAY_LENGTH(CAUGHT)];
    char stack[1 << 16]; /* a handler cannot run on a stack that has overflowed */
} state;

static void queue_signal(int number)
{
    int saved_errno = errno;
    unsigned char byte = (unsigned char)number;
    ssize_t written = write(state.pipe_fds[1], &byte, 1);
    (void)written; /* a full pipe wakes the loop anyway */
    errno = saved_errno;
}

static void queue_ending(int number)
{
    if (!state.ending) {
        state.ending = number;
        alarm(GRACE_SECONDS); /* in case the loop is stuck */
    }
    queue_signal(number);
}

/* Of all that a terminal sends, only its device attributes have a question mark and then a c. */
static void read_to_fence(void)
{
    struct pollfd terminal = {.fd = state.terminal_fd, .events = POLLIN};
    bool is_private = false;
    for (double deadline = clock_now() + FENCE_SECONDS; clock_now() < deadline;) {
        char byte = 0;
        if (descriptors_poll(&terminal, 1, POLL_TIMEOUT_MS) <= 0)
            continue;
        if (read(terminal.fd, &byte, 1) != 1 || (is_private && byte == 'c'))
            return;
        is_private |= byte == '?';
    }
}

static void restore_and_die(int number)
{
    struct pollfd terminal = {.fd = state.terminal_fd, .events = POLLOUT};
    if (descriptors_poll(&terminal, 1, POLL_TIMEOUT_MS) > 0) {
        ssize_t written = write(terminal.fd, state.reset_sequence, strlen(state.reset_sequence));
        if (written > 0 && state.is_fenced)
            read_to_fence();
    }
    tcflush(terminal.fd, TCIFLUSH);
    tcsetattr(terminal.fd, TCSANOW, &state.modes);
    signals_die_by(number == SIGALRM && state.ending ? state.ending : number);
}

void signals_die_by(int number)
{
    sigset_t only;
    output_remove_temporary();
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
}

void signals_confine(void)
{
    signal(SIGTSTP, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

bool signals_is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool signals_catch(int terminal_fd, const struct termios *modes, Error *error)
{
    if (!descriptors_open_pipe(state.pipe_fds))
        return error_set(error, "cannot watch for signals: %s", strerror(errno));
    state.terminal_fd = terminal_fd;
    state.modes = *modes;

    sigaltstack(&(stack_t){.ss_sp = state.stack, .ss_size = sizeof state.stack}, NULL);
    for (size_t i = 0; i < ARRAY_LENGTH(CAUGHT); i++) {
        int number = CAUGHT[i].number;
        bool stays_ignored = (number == SIGTSTP || number == SIGQUIT) && signals_is_ignored(number);
        struct sigaction action = {.sa_handler = stays_ignored ? SIG_IGN : CAUGHT[i].handler,
                                   .sa_flags = SA_RESTART | SA_ONSTACK};
        sigemptyset(&action.sa_mask);
        sigaction(number, &action, &state.previous[i]);
    }
    return true;
}

void signals_release(void)
{
    alarm(0);
    for (size_t i = 0; i < ARRAY_LENGTH(CAUGHT); i++)
        sigaction(CAUGHT[i].number, &state.previous[i], NULL);
    close(state.pipe_fds[0]);
    close(state.pipe_fds[1]);
}

void signals_set_reset_sequence(const char *bytes, bool is_fenced)
{
    size_t size = strlen(bytes) + 1;
    if (size > sizeof state.reset_sequence)
        return;
    memcpy(state.reset_sequence, bytes, size);
    state.is_fenced = is_fenced;
}

int signals_fd(void)
{
    return state.pipe_fds[0];
}

int signals_take(void)
{
    unsigned char byte = 0;
    return read(state.pipe_fds[0], &byte, 1) == 1 ? byte : 0;
}

int signals_ending(void)
{
    return state.ending;
}
