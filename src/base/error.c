#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

bool error_out_of_memory(Error *error)
{
    return error_set(error, "out of memory");
}

bool error_prefix(Error *error, const char *format, ...)
{
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    /* A very long file name must leave room for the cause. */
    vsnprintf(error->text, sizeof error->text / 2, format, arguments);
    va_end(arguments);
    size_t used = strlen(error->text), room = sizeof error->text - used;
    snprintf(error->text + used, room, "%.*s", (int)room - 1, cause.text);
    return false;
}
