/* A folder in $TMPDIR that lasts as long as the process. It needs no Check. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <stddef.h>

/* Returns the file's path, which is valid until the next call. The folder above the file's own is
 * scratch too, since textures are looked for there. Aborts on failure. */
const char *scratch_write(const char *name, const void *bytes, size_t size);

#endif
