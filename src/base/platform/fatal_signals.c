#include "base/platform/fatal_signals.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef SIGRTMAX
#define LAST_SIGNAL SIGRTMAX
#else
#define LAST_SIGNAL (NSIG - 1)
#endif

/* By the table in signal(7), all others end the process, the real-time signals included. */
static bool is_fatal(int number)
{
    switch (number) {
    case SIGCHLD:
    case SIGCONT:
    case SIGSTOP:
    case SIGTSTP:
    case SIGTTIN:
    case SIGTTOU:
    case SIGURG:
    case SIGWINCH:
#if defined SIGINFO && !defined SIGPWR /* macOS and the BSDs */
    case SIGINFO:
    case SIGIO:
#endif
        return false;
    default:
        return true;
    }
}

void fatal_signals_catch(SignalHandler *handler)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK}, before;
    sigemptyset(&action.sa_mask);
    for (int number = 1; number <= LAST_SIGNAL; number++)
        if (is_fatal(number) && sigaction(number, NULL, &before) == 0 &&
            before.sa_handler == SIG_DFL)
            sigaction(number, &action, NULL); /* fails for SIGKILL */
}
