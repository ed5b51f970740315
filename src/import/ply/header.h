/* A PLY file's header, which lists its elements, and the properties in each one's records. */
#ifndef IMPORT_PLY_HEADER_H
#define IMPORT_PLY_HEADER_H

#include "import/reader.h"

enum { PLY_MAX_ELEMENTS = 64, PLY_MAX_PROPERTIES = 4096, PLY_MAX_TEXTURES = 256 };
enum { PLY_NAME_SIZE = 32 }; /* longer names are cut */

typedef enum { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } PlyEncoding;

typedef enum {
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_INT64,
    PLY_UINT64,
    PLY_FLOAT32,
    PLY_FLOAT64,
    PLY_TYPE_COUNT
} PlyType;

static inline size_t ply_type_size(PlyType type)
{
    static const uint8_t SIZES[PLY_TYPE_COUNT] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return SIZES[type];
}

/* What a property means. A vector's parts are in a row. */
typedef enum {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_SPLAT_RED, /* the constant term of a splat's spherical harmonics */
    PLY_SPLAT_GREEN,
    PLY_SPLAT_BLUE,
    PLY_U,
    PLY_V,
    PLY_TEXTURE,
    PLY_FIRST_END, /* of an edge */
    PLY_SECOND_END,
    PLY_CORNERS, /* this and the next are lists */
    PLY_CORNER_UVS,
    PLY_UNUSED,
    PLY_ROLE_COUNT
} PlyRole;

typedef struct {
    char name[PLY_NAME_SIZE];
    PlyRole role;
    PlyType type, count_type;
    bool is_list;
    size_t offset; /* in a binary record without lists */
} PlyProperty;

typedef enum { PLY_VERTICES, PLY_FACES, PLY_STRIPS, PLY_EDGES, PLY_OTHER } PlyKind;

typedef struct {
    char name[PLY_NAME_SIZE];
    PlyKind kind;
    size_t count;
    PlyProperty *properties;
    size_t property_count, property_capacity;
    unsigned roles;   /* a bit for each PlyRole that it has */
    size_t min_bytes; /* of a binary record, whose lists are empty */
    bool has_lists, has_float_colors;
} PlyElement;

typedef struct {
    PlyEncoding encoding;
    PlyElement elements[PLY_MAX_ELEMENTS];
    int element_count;
    char *textures[PLY_MAX_TEXTURES]; /* file names */
    int texture_count;
    bool is_from_z_up_program;
    const char *body;
} PlyHeader;

/* Whether the element has `count` roles in a row. */
static inline bool ply_has(const PlyElement *element, PlyRole first, int count)
{
    unsigned wanted = ((1U << count) - 1) << first;
    return (element->roles & wanted) == wanted;
}

/* Refuses counts that the file is too short for. Free the zeroed `header` after a failure too. */
bool ply_header_read(Reading *reading, PlyHeader *header, Error *error);
void ply_header_free(PlyHeader *header);

#endif
