#include "import/vtk/boundary.h"

#include "base/pages.h"
#include "base/random.h"
#include "import/vtk/cells.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRID_FACE_BYTES = 32, /* a grid's faces take no room in the file, so each counts as unpacked */
    SMALL_BUCKET = 64,
};

typedef struct {
    VtkFile *file;
    const VtkPiece *piece;
    Surface *surface;
    const uint32_t *ghosts; /* or NULL */
    Cells cells;

    /* Faces are numbered in the order of their cells, and sorted by their least corner. */
    uint32_t *bucket_ends; /* for each point */
    struct FaceRecord *records;
    size_t face_count;
    bool *is_exposed; /* for each face */
} Boundary;

typedef struct __attribute__((packed, aligned(4))) FaceRecord {
    uint64_t hash; /* of its set of corners */
    uint32_t face;
} FaceRecord;

static bool report(const Boundary *boundary, size_t done, size_t count, Error *error)
{
    return !progress_is_due(done) ||
           progress_report(boundary->file->progress, "finding the surface",
                           (double)done / (double)count, error);
}

static uint32_t least_corner(const Face *face)
{
    uint32_t least = face->count > 0 ? face->corners[0] : 0;
    for (size_t i = 1; i < face->count; i++)
        least = face->corners[i] < least ? face->corners[i] : least;
    return least;
}

/* A sum, so that the order does not matter. A collapsed cell's repeated corner counts once. */
static uint64_t hash_corners(const Face *face)
{
    uint64_t hash = 0;
    for (size_t i = 0, before = face->count - 1; i < face->count; before = i++)
        if (face->corners[i] != face->corners[before])
            hash += random_bits(&(Random){face->corners[i]});
    return hash;
}

/* The two passes of a counting sort: the first counts, and the second, with `records`, places. */
static bool pass_over_faces(Boundary *boundary, Error *error)
{
    size_t count = boundary->cells.types.count;
    boundary->face_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!report(boundary, i, count, error))
            return false;
        if (ghost_is(boundary->ghosts, i, GHOST_HIDDEN))
            continue;
        Cell cell = cells_at(&boundary->cells, i);
        for (Face face = {0}; cell_next_face(cell, &face); boundary->face_count++) {
            uint32_t place = boundary->bucket_ends[least_corner(&face)]++;
            if (boundary->records)
                boundary->records[place] =
                    (FaceRecord){hash_corners(&face), (uint32_t)boundary->face_count};
        }
    }
    return true;
}

static int compare_records(const void *first, const void *second)
{
    uint64_t a = ((const FaceRecord *)first)->hash, b = ((const FaceRecord *)second)->hash;
    return (a > b) - (a < b);
}

/* Insertion sort is several times faster than qsort() on the usual two dozen. */
static void sort_bucket(FaceRecord *records, size_t count)
{
    if (count > SMALL_BUCKET) {
        qsort(records, count, sizeof *records, compare_records);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        FaceRecord record = records[i];
        size_t place = i;
        for (; place > 0 && records[place - 1].hash > record.hash; place--)
            records[place] = records[place - 1];
        records[place] = record;
    }
}

static void mark_unmatched(FaceRecord *records, size_t count, bool *is_exposed)
{
    sort_bucket(records, count);
    for (size_t i = 0; i < count; i++)
        is_exposed[records[i].face] = (i == 0 || records[i - 1].hash != records[i].hash) &&
                                      (i + 1 == count || records[i + 1].hash != records[i].hash);
}

static bool match_faces(Boundary *boundary, Error *error)
{
    size_t point_count = boundary->piece->point_count;
    uint32_t *ends = boundary->bucket_ends = calloc(point_count, sizeof *ends);
    if (!ends)
        return error_out_of_memory(error);
    if (!pass_over_faces(boundary, error))
        return false;
    for (uint32_t point = 0, start = 0; point < point_count; point++) {
        uint32_t size = ends[point];
        ends[point] = start;
        start += size;
    }
    boundary->records = pages_prefer_huge(calloc(boundary->face_count + 1, sizeof(FaceRecord)));
    boundary->is_exposed = calloc(boundary->face_count + 1, sizeof(bool));
    if (!boundary->records || !boundary->is_exposed)
        return error_out_of_memory(error);
    bool ok = pass_over_faces(boundary, error);
    for (size_t point = 0, start = 0; ok && point < point_count; start = ends[point++]) {
        mark_unmatched(boundary->records + start, ends[point] - start, boundary->is_exposed);
        ok = report(boundary, point, point_count, error);
    }
    return ok;
}

static bool has_solids(const Cells *cells)
{
    for (size_t i = 0; i < cells->types.count; i++)
        if (cell_is_solid(cells_at(cells, i)))
            return true;
    return false;
}

static bool extract_listed(Boundary *boundary, Error *error)
{
    Cells *cells = &boundary->cells;
    bool ok = cells_read(cells, boundary->file, boundary->piece, error) &&
              (!has_solids(cells) || match_faces(boundary, error));
    free(boundary->records);
    free(boundary->bucket_ends);
    const bool *is_exposed = boundary->is_exposed;
    for (size_t i = 0; ok && i < cells->types.count; i++) {
        if (ghost_is(boundary->ghosts, i, GHOST_HIDDEN))
            continue;
        Cell cell = cells_at(cells, i);
        ok = report(boundary, i, cells->types.count, error) &&
             (ghost_is(boundary->ghosts, i, GHOST_DUPLICATE) ||
              surface_add_cell(boundary->surface, cell, i, is_exposed, error));
        if (is_exposed)
            is_exposed += cell_face_count(cell);
    }
    free(boundary->is_exposed);
    cells_free(cells);
    return ok;
}

/* A structured piece's axes that are more than a point long. The rest count as one cell long. */
typedef struct {
    int count;
    size_t cells[3], point_strides[3];
} Axes;

static Axes find_axes(const VtkPiece *piece)
{
    Axes axes = {.cells = {1, 1, 1}};
    for (size_t axis = 0, stride = 1; axis < 3; stride *= piece->dimensions[axis++])
        if (piece->dimensions[axis] > 1) {
            axes.cells[axes.count] = piece->dimensions[axis] - 1;
            axes.point_strides[axes.count++] = stride;
        }
    return axes;
}

static bool add_grid_cell(Boundary *boundary, const Axes *axes, const size_t at[3], Error *error)
{
    static const uint32_t TYPES[] = {CELL_VERTICES, CELL_POLYLINE, CELL_PIXEL, CELL_VOXEL};
    size_t index = at[0] + axes->cells[0] * (at[1] + axes->cells[1] * at[2]);
    if (ghost_is(boundary->ghosts, index, GHOST_HIDDEN | GHOST_DUPLICATE))
        return true;
    bool is_exposed[6], is_seen = false;
    int cut_count = 0; /* of faces that hidden neighbours expose */
    for (size_t axis = 0, stride = 1; axis < 3; stride *= axes->cells[axis++])
        for (size_t side = 0; side < 2; side++) {
            bool is_outer = at[axis] == (side ? axes->cells[axis] - 1 : 0);
            bool is_cut =
                !is_outer &&
                ghost_is(boundary->ghosts, side ? index + stride : index - stride, GHOST_HIDDEN);
            is_seen |= is_exposed[2 * axis + side] = is_outer || is_cut;
            cut_count += is_cut;
        }
    if (!is_seen)
        return true;
    uint32_t points[8] = {0};
    size_t count = (size_t)1 << axes->count;
    for (size_t corner = 0; corner < count; corner++)
        for (int axis = 0; axis < axes->count; axis++)
            points[corner] +=
                (uint32_t)((at[axis] + (corner >> axis & 1)) * axes->point_strides[axis]);
    Cell cell = cell_of(TYPES[axes->count], points, count);
    return vtk_file_spend(boundary->file, GRID_FACE_BYTES * cut_count, error) &&
           surface_add_cell(boundary->surface, cell, index, is_exposed, error);
}

static double count_outer_faces(const Axes *axes)
{
    double x = (double)axes->cells[0], y = (double)axes->cells[1], z = (double)axes->cells[2];
    return axes->count == 3 ? 2 * (x * y + y * z + z * x) : x * y;
}

/* Unless cells are hidden, only the outermost are visited. */
static bool extract_structured(Boundary *boundary, Error *error)
{
    Axes axes = find_axes(boundary->piece);
    const size_t *size = axes.cells;
    size_t row_count = size[1] * size[2];
    if (!vtk_file_spend(boundary->file, GRID_FACE_BYTES * count_outer_faces(&axes), error))
        return false;
    for (size_t row = 0; row < row_count; row++) {
        size_t at[3] = {0, row % size[1], row / size[1]};
        bool is_inside = at[1] > 0 && at[1] + 1 < size[1] && at[2] > 0 && at[2] + 1 < size[2];
        size_t step = is_inside && !boundary->ghosts && size[0] > 1 ? size[0] - 1 : 1;
        for (; at[0] < size[0]; at[0] += step)
            if (!add_grid_cell(boundary, &axes, at, error))
                return false;
        if (!progress_report(boundary->file->progress, "finding the surface",
                             (double)row / (double)row_count, error))
            return false;
    }
    return true;
}

static bool extract_points(Surface *surface, size_t count, Error *error)
{
    for (uint32_t point = 0; point < count; point++)
        if (!surface_add_cell(surface, cell_of(CELL_VERTICES, &point, 1), 0, NULL, error))
            return false;
    return true;
}

static bool read_ghosts(VtkIndices *ghosts, VtkFile *file, const VtkPiece *piece, Error *error)
{
    for (size_t i = 0; i < piece->attribute_count; i++) {
        const VtkAttribute *attribute = &piece->attributes[i];
        if (attribute->is_of_cells && strcmp(attribute->name, VTK_GHOST_ARRAY) == 0)
            return vtk_indices_read(ghosts, file, &attribute->array, piece->cell_count,
                                    VTK_GHOST_ARRAY, error);
    }
    return true;
}

bool boundary_extract(Surface *surface, VtkFile *file, const VtkPiece *piece, Error *error)
{
    if (piece->cell_count == 0)
        return extract_points(surface, piece->point_count, error);
    VtkIndices ghosts = {0};
    bool ok = read_ghosts(&ghosts, file, piece, error);
    if (ok) {
        Boundary boundary = {
            .file = file, .piece = piece, .surface = surface, .ghosts = ghosts.items};
        file->at = NULL;
        ok = vtk_piece_is_structured(piece) ? extract_structured(&boundary, error)
                                            : extract_listed(&boundary, error);
    }
    free(ghosts.items);
    return ok;
}
