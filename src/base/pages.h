/* Hints to the kernel about large blocks of memory. Filling fresh memory costs more in
 * page faults than parsing a binary model does. */
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include <stddef.h>

/* Asks for huge pages under a large malloc'd block. Returns `block`, which may be NULL. */
void *pages_prefer_huge(void *block);

/* Releases the memory from `start` to about `end`, which will not be read again; its block must
 * still be freed. Returns the `start` for the next call. */
const char *pages_discard(const char *start, const char *end);

#endif
