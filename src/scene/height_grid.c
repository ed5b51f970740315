#include "scene/height_grid.h"

#include "base/pages.h"
#include "math/scalar.h"

#include <stdlib.h>

GridPlace grid_place_unknown(void)
{
    return (GridPlace){.step_x = 1, .step_y = 1, .equator = NAN};
}

bool height_grid_check_size(double columns, double rows, Error *error)
{
    if (!(columns >= 2 && rows >= 2))
        return error_set(error, "the grid is %g by %g cells, and needs at least 2 a side", columns,
                         rows);
    return (fmax(columns, rows) <= HEIGHT_GRID_MAX_SIDE &&
            columns * rows <= HEIGHT_GRID_MAX_CELLS) ||
           error_set(error,
                     "the grid is %g by %g cells, and the limits are %d a side and %d in all",
                     columns, rows, HEIGHT_GRID_MAX_SIDE, HEIGHT_GRID_MAX_CELLS);
}

static bool allocate_level(HeightLevel *level, int columns, int rows, Error *error)
{
    *level = (HeightLevel){columns, rows, NULL};
    level->heights = pages_prefer_huge(calloc(height_level_cells(level), sizeof(float)));
    if (!level->heights)
        error_out_of_memory(error);
    return level->heights != NULL;
}

HeightGrid *height_grid_create(double columns, double rows, Error *error)
{
    HeightLevel level;
    if (!height_grid_check_size(columns, rows, error) ||
        !allocate_level(&level, (int)columns, (int)rows, error))
        return NULL;
    HeightGrid *grid = malloc(sizeof *grid);
    if (!grid) {
        free(level.heights);
        error_out_of_memory(error);
        return NULL;
    }
    *grid = (HeightGrid){.place = grid_place_unknown(), .level_count = 1, .levels = {level}};
    return grid;
}

void height_grid_destroy(HeightGrid *grid)
{
    while (grid) {
        HeightGrid *next = grid->next;
        for (int i = 0; i < grid->level_count; i++)
            free(grid->levels[i].heights);
        texture_destroy(grid->drape.texture);
        free(grid);
        grid = next;
    }
}

Bounds height_grid_bounds(const HeightGrid *grid)
{
    GridPlace place = grid->place;
    return (Bounds){{place.x, place.y - (grid->levels->rows - 1) * place.step_y, grid->lowest},
                    {place.x + (grid->levels->columns - 1) * place.step_x, place.y, grid->highest}};
}

Bounds height_grid_joined_bounds(const HeightGrid *grid)
{
    Bounds box = bounds_empty();
    for (const HeightGrid *tile = grid; tile; tile = tile->next)
        bounds_merge(&box, height_grid_bounds(tile));
    return box;
}

/* Bilinear, and clamped to the edges. A cell that has no weight is not read: it may be a void. */
static float interpolate(const HeightLevel *level, double column, double row)
{
    const double ROUNDING = 1e-3;
    column = clamp(column, 0, level->columns - 1);
    row = clamp(row, 0, level->rows - 1);
    int left = (int)(column + ROUNDING), top = (int)(row + ROUNDING);
    int right = left + (column - left > ROUNDING), bottom = top + (row - top > ROUNDING);
    const float *upper = height_level_row(level, top), *lower = height_level_row(level, bottom);
    return (float)lerp(lerp(upper[left], upper[right], column - left),
                       lerp(lower[left], lower[right], column - left), row - top);
}

/* Where tiles overlap, the first to be pasted stays. */
static void paste_tile(const HeightLevel *whole, GridPlace place, const HeightGrid *tile)
{
    Bounds box = height_grid_bounds(tile);
    int left = (int)round((box.min.x - place.x) / place.step_x);
    int right = int_min((int)round((box.max.x - place.x) / place.step_x), whole->columns - 1);
    int top = (int)round((place.y - box.max.y) / place.step_y);
    int bottom = int_min((int)round((place.y - box.min.y) / place.step_y), whole->rows - 1);
    for (int row = top; row <= bottom; row++) {
        float *heights = height_level_row(whole, row);
        double from_row = (box.max.y - place.y + row * place.step_y) / tile->place.step_y;
        for (int i = left; i <= right; i++)
            if (isnan(heights[i]))
                heights[i] = interpolate(
                    tile->levels, (place.x - box.min.x + i * place.step_x) / tile->place.step_x,
                    from_row);
    }
}

static bool join_tiles(HeightGrid *grid, Error *error)
{
    Bounds box = height_grid_joined_bounds(grid);
    GridPlace place = grid->place;
    for (const HeightGrid *tile = grid; tile; tile = tile->next) {
        place.step_x = fmin(place.step_x, tile->place.step_x);
        place.step_y = fmin(place.step_y, tile->place.step_y);
    }
    place.x = box.min.x;
    place.y = box.max.y;
    double columns = round(bounds_size(box).x / place.step_x) + 1;
    double rows = round(bounds_size(box).y / place.step_y) + 1;
    HeightLevel whole;
    if (!height_grid_check_size(columns, rows, error))
        return error_prefix(error, "the tiles lie too far apart: ");
    if (!allocate_level(&whole, (int)columns, (int)rows, error))
        return false;
    for (size_t i = 0; i < height_level_cells(&whole); i++)
        whole.heights[i] = NAN;
    for (const HeightGrid *tile = grid; tile; tile = tile->next)
        paste_tile(&whole, place, tile);
    height_grid_destroy(grid->next);
    free(grid->levels->heights);
    grid->next = NULL;
    grid->place = place;
    grid->lowest = (float)box.min.z;
    grid->highest = (float)box.max.z;
    grid->levels[0] = whole;
    return true;
}

/* Each cell becomes the mean of those of its four that are not voids. Returns whether any was. */
static bool reduce(const HeightLevel *fine, const HeightLevel *coarse)
{
    bool has_voids = false;
    for (int row = 0; row < coarse->rows; row++) {
        const float *upper = height_level_row(fine, 2 * row);
        const float *lower = height_level_row(fine, int_min(2 * row + 1, fine->rows - 1));
        float *means = height_level_row(coarse, row);
        for (int i = 0; i < coarse->columns; i++) {
            int left = 2 * i, right = int_min(left + 1, fine->columns - 1), count = 0;
            float four[] = {upper[left], upper[right], lower[left], lower[right]}, sum = 0;
            for (int j = 0; j < 4; j++) {
                count += !isnan(four[j]);
                sum += isnan(four[j]) ? 0 : four[j];
            }
            means[i] = count > 0 ? sum / (float)count : NAN;
            has_voids |= count < 4;
        }
    }
    return has_voids;
}

/* One Gauss-Seidel sweep toward a solution of Laplace's equation. */
static void relax(const HeightLevel *level, const bool *is_void)
{
    for (int row = 0; row < level->rows; row++, is_void += level->columns) {
        const float *above = height_level_row(level, int_max(row - 1, 0));
        const float *below = height_level_row(level, int_min(row + 1, level->rows - 1));
        float *at = height_level_row(level, row);
        for (int i = 0; i < level->columns; i++)
            if (is_void[i])
                at[i] = (above[i] + below[i] + at[int_max(i - 1, 0)] +
                         at[int_min(i + 1, level->columns - 1)]) /
                        4;
    }
}

/* The pull-push algorithm's second half: voids take their heights from the coarser level. */
static bool fill_voids(const HeightLevel *fine, const HeightLevel *coarse, Error *error)
{
    enum { SWEEPS = 4 };
    bool *is_void = calloc(height_level_cells(fine), sizeof *is_void);
    if (!is_void)
        return error_out_of_memory(error);
    size_t cell = 0;
    for (int row = 0; row < fine->rows; row++)
        for (int i = 0; i < fine->columns; i++, cell++)
            if (isnan(fine->heights[cell])) {
                is_void[cell] = true;
                fine->heights[cell] = interpolate(coarse, (i - 0.5) / 2, (row - 0.5) / 2);
            }
    for (int i = 0; i < SWEEPS; i++)
        relax(fine, is_void);
    free(is_void);
    return true;
}

bool height_grid_finish(HeightGrid *grid, Error *error)
{
    if (grid->next && !join_tiles(grid, error))
        return false;
    int levels_with_voids = 0;
    for (HeightLevel *fine = &grid->levels[grid->level_count - 1]; height_level_cells(fine) > 1;
         fine++) {
        if (!allocate_level(fine + 1, (fine->columns + 1) / 2, (fine->rows + 1) / 2, error))
            return false;
        grid->level_count++;
        levels_with_voids += reduce(fine, fine + 1);
    }
    float *mean = grid->levels[grid->level_count - 1].heights;
    *mean = isnan(*mean) ? grid->lowest : *mean; /* resampling can lose isolated cells */
    for (int i = levels_with_voids - 1; i >= 0; i--)
        if (!fill_voids(&grid->levels[i], &grid->levels[i + 1], error))
            return false;
    return true;
}

double height_grid_area(const HeightGrid *grid, Vec3 scale)
{
    const HeightLevel *level = grid->levels;
    double width = grid->place.step_x * scale.x, depth = grid->place.step_y * scale.y, sum = 0;
    double per_width = scale.z / width, per_depth = scale.z / depth;
    for (int row = 0; row + 1 < level->rows; row++) {
        const float *upper = height_level_row(level, row), *lower = upper + level->columns;
        for (int i = 0; i + 1 < level->columns; i++)
            sum += vec3_length(vec3((upper[i + 1] - upper[i]) * per_width,
                                    (lower[i] - upper[i]) * per_depth, 1)) +
                   vec3_length(vec3((lower[i + 1] - lower[i]) * per_width,
                                    (lower[i + 1] - upper[i + 1]) * per_depth, 1));
    }
    return sum * width * depth / 2;
}
