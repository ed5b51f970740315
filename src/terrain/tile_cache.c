#include "terrain/tile_cache.h"

#include "base/array.h"

#include <stdlib.h>

/* About 45 MiB. A frame that needs more tiles still gets them. */
enum { USUAL_CAPACITY = 1200, BUCKETS = 4096 };

typedef struct Entry {
    Tile tile;
    struct Entry *next; /* in its bucket */
    uint64_t last_frame;
    bool is_made;
} Entry;

struct TileCache {
    Pool *pool;
    TileSource source;
    uint64_t frame;
    Entry *buckets[BUCKETS];
    Entry **entries, **requested;
    size_t count, capacity, requested_count, requested_capacity;
    const Progress *progress;
};

TileCache *tile_cache_create(Pool *pool, Simd simd)
{
    TileCache *cache = calloc(1, sizeof *cache);
    if (cache) {
        cache->pool = pool;
        cache->source.simd = simd;
    }
    return cache;
}

static Entry **bucket_of(TileCache *cache, TileKey key)
{
    uint64_t hash = ((uint64_t)key.x * 73856093U) ^ ((uint64_t)key.z * 19349663U) ^
                    ((uint64_t)key.level * 83492791U);
    return &cache->buckets[hash % BUCKETS];
}

/* Leaves the entry free for another tile. */
static void unlink_entry(TileCache *cache, Entry *entry)
{
    for (Entry **link = bucket_of(cache, entry->tile.key); *link; link = &(*link)->next) {
        if (*link == entry) {
            *link = entry->next;
            break;
        }
    }
    free(entry->tile.trees);
    entry->tile.trees = NULL;
    entry->tile.tree_count = 0;
    entry->last_frame = 0;
    entry->is_made = false;
}

static void forget_all(TileCache *cache)
{
    for (size_t i = 0; i < cache->count; i++)
        unlink_entry(cache, cache->entries[i]);
    cache->requested_count = 0;
}

void tile_cache_destroy(TileCache *cache)
{
    if (!cache)
        return;
    forget_all(cache);
    for (size_t i = 0; i < cache->count; i++)
        free(cache->entries[i]);
    free(cache->entries);
    free(cache->requested);
    free(cache);
}

void tile_cache_begin_frame(TileCache *cache, const Terrain *terrain, Vec3 to_sun)
{
    if (cache->source.terrain.id != terrain->id || vec3_distance(cache->source.to_sun, to_sun) > 0)
        forget_all(cache);
    for (size_t i = 0; i < cache->requested_count; i++) /* of a frame that failed */
        unlink_entry(cache, cache->requested[i]);
    cache->requested_count = 0;
    cache->source.terrain = *terrain;
    cache->source.to_sun = to_sun;
    cache->frame++;
}

const Tile *tile_cache_find(TileCache *cache, TileKey key)
{
    for (Entry *entry = *bucket_of(cache, key); entry; entry = entry->next) {
        TileKey own = entry->tile.key;
        if (own.level == key.level && own.x == key.x && own.z == key.z) {
            entry->last_frame = cache->frame;
            return &entry->tile;
        }
    }
    return NULL;
}

static Entry *take_unused_entry(TileCache *cache)
{
    Entry *oldest = NULL;
    for (size_t i = 0; i < cache->count; i++)
        if (!oldest || cache->entries[i]->last_frame < oldest->last_frame)
            oldest = cache->entries[i];
    bool is_full = cache->count >= USUAL_CAPACITY;
    if (oldest && (oldest->last_frame == 0 || (is_full && oldest->last_frame < cache->frame))) {
        unlink_entry(cache, oldest);
        return oldest;
    }
    if (!ARRAY_RESERVE(cache->entries, cache->capacity, cache->count + 1))
        return NULL;
    Entry *entry = calloc(1, sizeof *entry);
    if (entry)
        cache->entries[cache->count++] = entry;
    return entry;
}

bool tile_cache_request(TileCache *cache, TileKey key)
{
    if (!ARRAY_RESERVE(cache->requested, cache->requested_capacity, cache->requested_count + 1))
        return false;
    Entry *entry = take_unused_entry(cache);
    if (!entry)
        return false;
    entry->tile.key = key;
    entry->last_frame = cache->frame;
    cache->requested[cache->requested_count++] = entry;
    return true;
}

static void make_one(void *context, int index, int worker)
{
    (void)worker;
    const TileCache *cache = context;
    Entry *entry = cache->requested[index];
    entry->is_made =
        !progress_is_cancelled(cache->progress) && tile_make(&entry->tile, &cache->source);
}

bool tile_cache_make_requested(TileCache *cache, const Progress *progress, Error *error)
{
    cache->progress = progress;
    if (cache->requested_count > 0)
        pool_run(cache->pool, (int)cache->requested_count, make_one, cache);
    bool has_all = true;
    for (size_t i = 0; i < cache->requested_count; i++) {
        Entry *entry = cache->requested[i], **bucket = bucket_of(cache, entry->tile.key);
        has_all &= entry->is_made;
        if (entry->is_made) {
            entry->next = *bucket;
            *bucket = entry;
        } else {
            unlink_entry(cache, entry);
        }
    }
    cache->requested_count = 0;
    return has_all || (progress_is_cancelled(progress) ? error_set(error, "cancelled")
                                                       : error_out_of_memory(error));
}
