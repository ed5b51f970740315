/* Reading users' files. The path "-" is standard input. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/buffer.h"

/* What messages call `path`. */
const char *input_name(const char *path);

/* Appends the file's bytes to the empty `contents`, and refuses more than `limit` of them. An
 * error names the file. */
bool input_read(const char *path, size_t limit, Buffer *contents, Error *error);

/* Turns text that starts with a UTF-16 byte order mark, as PowerShell writes it, into UTF-8. */
bool input_decode_text(Buffer *contents, Error *error);

/* Both at once. */
bool input_read_text(const char *path, size_t limit, Buffer *contents, Error *error);

#endif
