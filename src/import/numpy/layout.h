/* Which of a NumPy file's arrays hold what: by their names, or else by their shapes and values. */
#ifndef IMPORT_NUMPY_LAYOUT_H
#define IMPORT_NUMPY_LAYOUT_H

#include "import/numpy/file.h"

typedef struct {
    NpyTable table;
    size_t column;
} NpyColumn;

/* What the file lacks has no `array`. The tables are loaded, and their arrays marked as used. */
typedef struct {
    NpyTable heights; /* if it has these, it has nothing else */

    NpyColumn axes[3], colors[3];
    bool has_packed_colors; /* the first of `colors` has all three, as PCL stores them */
    bool is_in_degrees;
    bool is_point_map;    /* it has a point for each pixel of an image */
    NpyTable further;     /* the table of the points, if it may have further columns */
    size_t normal_column; /* in that, or 0 */
    NpyTable faces;       /* with three or four columns of indices */
    NpyTable face_colors;
} NpyLayout;

/* Refuses a file whose meaning is in doubt, and says why. */
bool npy_layout_choose(NpyLayout *layout, NpyFile *file, Error *error);

/* Whether the array has a row of numbers for each of `count` things, and if so along which axis its
 * columns run. */
bool npy_has_rows(const NpyArray *array, size_t count, int *column_axis);

#endif
