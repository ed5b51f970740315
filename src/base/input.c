#include "base/input.h"

#include "base/platform/descriptors.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_CHUNK_BYTES = 4 << 20, /* between reports of progress */
    PIPE_CHUNK_BYTES = 64 << 10,
    POLL_MS = 50, /* while a pipe is silent, between checks for cancellation */
};

static const char UTF8_BOM[] = "\xEF\xBB\xBF";

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool input_is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool input_check_size(uint64_t size, size_t limit, Error *error)
{
    bool is_large = limit >> 30 > 0;
    return size <= limit || error_set(error, "larger than the limit of %zu %s",
                                      limit >> (is_large ? 30 : 20), is_large ? "GiB" : "MiB");
}

bool input_read_fd(int fd, size_t size, size_t limit, Progress *progress, Buffer *contents,
                   Error *error)
{
    size_t chunk = size == INPUT_SIZE_UNKNOWN ? PIPE_CHUNK_BYTES : FILE_CHUNK_BYTES;
    while (contents->length < size) {
        if (!progress_report(progress, "reading", (double)contents->length / (double)size, error) ||
            !input_check_size(contents->length, limit, error))
            return false;
        if (descriptors_poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, POLL_MS) <= 0)
            continue;
        size_t left = size - contents->length, wanted = left < chunk ? left : chunk;
        char *room = buffer_reserve(contents, wanted);
        if (!room)
            return error_out_of_memory(error);
        ssize_t count = read(fd, room, wanted);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return error_set(error, "%s", strerror(errno));
        contents->length += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool input_read(const char *path, size_t limit, Buffer *contents, Error *error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    bool ok = fd >= 0 ? input_read_fd(fd, INPUT_SIZE_UNKNOWN, limit, NULL, contents, error)
                      : error_set(error, "%s", strerror(errno));
    if (fd >= 0 && !is_stdin)
        close(fd);
    return ok || error_prefix(error, "%s: ", input_name(path));
}

/* The code unit at byte `at`, in the order of the byte order mark, or 0 past the end. */
static uint32_t utf16_unit(const Buffer *utf16, size_t at)
{
    const uint8_t *bytes = (const uint8_t *)utf16->bytes;
    size_t high = bytes[0] == 0xFF;
    return at + 2 <= utf16->length ? (uint32_t)bytes[at + high] << 8 | bytes[at + 1 - high] : 0;
}

/* iconv() would load a module for this, which a static program cannot rely on. */
static bool convert_utf16(const Buffer *utf16, Buffer *utf8, Error *error)
{
    enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00 };
    if (!buffer_reserve(utf8, utf16->length * 2))
        return error_out_of_memory(error);
    for (size_t at = 2; at < utf16->length; at += 2) {
        uint32_t code = utf16_unit(utf16, at), next = utf16_unit(utf16, at + 2);
        bool is_pair = (code & SURROGATE_MASK) == HIGH_SURROGATE;
        if (at + 2 > utf16->length || (code & SURROGATE_MASK) == LOW_SURROGATE ||
            (is_pair && (next & SURROGATE_MASK) != LOW_SURROGATE))
            return error_set(error, "broken UTF-16 at byte %zu", at);
        if (is_pair) {
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10 | (next - LOW_SURROGATE));
            at += 2;
        }
        EncodedCharacter character = text_encode(code);
        buffer_append(utf8, character.bytes, code ? strlen(character.bytes) : 1);
    }
    return true;
}

static bool starts_with(const Buffer *contents, const char *prefix)
{
    return contents->length >= strlen(prefix) &&
           memcmp(contents->bytes, prefix, strlen(prefix)) == 0;
}

bool input_has_bom(const Buffer *contents)
{
    return starts_with(contents, UTF8_BOM) || starts_with(contents, "\xFF\xFE") ||
           starts_with(contents, "\xFE\xFF");
}

bool input_decode_text(Buffer *contents, Error *error)
{
    if (!input_has_bom(contents))
        return true;
    if (starts_with(contents, UTF8_BOM)) {
        contents->length -= strlen(UTF8_BOM);
        memmove(contents->bytes, contents->bytes + strlen(UTF8_BOM), contents->length);
        return true;
    }
    Buffer utf16 = *contents;
    *contents = (Buffer){0};
    bool ok = convert_utf16(&utf16, contents, error);
    buffer_free(&utf16);
    return ok;
}

bool input_read_text(const char *path, size_t limit, Buffer *contents, Error *error)
{
    return input_read(path, limit, contents, error) &&
           (input_decode_text(contents, error) || error_prefix(error, "%s: ", input_name(path)));
}
