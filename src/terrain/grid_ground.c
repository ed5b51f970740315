#include "terrain/grid_ground.h"

#include "math/scalar.h"
#include "scene/height_grid.h"

#include <string.h>

/* In the grid's own units, and cells of level 0. */
typedef struct {
    float height, per_column, per_row;
} Sample;

/* The four cells around a place along one axis, with their weights in a Catmull-Rom spline and in
 * its derivative. */
typedef struct {
    int cells[4];
    float value[4], change[4];
} Taps;

static inline Taps taps_at(double place, int count)
{
    place = clamp(place, 0, count - 1);
    int cell = (int)place;
    float t = (float)(place - cell), s = 1 - t;
    return (Taps){
        {int_max(cell - 1, 0), cell, int_min(cell + 1, count - 1), int_min(cell + 2, count - 1)},
        {-0.5F * t * s * s, 1 + t * t * (1.5F * t - 2.5F), 1 + s * s * (1.5F * s - 2.5F),
         -0.5F * s * t * t},
        {s * (1.5F * t - 0.5F), t * (4.5F * t - 5), s * (5 - 4.5F * s), t * (0.5F - 1.5F * s)}};
}

/* Bicubic. The column and row are those of level 0. */
static Sample sample_level(const HeightGrid *grid, int index, double column, double row)
{
    index = int_min(index, grid->level_count - 1);
    const HeightLevel *level = &grid->levels[index];
    float shrink = 1 / (float)(1 << index);
    Taps across = taps_at((column + 0.5) * shrink - 0.5, level->columns);
    Taps down = taps_at((row + 0.5) * shrink - 0.5, level->rows);
    /* Summing differences keeps level ground exactly level. */
    float base = height_level_row(level, down.cells[1])[across.cells[1]];
    Sample sum = {0};
    for (int j = 0; j < 4; j++) {
        const float *heights = height_level_row(level, down.cells[j]);
        float value = 0, change = 0;
        for (int i = 0; i < 4; i++) {
            value += across.value[i] * (heights[across.cells[i]] - base);
            change += across.change[i] * (heights[across.cells[i]] - base);
        }
        sum.height += down.value[j] * value;
        sum.per_column += down.value[j] * change;
        sum.per_row += down.change[j] * value;
    }
    return (Sample){base + sum.height, sum.per_column * shrink, sum.per_row * shrink};
}

/* The last level whose cells are no wider than `width`, in cells of level 0. */
static int level_for(double width)
{
    int level = 0;
    while (level < HEIGHT_GRID_MAX_LEVELS && width >= (2 << level))
        level++;
    return level;
}

/* Between two levels, so that it is continuous in `width`, which is at least 1. */
static Sample sample_blurred(const HeightGrid *grid, double width, double column, double row)
{
    int level = level_for(width);
    double share = fmin(width / (1 << level) - 1, 1);
    Sample fine = sample_level(grid, level, column, row);
    Sample coarse = sample_level(grid, level + 1, column, row);
    return (Sample){(float)lerp(fine.height, coarse.height, share),
                    (float)lerp(fine.per_column, coarse.per_column, share),
                    (float)lerp(fine.per_row, coarse.per_row, share)};
}

/* A point in cells, and how far it lies past the grid's edges, in metres. */
typedef struct {
    double column, row, beyond;
} GridPoint;

static GridPoint locate(const TerrainGrid *grid, const GroundPoints *points, int i)
{
    const HeightLevel *level = grid->heights->levels;
    double column = grid->origin_column + (points->origin_x + points->x[i]) / grid->cell_x;
    double row = grid->origin_row - (points->origin_z + points->z[i]) / grid->cell_z;
    double x = (column - clamp(column, 0, level->columns - 1)) * grid->cell_x;
    double z = (row - clamp(row, 0, level->rows - 1)) * grid->cell_z;
    return (GridPoint){column, row, x == 0 && z == 0 ? 0 : sqrt(x * x + z * z)};
}

static double cell_size(const TerrainGrid *grid)
{
    return fmax(grid->cell_x, grid->cell_z);
}

static float to_metres(const TerrainGrid *grid, float height)
{
    return (float)((height - grid->datum) * grid->rise);
}

/* Past an edge its heights carry on, ever more blurred, and give way to the lowland. Sea stays. */
static Sample sample_beyond(const TerrainGrid *grid, GridPoint point, int level, float lowland)
{
    const double BLUR = 0.6;
    float kept = 1 - (float)smoothstep(point.beyond / grid->margin);
    if (kept == 0 && !grid->has_sea)
        return (Sample){.height = lowland};
    double width = (1 << level) + BLUR * fmin(point.beyond, grid->margin) / cell_size(grid);
    Sample edge = sample_blurred(grid->heights, width, point.column, point.row);
    float height = to_metres(grid, edge.height);
    lowland = grid->has_sea ? fminf(lowland, height) : lowland;
    return (Sample){lowland + (height - lowland) * kept, edge.per_column * kept,
                    edge.per_row * kept};
}

/* Spurs stand above the blurred ground, and gullies lie below it. */
static float crease_at(const TerrainGrid *grid, GridPoint point, int level, float height)
{
    const double SHARPNESS = 1.6, LEAST_WIDTH = 15, MOST = 0.6;
    level = int_max(level, level_for(LEAST_WIDTH / cell_size(grid)));
    float blurred = sample_level(grid->heights, level + 2, point.column, point.row).height;
    return (float)clamp(SHARPNESS * (height - blurred) * grid->rise /
                            (cell_size(grid) * (1 << level)),
                        -MOST, MOST);
}

void grid_ground_sample(const Terrain *terrain, GroundPoints *points, Simd simd)
{
    const double CREASE_FADE = 0.03; /* of the margin */
    const TerrainGrid *grid = &terrain->grid;
    int level = level_for(points->footprint / cell_size(grid));
    float slope_x[GROUND_MAX_POINTS] = {0}, slope_z[GROUND_MAX_POINTS] = {0};
    SIMD_CHOOSE(simd, kernel_lowland)(terrain, points);
    memset(points->crease, 0, sizeof points->crease);
    for (int i = 0; i < points->count; i++) {
        GridPoint point = locate(grid, points, i);
        double crease_share = 1 - point.beyond / (CREASE_FADE * grid->margin);
        Sample sample = {0};
        if (crease_share > 0) {
            sample = sample_level(grid->heights, level, point.column, point.row);
            points->crease[i] = (float)crease_share * crease_at(grid, point, level, sample.height);
            sample.height = to_metres(grid, sample.height);
        }
        if (point.beyond > 0)
            sample = sample_beyond(grid, point, level, points->height[i]);
        /* A spline overshoots beside a cliff. */
        points->height[i] =
            (float)clamp(sample.height, grid->has_sea ? -INFINITY : 1, terrain->highest);
        slope_x[i] = (float)(sample.per_column * grid->rise / grid->cell_x);
        slope_z[i] = (float)(-sample.per_row * grid->rise / grid->cell_z);
    }
    SIMD_CHOOSE(simd, kernel_gullies)(terrain, points, slope_x, slope_z);
}

/* From 1 on the grid to 0 a little way past its edges. */
static double inside_share(const TerrainGrid *grid, GridPoint point)
{
    const double FADE = 0.2; /* of the margin */
    return 1 - smoothstep(point.beyond / (FADE * grid->margin));
}

void grid_ground_thin_forest(const Terrain *terrain, GroundPoints *points)
{
    const double NEAR_FOOTPRINT = 6, FAR_FOOTPRINT = 30, MEAN_SHARE = 0.6, GULLY_SHARE = 0.5;
    const TerrainGrid *grid = &terrain->grid;
    if (!grid->has_trees || grid->heights->drape.texture) {
        memset(points->forest, 0, sizeof points->forest);
        return;
    }
    double far =
        smoothstep((points->footprint - NEAR_FOOTPRINT) / (FAR_FOOTPRINT - NEAR_FOOTPRINT));
    for (int i = 0; i < points->count; i++) {
        double mean =
            clamp(MEAN_SHARE - GULLY_SHARE * points->crease[i], 0, 1) *
            smoothstep(0.3 + (terrain->tree_line - points->height[i]) / terrain->tree_line * 2);
        points->forest[i] =
            (float)(lerp(points->forest[i], terrain->tree_line > 0 ? mean : 0, far) *
                    inside_share(grid, locate(grid, points, i)));
    }
}

static void fade_surround(const Terrain *terrain, const GroundPoints *points, TerrainTexel *texels)
{
    static const double LOWLAND[] = {104, 112, 80}, MOST_FADE = 0.85;
    const TerrainGrid *grid = &terrain->grid;
    for (int i = 0; i < points->count; i++) {
        double fade = MOST_FADE * (1 - inside_share(grid, locate(grid, points, i)));
        for (int c = 0; c < 3 && points->height[i] > terrain->water_level; c++)
            texels[i].color[c] = (uint8_t)(lerp(texels[i].color[c], LOWLAND[c], fade) + 0.5);
    }
}

/* Bilinear, from 0 to 255, with the colours multiplied by alpha. `u` and `v` run from 0 to 1. */
static void sample_texture(Texture *texture, int level, double u, double v, double color[4])
{
    TextureLevel size = texture->levels[level];
    double x = clamp(u, 0, 1) * size.width + 0.5, y = clamp(v, 0, 1) * size.height + 0.5;
    int right = (int)x, lower = (int)y;
    color[0] = color[1] = color[2] = color[3] = 0;
    for (int i = 0; i < 4; i++) {
        Pixel texel = texture_row(texture, level, lower - 1 + (i >> 1))[right - 1 + (i & 1)];
        double weight = (i & 1 ? x - right : 1 - x + right) * (i >> 1 ? y - lower : 1 - y + lower) *
                        pixel_alpha(texel) / 255;
        for (int c = 0; c < 3; c++)
            color[c] += weight * pixel_channel(texel, c);
        color[3] += weight * 255;
    }
}

/* Where there is no image, the ground has the image's mean colour. */
static void lay_drape(const Terrain *terrain, const GroundPoints *points, TerrainTexel *texels)
{
    const double EXPOSURE = 0.8; /* a photograph has been lit already */
    const TerrainGrid *grid = &terrain->grid;
    GridPlace ground = grid->heights->place, image = grid->heights->drape.place;
    Texture *texture = grid->heights->drape.texture;
    int last = texture->level_count - 1;
    double texel_size = grid->cell_x * fabs(image.step_x) / ground.step_x;
    int level = int_min(level_for(points->footprint / texel_size), last);
    Pixel mean = *texture_row(texture, last, 0);
    for (int i = 0; i < points->count; i++) {
        GridPoint point = locate(grid, points, i);
        double u = ((ground.x + point.column * ground.step_x - image.x) / image.step_x + 0.5) /
                   texture->levels->width;
        double v = ((image.y - ground.y + point.row * ground.step_y) / image.step_y + 0.5) /
                   texture->levels->height;
        bool is_on_image = u >= 0 && u <= 1 && v >= 0 && v <= 1;
        double share = 0, color[4] = {0};
        if (is_on_image || point.beyond > 0)
            share = inside_share(grid, point);
        if (share > 0)
            sample_texture(
                texture,
                is_on_image ? level : int_clamp(level_for(point.beyond / texel_size), level, last),
                u, v, color);
        for (int c = 0; c < 3; c++)
            texels[i].color[c] =
                (uint8_t)(EXPOSURE * (share * color[c] +
                                      (1 - share * color[3] / 255) * pixel_channel(mean, c)) +
                          0.5);
    }
}

void grid_ground_paint(const Terrain *terrain, const GroundPoints *points, TerrainTexel *texels)
{
    if (terrain->grid.heights->drape.texture)
        lay_drape(terrain, points, texels);
    fade_surround(terrain, points, texels);
}
