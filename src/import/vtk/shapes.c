#include "import/vtk/shapes.h"

#include "base/array.h"

#include <string.h>

/* A corner's number is a hexadecimal digit. Edges are in the order of their middle points, and
 * faces in the order of their centres. */
typedef struct Shape {
    uint8_t corner_count;
    const char *faces[SHAPE_MAX_FACES + 1];
    const char *edges[12];
} Shape;

/* clang-format off */
static const Shape
    TRIANGLE = {3, {"012"}, {"01", "12", "20"}},
    QUAD = {4, {"0123"}, {"01", "12", "23", "30"}},
    HALF_QUADRATIC_QUAD = {4, {"0123"}, {"01", "23"}},
    PIXEL = {4, .faces = {"0132"}},
    TETRA = {4, {"013", "123", "203", "021"}, {"01", "12", "20", "03", "13", "23"}},
    VOXEL = {8, .faces = {"0462", "1375", "0154", "2673", "0231", "4576"}},
    HEXAHEDRON = {8, {"0473", "1265", "0154", "3762", "0321", "4567"},
                  {"01", "12", "23", "30", "45", "56", "67", "74", "04", "15", "26", "37"}},
    WEDGE = {6, {"0143", "1254", "2035", "021", "345"},
             {"01", "12", "20", "34", "45", "53", "03", "14", "25"}},
    PYRAMID = {5, {"0321", "014", "124", "234", "304"},
               {"01", "12", "23", "30", "04", "14", "24", "34"}},
    PENTAGONAL_PRISM = {10, .faces = {"04321", "56789", "0165", "1276", "2387", "3498", "4059"}},
    HEXAGONAL_PRISM = {12, .faces = {"054321", "6789ab", "0176", "1287", "2398", "34a9", "45ba",
                                     "506b"}};

static const CellType TYPES[] = {
    [0]  = {FORM_EMPTY,          0,  0, 0, NULL},
    [1]  = {FORM_VERTICES,       0,  0, 0, NULL},
    [2]  = {FORM_VERTICES,       0,  0, 0, NULL},
    [3]  = {FORM_POLYLINE,       0,  0, 0, NULL},
    [4]  = {FORM_POLYLINE,       0,  0, 0, NULL},
    [5]  = {FORM_FACE,           3,  0, 0, &TRIANGLE},
    [6]  = {FORM_STRIP,          0,  0, 0, NULL},
    [7]  = {FORM_POLYGON,        0,  0, 0, NULL},
    [8]  = {FORM_FACE,           4,  0, 0, &PIXEL},
    [9]  = {FORM_FACE,           4,  0, 0, &QUAD},
    [10] = {FORM_SOLID,          4,  0, 0, &TETRA},
    [11] = {FORM_SOLID,          8,  0, 0, &VOXEL},
    [12] = {FORM_SOLID,          8,  0, 0, &HEXAHEDRON},
    [13] = {FORM_SOLID,          6,  0, 0, &WEDGE},
    [14] = {FORM_SOLID,          5,  0, 0, &PYRAMID},
    [15] = {FORM_SOLID,         10,  0, 0, &PENTAGONAL_PRISM},
    [16] = {FORM_SOLID,         12,  0, 0, &HEXAGONAL_PRISM},

    /* Quadratic, in some or all directions; 35 is cubic. */
    [21] = {FORM_CURVE,          3,  0, 0, NULL},
    [22] = {FORM_FACE,           6,  3, 0, &TRIANGLE},
    [23] = {FORM_FACE,           8,  4, 0, &QUAD},
    [24] = {FORM_SOLID,         10,  6, 0, &TETRA},
    [25] = {FORM_SOLID,         20, 12, 0, &HEXAHEDRON},
    [26] = {FORM_SOLID,         15,  9, 0, &WEDGE},
    [27] = {FORM_SOLID,         13,  8, 0, &PYRAMID},
    [28] = {FORM_FACE,           9,  4, 1, &QUAD},
    [29] = {FORM_SOLID,         27, 12, 6, &HEXAHEDRON},
    [30] = {FORM_FACE,           6,  2, 0, &HALF_QUADRATIC_QUAD},
    [31] = {FORM_SOLID,         12,  6, 0, &WEDGE},
    [32] = {FORM_SOLID,         18,  9, 3, &WEDGE},
    [33] = {FORM_SOLID,         24, 12, 4, &HEXAHEDRON},
    [34] = {FORM_FACE,           7,  3, 1, &TRIANGLE},
    [35] = {FORM_CURVE,          4,  0, 0, NULL},
    [36] = {FORM_CURVED_POLYGON, 6,  0, 0, NULL},
    [37] = {FORM_SOLID,         19,  8, 5, &PYRAMID},

    [42] = {FORM_POLYHEDRON,     1,  0, 0, NULL},

    /* Lagrange's curve, and Bezier's. */
    [68] = {FORM_CURVE,          2,  0, 0, NULL},
    [75] = {FORM_SEGMENT,        2,  0, 0, NULL},
};
/* clang-format on */

/* The other Lagrange and Bezier cells have any order, and start with a linear cell's corners. Three
 * of second order number all their points as a quadratic cell does. */
static uint32_t lower_order(uint32_t type, size_t point_count)
{
    enum { LAGRANGE_TRIANGLE = 69, BEZIER_TRIANGLE = 76 };
    static const uint8_t LINEAR[] = {5, 9, 10, 12, 13, 14}, QUADRATIC[] = {22, 28, 24};
    uint32_t lagrange = type - LAGRANGE_TRIANGLE, bezier = type - BEZIER_TRIANGLE;
    if (lagrange < ARRAY_LENGTH(QUADRATIC) && point_count == TYPES[QUADRATIC[lagrange]].point_count)
        return QUADRATIC[lagrange];
    return lagrange < ARRAY_LENGTH(LINEAR) ? LINEAR[lagrange]
           : bezier < ARRAY_LENGTH(LINEAR) ? LINEAR[bezier]
                                           : type;
}

Cell cell_of(uint32_t type_number, const uint32_t *points, size_t count)
{
    static const CellType UNKNOWN = {.form = FORM_UNKNOWN};
    uint32_t type = lower_order(type_number, count);
    return (Cell){type < ARRAY_LENGTH(TYPES) ? &TYPES[type] : &UNKNOWN, points, count, type_number};
}

bool cell_next_face(Cell cell, Face *face)
{
    const Shape *shape = cell.type->shape;
    size_t index = face->number++;
    if (shape) {
        const char *digit = shape->faces[index];
        for (face->count = 0; digit && *digit; digit++)
            face->own_corners[face->count++] =
                cell.points[*digit >= 'a' ? *digit - 'a' + 10 : *digit - '0'];
        face->corners = face->own_corners;
        return digit;
    }
    if (cell.type->form == FORM_POLYHEDRON && index < cell.points[0]) {
        const uint32_t *next = index == 0 ? cell.points + 1 : face->corners + face->count;
        face->count = *next;
        face->corners = next + 1;
        return true;
    }
    face->corners = cell.points;
    face->count = cell.count;
    return cell.type->form == FORM_POLYGON && index == 0;
}

size_t cell_face_count(Cell cell)
{
    size_t count = 0;
    while (cell.type->shape && cell.type->shape->faces[count])
        count++;
    return cell.type->form == FORM_POLYHEDRON ? cell.points[0]
           : cell.type->form == FORM_POLYGON  ? 1
                                              : count;
}

uint32_t cell_face_middle(Cell cell, const Face *face, size_t corner)
{
    const Shape *shape = cell.type->shape;
    for (size_t i = 0; i < cell.type->middle_count; i++) {
        const char *digits = shape->faces[face->number - 1];
        if (strchr(shape->edges[i], digits[corner]) &&
            strchr(shape->edges[i], digits[(corner + 1) % face->count]))
            return cell.points[shape->corner_count + i];
    }
    return FACE_NO_POINT;
}

uint32_t cell_face_center(Cell cell, const Face *face)
{
    const CellType *type = cell.type;
    return face->number > type->center_count
               ? FACE_NO_POINT
               : cell.points[type->shape->corner_count + type->middle_count + face->number - 1];
}
