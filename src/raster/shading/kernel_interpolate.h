/* Perspective-correct barycentric coordinates for each sample, and interpolation of attributes.
 *
 * The sample's view ray is intersected with the triangle in the mesh's own coordinates. That is
 * correct in perspective by construction, and means that clipping never has to touch an attribute.
 */
#ifndef RASTER_SHADING_KERNEL_INTERPOLATE_H
#define RASTER_SHADING_KERNEL_INTERPOLATE_H

#include "raster/shading/kernel_batch.h"

/* An attribute over a triangle: at its first corner, and its change toward the other two. */
typedef struct {
    Triples first, to_second, to_third;
} Varying;

/* The second and third corners' weights; the first has the rest. */
typedef struct {
    Floats second, third;
} Barycentrics;

/* The indices of a triangle's vertices, for each lane. */
typedef uint32_t Corners[3][LANES];

/* For each span of a batch. */
typedef struct {
    bool is_new[BATCH_CAPACITY];     /* if not, it has the last new span's triangles */
    Corners corners[BATCH_CAPACITY]; /* only where it is new */
    Barycentrics barycentrics[BATCH_CAPACITY];
    Triples face[BATCH_CAPACITY]; /* the triangle's normal, on the side that is seen */
} Interpolants;

/* Also sets `uv` for a texture, and `line` for a wireframe. */
void KERNEL(kernel_interpolate_triangles)(const FrameSetup *setup, const Batch *batch,
                                          Interpolants *interpolants, Shading *shading);

/* After that, sets `uv` for one of the material's maps. */
void KERNEL(kernel_interpolate_map)(const Batch *batch, const MaterialMap *map,
                                    Interpolants *interpolants, Shading *shading);

/* Sets only `face` and `line`. */
void KERNEL(kernel_interpolate_points)(const Viewport *viewport, const Batch *batch,
                                       Interpolants *interpolants, Shading *shading);

/* After that, for lines: each is taken as a triangle whose third corner has no weight. */
void KERNEL(kernel_interpolate_lines)(const Viewport *viewport, const Batch *batch,
                                      Interpolants *interpolants);

/* Sets only `uv`, for a ground that has a texture. */
void KERNEL(kernel_interpolate_ground)(const Batch *batch, Shading *shading);

LANES_INLINE void corners_gather(const uint32_t *indices, Ints triangle, Corners corners)
{
    Records records = lanes_gather_at(indices, 3, triangle);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        ints_store(corners[i], (Ints)records.field[i]);
}

LANES_INLINE Varying varying_of(const Triples at[3])
{
    return (Varying){at[0], triples_sub(at[1], at[0]), triples_sub(at[2], at[0])};
}

/* `stride` numbers for each vertex, of which the first three are taken. */
LANES_INLINE Varying varying_gather(const float *array, size_t stride, Corners corners)
{
    Triples at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        LANES_KEEP_IN_MEMORY(corners[i]);
        Records records = lanes_gather(array, stride, corners[i]);
        at[i] = (Triples){records.field[0], records.field[1], records.field[2]};
    }
    return varying_of(at);
}

/* The same for an attribute that may have indices of its own. */
LANES_INLINE Varying varying_gather_by(const float *array, size_t stride,
                                       const uint32_t *own_indices, Ints triangle, Corners corners)
{
    Corners own;
    if (own_indices)
        corners_gather(own_indices, triangle, own);
    return varying_gather(array, stride, own_indices ? own : corners);
}

LANES_INLINE Triples uv_transform_step(const UvTransform *transform, Triples step)
{
    return (Triples){.x = transform->u[0] * step.x + transform->u[1] * step.y,
                     .y = transform->v[0] * step.x + transform->v[1] * step.y};
}

/* A map's own texture coordinates, in x and y. */
LANES_INLINE Varying varying_of_map(const DrawCall *draw, const MaterialMap *map, Ints id,
                                    Corners corners)
{
    const Mesh *mesh = draw->mesh;
    const UvTransform *transform = &map->transform;
    Varying uv = varying_gather_by(map->uses_second_uvs ? mesh->second_uvs : mesh->uvs, 2,
                                   mesh->uv_indices, id - draw->first_id, corners);
    Triples offset = triples_all((const float[]){transform->u[2], transform->v[2], 0});
    return (Varying){triples_add(uv_transform_step(transform, uv.first), offset),
                     uv_transform_step(transform, uv.to_second),
                     uv_transform_step(transform, uv.to_third)};
}

LANES_INLINE Triples varying_change(const Varying *varying, Barycentrics barycentrics)
{
    return triples_advance(triples_scale(varying->to_second, barycentrics.second),
                           varying->to_third, barycentrics.third);
}

LANES_INLINE Triples varying_at(const Varying *varying, Barycentrics barycentrics)
{
    return triples_add(varying->first, varying_change(varying, barycentrics));
}

#endif
