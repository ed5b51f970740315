#include "base/pages.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20, LARGE_BYTES = 2 * HUGE_PAGE_BYTES };

void *pages_prefer_huge(void *block)
{
    /* All of the block's pages: advice for a part would split its mapping, which realloc() could
     * then only copy. */
    size_t size = malloc_usable_size(block);
    if (size >= LARGE_BYTES) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + size, MADV_HUGEPAGE);
    }
    return block;
}

const char *pages_discard(const char *start, const char *end)
{
    /* Only whole huge pages, so that none has to be broken up. */
    size_t size = (size_t)(end - start), skipped = -(uintptr_t)start % HUGE_PAGE_BYTES;
    if (size < skipped + HUGE_PAGE_BYTES)
        return start;
    size_t whole = (size - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    madvise((char *)start + skipped, whole, MADV_DONTNEED);
    return start + skipped + whole;
}
