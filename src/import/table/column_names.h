/* What the header of a table of points says of its columns. */
#ifndef IMPORT_TABLE_COLUMN_NAMES_H
#define IMPORT_TABLE_COLUMN_NAMES_H

#include "import/table/row.h"

enum { COLUMN_X, COLUMN_Y, COLUMN_Z, COLUMN_RED, COLUMN_GREEN, COLUMN_BLUE, COLUMN_ROLES };

/* Zeroed, it stands for no header. */
typedef struct {
    int count;
    int at[COLUMN_ROLES]; /* the column for each role that is named */
    bool has_xy, has_xyz, has_colors;
    bool is_in_degrees;            /* x is a longitude and y a latitude */
    uint64_t keys;                 /* bit i is set if column i is named as an index or a time */
    RowCell titles[ROW_MAX_CELLS]; /* each name as it is written; or zeros */
} ColumnNames;

ColumnNames column_names_read(const Row *header);

/* Puts an index column in front, for a header that gives it no name. */
void column_names_add_index(ColumnNames *names);

#endif
