/* What termflight and its helper say to each other, in this machine's own byte order.
 *
 * The helper's standard input is a socket. It reads a HelperHeader and a job from it, and answers
 * on it with records: each is a HelperRecord, and then `size` bytes. */
#ifndef IMPORT_HELPER_PROTOCOL_H
#define IMPORT_HELPER_PROTOCOL_H

#include "base/buffer.h"

#include <stdint.h>
#include <string.h>

/* Raise it with each release that changes a request or a record. */
enum { HELPER_VERSION = 4 };

typedef enum {
    HELPER_UNPACK,  /* for each view, a HelperView and its packed bytes */
    HELPER_IMPORT,  /* a HelperImport and the file's bytes: see import.h */
    HELPER_DRACO,   /* see draco.h */
    HELPER_TGA,     /* a HelperImageFile and the file's bytes */
    HELPER_BMP,     /* likewise */
    HELPER_TIFF,    /* likewise */
    HELPER_GEOTIFF, /* see geotiff.h */
    HELPER_LAZ,     /* the file's bytes */
    HELPER_JOB_COUNT,
} HelperJob;

/* The optional library that does the job, as configure names it. */
static inline const char *helper_library(HelperJob job)
{
    static const char *const LIBRARIES[HELPER_JOB_COUNT] = {
        [HELPER_UNPACK] = "meshoptimizer",
        [HELPER_IMPORT] = "assimp",
        [HELPER_DRACO] = "draco",
        [HELPER_TGA] = "stb",
        [HELPER_BMP] = "stb",
        [HELPER_TIFF] = "libtiff",
        [HELPER_GEOTIFF] = "libtiff",
        [HELPER_LAZ] = "laszip",
    };
    return LIBRARIES[job];
}

/* What a user can do where the job cannot run. */
static inline const char *helper_workaround(HelperJob job)
{
    static const char *const WORKAROUNDS[HELPER_JOB_COUNT] = {
        [HELPER_UNPACK] = "export it without meshopt compression",
        [HELPER_IMPORT] = "convert it to glTF 2, OBJ or PLY",
        [HELPER_DRACO] = "export it without Draco compression",
        [HELPER_TGA] = "convert the image to PNG",
        [HELPER_BMP] = "convert the image to PNG",
        [HELPER_TIFF] = "convert the image to PNG",
        [HELPER_GEOTIFF] = "convert it with `gdal_translate IN.tif OUT.asc`",
        [HELPER_LAZ] =
            "unpack it with `laszip -i IN.laz -o OUT.las` or `pdal translate IN.laz OUT.las`",
    };
    return WORKAROUNDS[job];
}

typedef struct {
    uint32_t version, job;
    uint32_t parent, seconds;
    uint64_t memory, job_size; /* in bytes */
} HelperHeader;

typedef struct {
    uint64_t packed_size, count, stride;
    uint32_t mode, filter;
} HelperView;

typedef struct {
    uint64_t texels_used; /* by the model so far, for checking the limits */
} HelperImageFile;

typedef struct {
    uint64_t width, height;
} HelperPixels;

/* Each job numbers its own kinds from RECORD_FIRST_OF_JOB, and its handler refuses any other. */
typedef uint64_t RecordKind;

enum {
    RECORD_END,     /* nothing: the job is done */
    RECORD_FAILURE, /* text: it cannot be done */
    RECORD_FIRST_OF_JOB,
};

enum { RECORD_VIEW = RECORD_FIRST_OF_JOB };       /* the next view, unpacked */
enum { RECORD_DRACO_MESH = RECORD_FIRST_OF_JOB }; /* see draco.h */
enum { RECORD_LAS = RECORD_FIRST_OF_JOB };        /* a whole file, then READER_PADDING zeros */
enum { RECORD_PIXELS = RECORD_FIRST_OF_JOB }; /* a HelperPixels, then Pixels from the top left */

typedef struct {
    uint64_t kind, size;
} HelperRecord;

/* The part of a message that is yet to be read. */
typedef struct {
    const char *at;
    size_t size;
} Message;

static inline bool message_split(Message *message, size_t size, Message *first)
{
    if (size > message->size)
        return false;
    *first = (Message){message->at, size};
    *message = (Message){message->at + size, message->size - size};
    return true;
}

static inline bool message_take(Message *message, void *into, size_t size)
{
    Message first;
    if (!message_split(message, size, &first))
        return false;
    if (size > 0)
        memcpy(into, first.at, size);
    return true;
}

/* The caller appends the `size` bytes. */
static inline void record_begin(Buffer *reply, RecordKind kind, size_t size)
{
    buffer_append(reply, &(HelperRecord){kind, size}, sizeof(HelperRecord));
}

static inline void record_append(Buffer *reply, RecordKind kind, const void *bytes, size_t size)
{
    record_begin(reply, kind, size);
    buffer_append(reply, bytes, size);
}

#endif
