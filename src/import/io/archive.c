#include "import/io/archive.h"

#include "base/missing_library.h"
#include "config.h"
#include "import/io/binary.h"
#include "import/io/source.h"

#include <string.h>

bool archive_has_signature(const char *bytes)
{
    return memcmp(bytes, "PK\3\4", 4) == 0;
}

bool archive_starts_with_type(const char *bytes, size_t size, const char *extension)
{
    enum { AT_NAME_LENGTH = 26, AT_NAME = 30 };
    if (size < AT_NAME || !archive_has_signature(bytes))
        return false;
    size_t length = binary_unsigned(bytes + AT_NAME_LENGTH, 2), wanted = strlen(extension);
    return length >= wanted && AT_NAME + length <= size &&
           memcmp(bytes + AT_NAME + length - wanted, extension, wanted) == 0;
}

bool archive_lists(const char *bytes, size_t size, const char *text)
{
    const size_t TAIL_SIZE = 1 << 16;
    size_t tail = size < TAIL_SIZE ? size : TAIL_SIZE;
    return memmem(bytes + size - tail, tail, text, strlen(text)) != NULL;
}

#ifdef HAVE_ZIP
#include <zip.h>

enum { MIN_CHUNK = 4 << 10, MAX_CHUNK = 1 << 20 };

bool archive_open(Archive *archive, const Reading *reading, Error *error)
{
    *archive =
        (Archive){.progress = reading->progress, .limit = source_unpack_limit(reading->size)};
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(reading->bytes, reading->size, 0, &cause);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (archive->zip) {
        archive->part_count = (size_t)zip_get_num_entries(archive->zip, 0);
    } else {
        zip_source_free(source);
        if (zip_error_code_zip(&cause) == ZIP_ER_NOZIP && memcmp(reading->bytes, "PK", 2) == 0)
            error_set(error, "truncated: the zip archive has no directory at its end");
        else
            error_set(error, "cannot open it as a zip archive: %s", zip_error_strerror(&cause));
    }
    zip_error_fini(&cause);
    return archive->zip;
}

void archive_close(Archive *archive)
{
    zip_discard(archive->zip);
}

bool archive_find(const Archive *archive, const char *name, size_t *part)
{
    name += strspn(name, "/");
    zip_int64_t found = zip_name_locate(archive->zip, name, 0);
    if (found < 0) /* letter case does not count, but this search is slow */
        found = zip_name_locate(archive->zip, name, ZIP_FL_NOCASE);
    *part = (size_t)found;
    return found >= 0;
}

const char *archive_name(const Archive *archive, size_t part)
{
    const char *name = zip_get_name(archive->zip, part, 0);
    return name ? name : "?";
}

static bool refuse_size(const Archive *archive, Error *error)
{
    return error_set(error, "it unpacks to more than %zu MiB, the limit for an archive of its size",
                     archive->limit >> 20);
}

bool archive_count_bytes(Archive *archive, size_t count, Error *error)
{
    archive->unpacked += count;
    return archive->unpacked <= archive->limit || refuse_size(archive, error);
}

bool part_stream_open(PartStream *stream, Archive *archive, size_t part, Error *error)
{
    zip_stat_t status = {0};
    bool is_listed = zip_stat_index(archive->zip, part, 0, &status) == 0;
    *stream = (PartStream){.archive = archive, .size = status.size};
    if (status.size > archive->limit)
        return refuse_size(archive, error);
    stream->file = is_listed ? zip_fopen_index(archive->zip, part, 0) : NULL;
    return stream->file || error_set(error, "cannot unpack it: %s", zip_strerror(archive->zip));
}

/* Chunks double, so that a small part costs little memory. */
size_t part_stream_chunk_size(const PartStream *stream)
{
    return stream->done < MIN_CHUNK   ? MIN_CHUNK
           : stream->done < MAX_CHUNK ? stream->done
                                      : MAX_CHUNK;
}

bool part_stream_read(PartStream *stream, void *room, size_t *count, Error *error)
{
    *count = 0;
    if (!room)
        return error_out_of_memory(error);
    zip_int64_t result = zip_fread(stream->file, room, part_stream_chunk_size(stream));
    if (result < 0)
        return error_set(error, "cannot unpack it: %s", zip_file_strerror(stream->file));
    *count = (size_t)result;
    /* libzip does not hold a part to its stated size, so a bomb could hide behind one. */
    if ((stream->done += *count) > stream->size)
        return error_set(error, "it unpacks to more than the %zu bytes that the archive states",
                         stream->size);
    return archive_count_bytes(stream->archive, *count, error) &&
           progress_report(stream->archive->progress, "parsing",
                           (double)stream->done / ((double)stream->size + 1), error);
}

void part_stream_close(PartStream *stream)
{
    zip_fclose(stream->file);
}

static bool read_part(Archive *archive, size_t part, size_t least, size_t most, Buffer *contents,
                      Error *error)
{
    PartStream stream;
    if (!part_stream_open(&stream, archive, part, error))
        return false;
    bool ok = stream.size <= most ||
              error_set(error, "it is larger than the limit of %zu MiB", most >> 20);
    for (size_t count = 1; ok && count > 0 && contents->length < least; contents->length += count)
        ok = part_stream_read(
            &stream, buffer_reserve(contents, part_stream_chunk_size(&stream) + 1), &count, error);
    if (ok)
        contents->bytes[contents->length] = '\0';
    part_stream_close(&stream);
    return ok;
}

bool archive_read(Archive *archive, size_t part, size_t most, Buffer *contents, Error *error)
{
    return read_part(archive, part, SIZE_MAX, most, contents, error);
}

bool archive_read_start(Archive *archive, size_t part, size_t least, Buffer *contents, Error *error)
{
    return read_part(archive, part, least, SIZE_MAX, contents, error);
}
#else
static bool refuse(Error *error)
{
    return error_missing_library(error, "a zip archive", "libzip",
                                 "unzip it and open what it holds");
}

bool archive_open(Archive *archive, const Reading *reading, Error *error)
{
    (void)reading;
    *archive = (Archive){0};
    return refuse(error);
}

void archive_close(Archive *archive)
{
    (void)archive;
}

bool archive_find(const Archive *archive, const char *name, size_t *part)
{
    (void)archive, (void)name;
    *part = 0;
    return false;
}

const char *archive_name(const Archive *archive, size_t part)
{
    (void)archive, (void)part;
    return "?";
}

bool archive_read(Archive *archive, size_t part, size_t most, Buffer *contents, Error *error)
{
    (void)archive, (void)part, (void)most, (void)contents;
    return refuse(error);
}

bool archive_read_start(Archive *archive, size_t part, size_t least, Buffer *contents, Error *error)
{
    return archive_read(archive, part, least, contents, error);
}
#endif
