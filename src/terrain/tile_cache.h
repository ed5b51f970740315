/* The tiles that have been made. When it is full, the least recently used make room. */
#ifndef TERRAIN_TILE_CACHE_H
#define TERRAIN_TILE_CACHE_H

#include "base/pool.h"
#include "base/progress.h"
#include "terrain/tile.h"

typedef struct TileCache TileCache;

/* The pool must outlive it. NULL if memory runs out. */
TileCache *tile_cache_create(Pool *pool, Simd simd);
void tile_cache_destroy(TileCache *cache);

/* Tiles that were found or made before this may be dropped from now on. All are, if the terrain or
 * the sun is not the last frame's. */
void tile_cache_begin_frame(TileCache *cache, const Terrain *terrain, Vec3 to_sun);

/* NULL if it has not been made. */
const Tile *tile_cache_find(TileCache *cache, TileKey key);

/* Asks for a tile that was not found. False if memory runs out. */
bool tile_cache_request(TileCache *cache, TileKey key);

/* Makes those that were asked for, on all threads. `progress` may be NULL. */
bool tile_cache_make_requested(TileCache *cache, const Progress *progress, Error *error);

#endif
