/* How a failure travels up to app/, the only layer that prints.
 *
 * A function that can fail takes an Error last, and returns false or NULL after filling it in. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char text[1024]; /* may quote users' text: pass it through text_make_printable() to show it */
} Error;

/* These return false, so that a caller can write `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_out_of_memory(Error *error);

/* Puts context, such as "FILE:LINE: ", in front of the cause. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
