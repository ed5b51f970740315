/* A VTK file of either syntax, once it is parsed: what its pieces are made of, and where their
 * arrays lie. No array is decoded until it is needed: see numbers.h. */
#ifndef IMPORT_VTK_FILE_H
#define IMPORT_VTK_FILE_H

#include "import/reader.h"

enum {
    VTK_MAX_COUNT = 2000 * 1000 * 1000, /* of a piece's points, cells, faces or point indices */
    VTK_MAX_PIECES = 65536,
    VTK_MAX_COMPONENTS = 1024,
};

/* The name of the array that marks ghost cells and hidden cells. */
#define VTK_GHOST_ARRAY "vtkGhostType"

typedef enum { VTK_BIT, VTK_SIGNED, VTK_UNSIGNED, VTK_REAL } VtkNumberKind;

typedef struct {
    VtkNumberKind kind;
    unsigned size; /* in bytes; 0 for a bit */
} VtkType;

typedef enum {
    VTK_ABSENT,
    VTK_TEXT,
    VTK_BARE,     /* binary numbers, and nothing else */
    VTK_RAW,      /* a header of sizes, then binary numbers that may be compressed */
    VTK_BASE64,   /* the same, encoded */
    VTK_APPENDED, /* as the file's `appended` says, and `start` counts from there */
} VtkEncoding;

/* A zeroed VtkArray is absent. */
typedef struct {
    VtkEncoding encoding;
    VtkType type;
    unsigned components; /* of a tuple: at least 1 */
    size_t start, end;   /* offsets in the file */
} VtkArray;

typedef enum { VTK_VALUES, VTK_COLORS, VTK_NORMALS } VtkRole;

/* A tuple for each point, or for each cell. */
typedef struct {
    char *name;
    bool is_of_cells;
    VtkRole role;
    double full; /* what colours run to */
    VtkArray array;
} VtkAttribute;

typedef enum {
    VTK_COUNTED,      /* `indices` alone: each cell's count of points, and then the points */
    VTK_ENDS,         /* `offsets` has the end of each cell in `indices` */
    VTK_ZERO_AND_ENDS /* and a zero before them */
} VtkLayout;

typedef struct {
    size_t count; /* of cells */
    VtkLayout layout;
    size_t size; /* of `indices`, if it is counted */
    VtkArray offsets, indices;
} VtkCellList;

/* In the order in which their cells are numbered. */
typedef enum { VTK_VERTS, VTK_LINES, VTK_POLYS, VTK_STRIPS, VTK_CELLS, VTK_LIST_COUNT } VtkListName;

typedef enum {
    VTK_POLY_DATA,
    VTK_UNSTRUCTURED_GRID,
    VTK_STRUCTURED_GRID, /* this and the next two are structured */
    VTK_RECTILINEAR_GRID,
    VTK_IMAGE_DATA,
    VTK_DATASET_COUNT,
} VtkDataset;

typedef struct {
    VtkDataset dataset;
    size_t point_count, cell_count;
    VtkArray points;

    VtkCellList lists[VTK_LIST_COUNT];
    VtkArray types; /* of VTK_CELLS */

    /* XML gives polyhedra's faces apart: in one stream or, since version 2.3, as two lists. */
    VtkArray face_stream;
    VtkCellList faces, cell_faces;

    size_t dimensions[3];    /* in points, if it is structured */
    VtkArray coordinates[3]; /* of a rectilinear grid */
    Vec3 corner, steps[3]; /* of an image: its first point, and the way to the next on each axis */

    VtkAttribute *attributes;
    size_t attribute_count, attribute_capacity;
} VtkPiece;

/* Another file, which holds a piece or a block of this one. */
typedef struct {
    char *path, *name;
} VtkLink;

typedef struct {
    Progress *progress;
    const char *bytes; /* READER_PADDING zeros follow them */
    size_t size;
    const char *format; /* as --info names it */
    const char *at;     /* what is being read, for errors; or NULL */
    size_t text_size;   /* lines can be counted in this many bytes */
    size_t unpacked;    /* see vtk_file_spend() */

    bool is_big_endian, is_compressed;
    unsigned header_size; /* of each number in an array's header */
    VtkArray appended;

    VtkPiece *pieces;
    VtkLink *links;
    size_t piece_count, piece_capacity, link_count, link_capacity;
} VtkFile;

void vtk_file_free(VtkFile *file);

/* A new piece, which is valid until the next. NULL on failure. */
VtkPiece *vtk_file_add_piece(VtkFile *file, VtkDataset dataset, Error *error);

/* Counts bytes that are unpacked from the file, and refuses a decompression bomb. */
bool vtk_file_spend(VtkFile *file, double bytes, Error *error);

/* Copies `name`. The result is valid until the next; NULL on failure. */
VtkAttribute *vtk_piece_add_attribute(VtkPiece *piece, const char *name, bool is_of_cells,
                                      VtkArray array, Error *error);

/* Of a structured piece. It sets the counts of points and cells too. */
bool vtk_piece_set_dimensions(VtkPiece *piece, const double dimensions[3], Error *error);

static inline bool vtk_piece_is_structured(const VtkPiece *piece)
{
    return piece->dataset >= VTK_STRUCTURED_GRID;
}

#endif
