/* Which columns of a table of points hold what: by their names, or else by their values. */
#ifndef MODEL_COLUMNS_H
#define MODEL_COLUMNS_H

#include "model/row.h"

enum { COLUMN_X, COLUMN_Y, COLUMN_Z, COLUMN_RED, COLUMN_GREEN, COLUMN_BLUE, COLUMN_ROLES };

typedef struct {
    int at[COLUMN_ROLES]; /* the cell for each role */
    int named;            /* how many columns the header has; 0 without one */
    bool has_colors;
    double full_color; /* 1, 255 or 65535 */
} Columns;

/* False unless the row names x, y and z. */
bool columns_from_header(Columns *columns, const Row *header);

/* What a sample of rows shows of one column. */
typedef struct {
    double least, most, latest;
    bool has_fractions;
    bool fails_to_rise;
    bool fails_as_normal; /* with the next two, it is not always of length 1 or 0 */
} Profile;

/* Zero it first. */
typedef struct {
    int rows;
    uint64_t numbers; /* as the first row has them */
    Profile profiles[ROW_MAX_CELLS];
} Sample;

void columns_sample(Sample *sample, const Row *row);

/* Settles what no header has. The sample's first row must have three numbers. */
void columns_guess(Columns *columns, const Sample *sample);

#endif
