#include "import/vtk/cells.h"

#include <stdlib.h>
#include <string.h>

void cells_free(Cells *cells)
{
    free(cells->types.items);
    free(cells->starts.items);
    free(cells->points.items);
}

/* The counts are taken out from between the points. */
static bool read_counted(Cells *cells, VtkFile *file, const VtkCellList *list, Error *error)
{
    VtkIndices *points = &cells->points;
    size_t from = points->count, to = from;
    if (!vtk_indices_read(points, file, &list->indices, list->size, "cells", error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (from == points->count || points->items[from] >= points->count - from)
            return error_set(error, "its %zu cells need more than the %zu numbers that they have",
                             list->count, list->size);
        size_t count = points->items[from++];
        memmove(points->items + to, points->items + from, count * sizeof *points->items);
        from += count;
        to += count;
        if (!vtk_indices_add(&cells->starts, to, error))
            return false;
    }
    bool is_whole = from == points->count;
    points->count = to;
    return is_whole ||
           error_set(error, "its %zu cells need fewer than the %zu numbers that they have",
                     list->count, list->size);
}

static bool read_with_offsets(Cells *cells, VtkFile *file, const VtkCellList *list, Error *error)
{
    VtkIndices *starts = &cells->starts;
    bool has_zero = list->layout == VTK_ZERO_AND_ENDS;
    size_t first = starts->count -= has_zero;
    if (!vtk_indices_read(starts, file, &list->offsets, list->count + has_zero, "offsets", error))
        return false;
    if (has_zero && starts->items[first] != 0)
        return error_set(error, "offsets: the first is not 0");
    uint32_t end = 0;
    for (size_t i = first; i < starts->count; i++) {
        if (starts->items[i] < end)
            return error_set(error, "offsets: %u comes after %u", starts->items[i], end);
        end = starts->items[i];
        starts->items[i] += (uint32_t)cells->points.count;
    }
    return vtk_indices_read(&cells->points, file, &list->indices, end, "connectivity", error);
}

/* Appends to `starts` and `points`. */
static bool read_list(Cells *cells, VtkFile *file, VtkCellList list, Error *error)
{
    if (cells->starts.count == 0 && !(vtk_indices_add(&cells->starts, 0, error) &&
                                      vtk_indices_append(&cells->points, NULL, 0, error)))
        return false;
    return list.count == 0 ||
           (list.layout == VTK_COUNTED ? read_counted(cells, file, &list, error)
                                       : read_with_offsets(cells, file, &list, error));
}

/* How many of the numbers are the first polyhedron's; 0 if they end within it. */
static size_t measure_polyhedron(const uint32_t *numbers, size_t count)
{
    size_t size = 1;
    for (size_t face = 0; count > 0 && face < numbers[0]; face++) {
        if (size >= count)
            return 0;
        size += 1 + (size_t)numbers[size];
    }
    return size <= count ? size : 0;
}

/* The faces that XML gives apart from the cells: either the stream or the two lists. */
typedef struct {
    VtkFile *file;
    VtkIndices stream;
    size_t used; /* of the stream */
    Cells faces, cell_faces;
} Polyhedra;

static bool read_polyhedra(Polyhedra *polyhedra, const VtkPiece *piece, Error *error)
{
    VtkFile *file = polyhedra->file;
    if (piece->face_stream.encoding != VTK_ABSENT)
        return vtk_indices_read(&polyhedra->stream, file, &piece->face_stream, VTK_ALL, "faces",
                                error);
    VtkCellList faces = piece->faces, cell_faces = piece->cell_faces;
    faces.layout = cell_faces.layout = VTK_ENDS;
    faces.count = VTK_ALL;
    cell_faces.count = piece->cell_count;
    return read_list(&polyhedra->faces, file, faces, error) &&
           read_list(&polyhedra->cell_faces, file, cell_faces, error);
}

static bool append_faces(VtkIndices *points, Polyhedra *polyhedra, size_t cell, Error *error)
{
    if (polyhedra->stream.items) {
        const uint32_t *next = polyhedra->stream.items + polyhedra->used;
        size_t size = measure_polyhedron(next, polyhedra->stream.count - polyhedra->used);
        polyhedra->used += size;
        return size > 0 ? vtk_indices_append(points, next, size, error)
                        : error_set(error, "faces: they end within cell %zu", cell);
    }
    const Cells *faces = &polyhedra->faces, *cell_faces = &polyhedra->cell_faces;
    const uint32_t *range = cell_faces->starts.items + cell;
    bool ok = vtk_indices_add(points, range[1] - range[0], error);
    for (size_t i = range[0]; ok && i < range[1]; i++) {
        size_t face = cell_faces->points.items[i];
        if (face + 1 >= faces->starts.count)
            return error_set(error, "cell %zu has face %zu, which does not exist", cell, face);
        size_t start = faces->starts.items[face], count = faces->starts.items[face + 1] - start;
        /* Cells share faces, so a small file could make very many. */
        ok = vtk_file_spend(polyhedra->file, (double)(count * sizeof(uint32_t)), error) &&
             vtk_indices_add(points, count, error) &&
             vtk_indices_append(points, faces->points.items + start, count, error);
    }
    return ok;
}

/* Puts each polyhedron's faces in place of its points, as the legacy syntax has them. */
static bool insert_faces(Cells *cells, VtkFile *file, const VtkPiece *piece, Error *error)
{
    Polyhedra polyhedra = {.file = file};
    VtkIndices old = cells->points;
    cells->points = (VtkIndices){0};
    bool ok = read_polyhedra(&polyhedra, piece, error);
    for (size_t i = 0, start = 0; ok && i < cells->types.count; i++) {
        size_t end = cells->starts.items[i + 1];
        ok = cells->types.items[i] == CELL_POLYHEDRON
                 ? append_faces(&cells->points, &polyhedra, i, error)
                 : vtk_indices_append(&cells->points, old.items + start, end - start, error);
        cells->starts.items[i + 1] = (uint32_t)cells->points.count;
        start = end;
    }
    free(old.items);
    free(polyhedra.stream.items);
    cells_free(&polyhedra.faces);
    cells_free(&polyhedra.cell_faces);
    return ok;
}

static bool check_points(const uint32_t *points, size_t count, size_t point_count, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (points[i] >= point_count)
            return error_set(error,
                             "point index %u is out of range: there are %zu points, counted from 0",
                             points[i], point_count);
    return true;
}

static bool check_cell(Cell cell, size_t point_count, Error *error)
{
    if (cell.count < cell.type->point_count)
        return error_set(error, "its type needs %d points, and it has %zu", cell.type->point_count,
                         cell.count);
    if (cell.type->form != FORM_POLYHEDRON)
        return check_points(cell.points, cell.count, point_count, error);
    if (measure_polyhedron(cell.points, cell.count) != cell.count)
        return error_set(error, "it is a polyhedron, but has no list of faces");
    for (Face face = {0}; cell_next_face(cell, &face);)
        if (!check_points(face.corners, face.count, point_count, error))
            return false;
    return true;
}

static bool lacks_faces(const Cells *cells, const VtkPiece *piece)
{
    bool are_apart = piece->lists[VTK_CELLS].layout == VTK_ENDS;
    for (size_t i = 0; are_apart && i < cells->types.count; i++)
        if (cells->types.items[i] == CELL_POLYHEDRON)
            return true;
    return false;
}

bool cells_read(Cells *cells, VtkFile *file, const VtkPiece *piece, Error *error)
{
    static const uint32_t TYPES[] = {CELL_VERTICES, CELL_POLYLINE, CELL_POLYGON, CELL_STRIP};
    bool ok = true;
    for (int list = 0; ok && list < VTK_LIST_COUNT; list++) {
        size_t count = piece->lists[list].count;
        ok = read_list(cells, file, piece->lists[list], error);
        if (list == VTK_CELLS)
            ok = ok &&
                 vtk_indices_read(&cells->types, file, &piece->types, count, "cell types", error);
        else
            for (size_t i = 0; ok && i < count; i++)
                ok = vtk_indices_add(&cells->types, TYPES[list], error);
    }
    if (!ok || (lacks_faces(cells, piece) && !insert_faces(cells, file, piece, error)))
        return false;
    file->at = NULL;
    for (size_t i = 0; i < cells->types.count; i++)
        if (!check_cell(cells_at(cells, i), piece->point_count, error))
            return error_prefix(error, "cell %zu: ", i);
    return true;
}
