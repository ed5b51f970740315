/* From a sample's triangle back to the surface there: its normal and its own colour.
 *
 * The sample's view ray is met with the triangle in the mesh's own coordinates. That is correct in
 * perspective by construction, and means that clipping never has to touch an attribute.
 *
 * Each step runs over the whole batch before the next, so that the processor can fetch one span's
 * vertices while it works on another's. */
#include "raster/kernel_batch.h"

/* An attribute over a triangle: at its first corner, and its change toward the other two. */
typedef struct {
    Triples first, to_second, to_third;
} Blend;

/* The second and third corners' weights; the first has the rest. */
typedef struct {
    Floats second, third;
} Weights;

typedef uint32_t Corners[3][LANES];

/* What the steps hand on, for each span. */
typedef struct {
    bool is_new[BATCH_CAPACITY]; /* otherwise it shows the triangles of the last span that was */
    Corners corners[BATCH_CAPACITY];
    Weights weights[BATCH_CAPACITY];
    Triples face[BATCH_CAPACITY]; /* the triangle's normal, on the side that is seen */
} Meetings;

/* A triangle in each lane, as the screen has it. Sample (x, y) has the weight
 * dot((x, y, 1), second) / dot((x, y, 1), whole) for the second corner, and likewise for the third.
 */
typedef struct {
    Triples second, third, whole;
    Triples face;
} Planes;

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

LANES_INLINE Triples blend_change(const Blend *blend, Weights weights)
{
    return triples_advance(triples_scale(blend->to_second, weights.second), blend->to_third,
                           weights.third);
}

LANES_INLINE Triples blend_at(const Blend *blend, Weights weights)
{
    return triples_add(blend->first, blend_change(blend, weights));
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

static void find_corners(const Batch *restrict batch, Meetings *restrict meetings)
{
    const uint32_t *indices = batch->draw->shape->mesh.indices;
    int32_t first_id = batch->draw->first_id;
    Ints last = ints_all(NO_TRIANGLE);
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        meetings->is_new[i] = lanes_any(span->chosen & (span->id != last));
        if (meetings->is_new[i]) {
            corners_gather(indices, span->id - first_id, meetings->corners[i]);
            last = span->id;
        }
    }
}

LANES_INLINE Planes planes_of(const Draw *draw, Corners corners)
{
    Blend position = blend_gather(draw->shape->mesh.positions, 3, corners);
    Triples to_eye = triples_sub(triples_all(draw->rays.eye), position.first);
    Triples face = triples_cross(position.to_second, position.to_third);
    /* Near an outline, a coarse triangle may stand for one that faces away. Its front still counts.
     */
    bool is_front = draw->is_coarse && draw->keeps_clockwise != draw->keeps_anticlockwise;
    return (Planes){dot_with_rays(&draw->rays, triples_cross(to_eye, position.to_third)),
                    dot_with_rays(&draw->rays, triples_cross(position.to_second, to_eye)),
                    dot_with_rays(&draw->rays, face),
                    triples_negate_where((triples_dot(face, to_eye) < 0) & (is_front - 1), face)};
}

/* A triangle's texture coordinates, and what a step across or down adds to their numerators. */
typedef struct {
    Blend uv;
    Triples across, down;
} Mapping;

LANES_INLINE Mapping mapping_of(const Draw *draw, const Planes *planes, Ints id, Corners corners)
{
    const Mesh *mesh = &draw->shape->mesh;
    Blend uv = blend_gather_by(mesh->uvs, 2, mesh->uv_indices, id - draw->first_id, corners);
    return (Mapping){uv, blend_change(&uv, (Weights){planes->second.x, planes->third.x}),
                     blend_change(&uv, (Weights){planes->second.y, planes->third.y})};
}

/* The texture coordinates are a quotient, so their change follows from the quotient rule. */
LANES_INLINE Floats texels_squared(Triples numerator_step, Floats whole_step, Triples offset,
                                   Floats per_u, Floats per_v)
{
    Floats u = (numerator_step.x - offset.x * whole_step) * per_u,
           v = (numerator_step.y - offset.y * whole_step) * per_v;
    return u * u + v * v;
}

LANES_INLINE TexturePlaces place_on_texture(const Planes *planes, const Mapping *mapping,
                                            const float size[2], Weights weights, Floats per_whole)
{
    Triples offset = blend_change(&mapping->uv, weights);
    Floats per_u = per_whole * size[0], per_v = per_whole * size[1];
    return (TexturePlaces){
        mapping->uv.first.x + offset.x, mapping->uv.first.y + offset.y,
        floats_max(texels_squared(mapping->across, planes->whole.x, offset, per_u, per_v),
                   texels_squared(mapping->down, planes->whole.y, offset, per_u, per_v))};
}

/* A corner's weight is zero along the opposite edge, so its numerator is the equation of that edge
 * on the screen. */
LANES_INLINE Floats edge_coverage(const Planes *planes, Floats x, Floats y, float pixel_samples)
{
    const float HALF_WIDTH = 0.6F; /* in pixels */
    const Triples edges[3] = {
        planes->second, planes->third,
        triples_sub(planes->whole, triples_add(planes->second, planes->third))};
    Floats distance = floats_all(INFINITY);
    for (int i = 0; i < 3; i++) {
        Floats slope = floats_sqrt(edges[i].x * edges[i].x + edges[i].y * edges[i].y);
        distance = floats_min(floats_abs(value_at(edges[i], x, y)) / slope, distance);
    }
    return floats_clamp(HALF_WIDTH * pixel_samples + 0.5F - distance, 0, 1);
}

/* A texture that seems larger is read from a coarser level. */
LANES_INLINE void apparent_size(const Plan *plan, const Texture *texture, float size[2])
{
    size[0] = (float)(texture->levels->width << plan->look.texture_blur);
    size[1] = (float)(texture->levels->height << plan->look.texture_blur);
}

/* Its callers give the last two as constants, so that each gets a loop without what it does not
 * need. */
LANES_INLINE void find_weights(const Plan *plan, const Batch *restrict batch,
                               Meetings *restrict meetings, Shading *restrict shading,
                               const Texture *texture, bool with_lines)
{
    const Draw *draw = batch->draw;
    float size[2] = {0};
    if (texture)
        apparent_size(plan, texture, size);
    Planes planes = {0};
    Mapping mapping = {0};
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (meetings->is_new[i])
            planes = planes_of(draw, meetings->corners[i]);
        if (meetings->is_new[i] && texture)
            mapping = mapping_of(draw, &planes, span->id, meetings->corners[i]);
        Floats x = floats_from_ints(lanes_index() + span->x),
               y = floats_from_ints(ints_all(span->y));
        Floats per_whole = 1 / value_at(planes.whole, x, y);
        /* Snapping lets a triangle cover a sample whose ray just misses it. */
        Weights weights = {floats_clamp(value_at(planes.second, x, y) * per_whole, 0, 1),
                           floats_clamp(value_at(planes.third, x, y) * per_whole, 0, 1)};
        meetings->weights[i] = weights;
        meetings->face[i] = planes.face;
        if (texture)
            shading->place[i] = place_on_texture(&planes, &mapping, size, weights, per_whole);
        if (with_lines)
            shading->line[i] = edge_coverage(&planes, x, y, (float)plan->request->samples_y);
    }
}

static void meet_triangles(const Plan *plan, const Batch *batch, Meetings *meetings,
                           Shading *shading)
{
    const Material *material = &batch->draw->shape->material;
    find_corners(batch, meetings);
    if (plan->look.shading == SHADING_WIRE)
        find_weights(plan, batch, meetings, shading, material->texture, true);
    else if (material->texture)
        find_weights(plan, batch, meetings, shading, material->texture, false);
    else
        find_weights(plan, batch, meetings, shading, NULL, false);
}

/* The ground needs no weights. Its texture coordinates are functions of the screen like them. */
static void map_ground(const Plan *plan, const Batch *restrict batch, Shading *restrict shading)
{
    const Draw *draw = batch->draw;
    float size[2];
    apparent_size(plan, draw->shape->material.texture, size);
    Ints last = ints_all(NO_TRIANGLE);
    Triples whole = {0}, u = {0}, v = {0};
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (lanes_any(span->chosen & (span->id != last))) {
            Corners corners;
            corners_gather(draw->shape->mesh.indices, (last = span->id) - draw->first_id, corners);
            Planes planes = planes_of(draw, corners);
            Blend uv = blend_gather(draw->shape->mesh.uvs, 2, corners);
            whole = planes.whole;
            u = triples_advance(
                triples_advance(triples_scale(whole, uv.first.x), planes.second, uv.to_second.x),
                planes.third, uv.to_third.x);
            v = triples_advance(
                triples_advance(triples_scale(whole, uv.first.y), planes.second, uv.to_second.y),
                planes.third, uv.to_third.y);
        }
        Floats x = floats_from_ints(lanes_index() + span->x),
               y = floats_from_ints(ints_all(span->y));
        Floats per_whole = 1 / value_at(whole, x, y), per_u = per_whole * size[0],
               per_v = per_whole * size[1];
        Triples at = {.x = value_at(u, x, y) * per_whole, .y = value_at(v, x, y) * per_whole};
        shading->place[i] = (TexturePlaces){
            at.x, at.y,
            floats_max(texels_squared((Triples){.x = u.x, .y = v.x}, whole.x, at, per_u, per_v),
                       texels_squared((Triples){.x = u.y, .y = v.y}, whole.y, at, per_u, per_v))};
    }
}

/* In the mesh's own coordinates. */
static void blend_normals(const Batch *restrict batch, Meetings *restrict meetings,
                          Shading *restrict shading)
{
    const Shape *shape = batch->draw->shape;
    Blend normals = {0};
    for (int i = 0; i < batch->count; i++) {
        if (meetings->is_new[i])
            normals =
                blend_gather_by(shape->mesh.normals, 3, shape->mesh.normal_indices,
                                batch->spans[i].id - batch->draw->first_id, meetings->corners[i]);
        /* The normal goes to the side that is seen, however the surface is wound. Where a file has
         * made it zero or NaN, the face's own stands in. */
        Triples normal = blend_at(&normals, meetings->weights[i]);
        Floats agreement = triples_dot(normal, meetings->face[i]);
        shading->normal[i] =
            triples_select(floats_abs(agreement) > 0, triples_negate_where(agreement < 0, normal),
                           meetings->face[i]);
    }
}

static void find_normals(const Plan *plan, const Batch *restrict batch, Meetings *restrict meetings,
                         Shading *restrict shading)
{
    const Mesh *mesh = &batch->draw->shape->mesh;
    const Triples *own = meetings->face;
    if (mesh->normals && !mesh_is_cloud(mesh) && plan->look.shading != SHADING_FLAT) {
        blend_normals(batch, meetings, shading);
        own = shading->normal;
    }
    for (int i = 0; i < batch->count; i++)
        shading->normal[i] =
            triples_normalize(triples_transform(own[i], batch->draw->normal_to_world));
}

LANES_INLINE void tint(Shading *shading, int span, Triples color, Floats alpha)
{
    shading->color[span] = triples_multiply(shading->color[span], color);
    shading->alpha[span] *= alpha;
}

/* `colors` has one for each triangle or point. */
static void tint_by_primitive(const Batch *restrict batch, const Pixel *colors,
                              Shading *restrict shading)
{
    for (int i = 0; i < batch->count; i++) {
        WidePixels pixels = colors_gather(colors, batch->spans[i].id - batch->draw->first_id);
        tint(shading, i, colors_from_pixels(pixels), alphas_from_pixels(pixels));
    }
}

static void tint_by_vertex(const Batch *restrict batch, Meetings *restrict meetings,
                           Shading *restrict shading)
{
    Blend colors = {0}, alphas = {0}; /* alpha is in x */
    for (int i = 0; i < batch->count; i++) {
        if (meetings->is_new[i]) {
            Triples color[3], alpha[3];
            for (int k = 0; k < 3; k++) {
                WidePixels pixels = colors_gather(batch->draw->shape->mesh.colors,
                                                  ints_load(meetings->corners[i][k]));
                color[k] = colors_from_pixels(pixels);
                alpha[k] = (Triples){.x = alphas_from_pixels(pixels)};
            }
            colors = blend_of(color);
            alphas = blend_of(alpha);
        }
        tint(shading, i, blend_at(&colors, meetings->weights[i]),
             blend_at(&alphas, meetings->weights[i]).x);
    }
}

static void read_texture(const Batch *restrict batch, Shading *restrict shading)
{
    const Texture *texture = batch->draw->shape->material.texture;
    if (texture)
        KERNEL(kernel_texture)(texture, batch->count, shading);
    for (int i = 0; i < batch->count && !texture; i++) {
        shading->color[i] = triples_all((const float[]){1, 1, 1});
        shading->alpha[i] = floats_all(1);
    }
}

static void find_colors(const Batch *restrict batch, Meetings *restrict meetings,
                        Shading *restrict shading)
{
    const Mesh *mesh = &batch->draw->shape->mesh;
    read_texture(batch, shading);
    const Pixel *whole_colors = mesh_is_cloud(mesh) ? mesh->colors : mesh->face_colors;
    if (whole_colors)
        tint_by_primitive(batch, whole_colors, shading);
    else if (mesh->colors)
        tint_by_vertex(batch, meetings, shading);
}

/* A point's disc faces the eye. */
static void meet_points(const Batch *restrict batch, Meetings *restrict meetings,
                        Shading *restrict shading)
{
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        meetings->face[i] =
            triples_scale(rays_through(&batch->draw->rays, span->x, span->y), floats_all(-1));
        shading->line[i] = floats_all(1);
    }
}

/* The ground is level, has no colours of its own, and in a wireframe shows only its grid. */
static void meet_ground(const Plan *plan, const Batch *restrict batch, Shading *restrict shading)
{
    if (batch->draw->shape->material.texture)
        map_ground(plan, batch, shading);
    for (int i = 0; i < batch->count; i++)
        shading->normal[i] = triples_all((const float[]){0, 1, 0});
    if (plan->look.shading == SHADING_WIRE)
        memset(shading->line, 0, sizeof shading->line);
}

void KERNEL(kernel_surface)(const Plan *plan, const Batch *restrict batch,
                            Shading *restrict shading)
{
    const Shape *shape = batch->draw->shape;
    Meetings meetings;
    if (shape->material.is_ground) {
        meet_ground(plan, batch, shading);
        read_texture(batch, shading);
        return;
    }
    if (mesh_is_cloud(&shape->mesh))
        meet_points(batch, &meetings, shading);
    else
        meet_triangles(plan, batch, &meetings, shading);
    find_normals(plan, batch, &meetings, shading);
    find_colors(batch, &meetings, shading);
}

Ints KERNEL(kernel_mask)(const Plan *plan, const Draw *draw, Span span)
{
    Batch batch;
    Meetings meetings;
    Shading shading;
    batch.draw = draw;
    batch.count = 1;
    batch.spans[0] = span;
    meet_triangles(plan, &batch, &meetings, &shading);
    find_colors(&batch, &meetings, &shading);
    return span.chosen &
           (shading.alpha[0] * (1 - draw->shape->material.transparency) >= draw->cutoff);
}
