#include "terrain/tile.h"

#include "math/scalar.h"
#include "terrain/forest.h"
#include "terrain/grid_ground.h"
#include "terrain/shadow_heights.h"

#include <string.h>

/* Normals need one more height on each side. */
enum { PADDED = TILE_STRIDE + 2, ROW_CAPACITY = 72 };

typedef struct {
    float height[PADDED][ROW_CAPACITY], slope[PADDED][ROW_CAPACITY], crease[PADDED][ROW_CAPACITY];
} Relief;

static void place_row(GroundPoints *points, int first, int count, int row)
{
    points->count = count;
    for (int i = 0; i < ROW_CAPACITY; i++) {
        points->x[i] = (float)(first + i) * points->footprint;
        points->z[i] = (float)row * points->footprint;
    }
}

static void sample_relief(Relief *relief, GroundPoints *points, const TileSource *source)
{
    for (int row = 0; row < PADDED; row++) {
        place_row(points, -1, PADDED, row - 1);
        ground_sample(&source->terrain, points, source->simd);
        memcpy(relief->height[row], points->height, sizeof relief->height[row]);
        memcpy(relief->slope[row], points->slope, sizeof relief->slope[row]);
        memcpy(relief->crease[row], points->crease, sizeof relief->crease[row]);
    }
}

/* By central differences. A lake is level. */
static void find_normals(const Relief *relief, int row, float texel, float water_level,
                         TerrainTexel *texels, float *upward)
{
    const float *before = relief->height[row] + 1, *at = relief->height[row + 1] + 1,
                *after = relief->height[row + 2] + 1;
    for (int i = 0; i < TILE_STRIDE; i++) {
        float scale = at[i] > water_level ? 0.5F / texel : 0;
        float x = (at[i - 1] - at[i + 1]) * scale, z = (before[i] - after[i]) * scale;
        upward[i] = 1 / sqrtf(1 + x * x + z * z);
        texels[i].normal[0] = (uint8_t)(128.5F + 127 * x * upward[i]);
        texels[i].normal[1] = (uint8_t)(128.5F + 127 * z * upward[i]);
    }
}

static void paint_row(Tile *tile, const Relief *relief, int row, GroundPoints *points,
                      const ShadowHeights *shadows, const TileSource *source)
{
    const Terrain *terrain = &source->terrain;
    TerrainTexel *texels = tile->texels + (ptrdiff_t)row * TILE_STRIDE;
    float upward[ROW_CAPACITY] = {0};
    find_normals(relief, row, points->footprint, terrain->water_level, texels, upward);
    place_row(points, 0, TILE_STRIDE, row);
    memcpy(points->height, relief->height[row + 1] + 1, TILE_STRIDE * sizeof(float));
    memcpy(points->slope, relief->slope[row + 1] + 1, TILE_STRIDE * sizeof(float));
    memcpy(points->crease, relief->crease[row + 1] + 1, TILE_STRIDE * sizeof(float));
    ground_find_forest(terrain, points, source->simd);
    SIMD_CHOOSE(source->simd, kernel_cover)(terrain, points, upward, texels);
    if (terrain->kind == TERRAIN_GRID)
        grid_ground_paint(terrain, points, texels);
    for (int i = 0; i < TILE_STRIDE; i++) {
        bool is_wet = points->height[i] < terrain->water_level;
        float height = is_wet ? terrain->water_level : points->height[i];
        tile->has_water |= is_wet;
        tile->has_land |= !is_wet;
        texels[i].sunlight = shadow_heights_sunlight(shadows, (float)i / TILE_TEXELS_PER_CELL,
                                                     (float)row / TILE_TEXELS_PER_CELL, height);
        if (row % TILE_TEXELS_PER_CELL == 0 && i % TILE_TEXELS_PER_CELL == 0)
            tile->heights[row / TILE_TEXELS_PER_CELL][i / TILE_TEXELS_PER_CELL] = height;
    }
}

bool tile_make(Tile *tile, const TileSource *source)
{
    double side = tile_side(tile->key.level);
    GroundPoints points = {.origin_x = (double)tile->key.x * side,
                           .origin_z = (double)tile->key.z * side,
                           .footprint = (float)(side / TILE_TEXELS)};
    Relief relief;
    ShadowHeights shadows;
    sample_relief(&relief, &points, source);
    float lowest = INFINITY;
    for (int row = 0; row < PADDED; row += TILE_TEXELS_PER_CELL)
        for (int i = 0; i < PADDED; i += TILE_TEXELS_PER_CELL)
            lowest = fminf(lowest, relief.height[row][i]);
    shadow_heights_find(&shadows, tile->key, lowest, source);
    tile->has_water = tile->has_land = false;
    for (int row = 0; row < TILE_STRIDE; row++)
        paint_row(tile, &relief, row, &points, &shadows, source);
    if (tile->key.level < TILE_FOREST_LEVEL)
        forest_cast_shadows(tile, source);
    return tile->key.level != TILE_FOREST_LEVEL || forest_plant(tile, &shadows, source);
}
