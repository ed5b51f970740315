/* From a sample's triangle back to the surface there: its normal and its own colour.
 *
 * The sample's view ray is met with the triangle in the mesh's own coordinates. That is correct in
 * perspective by construction, and means that clipping never has to touch an attribute. */
#ifndef RASTER_KERNEL_SURFACE_H
#define RASTER_KERNEL_SURFACE_H

#include "math/triples.h"
#include "raster/kernel_texture.h"
#include "raster/plan.h"

/* An attribute over a triangle: at its first corner, and its change toward the other two. */
typedef struct {
    Triples first, to_second, to_third;
} Blend;

/* One triangle in each lane. Neighbouring samples often show the same ones, so this is kept. */
typedef struct {
    Ints id;
    /* A ray meets the triangle at the weights dot(ray, second) / dot(ray, whole) for the second
     * corner, and likewise for the third. */
    Triples second, third, whole;
    Blend normal, uv;
} Facets;

/* The second and third corners' weights; the first has the rest. */
typedef struct {
    Floats second, third;
} Weights;

LANES_INLINE Triples rays_at(const Rays *rays, Floats x, float y)
{
    Triples row_start =
        triples_advance(triples_all(rays->first), triples_all(rays->per_y), floats_all(y));
    return triples_advance(row_start, triples_all(rays->per_x), x);
}

/* `stride` numbers for each vertex, of which the first three are taken. */
LANES_INLINE Blend blend_gather(const float *array, size_t stride, uint32_t corners[3][LANES])
{
    Triples at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        Records records = lanes_gather(array, stride, corners[i]);
        at[i] = (Triples){records.field[0], records.field[1], records.field[2]};
    }
    return (Blend){at[0], triples_sub(at[1], at[0]), triples_sub(at[2], at[0])};
}

LANES_INLINE Triples blend_change(const Blend *blend, Weights weights)
{
    return triples_advance(triples_scale(blend->to_second, weights.second), blend->to_third,
                           weights.third);
}

LANES_INLINE Triples blend_at(const Blend *blend, Weights weights)
{
    return triples_add(blend->first, blend_change(blend, weights));
}

/* Turns the normals of a two-sided surface to the side that is seen, however it is wound. */
LANES_INLINE void facets_face_eye(Facets *facets, Triples to_eye)
{
    Blend *normal = &facets->normal;
    Triples middle = blend_at(normal, (Weights){floats_all(1.0F / 3), floats_all(1.0F / 3)});
    Ints away = (triples_dot(facets->whole, to_eye) < 0) ^ (triples_dot(facets->whole, middle) < 0);
    Floats sign = floats_select(away, floats_all(-1), floats_all(1));
    *normal = (Blend){triples_scale(normal->first, sign), triples_scale(normal->to_second, sign),
                      triples_scale(normal->to_third, sign)};
}

/* Every lane's id must belong to `draw`. */
static inline void facets_load(Facets *facets, const Draw *draw, Ints id)
{
    const Mesh *mesh = &draw->shape->mesh;
    Records indices = lanes_gather_at(mesh->indices, 3, id - draw->first_id);
    uint32_t corners[3][LANES];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        ints_store(corners[i], (Ints)indices.field[i]);
    LANES_KEEP_IN_MEMORY(corners);

    Blend position = blend_gather(mesh->positions, 3, corners);
    Triples to_eye = triples_sub(triples_all(draw->rays.eye), position.first);
    facets->id = id;
    facets->second = triples_cross(to_eye, position.to_third);
    facets->third = triples_cross(position.to_second, to_eye);
    facets->whole = triples_cross(position.to_second, position.to_third);

    facets->normal = mesh->normals ? blend_gather(mesh->normals, 3, corners)
                                   : (Blend){.first = triples_normalize(facets->whole)};
    if (draw->shape->material.two_sided)
        facets_face_eye(facets, to_eye);
    if (draw->shape->material.texture)
        facets->uv = blend_gather(mesh->uvs, 2, corners);
}

/* How the weights change when the ray moves by `step`: the quotient rule. */
LANES_INLINE Weights weights_change(const Facets *facets, Weights weights, Floats per_whole,
                                    const float step[3])
{
    Triples ray_step = triples_all(step);
    Floats whole = triples_dot(ray_step, facets->whole);
    return (Weights){(triples_dot(ray_step, facets->second) - weights.second * whole) * per_whole,
                     (triples_dot(ray_step, facets->third) - weights.third * whole) * per_whole};
}

typedef struct {
    Triples normal; /* in the world, of unit length */
    Triples tint;   /* the texture's colour, or white */
} SurfacePoints;

LANES_INLINE Triples surface_texture(const Facets *facets, const Draw *draw, Weights weights,
                                     Floats per_whole)
{
    const Blend *uv = &facets->uv;
    Triples here = blend_at(uv, weights);
    Triples per_x = blend_change(uv, weights_change(facets, weights, per_whole, draw->rays.per_x));
    Triples per_y = blend_change(uv, weights_change(facets, weights, per_whole, draw->rays.per_y));
    TexturePlaces places = {here.x, here.y, per_x.x, per_x.y, per_y.x, per_y.y};
    WidePixels texel = texture_sample(draw->shape->material.texture, &places);
    Triples color = {pixels_channel(texel, PIXEL_RED), pixels_channel(texel, PIXEL_GREEN),
                     pixels_channel(texel, PIXEL_BLUE)};
    return triples_scale(color, floats_all(1.0F / 255));
}

LANES_INLINE SurfacePoints surface_at(const Facets *facets, const Draw *draw, Floats x, float y)
{
    Triples ray = rays_at(&draw->rays, x, y);
    Floats per_whole = 1 / triples_dot(ray, facets->whole);
    /* Snapping lets a triangle cover a sample whose ray just misses it. */
    Weights weights = {floats_clamp(triples_dot(ray, facets->second) * per_whole, 0, 1),
                       floats_clamp(triples_dot(ray, facets->third) * per_whole, 0, 1)};

    Triples normal = triples_transform(blend_at(&facets->normal, weights), draw->normal_to_world);
    SurfacePoints points = {triples_normalize(normal), triples_all((const float[]){1, 1, 1})};
    if (draw->shape->material.texture)
        points.tint = surface_texture(facets, draw, weights, per_whole);
    return points;
}

#endif
