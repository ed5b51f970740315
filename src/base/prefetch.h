/* Software prefetching, for data that is too large to stay in the processor's cache. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#include <stddef.h>

static inline void prefetch_bytes(const void *start, size_t count)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < count; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

#endif
