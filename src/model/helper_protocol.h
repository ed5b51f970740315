/* What termflight and its helper say to each other, in this machine's own byte order.
 *
 * The helper's standard input is a socket. It reads a HelperHeader and a job from it, and answers
 * on it with records: each is a HelperRecord, and then `size` bytes. */
#ifndef MODEL_HELPER_PROTOCOL_H
#define MODEL_HELPER_PROTOCOL_H

#include "base/buffer.h"
#include "math/mat4.h"
#include "scene/mesh.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

/* Raise it with each change to this file. */
enum { HELPER_VERSION = 1 };

typedef enum {
    HELPER_UNPACK, /* for each view, a HelperView and its packed bytes */
    HELPER_IMPORT, /* a HelperImport and the file's bytes */
} HelperJob;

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
    char path[PATH_MAX];
    char extension[16];
} HelperImport;

typedef enum {
    RECORD_END,      /* nothing: the job is done */
    RECORD_FAILURE,  /* text: it cannot be done */
    RECORD_WARNING,  /* text */
    RECORD_VIEW,     /* the next view, unpacked */
    RECORD_AXES,     /* a HelperAxes */
    RECORD_IMAGE,    /* a HelperImage, and its file if that is embedded */
    RECORD_SHAPE,    /* a HelperShape, then positions, indices, normals, uvs and colours */
    RECORD_INSTANCE, /* a HelperInstance */
} RecordKind;

typedef struct {
    uint64_t kind, size;
} HelperRecord;

typedef struct {
    double unit;
    uint64_t up;
} HelperAxes;

typedef struct {
    char name[1024], mask[1024]; /* files of colours and of opacity; either may be empty */
    uint32_t wrap_u, wrap_v;
    uint32_t width, height; /* if not zero, Pixels follow in place of a file */
} HelperImage;

typedef struct {
    uint32_t vertex_count, triangle_count, attributes;
    uint32_t image;                /* counted from 1 in the order sent; 0 for none */
    uint32_t is_plain;             /* the file gives it no material */
    uint32_t is_tinted;            /* `color` multiplies a texture, which otherwise replaces it */
    uint32_t is_unlit, alpha_mode; /* cutting out needs a texture with holes, or colours */
    float color[3], opacity, cutoff;
} HelperShape;

/* Of its whole record. */
static inline uint64_t helper_shape_size(const HelperShape *shape)
{
    unsigned has = shape->attributes;
    uint64_t per_vertex = 3U + (has & MESH_NORMALS ? 3U : 0U) + (has & MESH_UVS ? 2U : 0U) +
                          (has & MESH_COLORS ? 1U : 0U);
    return sizeof *shape + sizeof(uint32_t) * (per_vertex * shape->vertex_count +
                                               3 * (uint64_t)shape->triangle_count);
}

typedef struct {
    uint64_t shape;
    Mat4 transform;
} HelperInstance;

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
