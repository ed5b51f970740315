/* What the readers of height grids share. Each leaves its grid in the model's asset. */
#ifndef IMPORT_GRID_GRID_H
#define IMPORT_GRID_GRID_H

#include "import/reader.h"
#include "scene/height_grid.h"

extern const Reader ESRI_GRID_READER, GEOTIFF_READER, HGT_READER, GREY_PNG_READER,
    HEIGHT_TABLE_READER;

/* For colour PNG files, which only --input-format can tell from pictures. */
extern const Reader RED_PNG_READER, TERRARIUM_READER;

/* Gives the model a grid of that size, for the reader to fill in. NULL on failure. */
HeightGrid *grid_begin(Reading *reading, double columns, double rows, Error *error);

/* What marks a void in a file that does not say. */
enum { GRID_USUAL_VOID = -9999 };

/* A void, as NaN, if the number is `no_data` or cannot be a height. */
static inline float grid_height(double number, double no_data)
{
    const double MOST = 1e30; /* the largest floats usually mark voids */
    return fabs(number) < MOST && (float)number != (float)no_data ? (float)number : NAN;
}

/* For a file that gives coordinates but not their unit. They are degrees if they are in range and
 * the cells would be absurdly small in metres, and otherwise metres. */
void grid_guess_unit(GridPlace *place, int columns, int rows);

/* Once a reader is done: puts north first, and sets the range of heights and the model's bounds,
 * counts, unit and axis scale. `cell_size` is for a grid that has no place, or is 0. */
bool grid_finish(Model *model, double cell_size, Error *error);

/* Moves the part's grid, if it has one, into the whole, as a further tile. Fails unless the tiles
 * have the same kind of coordinates.  */
bool grid_merge(Model *whole, Model *part, Error *error);

/* Lays the image at `path` over the model's grid: by its GeoTIFF tags or its world file if both
 * have a place, and otherwise stretched. An error names the image. */
bool grid_drape(Model *model, const char *path, Error *error);

#endif
