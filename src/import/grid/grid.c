#include "import/grid/grid.h"

#include "import/geographic.h"

HeightGrid *grid_begin(Reading *reading, double columns, double rows, Error *error)
{
    return reading->model->asset.grid = height_grid_create(columns, rows, error);
}

static bool is_on_globe(GridPlace place, int columns, int rows)
{
    const double MOST_LONGITUDE = 361, MOST_LATITUDE = 91;
    return fmax(fabs(place.x), fabs(place.x + (columns - 1) * place.step_x)) <= MOST_LONGITUDE &&
           fmax(fabs(place.y), fabs(place.y - (rows - 1) * place.step_y)) <= MOST_LATITUDE;
}

void grid_guess_unit(GridPlace *place, int columns, int rows)
{
    const double MOST_STEP = 0.09;
    double south = place->y - (rows - 1) * place->step_y;
    bool is_local = fabs(place->x) <= fabs(place->step_x) && fabs(south) <= fabs(place->step_y);
    place->is_in_degrees =
        fabs(place->step_x) < MOST_STEP && !is_local && is_on_globe(*place, columns, rows);
    place->unit = place->height_unit = 1;
}

static void swap(float *a, float *b)
{
    float kept = *a;
    *a = *b;
    *b = kept;
}

static void put_north_west_first(HeightGrid *grid)
{
    const HeightLevel *level = grid->levels;
    GridPlace *place = &grid->place;
    int last_column = level->columns - 1, last_row = level->rows - 1;
    for (int row = 0; place->step_y < 0 && row < last_row - row; row++)
        for (int i = 0; i <= last_column; i++)
            swap(height_level_row(level, row) + i, height_level_row(level, last_row - row) + i);
    for (int row = 0; place->step_x < 0 && row <= last_row; row++)
        for (int i = 0; i < last_column - i; i++)
            swap(height_level_row(level, row) + i, height_level_row(level, row) + last_column - i);
    place->x += fmin(last_column * place->step_x, 0);
    place->y -= fmin(last_row * place->step_y, 0);
    place->step_x = fabs(place->step_x);
    place->step_y = fabs(place->step_y);
}

static bool find_range(Model *model, Error *error)
{
    HeightGrid *grid = model->asset.grid;
    size_t voids = 0, cells = height_level_cells(grid->levels);
    float lowest = INFINITY, highest = -INFINITY;
    for (const float *at = grid->levels->heights; at < grid->levels->heights + cells; at++) {
        voids += isnan(*at) != 0;
        lowest = *at < lowest ? *at : lowest;
        highest = *at > highest ? *at : highest;
    }
    grid->lowest = lowest;
    grid->highest = highest;
    if (voids > 0 && voids < cells)
        model_warn(model, "%zu cell%s no height, and %s filled in from those around", voids,
                   voids == 1 ? " has" : "s have", voids == 1 ? "is" : "are");
    return voids < cells || error_set(error, "none of its cells has a height");
}

/* The factor on heights that makes a landscape of a grid with no cell size: 1 if it is nearly one.
 */
static double fitted_scale(const HeightGrid *grid)
{
    const double USUAL_RISE = 0.22, MOST_RELIEF = 0.25, TOLERANCE = 3;
    const HeightLevel *level = grid->levels;
    double sum = 0, count = 0;
    for (int row = 1; row < level->rows; row += 1 + level->rows / 256) {
        const float *at = height_level_row(level, row), *above = at - level->columns;
        for (int i = 1; i < level->columns; i++) {
            double rises = fabs((double)at[i] - at[i - 1]) + fabs((double)at[i] - above[i]);
            sum += isnan(rises) ? 0 : rises;
            count += isnan(rises) ? 0 : 2;
        }
    }
    if (grid->highest == grid->lowest)
        return 1;
    double scale = MOST_RELIEF * fmax(level->columns, level->rows) / (grid->highest - grid->lowest);
    scale = sum > 0 ? fmin(scale, USUAL_RISE * count / sum) : scale;
    return scale > TOLERANCE || scale < 1 / TOLERANCE ? scale : 1;
}

static void place_at_origin(Model *model, double cell_size)
{
    HeightGrid *grid = model->asset.grid;
    GridPlace *place = &grid->place;
    place->step_x = place->step_y = cell_size > 0 ? cell_size : 1;
    place->x = 0;
    place->y = (grid->levels->rows - 1) * place->step_y;
    if (cell_size > 0) {
        model->unit = place->unit = place->height_unit; /* the two are in the same unit */
        return;
    }
    model->asset.axis_scale.z = fitted_scale(grid);
    if (model->asset.axis_scale.z != 1)
        model_warn(model, "it has no cell size, so its cells are drawn %.3g wide; give --cell-size",
                   1 / model->asset.axis_scale.z);
}

static void scale_axes(Model *model)
{
    Asset *asset = &model->asset;
    GridPlace *place = &asset->grid->place;
    asset->coordinates = place->is_in_degrees ? COORDINATES_DEGREES : COORDINATES_LENGTHS;
    model->unit = place->is_in_degrees ? 1 : place->unit;
    asset->axis_scale = vec3(1, 1, 1);
    if (place->is_in_degrees) {
        double latitude = bounds_center(height_grid_joined_bounds(asset->grid)).y;
        asset->axis_scale = geographic_metres_per_degree(latitude);
        place->equator = 0;
    }
    asset->axis_scale.z = place->height_unit / model->unit;
}

static bool check_place(const HeightGrid *grid, Error *error)
{
    const double MOST = 1e12, LEAST_STEP = 1e-12;
    GridPlace place = grid->place;
    if (!(fabs(place.x) < MOST && fabs(place.y) < MOST && fabs(place.step_x) < MOST &&
          fabs(place.step_y) < MOST && fmin(fabs(place.step_x), fabs(place.step_y)) > LEAST_STEP))
        return error_set(error, "cells of %g by %g, from %g %g, make no sense", place.step_x,
                         place.step_y, place.x, place.y);
    return !place.is_in_degrees || is_on_globe(place, grid->levels->columns, grid->levels->rows) ||
           error_set(error, "its coordinates are in degrees, but out of range");
}

bool grid_finish(Model *model, double cell_size, Error *error)
{
    Asset *asset = &model->asset;
    HeightGrid *grid = asset->grid;
    if (!check_place(grid, error) || !find_range(model, error))
        return false;
    put_north_west_first(grid);
    if (!grid->place.is_known)
        place_at_origin(model, cell_size);
    else if (cell_size > 0)
        model_warn(model, "it has a cell size of its own, so --cell-size is not used");
    asset->bounds = height_grid_bounds(grid);
    if (grid->place.is_known)
        scale_axes(model);
    asset->triangle_count =
        2 * (size_t)(grid->levels->columns - 1) * (size_t)(grid->levels->rows - 1);
    return true;
}

bool grid_merge(Model *whole, Model *part, Error *error)
{
    HeightGrid *tile = part->asset.grid, **end = &whole->asset.grid;
    if (tile && *end) {
        GridPlace a = (*end)->place, b = tile->place;
        if (!a.is_known || !b.is_known)
            return error_set(error, "grids without coordinates cannot be joined");
        if (a.is_in_degrees != b.is_in_degrees || a.unit != b.unit ||
            a.height_unit != b.height_unit)
            return error_set(error, "its units are not those of the first grid");
    } else if (tile) {
        whole->asset.axis_scale = part->asset.axis_scale;
        whole->unit = part->unit;
    }
    if (tile)
        whole->asset.triangle_count += part->asset.triangle_count;
    while (*end)
        end = &(*end)->next;
    *end = tile;
    part->asset.grid = NULL;
    if (whole->asset.grid && whole->asset.grid->place.is_known)
        scale_axes(whole);
    return true;
}
