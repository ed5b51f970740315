/* Reading the shadow map, with soft edges. */
#include "raster/kernel_batch.h"
#include "raster/shadow.h"

/* A surface is looked up this many texels off itself, so that it does not shade itself. */
static const float LIFT = 2.6F;

/* The cubic B-spline's weights for four texels, `t` of the way from the second to the third. */
LANES_INLINE Records spline_weights(Floats t)
{
    Floats s = 1 - t, first = s * s * s * (1.0F / 6), last = t * t * t * (1.0F / 6);
    Floats second = 2.0F / 3 - t * t + 3 * last;
    return (Records){{first, second, 1 - first - second - last, last}};
}

/* The weighted share of the texels from (left, top) on that are nearer the light than `nearness`.
 */
static Floats share_blocked(const ShadowMap *map, Ints left, Ints top, Triples place)
{
    Records across = spline_weights(place.x - floats_from_ints(left));
    Records down = spline_weights(place.y - floats_from_ints(top));
    Floats blocked = {0};
    for (int y = 0; y < SHADOW_FILTER_SIDE; y++) {
        Records texels = lanes_gather_at(map->nearness, 1, (top + y) * SHADOW_STRIDE + left);
        Floats row = {0};
#pragma GCC unroll 4
        for (int x = 0; x < SHADOW_FILTER_SIDE; x++)
            row += floats_keep(texels.field[x] > place.z, across.field[x]);
        blocked += row * down.field[y];
    }
    return blocked;
}

LANES_INLINE Floats share_lit(const ShadowMap *map, Triples point)
{
    Triples screen = triples_transform_point(point, map->from_world);
    Floats nearness = 1 / screen.z, one = floats_all(1);
    Triples place = {screen.x * nearness - 1, screen.y * nearness - 1, nearness};
    const float LAST = SHADOW_SIDE - SHADOW_FILTER_SIDE;
    Ints inside =
        (place.x > 0) & (place.x < LAST) & (place.y > 0) & (place.y < LAST) & (nearness > 0);
    if (!lanes_any(inside))
        return one;

    Ints left = ints_round(place.x - 0.5F) & inside, top = ints_round(place.y - 0.5F) & inside;
    Records tile = lanes_gather_at(
        map->tiles, 2, (top >> SHADOW_TILE_BITS) * SHADOW_TILES + (left >> SHADOW_TILE_BITS));
    Ints all_blocked = inside & (tile.field[0] > nearness);
    Ints some_blocked = inside & (tile.field[1] > nearness) & ~all_blocked;
    Floats lit = floats_keep(~all_blocked, one);
    if (lanes_any(some_blocked))
        lit -= floats_keep(some_blocked, floats_min(share_blocked(map, left, top, place), one));
    return lit;
}

void KERNEL(kernel_shadow)(const Plan *restrict plan, const Batch *restrict batch,
                           Shading *restrict shading)
{
    const ShadowMap *map = plan->shadow_map;
    Floats lift = floats_all(batch->draw->shape->material.is_ground ? 0 : LIFT * map->texel_size);
    for (int i = 0; i < batch->count; i++) {
        Triples point = triples_advance(triples_all(plan->rays.eye), shading->ray[i],
                                        1 / batch->spans[i].nearness);
        shading->unshadowed[i] = share_lit(map, triples_advance(point, shading->normal[i], lift));
    }
}
