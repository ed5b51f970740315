/* LASzip's reader, for bytes in memory. Only its C++ interface takes those. */
#ifndef HELPER_LASZIP_H
#define HELPER_LASZIP_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 0 on success, as LASzip's own functions do. The bytes must outlast the reader. A process
 * may call it once. */
int laszip_open_memory(void *reader, const char *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
