#include "import/numpy/layout.h"

#include "import/grid/grid.h"
#include "import/grid/smoothness.h"
#include "import/table/column_names.h"
#include "import/table/column_sample.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of two names in a file, the earlier in its list wins. */
static const char POINT_NAMES[] =
    " points vertices verts xyz positions position pos coords coord coordinates pts pts3d points3d "
    "world_points point_map pointmap point_cloud pointcloud cloud pcd pc ";
static const char HEIGHT_NAMES[] = " heights height heightmap elevation dem z ";
static const char FACE_NAMES[] = " faces triangles tris face f ";
static const char COLOR_NAMES[] =
    " colors colours color colour rgb rgba rgbs vertex_colors point_colors ";
static const char FACE_COLOR_NAMES[] = " face_colors face_colours ";
static const char VECTOR_NAMES[] = " normals normal vertex_normals face_normals ";

enum {
    FEW_COLUMNS = 7,   /* a position, a colour and an intensity */
    MANY_COLUMNS = 12, /* more than those and a normal */
    SAMPLE_ROWS = 1000,
};

/* NULL if the name is not in the list. */
static const char *find_name(const NpyArray *array, const char *names)
{
    char word[NPY_NAME_SIZE + 2];
    snprintf(word, sizeof word, " %s ", array->name);
    return strcasestr(names, word);
}

static bool is_available(const NpyArray *array)
{
    return array->kind < NPY_OTHER && array->count > 0 && !array->is_used;
}

/* With as many rows as `count`, unless that is 0. */
typedef bool ShapeTest(const NpyArray *array, size_t count);

static NpyArray *find_named(const NpyFile *file, const char *names, ShapeTest *fits, size_t count)
{
    NpyArray *found = NULL;
    for (size_t i = 0; i < file->arrays.count; i++) {
        NpyArray *array = &file->arrays.items[i];
        const char *place = find_name(array, names);
        if (place && is_available(array) && fits(array, count) &&
            (!found || place < find_name(found, names)))
            found = array;
    }
    return found;
}

static bool use(NpyFile *file, NpyArray *array, int column_axis, NpyTable *table, Error *error)
{
    array->is_used = true;
    return npy_file_load(file, array, column_axis, table, error);
}

bool npy_has_rows(const NpyArray *array, size_t count, int *column_axis)
{
    *column_axis = NPY_NO_AXIS;
    for (int axis = 0; array->count != count && axis < array->rank; axis++)
        if (array->shape[axis] > 0 && array->count / array->shape[axis] == count)
            *column_axis = axis;
    return array->kind < NPY_OTHER && (array->count == count || *column_axis != NPY_NO_AXIS);
}

/* The axis along which x, y and z run, or NPY_NO_AXIS. */
static int coordinate_axis(const NpyArray *array)
{
    const size_t *shape = array->shape;
    int last = array->rank - 1;
    if (array->rank <= 1)
        return array->count == 3 ? 0 : NPY_NO_AXIS;
    if (array->rank == 2) {
        bool is_transposed = shape[0] >= 3 && shape[0] <= FEW_COLUMNS &&
                             (shape[1] >= MANY_COLUMNS || (shape[0] == 3 && shape[1] != 3));
        return is_transposed ? 0 : shape[1] >= 3 ? 1 : NPY_NO_AXIS;
    }
    if (shape[last] >= 3 && shape[last] <= FEW_COLUMNS)
        return last;
    return shape[0] == 3 ? 0 : shape[1] == 3 ? 1 : NPY_NO_AXIS;
}

static bool may_be_points(const NpyArray *array, size_t count)
{
    (void)count;
    return coordinate_axis(array) != NPY_NO_AXIS;
}

static bool is_matrix(const NpyArray *array, size_t count)
{
    (void)count;
    return array->rank == 2;
}

static bool may_be_faces(const NpyArray *array, size_t count)
{
    (void)count;
    int axis = coordinate_axis(array);
    return array->kind != NPY_FLOAT && array->rank <= 2 && axis != NPY_NO_AXIS &&
           array->shape[axis] <= 4;
}

static bool may_be_colors(const NpyArray *array, size_t count)
{
    int axis;
    return npy_has_rows(array, count, &axis) &&
           (axis == NPY_NO_AXIS ? array->item_size == 4 && find_name(array, " rgb rgba ")
                                : array->shape[axis] == 3 || array->shape[axis] == 4);
}

/* Camera matrices and poses often lie beside the points, and so do wider tables of features. */
static int likelihood(const NpyArray *array)
{
    if (!is_available(array) || !may_be_points(array, 0))
        return 0;
    if (find_name(array, COLOR_NAMES) || find_name(array, FACE_COLOR_NAMES) ||
        find_name(array, FACE_NAMES) || find_name(array, VECTOR_NAMES))
        return 0;
    int last = array->rank - 1;
    if (last == 0 || (array->shape[last] <= 4 && array->shape[last - 1] <= array->shape[last]))
        return 1;
    return array->shape[coordinate_axis(array)] == 3 ? 3 : 2;
}

/* Those of that likelihood or more. */
static void list_arrays(const NpyList *list, int least, char *text, size_t size)
{
    size_t length = 0;
    for (size_t i = 0; i < list->count && length < size; i++)
        if (likelihood(&list->items[i]) >= least)
            length += (size_t)snprintf(text + length, size - length, "%s%s%s%s", length ? ", " : "",
                                       list->items[i].name, *list->items[i].name ? " " : "",
                                       npy_shape_text(&list->items[i]).text);
}

static void explain_no_points(const NpyList *list, Error *error)
{
    char shapes[400] = "none";
    list_arrays(list, 0, shapes, sizeof shapes);
    error_set(error,
              "found no points: expected numbers of shape Nx3, 3xN or HxWx3, or a grid of heights, "
              "but it has %s",
              shapes);
    if (list->count == 1 && list->items->kind == NPY_OTHER)
        error_set(error, "its data type is not one of float16, float32, float64 and the integers");
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == NPY_PICKLED)
            error_set(error,
                      "it holds Python objects, and termflight never loads a pickle, which "
                      "could run code: save plain arrays, as numpy.savez(FILE, **dict) does");
}

static NpyArray *find_by_shape(const NpyList *list, Error *error)
{
    NpyArray *found = NULL;
    int best = 0, ties = 0;
    for (size_t i = 0; i < list->count; i++) {
        int own = likelihood(&list->items[i]);
        ties = own > best ? 0 : ties + (own == best);
        found = own > best ? &list->items[i] : found;
        best = own > best ? own : best;
    }
    if (found && ties == 0)
        return found;
    if (!found) {
        explain_no_points(list, error);
        return NULL;
    }
    char shapes[400] = "";
    list_arrays(list, best, shapes, sizeof shapes);
    error_set(error, "several arrays could be the points: %s; name one of them 'points'", shapes);
    return NULL;
}

/* Takes one column as an image `width` wide or, for a table of two axes, all of them. */
static bool is_smooth(const NpyTable *table, size_t width, size_t column)
{
    bool is_whole = table->array->rank == 2;
    size_t height = is_whole ? table->rows : table->rows / width;
    Smoothness smoothness = {0};
    for (size_t y = 0; y < height && y < SMOOTHNESS_ROWS; y++) {
        float row[SMOOTHNESS_COLUMNS];
        size_t count = width < SMOOTHNESS_COLUMNS ? width : SMOOTHNESS_COLUMNS;
        for (size_t x = 0; x < count; x++)
            row[x] = grid_height(is_whole ? npy_value(table, y, x)
                                          : npy_value(table, y * width + x, column),
                                 GRID_USUAL_VOID);
        smoothness_add_row(&smoothness, row, count);
    }
    return smoothness_suits_heights(&smoothness);
}

static void take_sample(TableSample *sample, const NpyTable *table)
{
    int width = table->columns < ROW_MAX_CELLS ? (int)table->columns : ROW_MAX_CELLS;
    for (size_t i = 0; i < table->rows; i += 1 + table->rows / SAMPLE_ROWS) {
        Row row = {.count = width, .width = width};
        for (int column = 0; column < width; column++) {
            double value = npy_value(table, i, (size_t)column);
            row.cells[column].number = value;
            *(isnan(value) ? &row.missing : &row.numbers) |= (uint64_t)1 << column;
        }
        sample_add(sample, &row);
    }
}

static bool check_matrix(const NpyTable *table, const TableSample *sample, Error *error)
{
    bool is_square = table->rows <= 4 * table->columns && !sample_has_normals(sample, 3);
    if (table->columns <= FEW_COLUMNS ||
        !(is_square || (table->columns >= MANY_COLUMNS && sample_is_uniform(sample))))
        return true;
    return error_set(error,
                     "an array of shape %s may be a grid of heights: give --input-format heights "
                     "or, if each row is a point, --input-format points",
                     npy_shape_text(table->array).text);
}

/* An array of three axes or more is a point map, a batch of clouds, or a picture. */
static bool check_map(NpyLayout *layout, Model *model, Error *error)
{
    const NpyTable *table = &layout->further;
    const NpyArray *array = table->array;
    if (array->kind == NPY_UNSIGNED && array->item_size == 1)
        return error_set(error,
                         "an array of bytes of shape %s is a picture, not a model: if they are "
                         "coordinates, give --input-format points",
                         npy_shape_text(array).text);
    size_t width = array->shape[array->rank - (table->column_axis == array->rank - 1 ? 2 : 1)];
    for (size_t column = 0; column < 3 && !layout->is_point_map; column++)
        layout->is_point_map = is_smooth(table, width, column);
    if (!layout->is_point_map)
        model_warn(model, "took the array of shape %s as one cloud, though it may be a batch",
                   npy_shape_text(array).text);
    return true;
}

static bool take_table(NpyLayout *layout, NpyFile *file, NpyArray *array, bool is_sure,
                       Error *error)
{
    const NpyTable *table = &layout->further;
    if (!use(file, array, coordinate_axis(array), &layout->further, error))
        return false;
    if (!is_sure && array->rank == 2 && table->column_axis == 1 &&
        is_smooth(table, table->columns, 0)) {
        *layout = (NpyLayout){.heights = *table};
        return true;
    }
    TableSample sample = {0};
    take_sample(&sample, table);
    if ((array->rank == 2 && !is_sure && !check_matrix(table, &sample, error)) ||
        (array->rank > 2 && file->reading->input_format != INPUT_FORMAT_POINTS &&
         !check_map(layout, file->reading->model, error)))
        return false;
    int red = sample_find_colors(&sample, 3), normal = sample_find_normals(&sample, 3);
    layout->normal_column = normal >= 0 && (red < 0 || abs(normal - red) >= 3) ? (size_t)normal : 0;
    for (size_t i = 0; i < 3; i++) {
        layout->axes[i] = (NpyColumn){*table, i};
        if (red >= 0)
            layout->colors[i] = (NpyColumn){*table, (size_t)red + i};
    }
    return true;
}

/* Reads the arrays' names as a table's header, and sets one of `arrays` for each role. */
static ColumnNames name_columns(const NpyList *list, NpyArray **arrays)
{
    Row header = {0};
    NpyArray *listed[ROW_MAX_CELLS];
    for (size_t i = 0; i < list->count && header.count < ROW_MAX_CELLS; i++) {
        const char *name = list->items[i].name;
        if (!is_available(&list->items[i]) || !name[0] || name[strcspn(name, "([:= ")])
            continue;
        listed[header.count] = &list->items[i];
        header.cells[header.count++] = (RowCell){name, name + strlen(name), NAN};
    }
    ColumnNames names = column_names_read(&header);
    for (int role = 0; role < COLUMN_ROLES; role++)
        arrays[role] = names.at[role] >= 0 ? listed[names.at[role]] : NULL;
    return names;
}

static bool have_count(NpyArray *const three[3], size_t count)
{
    return three[0]->count == count && three[1]->count == count && three[2]->count == count;
}

static bool take_three(NpyColumn columns[3], NpyFile *file, NpyArray *const three[3], Error *error)
{
    for (int i = 0; i < 3; i++) {
        columns[i].column = 0;
        if (!use(file, three[i], NPY_NO_AXIS, &columns[i].table, error))
            return false;
    }
    return true;
}

static bool take_heights(NpyLayout *layout, NpyFile *file, Error *error)
{
    NpyArray *array = find_named(file, HEIGHT_NAMES, is_matrix, 0);
    int found = array != NULL;
    for (size_t i = 0, count = array ? 0 : file->arrays.count; i < count; i++) {
        if (is_available(&file->arrays.items[i]) && file->arrays.items[i].rank == 2) {
            array = &file->arrays.items[i];
            found++;
        }
    }
    if (found == 1)
        return use(file, array, 1, &layout->heights, error);
    char shapes[400] = "none";
    list_arrays(&file->arrays, 0, shapes, sizeof shapes);
    return error_set(error,
                     "a grid of heights is the only array of numbers with two axes, or one named "
                     "'heights', but it has %s",
                     shapes);
}

static bool take_positions(NpyLayout *layout, NpyFile *file, Error *error)
{
    InputFormat format = file->reading->input_format;
    if (format == INPUT_FORMAT_HEIGHTS)
        return take_heights(layout, file, error);
    NpyArray *array = find_named(file, POINT_NAMES, may_be_points, 0), *named[COLUMN_ROLES];
    if (array)
        return take_table(layout, file, array, true, error);
    ColumnNames names = name_columns(&file->arrays, named);
    if (names.has_xyz && have_count(named, named[COLUMN_X]->count)) {
        layout->is_in_degrees = names.is_in_degrees;
        return take_three(layout->axes, file, named, error);
    }
    array = find_by_shape(&file->arrays, error);
    return array && take_table(layout, file, array, format == INPUT_FORMAT_POINTS, error);
}

/* Named colours replace those that were guessed among the points' columns. */
static bool take_colors(NpyLayout *layout, NpyFile *file, Error *error)
{
    size_t count = layout->axes->table.rows;
    NpyArray *array = find_named(file, COLOR_NAMES, may_be_colors, count), *named[COLUMN_ROLES];
    if (!array)
        return !name_columns(&file->arrays, named).has_colors ||
               !have_count(named + COLUMN_RED, count) ||
               take_three(layout->colors, file, named + COLUMN_RED, error);
    int axis;
    NpyTable table;
    if (!npy_has_rows(array, count, &axis) || !use(file, array, axis, &table, error))
        return false;
    layout->has_packed_colors = axis == NPY_NO_AXIS;
    for (size_t i = 0; i < 3; i++)
        layout->colors[i] = (NpyColumn){table, layout->has_packed_colors ? 0 : i};
    return true;
}

static bool take_faces(NpyLayout *layout, NpyFile *file, Error *error)
{
    NpyArray *array = find_named(file, FACE_NAMES, may_be_faces, 0);
    if (!array)
        return true;
    int axis = array->rank == 2 && array->shape[1] == 4 ? 1 : coordinate_axis(array);
    if (!use(file, array, axis, &layout->faces, error))
        return false;
    array = find_named(file, FACE_COLOR_NAMES, may_be_colors, layout->faces.rows);
    return !array || (npy_has_rows(array, layout->faces.rows, &axis) &&
                      use(file, array, axis, &layout->face_colors, error));
}

bool npy_layout_choose(NpyLayout *layout, NpyFile *file, Error *error)
{
    *layout = (NpyLayout){0};
    return take_positions(layout, file, error) &&
           (layout->heights.array ||
            (take_faces(layout, file, error) && take_colors(layout, file, error)));
}
