/* Reading the statements in one piece (a range of lines) of an OBJ file. Pieces can be read in
 * parallel. */
#ifndef IMPORT_OBJ_PIECE_H
#define IMPORT_OBJ_PIECE_H

#include "geometry/triangulate.h"
#include "import/obj/lists.h"

/* The statements that start from `start`, the start of a line, to before `end`. */
typedef struct {
    const char *start, *end;
    size_t counts_before[OBJ_KINDS];
    bool has_faces; /* or lines, or the start of a run */
} ObjPiece;

/* What one piece gave, and memory that is reused for another. A zeroed one is ready. */
typedef struct {
    ObjLists lists;
    Buffer corners[OBJ_KINDS];
    Triangulator triangulator;
    const char *error_at; /* where the error is, or NULL */
    Error error;
} ObjPieceResult;

/* The two passes. The second needs every vertex of the `whole` file, and `counts_before`. */
void obj_piece_read_vertices(ObjPiece *piece, const ObjLists *whole, ObjPieceResult *result);
void obj_piece_read_faces(ObjPiece *piece, const ObjLists *whole, ObjPieceResult *result);

/* Whether the line is a vertex with three finite coordinates. */
bool obj_piece_scan_position(const char *line, Vec3 *position);

#endif
