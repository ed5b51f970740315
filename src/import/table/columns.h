/* Which columns of a table of points hold what: by their names, or else by their values. */
#ifndef IMPORT_TABLE_COLUMNS_H
#define IMPORT_TABLE_COLUMNS_H

#include "import/reader.h"
#include "import/table/column_names.h"
#include "import/table/column_sample.h"

typedef struct {
    int at[COLUMN_ROLES]; /* the cell for each role */
    uint64_t axes;        /* a bit for the cells of x, y and z */
    uint64_t data;        /* and for the other cells of numbers, which are fields */
    bool has_colors;
    double full_color; /* 1, 255 or 65535 */
} Columns;

/* Refuses a table that does not seem to hold a point in each row, and warns of a doubtful guess. */
bool columns_choose(Columns *columns, const ColumnNames *names, const TableSample *sample,
                    const Reading *reading, Error *error);

/* Whether x, y and z are each a number or marked as missing. */
static inline bool columns_fit(const Columns *columns, const Row *row)
{
    return (row_values(row) & columns->axes) == columns->axes;
}

#endif
