#include "import/table/columns.h"

#include <math.h>

enum {
    MIN_GRID_COLUMNS = 8,
    MANY_COLUMNS = 12, /* more than a position, a normal, a colour and an intensity */
    FEW_ROWS = 10,
    MIN_RISING_ROWS = 10, /* too many to be in order by chance */
};

#define NAME_THE_COLUMNS "add a first line that names the columns x, y and z"

/* A table without named axes may be a transposed list of points, or a matrix. */
static bool check_shape(const TableSample *sample, Model *model, Error *error)
{
    int columns = __builtin_popcountll(sample->numbers), rows = sample->rows;
    bool is_wide = columns >= MANY_COLUMNS, has_normals = sample_has_normals(sample, 3);
    if (is_wide && rows <= FEW_ROWS)
        return error_set(error,
                         "it has %d long row%s, so the points may be in columns: transpose it, or "
                         "if each row is a point, " NAME_THE_COLUMNS,
                         rows, rows == 1 ? "" : "s");
    bool is_square = rows > 3 && rows <= 4 * columns && !has_normals;
    if ((is_wide || (columns >= MIN_GRID_COLUMNS && is_square)) && sample_is_uniform(sample))
        return error_set(error, "it may be a grid of heights: give --input-format heights or, if "
                                "each row is a point, --input-format points");
    if (columns > 4 && !has_normals && sample_find_colors(sample, 3) < 0 &&
        (rows == 3 || (is_square && sample_is_uniform(sample))))
        model_warn(model, "took each of its %d rows as a point, though it may be %s", rows,
                   rows == 3 ? "transposed" : "a grid of heights");
    return true;
}

/* The columns of numbers that may be coordinates, leaving out indices and times. */
static uint64_t find_candidates(const ColumnNames *names, const TableSample *sample)
{
    uint64_t keys = names->keys;
    if (!names->has_xy && (sample_starts_with_index(sample) || sample_starts_with_time(sample)))
        keys |= 1;
    /* A time after the coordinates is the third axis, if there is no other. */
    uint64_t others = sample->numbers & ~keys;
    uint64_t leading = others ? (others & -others) - 1 : UINT64_MAX;
    return __builtin_popcountll(others) >= 3 ? others : sample->numbers & ~leading;
}

static bool guess_axes(Columns *columns, const ColumnNames *names, const TableSample *sample,
                       Error *error)
{
    uint64_t left = find_candidates(names, sample);
    int role = COLUMN_X;
    for (; names->has_xy && role <= COLUMN_Y; role++)
        left &= ~((uint64_t)1 << columns->at[role]);
    if (names->has_xy && left >> columns->at[COLUMN_Y])
        left &= UINT64_MAX << columns->at[COLUMN_Y];
    for (; role <= COLUMN_Z; role++, left &= left - 1) {
        if (left == 0)
            return error_set(error,
                             "no column is left for %c beside an index or a time: if that "
                             "is a coordinate, name the columns x, y and z",
                             "xyz"[role]);
        columns->at[role] = __builtin_ctzll(left);
    }
    return true;
}

static void choose_colors(Columns *columns, const ColumnNames *names, const TableSample *sample)
{
    /* A header that names the axes would have named the colours. */
    int first = names->has_xy ? names->count : columns->at[COLUMN_Z] + 1;
    int red = names->has_colors ? -1 : sample_find_colors(sample, first);
    for (int channel = 0; red >= 0 && channel < 3; channel++)
        columns->at[COLUMN_RED + channel] = red + channel;
    columns->has_colors = names->has_colors || red >= 0;
    double most = 0;
    for (int role = COLUMN_RED; columns->has_colors && role <= COLUMN_BLUE; role++)
        most = fmax(most, sample->stats[columns->at[role]].most);
    columns->full_color = sample_full_scale(most);
}

static void warn_if_x_may_be_time(const Columns *columns, const TableSample *sample, Model *model)
{
    if (columns->at[COLUMN_X] == 0 && sample->rows >= MIN_RISING_ROWS &&
        !sample->stats->fails_to_rise && sample_has_numbers(sample, 0, 4) &&
        !(columns->has_colors && columns->at[COLUMN_RED] == 3) && !sample_has_normals(sample, 3))
        model_warn(model, "took the first column as x, though it only rises: if it is a time or "
                          "an index, " NAME_THE_COLUMNS);
}

/* A column that was only guessed to be z or a colour may be wanted as data too. */
static uint64_t find_data(const Columns *columns, const ColumnNames *names,
                          const TableSample *sample)
{
    uint64_t used = columns->axes;
    if (names->has_xy && !names->has_xyz)
        used &= ~((uint64_t)1 << columns->at[COLUMN_Z]);
    for (int role = COLUMN_RED; names->has_colors && role <= COLUMN_BLUE; role++)
        used |= (uint64_t)1 << columns->at[role];
    uint64_t numbers = sample->numbers;
    for (int i = 0; i < sample->width; i++) /* though its first value may be text */
        numbers |= (uint64_t)(sample->stats[i].count * 2 > sample->rows) << i;
    return numbers & ~used;
}

bool columns_choose(Columns *columns, const ColumnNames *names, const TableSample *sample,
                    const Reading *reading, Error *error)
{
    Model *model = reading->model;
    bool is_points = names->has_xy || reading->input_format == INPUT_FORMAT_POINTS;
    if (!names->has_xy && sample_has_pose_matrices(sample)) {
        *columns = (Columns){.at = {3, 7, 11}, .axes = 1 << 3 | 1 << 7 | 1 << 11};
        return true;
    }
    for (int role = 0; role < COLUMN_ROLES; role++)
        columns->at[role] = names->at[role];
    if ((!is_points && !check_shape(sample, model, error)) ||
        (!names->has_xyz && !guess_axes(columns, names, sample, error)))
        return false;
    columns->axes = 0;
    for (int role = COLUMN_X; role <= COLUMN_Z; role++)
        columns->axes |= (uint64_t)1 << columns->at[role];
    choose_colors(columns, names, sample);
    columns->data = find_data(columns, names, sample);
    if (!names->has_xy)
        warn_if_x_may_be_time(columns, sample, model);
    return true;
}
