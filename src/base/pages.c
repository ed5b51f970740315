#include "base/pages.h"

#include "base/platform/memory.h"

enum { HUGE_PAGE_BYTES = 2 << 20, LARGE_BYTES = 2 * HUGE_PAGE_BYTES };

void *pages_prefer_huge(void *block)
{
    memory_prefer_huge(block, LARGE_BYTES);
    return block;
}

const char *pages_discard(const char *start, const char *end)
{
    /* Only whole huge pages, so that none has to be broken up. */
    size_t size = (size_t)(end - start), skipped = -(uintptr_t)start % HUGE_PAGE_BYTES;
    if (size < skipped + HUGE_PAGE_BYTES)
        return start;
    size_t whole = (size - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    memory_discard((char *)start + skipped, whole);
    return start + skipped + whole;
}
