/* Each step runs over the whole batch before the next, so that the processor can fetch one span's
 * vertices while it works on another's. */
#include "raster/shading/kernel_interpolate.h"

/* A triangle in each lane, as linear functions of the screen. At sample (x, y), the second corner's
 * barycentric weight is dot((x, y, 1), second) / dot((x, y, 1), denominator); likewise the third.
 */
typedef struct {
    Triples second, third, denominator;
    Triples face;
} BarycentricPlanes;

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

static void fetch_indices(const Batch *restrict batch, Interpolants *restrict interpolants)
{
    const uint32_t *indices = batch->draw->mesh->indices;
    int32_t first_id = batch->draw->first_id;
    Ints last = ints_all(NO_TRIANGLE);
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        interpolants->is_new[i] = lanes_any(span->active & (span->id != last));
        if (interpolants->is_new[i]) {
            corners_gather(indices, span->id - first_id, interpolants->corners[i]);
            last = span->id;
        }
    }
}

/* For parallel rays, it is the ray's origin that moves across the screen, and not its direction. */
static void find_ortho_planes(const DrawCall *draw, Corners corners, BarycentricPlanes *planes)
{
    const Rays *rays = &draw->rays;
    Varying position = varying_gather(draw->mesh->positions, 3, corners);
    Triples to_eye = triples_sub(triples_all(rays->eye), position.first);
    Triples ahead = triples_all(rays->ahead);
    Triples face = triples_cross(position.to_second, position.to_third);
    Triples second = triples_cross(position.to_third, ahead);
    Triples third = triples_cross(ahead, position.to_second);
    Floats focus = floats_all(draw->focus), facing = triples_dot(face, ahead);
    *planes = (BarycentricPlanes){triples_scale(dot_with_rays(rays, second), focus),
                                  triples_scale(dot_with_rays(rays, third), focus),
                                  {.z = facing},
                                  triples_negate_where(facing > 0, face)};
    planes->second.z += triples_dot(to_eye, second);
    planes->third.z += triples_dot(to_eye, third);
}

LANES_INLINE BarycentricPlanes planes_of(const DrawCall *draw, Corners corners)
{
    if (__builtin_expect(draw->focus > 0, false)) {
        BarycentricPlanes planes;
        find_ortho_planes(draw, corners, &planes);
        return planes;
    }
    Varying position = varying_gather(draw->mesh->positions, 3, corners);
    Triples to_eye = triples_sub(triples_all(draw->rays.eye), position.first);
    Triples face = triples_cross(position.to_second, position.to_third);
    return (BarycentricPlanes){
        dot_with_rays(&draw->rays, triples_cross(to_eye, position.to_third)),
        dot_with_rays(&draw->rays, triples_cross(position.to_second, to_eye)),
        dot_with_rays(&draw->rays, face),
        triples_negate_where(triples_dot(face, to_eye) < 0, face)};
}

/* A triangle's texture coordinates, and what a step across or down adds to their numerators. */
typedef struct {
    Varying uv;
    Triples across, down;
} UvGradients;

LANES_INLINE UvGradients uv_gradients_of(const BarycentricPlanes *planes, Varying uv)
{
    return (UvGradients){uv, varying_change(&uv, (Barycentrics){planes->second.x, planes->third.x}),
                         varying_change(&uv, (Barycentrics){planes->second.y, planes->third.y})};
}

/* The texture coordinates are a quotient, so their change follows from the quotient rule. */
LANES_INLINE Floats texels_squared(Triples numerator_step, Floats denominator_step, Triples offset,
                                   Floats per_u, Floats per_v)
{
    Floats u = (numerator_step.x - offset.x * denominator_step) * per_u;
    Floats v = (numerator_step.y - offset.y * denominator_step) * per_v;
    return u * u + v * v;
}

LANES_INLINE TextureCoordinates interpolate_uv(const BarycentricPlanes *planes,
                                               const UvGradients *gradients, const float size[2],
                                               Barycentrics barycentrics, Floats inv_denominator)
{
    Triples offset = varying_change(&gradients->uv, barycentrics);
    Floats per_u = inv_denominator * size[0], per_v = inv_denominator * size[1];
    return (TextureCoordinates){
        gradients->uv.first.x + offset.x, gradients->uv.first.y + offset.y,
        floats_max(texels_squared(gradients->across, planes->denominator.x, offset, per_u, per_v),
                   texels_squared(gradients->down, planes->denominator.y, offset, per_u, per_v))};
}

/* A corner's weight is zero along the opposite edge, so its numerator is the equation of that edge
 * on the screen. */
LANES_INLINE Floats edge_coverage(const BarycentricPlanes *planes, Floats x, Floats y,
                                  float pixel_samples)
{
    const float HALF_WIDTH = 0.6F; /* in pixels */
    const Triples edges[3] = {
        planes->second, planes->third,
        triples_sub(planes->denominator, triples_add(planes->second, planes->third))};
    Floats distance = floats_all(INFINITY);
    for (int i = 0; i < 3; i++) {
        Floats slope = floats_sqrt(edges[i].x * edges[i].x + edges[i].y * edges[i].y);
        distance = floats_min(floats_abs(value_at(edges[i], x, y)) / slope, distance);
    }
    return floats_clamp(HALF_WIDTH * pixel_samples + 0.5F - distance, 0, 1);
}

/* The mip level bias: a texture that is taken to be larger is read from a coarser level. A
 * material with maps has none: filtered over a block, its glints and lamps would leave no contrast
 * for coarse shading to split the block by. */
LANES_INLINE void lod_biased_size(const Batch *batch, float size[2])
{
    const Texture *texture = batch->draw->material->texture;
    float scale = batch->draw->has_maps ? 1 : (float)batch->footprint;
    size[0] = (float)texture->levels->width * scale;
    size[1] = (float)texture->levels->height * scale;
}

/* Its callers give the last two as constants, so that each gets a loop without what it does not
 * need. */
LANES_INLINE void find_barycentrics(const FrameSetup *setup, const Batch *restrict batch,
                                    Interpolants *restrict interpolants, Shading *restrict shading,
                                    const Texture *texture, bool is_wireframe)
{
    const DrawCall *draw = batch->draw;
    float size[2] = {0};
    if (texture)
        lod_biased_size(batch, size);
    BarycentricPlanes planes = {0};
    UvGradients gradients = {0};
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (interpolants->is_new[i])
            planes = planes_of(draw, interpolants->corners[i]);
        if (interpolants->is_new[i] && texture)
            gradients = uv_gradients_of(
                &planes, varying_gather_by(draw->mesh->uvs, 2, draw->mesh->uv_indices,
                                           span->id - draw->first_id, interpolants->corners[i]));
        Floats x = span->across, y = span->down;
        Floats inv_denominator = 1 / value_at(planes.denominator, x, y);
        /* Snapping lets a triangle cover a sample whose ray just misses it. */
        Barycentrics barycentrics = {
            floats_clamp(value_at(planes.second, x, y) * inv_denominator, 0, 1),
            floats_clamp(value_at(planes.third, x, y) * inv_denominator, 0, 1)};
        interpolants->barycentrics[i] = barycentrics;
        interpolants->face[i] = planes.face;
        if (texture)
            shading->uv[i] =
                interpolate_uv(&planes, &gradients, size, barycentrics, inv_denominator);
        if (is_wireframe)
            shading->line[i] = edge_coverage(&planes, x, y, (float)setup->viewport.samples_y);
    }
}

void KERNEL(kernel_interpolate_triangles)(const FrameSetup *setup, const Batch *batch,
                                          Interpolants *interpolants, Shading *shading)
{
    const Material *material = batch->draw->material;
    fetch_indices(batch, interpolants);
    if (setup->settings.shading == SHADING_WIRE)
        find_barycentrics(setup, batch, interpolants, shading, material->texture, true);
    else if (material->texture)
        find_barycentrics(setup, batch, interpolants, shading, material->texture, false);
    else
        find_barycentrics(setup, batch, interpolants, shading, NULL, false);
}

void KERNEL(kernel_interpolate_map)(const Batch *restrict batch, const MaterialMap *map,
                                    Interpolants *restrict interpolants, Shading *restrict shading)
{
    const DrawCall *draw = batch->draw;
    const float size[2] = {(float)map->texture->levels->width, (float)map->texture->levels->height};
    BarycentricPlanes planes = {0};
    UvGradients gradients = {0};
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (interpolants->is_new[i]) {
            planes = planes_of(draw, interpolants->corners[i]);
            gradients = uv_gradients_of(
                &planes, varying_of_map(draw, map, span->id, interpolants->corners[i]));
        }
        shading->uv[i] = interpolate_uv(&planes, &gradients, size, interpolants->barycentrics[i],
                                        1 / value_at(planes.denominator, span->across, span->down));
    }
}

/* The ground needs no barycentrics: its texture coordinates are quotients of linear functions of
 * the screen too. */
void KERNEL(kernel_interpolate_ground)(const Batch *restrict batch, Shading *restrict shading)
{
    const DrawCall *draw = batch->draw;
    float size[2];
    lod_biased_size(batch, size);
    Ints last = ints_all(NO_TRIANGLE);
    Triples denominator = {0}, u = {0}, v = {0};
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        if (lanes_any(span->active & (span->id != last))) {
            Corners corners;
            last = span->id;
            corners_gather(draw->mesh->indices, span->id - draw->first_id, corners);
            BarycentricPlanes planes = planes_of(draw, corners);
            Varying uv = varying_gather(draw->mesh->uvs, 2, corners);
            denominator = planes.denominator;
            u = triples_advance(triples_advance(triples_scale(denominator, uv.first.x),
                                                planes.second, uv.to_second.x),
                                planes.third, uv.to_third.x);
            v = triples_advance(triples_advance(triples_scale(denominator, uv.first.y),
                                                planes.second, uv.to_second.y),
                                planes.third, uv.to_third.y);
        }
        Floats x = span->across, y = span->down;
        Floats inv_denominator = 1 / value_at(denominator, x, y), per_u = inv_denominator * size[0];
        Floats per_v = inv_denominator * size[1];
        Triples at = {.x = value_at(u, x, y) * inv_denominator,
                      .y = value_at(v, x, y) * inv_denominator};
        shading->uv[i] = (TextureCoordinates){
            at.x, at.y,
            floats_max(
                texels_squared((Triples){.x = u.x, .y = v.x}, denominator.x, at, per_u, per_v),
                texels_squared((Triples){.x = u.y, .y = v.y}, denominator.y, at, per_u, per_v))};
    }
}

/* A point's disc faces the eye. */
void KERNEL(kernel_interpolate_points)(const Viewport *viewport, const Batch *restrict batch,
                                       Interpolants *restrict interpolants,
                                       Shading *restrict shading)
{
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        interpolants->face[i] = triples_scale(
            rays_direction(viewport, &batch->draw->rays, span->across, span->down), floats_all(-1));
        shading->line[i] = floats_all(1);
    }
}

/* From a sample to a vertex on the screen, in x and y, before the perspective divide. That makes it
 * linear along a line in space. */
LANES_INLINE Triples offset_from_sample(const Viewport *viewport, const DrawCall *draw,
                                        const Span *span, const uint32_t vertices[LANES])
{
    Records at = lanes_gather(draw->mesh->positions, 3, vertices);
    Triples screen =
        triples_transform_point((Triples){at.field[0], at.field[1], at.field[2]}, draw->to_screen);
    Floats divisor = viewport_is_ortho(viewport) ? floats_all(viewport->focus) : screen.z;
    Floats x = span->across - (float)(viewport->width - 1) / 2;
    Floats y = span->down - (float)(viewport->height - 1) / 2;
    return (Triples){.x = screen.x * (1.0F / SUBPIXELS) - x * divisor,
                     .y = screen.y * (1.0F / SUBPIXELS) - y * divisor};
}

/* A sample shows the point of the line for which that offset is least. */
void KERNEL(kernel_interpolate_lines)(const Viewport *viewport, const Batch *restrict batch,
                                      Interpolants *restrict interpolants)
{
    const DrawCall *draw = batch->draw;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        Records ends = lanes_gather_at(draw->mesh->indices, 2, span->id - draw->first_id);
        interpolants->is_new[i] = true;
        for (int corner = 0; corner < 3; corner++)
            ints_store(interpolants->corners[i][corner], (Ints)ends.field[corner % 2]);
        Triples start = offset_from_sample(viewport, draw, span, interpolants->corners[i][0]);
        Triples change = triples_sub(
            start, offset_from_sample(viewport, draw, span, interpolants->corners[i][1]));
        Floats share = triples_dot(start, change) / triples_dot(change, change);
        interpolants->barycentrics[i] =
            (Barycentrics){.second = floats_min(floats_keep(share > 0, share), floats_all(1))};
    }
}
