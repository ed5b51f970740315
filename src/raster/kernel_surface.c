/* From a sample's triangle back to the surface there: its normal and its own colour.
 *
 * The sample's view ray is met with the triangle in the mesh's own coordinates. That is correct in
 * perspective by construction, and means that clipping never has to touch an attribute. */
#include "raster/kernel_batch.h"

/* An attribute over a triangle: at its first corner, and its change toward the other two. */
typedef struct {
    Triples first, to_second, to_third;
} Blend;

/* The second and third corners' weights; the first has the rest. */
typedef struct {
    Floats second, third;
} Weights;

/* What one step across or down the screen adds to the dot products below. */
typedef struct {
    Floats u, v, whole;
} Slopes;

/* One triangle in each lane. Neighbouring spans often show the same ones, so this is kept. */
typedef struct {
    Ints id;
    /* Sample (x, y) has the weight dot((x, y, 1), second) / dot((x, y, 1), whole) for the second
     * corner, and likewise for the third. */
    Triples second, third, whole;
    Blend normal, uv, color, alpha; /* alpha is in x */
    Slopes slopes[2];
} Facets;

typedef uint32_t Corners[3][LANES];

LANES_INLINE void corners_gather(const uint32_t *indices, Ints triangle, Corners corners)
{
    Records records = lanes_gather_at(indices, 3, triangle);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        ints_store(corners[i], (Ints)records.field[i]);
}

LANES_INLINE Blend blend_of(const Triples at[3])
{
    return (Blend){at[0], triples_sub(at[1], at[0]), triples_sub(at[2], at[0])};
}

/* `stride` numbers for each vertex, of which the first three are taken. */
LANES_INLINE Blend blend_gather(const float *array, size_t stride, Corners corners)
{
    Triples at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        LANES_KEEP_IN_MEMORY(corners[i]);
        Records records = lanes_gather(array, stride, corners[i]);
        at[i] = (Triples){records.field[0], records.field[1], records.field[2]};
    }
    return blend_of(at);
}

/* The same for an attribute that may have indices of its own. */
LANES_INLINE Blend blend_gather_by(const float *array, size_t stride, const uint32_t *own_indices,
                                   Ints triangle, Corners corners)
{
    Corners own;
    if (own_indices)
        corners_gather(own_indices, triangle, own);
    return blend_gather(array, stride, own_indices ? own : corners);
}

LANES_INLINE WidePixels colors_gather(const Pixel *colors, Ints index)
{
    return pixels_widen((Ints)lanes_gather_at(colors, 1, index).field[0]);
}

static void facets_load_colors(Facets *facets, const Mesh *mesh, Ints triangle, Corners corners)
{
    Triples color[3], alpha[3];
    for (int i = 0; i < 3; i++) {
        WidePixels pixels = mesh->face_colors ? colors_gather(mesh->face_colors, triangle)
                                              : colors_gather(mesh->colors, ints_load(corners[i]));
        color[i] = colors_from_pixels(pixels);
        alpha[i] = (Triples){.x = alphas_from_pixels(pixels)};
    }
    facets->color = blend_of(color);
    facets->alpha = blend_of(alpha);
}

/* Files have normals that are zero or NaN. The face's own stands in. */
LANES_INLINE void facets_mend_normals(Facets *facets, Triples face)
{
    Blend *normal = &facets->normal;
    Triples sum =
        triples_add(normal->first, triples_scale(triples_add(normal->to_second, normal->to_third),
                                                 floats_all(1.0F / 3)));
    Ints is_sound = triples_dot(sum, sum) > 0;
    if (lanes_all(is_sound))
        return;
    Triples none = {0};
    *normal = (Blend){triples_select(is_sound, normal->first, triples_normalize(face)),
                      triples_select(is_sound, normal->to_second, none),
                      triples_select(is_sound, normal->to_third, none)};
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
LANES_INLINE void facets_face_eye(Facets *facets, Triples face, Triples to_eye)
{
    Blend *normal = &facets->normal;
    Triples middle = blend_at(normal, (Weights){floats_all(1.0F / 3), floats_all(1.0F / 3)});
    Ints away = (triples_dot(face, to_eye) < 0) ^ (triples_dot(face, middle) < 0);
    Floats sign = floats_select(away, floats_all(-1), floats_all(1));
    *normal = (Blend){triples_scale(normal->first, sign), triples_scale(normal->to_second, sign),
                      triples_scale(normal->to_third, sign)};
}

/* The dot product of `v` with the ray through sample (x, y), as a function for value_at(). */
LANES_INLINE Triples dot_with_rays(const Rays *rays, Triples v)
{
    return (Triples){triples_dot(v, triples_all(rays->per_x)),
                     triples_dot(v, triples_all(rays->per_y)),
                     triples_dot(v, triples_all(rays->first))};
}

LANES_INLINE Floats value_at(Triples function, Floats x, Floats y)
{
    return function.x * x + (function.y * y + function.z);
}

LANES_INLINE Slopes slopes_of(const Blend *uv, Weights weights, Floats whole)
{
    Triples change = blend_change(uv, weights);
    return (Slopes){change.x, change.y, whole};
}

static bool has_colors(const Mesh *mesh)
{
    return mesh->colors || mesh->face_colors;
}

static __attribute__((noinline)) void facets_load(Facets *restrict facets,
                                                  const Draw *restrict draw, Ints id, bool is_flat)
{
    const Mesh *mesh = &draw->shape->mesh;
    const Material *material = &draw->shape->material;
    Ints triangle = id - draw->first_id;
    Corners corners;
    corners_gather(mesh->indices, triangle, corners);

    Blend position = blend_gather(mesh->positions, 3, corners);
    Triples to_eye = triples_sub(triples_all(draw->rays.eye), position.first);
    facets->id = id;
    Triples face = triples_cross(position.to_second, position.to_third);
    facets->second = dot_with_rays(&draw->rays, triples_cross(to_eye, position.to_third));
    facets->third = dot_with_rays(&draw->rays, triples_cross(position.to_second, to_eye));
    facets->whole = dot_with_rays(&draw->rays, face);

    if (mesh->normals && !is_flat) {
        facets->normal = blend_gather_by(mesh->normals, 3, mesh->normal_indices, triangle, corners);
        facets_mend_normals(facets, face);
    } else {
        facets->normal = (Blend){.first = triples_normalize(face)};
    }
    if (has_colors(mesh))
        facets_load_colors(facets, mesh, triangle, corners);
    if (material->two_sided)
        facets_face_eye(facets, face, to_eye);
    if (material->texture) {
        facets->uv = blend_gather_by(mesh->uvs, 2, mesh->uv_indices, triangle, corners);
        facets->slopes[0] =
            slopes_of(&facets->uv, (Weights){facets->second.x, facets->third.x}, facets->whole.x);
        facets->slopes[1] =
            slopes_of(&facets->uv, (Weights){facets->second.y, facets->third.y}, facets->whole.y);
    }
}

/* The texture coordinates are a quotient, so their change follows from the quotient rule. */
LANES_INLINE TexturePlaces place_on_texture(const Facets *facets, const float size[2],
                                            Weights weights, Floats per_whole)
{
    Triples offset = blend_change(&facets->uv, weights);
    Floats per_u = per_whole * size[0], per_v = per_whole * size[1];
    Floats squares[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Floats u = (facets->slopes[i].u - offset.x * facets->slopes[i].whole) * per_u;
        Floats v = (facets->slopes[i].v - offset.y * facets->slopes[i].whole) * per_v;
        squares[i] = u * u + v * v;
    }
    return (TexturePlaces){facets->uv.first.x + offset.x, facets->uv.first.y + offset.y,
                           floats_max(squares[0], squares[1])};
}

/* A corner's weight is zero along the opposite edge, so its numerator is the equation of that edge
 * on the screen. */
static Floats edge_coverage(const Facets *facets, Floats x, Floats y, float pixel_samples)
{
    const float HALF_WIDTH = 0.6F; /* in pixels */
    const Triples edges[3] = {
        facets->second, facets->third,
        triples_sub(facets->whole, triples_add(facets->second, facets->third))};
    Floats distance = floats_all(INFINITY);
    for (int i = 0; i < 3; i++) {
        Floats slope = floats_sqrt(edges[i].x * edges[i].x + edges[i].y * edges[i].y);
        distance = floats_min(floats_abs(value_at(edges[i], x, y)) / slope, distance);
    }
    return floats_clamp(HALF_WIDTH * pixel_samples + 0.5F - distance, 0, 1);
}

/* Leaves the normals in the mesh's own coordinates. */
static void meet_triangles(const Plan *plan, const Batch *restrict batch, Shading *restrict shading)
{
    const Draw *draw = batch->draw;
    const Material *material = &draw->shape->material;
    const TextureLevel *base = material->texture ? material->texture->levels : &(TextureLevel){0};
    /* A texture that seems larger is read from a coarser level. */
    float blur = (float)(1 << plan->look.texture_blur);
    const float size[2] = {(float)base->width * blur, (float)base->height * blur};
    Facets facets;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (i == 0 || lanes_any(span->chosen & (span->id != facets.id)))
            facets_load(&facets, draw, span->id, plan->look.shading == SHADING_FLAT);
        Floats x = floats_from_ints(lanes_index() + span->x),
               y = floats_from_ints(ints_all(span->y));
        Floats per_whole = 1 / value_at(facets.whole, x, y);
        /* Snapping lets a triangle cover a sample whose ray just misses it. */
        Weights weights = {floats_clamp(value_at(facets.second, x, y) * per_whole, 0, 1),
                           floats_clamp(value_at(facets.third, x, y) * per_whole, 0, 1)};
        if (!material->is_ground)
            shading->normal[i] = blend_at(&facets.normal, weights);
        if (has_colors(&draw->shape->mesh)) {
            shading->tint[i] = blend_at(&facets.color, weights);
            shading->tint_alpha[i] = blend_at(&facets.alpha, weights).x;
        }
        if (plan->look.shading == SHADING_WIRE)
            shading->line[i] = material->is_ground
                                   ? floats_all(0)
                                   : edge_coverage(&facets, x, y, (float)plan->request->samples_y);
        if (material->texture)
            shading->place[i] = place_on_texture(&facets, size, weights, per_whole);
    }
}

/* A point's disc faces the eye. */
static void meet_points(const Batch *restrict batch, Shading *restrict shading)
{
    const Draw *draw = batch->draw;
    const Pixel *colors = draw->shape->mesh.colors;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        shading->normal[i] =
            triples_scale(rays_through(&draw->rays, span->x, span->y), floats_all(-1));
        shading->line[i] = shading->tint_alpha[i] = floats_all(1);
        if (colors)
            shading->tint[i] = colors_from_pixels(colors_gather(colors, span->id - draw->first_id));
    }
}

static void find_colors(const Batch *restrict batch, Shading *restrict shading)
{
    const Shape *shape = batch->draw->shape;
    if (shape->material.texture)
        KERNEL(kernel_texture)(shape->material.texture, batch->count, shading);
    for (int i = 0; i < batch->count && !shape->material.texture; i++) {
        shading->color[i] = triples_all((const float[]){1, 1, 1});
        shading->alpha[i] = floats_all(1);
    }
    for (int i = 0; i < batch->count && has_colors(&shape->mesh); i++) {
        shading->color[i] = triples_multiply(shading->color[i], shading->tint[i]);
        shading->alpha[i] *= shading->tint_alpha[i];
    }
}

void KERNEL(kernel_surface)(const Plan *plan, const Batch *restrict batch,
                            Shading *restrict shading)
{
    const Shape *shape = batch->draw->shape;
    if (mesh_is_cloud(&shape->mesh))
        meet_points(batch, shading);
    else
        meet_triangles(plan, batch, shading);
    for (int i = 0; i < batch->count; i++)
        shading->normal[i] = shape->material.is_ground
                                 ? triples_all((const float[]){0, 1, 0})
                                 : triples_normalize(triples_transform(
                                       shading->normal[i], batch->draw->normal_to_world));
    find_colors(batch, shading);
}

Ints KERNEL(kernel_mask)(const Plan *plan, const Draw *draw, Span span)
{
    Batch batch;
    Shading shading;
    batch.draw = draw;
    batch.count = 1;
    batch.spans[0] = span;
    meet_triangles(plan, &batch, &shading);
    find_colors(&batch, &shading);
    return span.chosen &
           (shading.alpha[0] * (1 - draw->shape->material.transparency) >= draw->cutoff);
}
