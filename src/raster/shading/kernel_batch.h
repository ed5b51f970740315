/* Samples of one instance, shaded together in stages.
 *
 * Each stage is a short loop over the whole batch. The processor can then overlap the work of
 * several vectors, where one long chain of steps would leave it waiting for each result. */
#ifndef RASTER_SHADING_KERNEL_BATCH_H
#define RASTER_SHADING_KERNEL_BATCH_H

#include "raster/band.h"
#include "raster/setup/kernel_projection.h"

enum { BATCH_CAPACITY = 32 };

/* A vector of samples. */
typedef struct {
    Ints id;     /* all from the batch's draw call, even in inactive lanes */
    Ints active; /* a mask of the lanes that show it */
    Floats inv_w;
    Floats across, down; /* each lane's position, in samples */
    int x, y;            /* the first lane's, if the lanes lie side by side */
} Span;

/* Samples side by side, from (x, y) on. */
LANES_INLINE Span span_along_row(Ints id, Ints active, Floats inv_w, int x, int y)
{
    return (Span){id, active, inv_w, floats_counting_from(x), floats_from_ints(ints_all(y)), x, y};
}

typedef struct {
    const DrawCall *draw;
    int count;
    int footprint; /* each lane stands for a square of this many samples a side */
    Span spans[BATCH_CAPACITY];
} Batch;

/* Where the samples fall on a texture. */
typedef struct {
    Floats u, v;
    Floats step_squared; /* in texels, to the next sample across or down: whichever is farther */
} TextureCoordinates;

/* The upper left of the four texels around each sample, and the one below it. The low bytes of x
 * and y say how far past that texel the sample lies. */
typedef struct {
    uint32_t upper[LANES], lower[LANES];
    Ints x, y;
} TexelAddresses;

/* What the stages hand on, for each span. */
typedef struct {
    TextureCoordinates uv[BATCH_CAPACITY];
    TexelAddresses addresses[BATCH_CAPACITY];
    const Texture *addressed;       /* whose layout those are for; NULL once `uv` has changed */
    Triples normal[BATCH_CAPACITY]; /* in world space, of unit length */
    Triples ray[BATCH_CAPACITY];    /* from the eye, in world space */
    Floats ray_length[BATCH_CAPACITY];
    Floats unshadowed[BATCH_CAPACITY];
    Floats sunlight[BATCH_CAPACITY], wetness[BATCH_CAPACITY]; /* of a terrain, from 0 to 1 */
    Floats lambert[BATCH_CAPACITY]; /* max(N . L, 0), times `unshadowed` */
    Triples color[BATCH_CAPACITY];
    Floats alpha[BATCH_CAPACITY];
    Floats line[BATCH_CAPACITY];       /* how much of a wireframe's line covers the sample */
    Floats brightness[BATCH_CAPACITY]; /* for styles without colour */

    /* Only for a material with maps. The last three need a map of their own kind. */
    Floats metallic[BATCH_CAPACITY], roughness[BATCH_CAPACITY], occlusion[BATCH_CAPACITY];
    Floats transmission[BATCH_CAPACITY];
    Triples reflectance[BATCH_CAPACITY], emission[BATCH_CAPACITY]; /* linear */
    Triples unmapped_normal[BATCH_CAPACITY];

    /* Only for a material with transmission: the share of the light from behind that passes. */
    Triples transmitted[BATCH_CAPACITY];
} Shading;

/* The normals of the surface's own shape, without its normal map's detail. */
static inline const Triples *unmapped_normals(const Batch *batch, const Shading *shading)
{
    return batch->draw->material->maps[MAP_NORMAL].texture ? shading->unmapped_normal
                                                           : shading->normal;
}

LANES_INLINE Triples emission_at(const Material *material, const Shading *shading, int span)
{
    return material->maps[MAP_EMISSION].texture ? shading->emission[span]
                                                : triples_all(material->emission);
}

/* A span's surface is at eye + ray / scale, in the world. */
typedef struct {
    Triples ray;
    Floats length, scale;
} Sight;

/* `is_ortho` is the viewport's. A loop that most samples go through gives it as a constant. */
LANES_INLINE Sight sight_of(const FrameSetup *setup, const Batch *batch, const Shading *shading,
                            int index, bool is_ortho)
{
    const Viewport *viewport = &setup->viewport;
    const Span *span = &batch->spans[index];
    if (!is_ortho)
        return (Sight){shading->ray[index], shading->ray_length[index], span->inv_w};
    Triples ray = rays_to_surface(viewport, &viewport->rays, span->across, span->down, span->inv_w);
    return (Sight){ray, triples_length(ray), floats_all(viewport->per_focus)};
}

/* The cosine between the normal and the direction to the eye, without its sign. */
LANES_INLINE Floats n_dot_v(const Shading *shading, int span)
{
    return floats_abs(triples_dot(shading->normal[span], shading->ray[span])) /
           shading->ray_length[span];
}

/* 0 at the front of the scene's bounds, and 1 at the back. */
LANES_INLINE Floats normalized_depth(const FrameSetup *setup, const Span *span)
{
    return (depths_to_w(&setup->viewport, span->inv_w) - setup->scene_front) *
           (1 / setup->scene_depth);
}

/* In cells. Noise that is fixed to the ground repeats, so that its coordinates can stay small. */
enum { GROUND_NOISE_PERIOD = 1024 };

/* The eye's x and z in such noise. */
static inline void ground_noise_origin(const FrameSetup *setup, float per_cell, float origin[2])
{
    double x = setup->viewport.eye.x * per_cell, z = setup->viewport.eye.z * per_cell;
    origin[0] = (float)(x - GROUND_NOISE_PERIOD * floor(x / GROUND_NOISE_PERIOD));
    origin[1] = (float)(z - GROUND_NOISE_PERIOD * floor(z / GROUND_NOISE_PERIOD));
}

/* Takes the batch through all the stages that the frame's settings call for. */
void KERNEL(kernel_shade_batch)(const FrameSetup *setup, const Batch *batch, bool with_gbuffer,
                                Shading *shading);

/* The stages, in order. */

/* Sets `normal`, and `color` and `alpha` to the surface's own, before its material's. Sets `line`
 * for a wireframe, and what the material's maps give. */
void KERNEL(kernel_surface)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* The alpha test: those of the span's active lanes whose alpha is at least the draw call's cutoff.
 */
Ints KERNEL(kernel_alpha_test)(const FrameSetup *setup, const DrawCall *draw, Span span);

/* Sets `color` and `alpha` from `uv`. */
void KERNEL(kernel_texture)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* The map's texels at `uv`. It takes over the last texture's `addresses` if they fit. */
void KERNEL(kernel_texels)(const FrameSetup *setup, const Batch *batch, const MaterialMap *map,
                           Shading *shading, WidePixels texels[BATCH_CAPACITY]);

/* Part of kernel_surface(), for a terrain's tile. Also sets `sunlight` and `wetness`. */
void KERNEL(kernel_terrain)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Sets `ray` and `ray_length`. */
void KERNEL(kernel_rays)(const Viewport *viewport, const Batch *batch, Shading *shading);

/* Lays the ground's grid over `color` or, for a wireframe, sets `line` to it. */
void KERNEL(kernel_grid)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Mottles `color`, on ground that is near the eye. */
void KERNEL(kernel_ground_detail)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Sets `unshadowed`, where the surface faces the light. Elsewhere it is 1. */
void KERNEL(kernel_shadow)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Sets `lambert` and `transmitted`, and turns `color` into what is displayed. */
void KERNEL(kernel_light)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Part of that, for LIGHTING_PHYSICAL. */
void KERNEL(kernel_light_physically)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Adds the frame's reflection to `color`, where it is water. */
void KERNEL(kernel_water)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Distance fog: fades `color` into the horizon's with distance. */
void KERNEL(kernel_fog)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* The other shading modes. Each sets `color` and `brightness`, and the last `alpha` too. */
void KERNEL(kernel_show_normals)(const Batch *batch, Shading *shading);
void KERNEL(kernel_show_depth)(const FrameSetup *setup, const Batch *batch, Shading *shading);
void KERNEL(kernel_show_wireframe)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Sets `color` to the sky's. Of the batch, it needs only the positions. */
void KERNEL(kernel_sky)(const FrameSetup *setup, const Batch *batch, Shading *shading);

/* Fills `pixels` with row y of the sky, where any of a vector's `ids` is NO_TRIANGLE. The two may
 * not overlap. */
void KERNEL(kernel_sky_row)(const FrameSetup *setup, int y, const int32_t *ids, Pixel *pixels);

#endif
