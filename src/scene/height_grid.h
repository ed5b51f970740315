/* Measured heights on a regular grid (a digital elevation model), in its file's own coordinates:
 * x east, y north and z up. It stands for a mesh with a vertex at the centre of each cell. */
#ifndef SCENE_HEIGHT_GRID_H
#define SCENE_HEIGHT_GRID_H

#include "math/bounds.h"
#include "scene/texture.h"

enum {
    HEIGHT_GRID_MAX_SIDE = 65536,
    HEIGHT_GRID_MAX_CELLS = 250 * 1000 * 1000,
    HEIGHT_GRID_MAX_LEVELS = 17,
};

/* Where a grid or an image lies on the map. */
typedef struct {
    bool is_known;
    bool is_in_degrees;
    double x, y;           /* of the centre of the first cell */
    double step_x, step_y; /* to the next column, eastward, and to the next row, southward */
    double unit;           /* of x and y in metres, unless they are degrees; 0 if unknown */
    double height_unit;    /* in metres; 0 if unknown */
    double equator;        /* its y, or NaN if unknown */
} GridPlace;

typedef struct {
    int columns, rows;
    float *heights; /* row by row, from the north-west */
} HeightLevel;

/* An image that lies over a grid. */
typedef struct {
    Texture *texture; /* finished and resident whole, or NULL */
    GridPlace place;
} Drape;

typedef struct HeightGrid {
    GridPlace place;
    float lowest, highest; /* of what was measured */
    bool is_dry;           /* it gets no sea, whatever its heights */
    Drape drape;

    /* Until height_grid_finish() there is one level, in which NaN marks a void. Each cell of a
     * further level is the mean of four, and the last level is one cell: a mipmap. */
    int level_count;
    HeightLevel levels[HEIGHT_GRID_MAX_LEVELS];

    struct HeightGrid *next; /* a further tile, which it owns until height_grid_finish() */
} HeightGrid;

/* Of a grid that says nothing about itself. */
GridPlace grid_place_unknown(void);

/* Refuses fewer than two cells a side, and sizes past the limits. */
bool height_grid_check_size(double columns, double rows, Error *error);

/* Checks the size. The caller fills in level 0, and then `lowest` and `highest`. */
HeightGrid *height_grid_create(double columns, double rows, Error *error);

/* `grid` may be NULL. */
void height_grid_destroy(HeightGrid *grid);

static inline float *height_level_row(const HeightLevel *level, int row)
{
    return level->heights + (size_t)row * (size_t)level->columns;
}

static inline size_t height_level_cells(const HeightLevel *level)
{
    return (size_t)level->columns * (size_t)level->rows;
}

/* Around its vertices, without further tiles. */
Bounds height_grid_bounds(const HeightGrid *grid);

/* The same with all its tiles. */
Bounds height_grid_joined_bounds(const HeightGrid *grid);

/* Joins its tiles into one grid with the finest of their steps, fills voids and the gaps between
 * tiles, and makes the mipmap. Measured heights stay as they are. */
bool height_grid_finish(HeightGrid *grid, Error *error);

/* Of a finished grid's triangles, once its axes are multiplied by `scale`. */
double height_grid_area(const HeightGrid *grid, Vec3 scale);

#endif
