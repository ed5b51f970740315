#include "import/vtk/points.h"

#include "import/common/origin.h"
#include "import/vtk/numbers.h"

#include <stdlib.h>
#include <string.h>

static bool read_listed(Points *points, VtkFile *file, Error *error)
{
    const VtkPiece *piece = points->piece;
    if (piece->points.encoding != VTK_ABSENT && piece->points.components != 3)
        return error_set(error, "its points have NumberOfComponents=\"%u\", and need 3",
                         piece->points.components);
    VtkNumbers numbers;
    Origin origin = {0};
    bool ok =
        vtk_numbers_open(&numbers, file, &piece->points, piece->point_count, "points", error) &&
        (points->listed = vtk_numbers_allocate(&numbers, 3 * sizeof(float), error));
    while (ok && vtk_numbers_are_left(&numbers) && (ok = vtk_numbers_next(&numbers, error)))
        for (size_t i = 0; i < numbers.tuple_count; i++) {
            const double *xyz = numbers.batch + 3 * i;
            origin_store(&origin, vec3(xyz[0], xyz[1], xyz[2]),
                         points->listed + 3 * (numbers.first + i));
        }
    vtk_numbers_close(&numbers);
    points->origin = origin.at;
    return ok;
}

static bool read_coordinates(Points *points, VtkFile *file, int axis, Error *error)
{
    VtkArray array = points->piece->coordinates[axis];
    array.components = 1;
    VtkNumbers numbers;
    double **values = &points->coordinates[axis];
    bool ok = vtk_numbers_open(&numbers, file, &array, points->piece->dimensions[axis],
                               "coordinates", error) &&
              (*values = vtk_numbers_allocate(&numbers, sizeof **values, error));
    while (ok && vtk_numbers_are_left(&numbers) && (ok = vtk_numbers_next(&numbers, error)))
        memcpy(*values + numbers.first, numbers.batch, numbers.tuple_count * sizeof **values);
    vtk_numbers_close(&numbers);
    return ok;
}

bool points_read(Points *points, VtkFile *file, const VtkPiece *piece, Error *error)
{
    *points = (Points){.piece = piece};
    if (piece->dataset != VTK_RECTILINEAR_GRID && piece->dataset != VTK_IMAGE_DATA)
        return read_listed(points, file, error);
    for (int axis = 0; piece->dataset == VTK_RECTILINEAR_GRID && axis < 3; axis++)
        if (!read_coordinates(points, file, axis, error))
            return false;
    Vec3 first = points_at(points, 0);
    if (isfinite(vec3_length(first)))
        points->origin = origin_near(first);
    return true;
}

void points_free(Points *points)
{
    free(points->listed);
    for (int axis = 0; axis < 3; axis++)
        free(points->coordinates[axis]);
}

Vec3 points_at(const Points *points, uint32_t point)
{
    if (points->listed)
        return vec3_from_floats(points->listed + 3 * (size_t)point);
    const VtkPiece *piece = points->piece;
    size_t row = point / piece->dimensions[0];
    size_t index[3] = {point % piece->dimensions[0], row % piece->dimensions[1],
                       row / piece->dimensions[1]};
    double *const *axes = points->coordinates;
    if (piece->dataset == VTK_RECTILINEAR_GRID)
        return vec3_sub(vec3(axes[0][index[0]], axes[1][index[1]], axes[2][index[2]]),
                        points->origin);
    Vec3 position = vec3_sub(piece->corner, points->origin);
    for (int axis = 0; axis < 3; axis++)
        position = vec3_add(position, vec3_scale(piece->steps[axis], (double)index[axis]));
    return position;
}
