#include "base/buffer.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(Buffer *buffer, size_t count)
{
    /* One spare byte, so that even an empty buffer has an address. */
    if (count >= SIZE_MAX - buffer->length ||
        !ARRAY_RESERVE(buffer->bytes, buffer->capacity, buffer->length + count + 1))
        buffer->failed = true;
    return buffer->failed ? NULL : buffer->bytes + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t count)
{
    char *end = buffer_reserve(buffer, count);
    if (end && count > 0) {
        memcpy(end, bytes, count);
        buffer->length += count;
    }
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *end = buffer_reserve(buffer, count);
    if (!end)
        return;
    va_start(arguments, format);
    vsnprintf(end, count + 1, format, arguments);
    va_end(arguments);
    buffer->length += count;
}

void buffer_clear(Buffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
