/* Starts the threads of pools and jobs. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

/* The usual size with glibc. Other C libraries give a thread as little as 128 KiB. */
enum { THREAD_MIN_STACK_BYTES = 8 << 20 };

/* The new thread blocks asynchronous signals, so that the main thread receives them all. */
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *context)
{
    pthread_attr_t attributes;
    size_t stack_bytes = 0;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < THREAD_MIN_STACK_BYTES)
        pthread_attr_setstacksize(&attributes, THREAD_MIN_STACK_BYTES);

    sigset_t blocked, previous;
    sigfillset(&blocked);
    /* A fault must still reach the handler that restores the terminal. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

#endif
