/* A zip archive, whose parts are unpacked within a limit that grows with its size. */
#ifndef IMPORT_IO_ARCHIVE_H
#define IMPORT_IO_ARCHIVE_H

#include "base/buffer.h"
#include "import/reader.h"

typedef struct {
    struct zip *zip; /* NULL unless it is open */
    Progress *progress;
    size_t part_count;
    size_t limit, unpacked; /* bytes, of all parts together */
} Archive;

/* These three tell formats apart by a file's bytes, which are padded as a Reading's are. They need
 * no libzip. */
bool archive_has_signature(const char *bytes);

/* Whether the name of its first part has that extension. */
bool archive_starts_with_type(const char *bytes, size_t size, const char *extension);

/* Whether `text` is near its end, where the names of all parts are. */
bool archive_lists(const char *bytes, size_t size, const char *text);

/* Without libzip it fails, and says so. */
bool archive_open(Archive *archive, const Reading *reading, Error *error);

/* Also takes one that is zeroed, or that failed to open. */
void archive_close(Archive *archive);

/* Finds a part's number, which is below `part_count`. */
bool archive_find(const Archive *archive, const char *name, size_t *part);

/* Never NULL. */
const char *archive_name(const Archive *archive, size_t part);

/* Unpacks a whole part of up to `most` bytes into an empty buffer, which the caller frees in any
 * case. A zero byte follows its `length`. */
bool archive_read(Archive *archive, size_t part, size_t most, Buffer *contents, Error *error);

/* The same for the start of a part: at least `least` bytes, if it has as many. */
bool archive_read_start(Archive *archive, size_t part, size_t least, Buffer *contents,
                        Error *error);

/* Counts bytes that a reader makes towards the limit, as if they had been unpacked. */
bool archive_count_bytes(Archive *archive, size_t count, Error *error);

/* A part that is being unpacked. */
typedef struct {
    Archive *archive;
    struct zip_file *file;
    size_t size, done;
} PartStream;

/* On success, the caller closes it. */
bool part_stream_open(PartStream *stream, Archive *archive, size_t part, Error *error);
void part_stream_close(PartStream *stream);

/* How much room the next read needs. */
size_t part_stream_chunk_size(const PartStream *stream);

/* Reads up to a chunk into `room`, which is NULL if memory ran out. `count` is 0 at the end. */
bool part_stream_read(PartStream *stream, void *room, size_t *count, Error *error);

#endif
