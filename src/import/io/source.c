#include "import/io/source.h"

#include "base/input.h"
#include "base/pages.h"
#include "import/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    STEP_BYTES = 4 << 20, /* between reports of progress */

    /* Models shrink some 2 to 20 times, and a decompression bomb 1000 times. */
    UNPACK_FREE_BYTES = 64 << 20,
    UNPACK_MAX_RATIO = 200,
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
};

static bool refuse_with_errno(Error *error)
{
    return error_set(error, "%s", strerror(errno));
}

/* In one allocation. What is added to the file meanwhile is left out. */
static bool read_sized(int fd, off_t file_size, Progress *progress, Buffer *contents, Error *error)
{
    if (!input_check_size((uint64_t)file_size, MODEL_MAX_BYTES, error))
        return false;
    size_t size = (size_t)file_size, capacity = size + READER_PADDING + 1;
    contents->bytes = pages_prefer_huge(malloc(capacity));
    if (!contents->bytes)
        return error_out_of_memory(error);
    contents->capacity = capacity;
    return input_read_fd(fd, size, MODEL_MAX_BYTES, progress, contents, error);
}

static bool check_kind(mode_t mode, bool allows_pipe, Error *error)
{
    if (S_ISDIR(mode))
        return error_set(error, "it is a directory, not a file");
    if (S_ISCHR(mode) || S_ISBLK(mode))
        return error_set(error, "it is a terminal or a device, not a regular file%s",
                         allows_pipe ? " or a pipe" : "");
    return S_ISREG(mode) || allows_pipe || error_set(error, "it is not a regular file");
}

static bool read_open(int fd, bool allows_pipe, Progress *progress, Buffer *contents, Error *error)
{
    struct stat info;
    if (fstat(fd, &info) != 0)
        return refuse_with_errno(error);
    return check_kind(info.st_mode, allows_pipe, error) &&
           (S_ISREG(info.st_mode) ? read_sized(fd, info.st_size, progress, contents, error)
                                  : input_read_fd(fd, INPUT_SIZE_UNKNOWN, MODEL_MAX_BYTES, progress,
                                                  contents, error));
}

/* The kind is checked before opening too, since just opening a device can have side effects. */
static bool read_path(const char *path, bool allows_pipe, Progress *progress, Buffer *contents,
                      Error *error)
{
    struct stat info;
    if (stat(path, &info) == 0 && !check_kind(info.st_mode, allows_pipe, error))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return refuse_with_errno(error);
    bool ok = read_open(fd, allows_pipe, progress, contents, error);
    close(fd);
    return ok;
}

size_t source_unpack_limit(size_t packed_size)
{
    size_t limit = UNPACK_FREE_BYTES + UNPACK_MAX_RATIO * packed_size;
    return limit < MODEL_MAX_BYTES ? limit : MODEL_MAX_BYTES;
}

static bool is_gzip(const Buffer *buffer, size_t offset)
{
    return buffer->length - offset >= 3 && memcmp(buffer->bytes + offset, "\x1F\x8B\x08", 3) == 0;
}

static bool inflate_members(z_stream *stream, const Buffer *packed, Progress *progress,
                            Buffer *contents, Error *error)
{
    size_t done = 0;
    while (progress_report(progress, "unpacking", (double)done / (double)packed->length, error) &&
           input_check_size(contents->length, MODEL_MAX_BYTES, error)) {
        if (contents->length > source_unpack_limit(done))
            return error_set(error,
                             "it unpacks to more than the limit of %d times its size; if you "
                             "trust it, use gunzip first",
                             UNPACK_MAX_RATIO);
        size_t left = packed->length - done;
        stream->next_in = (const Bytef *)packed->bytes + done;
        stream->avail_in = left < STEP_BYTES ? (uInt)left : STEP_BYTES;
        stream->next_out = (Bytef *)buffer_reserve(contents, STEP_BYTES);
        stream->avail_out = STEP_BYTES;
        if (!stream->next_out)
            return error_out_of_memory(error);
        int result = inflate(stream, Z_NO_FLUSH);
        done = (size_t)((const char *)stream->next_in - packed->bytes);
        contents->length += STEP_BYTES - stream->avail_out;
        if (result == Z_STREAM_END && !is_gzip(packed, done))
            return true;
        if (result == Z_STREAM_END)
            inflateReset(stream);
        else if (result == Z_BUF_ERROR)
            return error_set(error, "truncated: the gzip data ends at byte %zu", done);
        else if (result != Z_OK)
            return error_set(error, "broken gzip data before byte %zu: %s", done,
                             stream->msg ? stream->msg : zError(result));
    }
    return false;
}

static bool unpack(Progress *progress, Buffer *contents, Error *error)
{
    z_stream stream = {0};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK)
        return error_out_of_memory(error);
    Buffer packed = *contents;
    *contents = (Buffer){0};
    bool ok = inflate_members(&stream, &packed, progress, contents, error);
    inflateEnd(&stream);
    buffer_free(&packed);
    return ok;
}

static bool pad(Buffer *contents, Error *error)
{
    char *end = buffer_reserve(contents, READER_PADDING);
    if (!end)
        return error_out_of_memory(error);
    memset(end, 0, READER_PADDING);
    return true;
}

bool source_read(const char *path, Progress *progress, Buffer *contents, Error *error)
{
    bool ok = (strcmp(path, "-") == 0 ? read_open(STDIN_FILENO, true, progress, contents, error)
                                      : read_path(path, true, progress, contents, error)) &&
              (!is_gzip(contents, 0) || unpack(progress, contents, error)) && pad(contents, error);
    if (!ok)
        buffer_free(contents);
    return ok;
}

bool source_decode_text(Buffer *contents, Error *error)
{
    bool ok = input_decode_text(contents, error) && pad(contents, error);
    if (!ok)
        buffer_free(contents);
    return ok;
}

bool source_read_text(const char *path, Buffer *contents, Error *error)
{
    return source_read(path, NULL, contents, error) && source_decode_text(contents, error);
}

bool source_read_regular(const char *path, Buffer *contents, Error *error)
{
    bool ok = read_path(path, false, NULL, contents, error) && pad(contents, error);
    if (!ok)
        buffer_free(contents);
    return ok;
}
