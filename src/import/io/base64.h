/* Decoding base64 (RFC 4648). */
#ifndef IMPORT_IO_BASE64_H
#define IMPORT_IO_BASE64_H

#include <stddef.h>

/* Set `at` and `end`, and zero the rest. */
typedef struct {
    const char *at, *end; /* the text that is left */
    unsigned bits, bit_count;
} Base64;

/* Decodes up to `most` bytes, and returns how many. Fewer mean that `at` has come to `end`, or to a
 * character that is not base64. Whitespace is skipped, and more data may follow padding. `bytes`
 * may be the text itself. */
size_t base64_decode(Base64 *text, void *bytes, size_t most);

#endif
