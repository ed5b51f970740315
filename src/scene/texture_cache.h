/* Texture streaming: the fine mip levels that a renderer's recent frames have used.
 *
 * While a frame is drawn, the rasterizer says which level of each large texture it wants (sampler
 * feedback). Those that are missing are decoded by background jobs, and the least recently used
 * are dropped. Assets are only read, so several caches may serve one world. */
#ifndef SCENE_TEXTURE_CACHE_H
#define SCENE_TEXTURE_CACHE_H

#include "scene/draw_list.h"

typedef struct TextureCache TextureCache;

/* It decodes on up to `threads` threads, and keeps up to `spare_texels` that no frame needs. */
TextureCache *texture_cache_create(int threads, size_t spare_texels, Error *error);
void texture_cache_destroy(TextureCache *cache);

/* Forgets the last frame's requests, and takes in the levels that have been decoded since. */
bool texture_cache_begin_frame(TextureCache *cache, const DrawList *list, Error *error);

/* The copy of `texture` to sample, for a `level` finer than its own first. If the result lacks that
 * level too, it is a miss. `cache` may be NULL. Many threads may call this at once, but not during
 * any other call. */
const Texture *texture_cache_request(TextureCache *cache, const Texture *texture, int level,
                                     bool is_for_shadow_map);

/* Whether a level that was requested in this frame is not resident. */
bool texture_cache_has_misses(const TextureCache *cache);

/* Whether a shadow map has had a miss since the last call. */
bool texture_cache_take_shadow_miss(TextureCache *cache);

/* Call one of these after drawing. Both drop spare levels and start to decode the missing ones. The
 * first returns at once. The second waits until none is missing; if `progress` (which may be NULL)
 * is cancelled it fails within milliseconds, and the decoding goes on. */
void texture_cache_prefetch(TextureCache *cache);
bool texture_cache_load(TextureCache *cache, const Progress *progress, Error *error);

/* How many texels it holds, in the finest level of each texture. The coarser ones add a third. */
size_t texture_cache_texels(const TextureCache *cache);

#endif
