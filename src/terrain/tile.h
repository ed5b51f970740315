/* A square of terrain at one level of detail: a node of a quadtree. Its contents depend only on its
 * key, the terrain and the sun, so it can be dropped and made again. */
#ifndef TERRAIN_TILE_H
#define TERRAIN_TILE_H

#include "terrain/ground.h"

#include <stddef.h>

enum {
    TILE_CELLS = 16, /* of its mesh, each way */
    TILE_VERTICES = TILE_CELLS + 1,
    TILE_TEXELS_PER_CELL = TILE_TEXELS / TILE_CELLS,
    TILE_ROOT_LEVEL = 9,
    TILE_FOREST_LEVEL = 3, /* tiles of this level list their trees */
};

/* Level 0 is the finest. `x` and `z` count tiles of that level. */
typedef struct {
    int level;
    int64_t x, z;
} TileKey;

static inline double tile_side(int level)
{
    return GROUND_FINEST_CELL * TILE_CELLS * (double)(1 << level);
}

typedef struct {
    float x, y, z;  /* of its foot, with x and z from the tile's corner */
    uint8_t height; /* in metres */
    uint8_t shade;  /* a random number, for its colour */
    uint8_t sunlight;
} Tree;

typedef struct {
    TileKey key;
    float heights[TILE_VERTICES][TILE_VERTICES];        /* by z and x; none is under water */
    TerrainTexel texels[TILE_STRIDE * TILE_STRIDE + 2]; /* with spares for vector code */
    bool has_water, has_land;
    Tree *trees; /* malloc'd, or NULL */
    size_t tree_count;
} Tile;

/* What tiles are made from. */
typedef struct {
    Terrain terrain;
    Vec3 to_sun;
    Simd simd;
} TileSource;

/* Fills in the tile from its key. Its `trees` must be NULL. False if memory runs out. */
bool tile_make(Tile *tile, const TileSource *source);

#endif
