#include "allocations.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

static atomic_long count, doomed = -1;

long allocations_count(void)
{
    return count;
}

void allocations_fail_after(long successes)
{
    doomed = successes < 0 ? -1 : count + successes;
}

/* Defines what the linker's --wrap calls in place of `name`. */
#define WRAP(name, parameters, arguments)                                                          \
    void *real_##name parameters __asm__("__real_" #name);                                         \
    void *wrap_##name parameters __asm__("__wrap_" #name);                                         \
    void *wrap_##name parameters                                                                   \
    {                                                                                              \
        return count++ == doomed ? NULL : real_##name arguments;                                   \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t items, size_t size), (items, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t size), (text, size))
