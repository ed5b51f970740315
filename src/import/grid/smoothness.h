/* Whether a table's neighbours vary as smoothly as heights do. Von Neumann's ratio of the mean
 * square step to the variance is 2 for noise, and near 0 for a smooth surface. It must be small
 * both along the rows and down the columns. */
#ifndef IMPORT_GRID_SMOOTHNESS_H
#define IMPORT_GRID_SMOOTHNESS_H

#include <stdbool.h>
#include <stddef.h>

/* The top left corner that is enough to judge by, and the least that is. */
enum { SMOOTHNESS_COLUMNS = 2048, SMOOTHNESS_ROWS = 256, SMOOTHNESS_LEAST_SIDE = 8 };

typedef struct {
    double sum, count;
} MeanSquare;

/* Zero it first. */
typedef struct {
    size_t rows, columns;
    double first, sum; /* of the values less the first */
    MeanSquare across, down, spread;
    float above[SMOOTHNESS_COLUMNS];
} Smoothness;

/* Every row has the same `count`, up to SMOOTHNESS_COLUMNS. A void is NaN. */
void smoothness_add_row(Smoothness *smoothness, const float *row, size_t count);

bool smoothness_suits_heights(const Smoothness *smoothness);

#endif
