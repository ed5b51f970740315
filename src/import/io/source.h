/* Bringing a file's bytes into memory. They are read and not mapped, since a mapped file that
 * an editor rewrites raises SIGBUS.
 *
 * `contents` is empty at first, and again after a failure. READER_PADDING zeros follow its
 * `length`. An error gives the cause, and not the file's name. */
#ifndef IMPORT_IO_SOURCE_H
#define IMPORT_IO_SOURCE_H

#include "base/buffer.h"
#include "base/progress.h"

/* The file that the user named, which may be a pipe, or "-" for standard input. Gzip is unpacked.
 * `progress` may be NULL. */
bool source_read(const char *path, Progress *progress, Buffer *contents, Error *error);

/* The most that so many compressed bytes may unpack to. More is taken for a decompression bomb. */
size_t source_unpack_limit(size_t packed_size);

/* Turns contents that are known to be text into UTF-8 without a byte order mark. */
bool source_decode_text(Buffer *contents, Error *error);

/* source_read() and then source_decode_text(), for a file that can only be text. */
bool source_read_text(const char *path, Buffer *contents, Error *error);

/* A file that a model names, as it is. Anything but a regular file is refused, without blocking. */
bool source_read_regular(const char *path, Buffer *contents, Error *error);

#endif
