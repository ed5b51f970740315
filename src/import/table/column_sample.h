/* Statistics of a table's columns over a sample of its rows, and what they suggest. */
#ifndef IMPORT_TABLE_COLUMN_SAMPLE_H
#define IMPORT_TABLE_COLUMN_SAMPLE_H

#include "import/table/row.h"

/* Of the numbers in one column. */
typedef struct {
    int count;
    double least, most, latest;
    bool has_fractions;
    bool fails_to_rise;
    bool fails_to_count;      /* 0, 1, 2 or 1, 2, 3, in the leading rows */
    bool fails_as_normal;     /* with the next two, it is not always of length 1 or 0 */
    bool fails_as_quaternion; /* with the next three, it is not always of length 1 */
} ColumnStats;

/* The first rows of a sample, which must be the table's first, with none left out. */
enum { SAMPLE_LEADING_ROWS = 64 };

/* Zero it first. */
typedef struct {
    int rows, width;
    int smooth_rows;         /* whose values change gradually from column to column */
    uint64_t numbers, texts; /* for each column, the kind of its first value that is not missing */
    ColumnStats stats[ROW_MAX_CELLS];
} TableSample;

void sample_add(TableSample *sample, const Row *row);

/* These look at the columns from `first` on. */
bool sample_has_numbers(const TableSample *sample, int first, int count);
bool sample_has_normals(const TableSample *sample, int first);

/* The first of three columns that look like normals, or -1. */
int sample_find_normals(const TableSample *sample, int first);

/* The column of red, or -1 if no three columns look like colours. */
int sample_find_colors(const TableSample *sample, int first);

/* 1, 255 or 65535, for colours whose largest value is `most`. */
double sample_full_scale(double most);

/* Whether the first column numbers the rows. */
bool sample_starts_with_index(const TableSample *sample);

/* Whether the first column is a Unix time, or the time of a position and a quaternion. */
bool sample_starts_with_time(const TableSample *sample);

/* Whether each row is a 3x4 or 4x4 pose matrix, as in KITTI's trajectories. */
bool sample_has_pose_matrices(const TableSample *sample);

/* Whether the columns seem to hold one quantity, as those of a grid of heights do. */
bool sample_is_uniform(const TableSample *sample);

#endif
