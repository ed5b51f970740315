/* The process's virtual memory. */
#ifndef BASE_PLATFORM_MEMORY_H
#define BASE_PLATFORM_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* Asks for huge pages under a malloc'd block, or NULL, if it has at least `least` bytes. Only Linux
 * takes the hint. */
void memory_prefer_huge(void *block, size_t least);

/* Releases whole pages, whose contents are lost. Only Linux takes the hint. */
void memory_discard(void *start, size_t size);

/* The bytes that count against RLIMIT_AS now, to within a MiB; next to none if the system does not
 * enforce that limit. No other thread may be running. */
uint64_t memory_address_space_in_use(void);

#endif
