/* VTK's types of cell: their faces, and how each numbers its points. */
#ifndef IMPORT_VTK_SHAPES_H
#define IMPORT_VTK_SHAPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The types that the code names. */
enum {
    CELL_VERTICES = 2,
    CELL_POLYLINE = 4,
    CELL_STRIP = 6,
    CELL_POLYGON = 7,
    CELL_PIXEL = 8,
    CELL_VOXEL = 11,
    CELL_POLYHEDRON = 42,
};

typedef enum {
    FORM_UNKNOWN,
    FORM_EMPTY,
    FORM_VERTICES,
    FORM_POLYLINE,
    FORM_SEGMENT, /* only its first two points are on it */
    FORM_CURVE,   /* its two ends, and then the points between them */
    FORM_STRIP,
    FORM_POLYGON,
    FORM_CURVED_POLYGON, /* its corners, and then the middles of its edges */
    FORM_FACE,           /* a Shape with one face */
    FORM_SOLID,          /* a Shape with several */
    FORM_POLYHEDRON, /* its count of faces, and then each one's count of points and the points */
} CellForm;

enum { SHAPE_MAX_FACES = 8, SHAPE_MAX_FACE_CORNERS = 6 };

typedef struct {
    CellForm form;
    uint8_t point_count; /* the least that it has */

    /* After the corners come the middles of so many edges, and then the centres of so many faces.
     */
    uint8_t middle_count, center_count;

    const struct Shape *shape;
} CellType;

typedef struct {
    const CellType *type;
    const uint32_t *points;
    size_t count;
    uint32_t type_number;
} Cell;

Cell cell_of(uint32_t type_number, const uint32_t *points, size_t count);

static inline bool cell_is_solid(Cell cell)
{
    return cell.type->form == FORM_SOLID || cell.type->form == FORM_POLYHEDRON;
}

#define FACE_NO_POINT UINT32_MAX

/* A zeroed Face comes before a cell's first. It must not be copied. */
typedef struct {
    size_t number; /* in its cell, from 1 */
    const uint32_t *corners;
    size_t count;
    uint32_t own_corners[SHAPE_MAX_FACE_CORNERS];
} Face;

/* Moves on to the cell's next face, if it has one. A voxel's are at -x, +x, -y, +y, -z and +z. All
 * the faces of a Shape wind the same way. */
bool cell_next_face(Cell cell, Face *face);
size_t cell_face_count(Cell cell);

/* The point in the middle of the edge that starts at a corner, and that at the face's centre; or
 * FACE_NO_POINT. */
uint32_t cell_face_middle(Cell cell, const Face *face, size_t corner);
uint32_t cell_face_center(Cell cell, const Face *face);

#endif
