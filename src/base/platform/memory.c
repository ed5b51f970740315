#include "base/platform/memory.h"

#include "config.h"

#include <stdbool.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef HAVE_MADVISE
#include <malloc.h>

void memory_prefer_huge(void *block, size_t least)
{
    /* All of the block's pages: advice for a part would split its mapping, which realloc() could
     * then only copy. */
    size_t size = malloc_usable_size(block);
    if (size >= least) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + size, MADV_HUGEPAGE);
    }
}

void memory_discard(void *start, size_t size)
{
    madvise(start, size, MADV_DONTNEED);
}
#else
void memory_prefer_huge(void *block, size_t least)
{
    (void)block;
    (void)least;
}

void memory_discard(void *start, size_t size)
{
    (void)start;
    (void)size;
}
#endif

/* Linux accepts a limit that is exceeded already, and macOS refuses it. */
static bool has_room_within(rlim_t bytes, struct rlimit original)
{
    if (setrlimit(RLIMIT_AS, &(struct rlimit){bytes, original.rlim_max}) != 0)
        return false;
    void *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    setrlimit(RLIMIT_AS, &original);
    return page != MAP_FAILED && munmap(page, 1) == 0;
}

/* POSIX has no call for it, so this bisects for the least limit that leaves room for a page. */
uint64_t memory_address_space_in_use(void)
{
    const rlim_t PRECISION = 1 << 20;
    struct rlimit original;
    if (getrlimit(RLIMIT_AS, &original) != 0)
        return 0;
    rlim_t low = 0, high = PRECISION;
    while (high < original.rlim_cur / 2 && !has_room_within(high, original))
        high *= 2;
    if (high >= original.rlim_cur / 2)
        high = original.rlim_cur;
    while (high - low > PRECISION) {
        rlim_t middle = low + (high - low) / 2;
        if (has_room_within(middle, original))
            high = middle;
        else
            low = middle;
    }
    return high;
}
