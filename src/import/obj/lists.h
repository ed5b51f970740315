/* What an OBJ file says, or a piece of one, as lists. */
#ifndef IMPORT_OBJ_LISTS_H
#define IMPORT_OBJ_LISTS_H

#include "base/buffer.h"
#include "math/vec3.h"

#include <stdint.h>

/* What a face's corner refers to, in the order that it does. */
typedef enum { OBJ_POSITION, OBJ_UV, OBJ_NORMAL, OBJ_KINDS } ObjKind;

static inline size_t obj_item_size(ObjKind kind)
{
    return (kind == OBJ_UV ? 2 : 3) * sizeof(float);
}

typedef enum { OBJ_MATERIAL, OBJ_OBJECT, OBJ_GROUP, OBJ_STATEMENTS } ObjStatement;

/* A usemtl, o or g statement, and the faces and lines up to the next. */
typedef struct {
    ObjStatement statement;
    const char *name; /* the rest of its line */
    size_t first_triangle, first_line;
} ObjRun;

/* What a file has that may need a warning. */
typedef enum {
    OBJ_HAS_BAD_LINES = 1,
    OBJ_HAS_POINTS = 2,
    OBJ_HAS_CURVES = 4,
    OBJ_HAS_SHORT_FACES = 8,
    OBJ_LACKS_UVS = 16,
    OBJ_LACKS_NORMALS = 32,
} ObjWarning;

typedef struct {
    /* Floats. In a whole file's, a zero item follows the `counts` real ones, for the corners that
     * refer to none. */
    Buffer items[OBJ_KINDS];
    size_t counts[OBJ_KINDS];
    Buffer colors; /* three floats for each position, NaN where it has none; or empty */

    Buffer
        indices[OBJ_KINDS]; /* three uint32_t for each triangle; empty if the kind has no items */
    Buffer ends;            /* two uint32_t for each line segment: indices of positions */
    size_t triangle_count, line_count;
    Buffer runs;      /* of ObjRun */
    Buffer libraries; /* of pointers to the rest of each mtllib line */

    unsigned warnings; /* ObjRemark flags */
    Vec3 origin;       /* of the positions */
} ObjLists;

static inline size_t obj_run_count(const ObjLists *lists)
{
    return lists->runs.length / sizeof(ObjRun);
}

/* One past the last run is an empty one, at the end of the file. */
static inline ObjRun obj_run_at(const ObjLists *lists, size_t index)
{
    const ObjRun *runs = (const void *)lists->runs.bytes;
    return index < obj_run_count(lists)
               ? runs[index]
               : (ObjRun){OBJ_STATEMENTS, NULL, lists->triangle_count, lists->line_count};
}

void obj_lists_free(ObjLists *lists);

/* Gives every position so far a place in `colors`. */
void obj_lists_pad_colors(ObjLists *lists);

/* Moves all of `part` to the end of `whole`. `part` keeps its memory. */
bool obj_lists_take(ObjLists *whole, ObjLists *part, Error *error);

#endif
