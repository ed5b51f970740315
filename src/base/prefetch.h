/* Software prefetching, for data that is too large to stay in the processor's cache. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#include <stddef.h>

/* GCC takes a function that only prefetches to have no effect, and drops calls to it unless it has
 * inlined them first. So wrappers of this need always_inline too. */
static inline __attribute__((always_inline)) void prefetch_bytes(const void *start, size_t count)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < count; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

#endif
