/* Reading users' files. The path "-" is standard input. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/buffer.h"
#include "base/progress.h"

#include <stdint.h>

#define INPUT_SIZE_UNKNOWN SIZE_MAX

/* What messages call `path`. */
const char *input_name(const char *path);

/* Whether there is one at `path`, after any links. Standard input is none. */
bool input_is_regular_file(const char *path);

/* Fails if `size` is over `limit`. Both are in bytes. */
bool input_check_size(uint64_t size, size_t limit, Error *error);

/* Appends to `contents` until it has `size` bytes or the input ends, and refuses more
 * than `limit`. `fd` may be non-blocking, and `progress` NULL. An error gives only the cause. */
bool input_read_fd(int fd, size_t size, size_t limit, Progress *progress, Buffer *contents,
                   Error *error);

/* Appends the file's bytes to the empty `contents`, and refuses more than `limit` of them. An
 * error names the file. */
bool input_read(const char *path, size_t limit, Buffer *contents, Error *error);

/* Whether the bytes start with the byte order mark of UTF-8 or UTF-16. */
bool input_has_bom(const Buffer *contents);

/* Turns text that starts with a byte order mark into UTF-8 without one. */
bool input_decode_text(Buffer *contents, Error *error);

/* input_read(), then input_decode_text(). */
bool input_read_text(const char *path, size_t limit, Buffer *contents, Error *error);

#endif
