/* The request and the records of HELPER_IMPORT, the job that reads a model with assimp. */
#ifndef IMPORT_HELPER_IMPORT_H
#define IMPORT_HELPER_IMPORT_H

#include "geometry/mesh.h"
#include "import/helper/protocol.h"
#include "math/mat4.h"
#include "scene/material.h"

#include <limits.h>

typedef struct {
    char path[PATH_MAX];
    char extension[16];
} HelperImport;

enum {
    RECORD_WARNING = RECORD_FIRST_OF_JOB, /* text */
    RECORD_AXES,                          /* a HelperAxes */
    RECORD_IMAGE,                         /* a HelperImage, and its file if that is embedded */
    RECORD_SUBMESH, /* a HelperSubmesh, then positions, indices, normals, both uvs, colours */
    RECORD_NODE,    /* a HelperNode, then its name; each follows its parent, depth first */
    RECORD_FILE,    /* text: the name of a file that the model names, needed or not */

    /* These follow the submeshes and nodes, and number them from 0 in the order sent. */
    RECORD_INFLUENCES,   /* a HelperInfluences, then InfluenceSets for each vertex */
    RECORD_MORPH_TARGET, /* a HelperMorphTarget, then what it adds to positions and to normals */
    RECORD_SKIN,         /* a node's uint32_t, then HelperJoints */
    RECORD_WEIGHTS,      /* a node's uint32_t, then its morph weights at rest */
    RECORD_CLIP,         /* text: its name */
    RECORD_CHANNEL,      /* of the last clip: a HelperChannel, then times, then values */
};

static inline void helper_warn(Buffer *reply, const char *warning)
{
    record_append(reply, RECORD_WARNING, warning, strlen(warning));
}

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
    uint32_t image; /* as a submesh's */
    uint32_t channel, uses_second_uvs;
} HelperMap;

/* Among a submesh's attributes: its faces are lines, and not triangles. */
enum { HELPER_LINES = 1 << 16 };

typedef struct {
    uint32_t vertex_count, face_count, attributes;
    uint32_t image;                /* counted from 1 in the order sent; 0 for none */
    uint32_t is_plain;             /* the file gives it no material */
    uint32_t is_tinted;            /* `color` multiplies a texture, which otherwise replaces it */
    uint32_t is_unlit, alpha_mode; /* alpha testing needs texture or vertex alpha */
    float color[3], opacity, cutoff;
    float metallic, smoothness, emission[3]; /* as in a Material */
    HelperMap maps[MAP_COUNT];
} HelperSubmesh;

/* The size in bytes of its whole record. */
static inline uint64_t helper_submesh_size(const HelperSubmesh *submesh)
{
    unsigned has = submesh->attributes;
    uint64_t per_vertex = 3U + (has & MESH_NORMALS ? 3U : 0U) + (has & MESH_UVS ? 2U : 0U) +
                          (has & MESH_SECOND_UVS ? 2U : 0U) + (has & MESH_COLORS ? 1U : 0U);
    return sizeof *submesh +
           sizeof(uint32_t) * (per_vertex * submesh->vertex_count +
                               (has & HELPER_LINES ? 2U : 3U) * (uint64_t)submesh->face_count);
}

typedef struct {
    uint64_t depth; /* 0 for a root */
    uint32_t first_submesh, submesh_count;
    Mat4 transform; /* to its parent */
} HelperNode;

typedef struct {
    uint32_t submesh, set_count;
} HelperInfluences;

typedef struct {
    uint32_t submesh, has_normals;
} HelperMorphTarget;

typedef struct {
    uint64_t node;
    Mat4 inverse_bind;
} HelperJoint;

/* Its keys are interpolated linearly. */
typedef struct {
    uint32_t node, path, key_count;
} HelperChannel;

#endif
