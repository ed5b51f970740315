/* Shadow map lookups, softened by percentage-closer filtering, or PCF (Reeves, Salesin and Cook,
 * "Rendering Antialiased Shadows with Depth Maps", 1987). */
#include "raster/shading/kernel_batch.h"
#include "raster/shading/shadow_map.h"

/* The bias against shadow acne: a surface is looked up this many texels along its normal, and as
 * many toward the light, so that it does not shadow itself. */
static const float BIAS_TEXELS = 2.6F;

/* The cubic B-spline's weights for four texels, `t` of the way from the second to the third. */
LANES_INLINE Records spline_weights(Floats t)
{
    Floats s = 1 - t, first = s * s * s * (1.0F / 6), last = t * t * t * (1.0F / 6);
    Floats second = 2.0F / 3 - t * t + 3 * last;
    return (Records){{first, second, 1 - first - second - last, last}};
}

/* PCF: the weighted fraction of the texels from `point` on that are nearer the light than it. */
LANES_INLINE Floats pcf_blocked(const ShadowMap *map, Triples point)
{
    Ints left = ints_truncate(point.x), top = ints_truncate(point.y);
    uint32_t first[LANES];
    ints_store(first, top * map->stride + left);
    LANES_KEEP_IN_MEMORY(first);
    Records across = spline_weights(point.x - floats_from_ints(left));
    Records down = spline_weights(point.y - floats_from_ints(top));
    Floats blocked = {0};
#pragma GCC unroll 4
    for (int y = 0; y < SHADOW_FILTER_SIDE; y++) {
        Records texels = lanes_gather(map->inv_w + (size_t)y * (size_t)map->stride, 1, first);
        Floats row = {0};
#pragma GCC unroll 4
        for (int x = 0; x < SHADOW_FILTER_SIDE; x++)
            row += floats_keep(texels.field[x] > point.z, across.field[x]);
        blocked += row * down.field[y];
    }
    return blocked;
}

/* Where a span lies on the map: x and y in texels, less one, and its 1 / w from the light.
 *
 * The point is eye + ray / scale. Only ratios matter, so all is multiplied by `scale`. */
LANES_INLINE Triples to_light_space(const ShadowMap *map, Triples eye_on_map, Triples ray,
                                    Floats scale)
{
    Triples screen = triples_advance(triples_transform(ray, map->from_world), eye_on_map, scale);
    Floats per_w = 1 / screen.z;
    return (Triples){screen.x * per_w - 1, screen.y * per_w - 1, scale * per_w};
}

/* Which of the `wanted` points are wholly in shadow, and which need PCF, by the map's tiles. */
typedef struct {
    Ints all_blocked, some_blocked;
} TileTest;

LANES_INLINE TileTest test_tiles(const ShadowMap *map, Triples point, Ints wanted)
{
    const float last = (float)(map->side - SHADOW_FILTER_SIDE);
    Ints inside = wanted & (floats_min(point.x, floats_min(point.y, point.z)) > 0) &
                  (point.x < last) & (point.y < last);
    if (!lanes_any(inside))
        return (TileTest){inside, inside};
    Ints left = ints_truncate(floats_keep(inside, point.x));
    Ints top = ints_truncate(floats_keep(inside, point.y));
    Records tile = lanes_gather_at(
        map->tiles, 2, (top >> SHADOW_TILE_BITS) * SHADOW_TILES + (left >> SHADOW_TILE_BITS));
    Ints all_blocked = inside & (tile.field[0] > point.z);
    return (TileTest){all_blocked, inside & (tile.field[1] > point.z) & ~all_blocked};
}

/* Where each span is to be looked up, with its bias. */
LANES_INLINE void find_points(const FrameSetup *restrict setup, const ShadowMap *restrict map,
                              const Batch *restrict batch, const Shading *restrict shading,
                              Triples *restrict points, bool is_ortho)
{
    Triples eye = triples_transform_point(triples_all(setup->viewport.rays.eye), map->from_world);
    bool is_ground = batch->draw->flags & ITEM_GROUND_PLANE;
    /* A coarse level of detail of a surface may lie a little under the one that the map holds. */
    float lod_bias_angle =
        setup->settings.lod_tolerance / (float)(setup->viewport.zoom * setup->viewport.height);
    const Triples *normals = unmapped_normals(batch, shading);
    for (int i = 0; i < batch->count; i++) {
        Sight sight = sight_of(setup, batch, shading, i, is_ortho);
        Triples ray = sight.ray;
        if (!is_ground)
            ray = triples_advance(ray, triples_add(normals[i], triples_all(setup->to_light)),
                                  sight.scale * (BIAS_TEXELS * map->texel_size) + lod_bias_angle);
        points[i] = to_light_space(map, eye, ray, sight.scale);
    }
}

void KERNEL(kernel_shadow)(const FrameSetup *restrict setup, const Batch *restrict batch,
                           Shading *restrict shading)
{
    const ShadowMap map = *setup->shadow_map;
    const Triples *normals = unmapped_normals(batch, shading);
    Triples points[BATCH_CAPACITY];
    if (viewport_is_ortho(&setup->viewport))
        find_points(setup, &map, batch, shading, points, true);
    else
        find_points(setup, &map, batch, shading, points, false);
    /* Listing the spans that need PCF lets their reads of the map overlap. */
    Ints some_blocked[BATCH_CAPACITY];
    int filtered[BATCH_CAPACITY], filtered_count = 0;
    for (int i = 0; i < batch->count; i++) {
        Ints faces_light = triples_dot(normals[i], triples_all(setup->to_light)) > 0;
        TileTest test = test_tiles(&map, points[i], batch->spans[i].active & faces_light);
        shading->unshadowed[i] = floats_keep(~test.all_blocked, floats_all(1));
        some_blocked[i] = test.some_blocked;
        filtered[filtered_count] = i;
        filtered_count += lanes_any(test.some_blocked);
    }
    for (int k = 0; k < filtered_count; k++) {
        int i = filtered[k];
        Triples point = {floats_keep(some_blocked[i], points[i].x),
                         floats_keep(some_blocked[i], points[i].y), points[i].z};
        Floats blocked = floats_min(pcf_blocked(&map, point), floats_all(1));
        shading->unshadowed[i] -= floats_keep(some_blocked[i], blocked);
    }
}
