/* The signals whose default action ends the process, and that can be caught. */
#ifndef BASE_PLATFORM_FATAL_SIGNALS_H
#define BASE_PLATFORM_FATAL_SIGNALS_H

typedef void SignalHandler(int number);

/* Installs `handler` for each of them that has its default action. One that is ignored or has
 * another handler, such as a profiler's, is left alone. */
void fatal_signals_catch(SignalHandler *handler);

#endif
