/* Each sample's normal and base colour, interpolated from its triangle's vertices; the alpha test.
 */
#include "raster/shading/kernel_color.h"
#include "raster/shading/kernel_maps.h"
#include "raster/shading/kernel_scale.h"

LANES_INLINE WidePixels colors_gather(const Pixel *colors, Ints index)
{
    return pixels_widen((Ints)lanes_gather_at(colors, 1, index).field[0]);
}

/* In the mesh's own coordinates. */
static void interpolate_normals(const Batch *restrict batch, Interpolants *restrict interpolants,
                                Shading *restrict shading)
{
    Varying normals = {0};
    for (int i = 0; i < batch->count; i++) {
        if (interpolants->is_new[i])
            normals = varying_gather_by(
                batch->draw->mesh->normals, 3, batch->draw->mesh->normal_indices,
                batch->spans[i].id - batch->draw->first_id, interpolants->corners[i]);
        /* The normal goes to the side that is seen, however the surface is wound. Where a file has
         * made it zero or NaN, the face's own stands in. */
        Triples normal = varying_at(&normals, interpolants->barycentrics[i]);
        Floats agreement = triples_dot(normal, interpolants->face[i]);
        shading->normal[i] =
            triples_select(floats_abs(agreement) > 0, triples_negate_where(agreement < 0, normal),
                           interpolants->face[i]);
    }
}

static void find_normals(const FrameSetup *setup, const Batch *restrict batch,
                         Interpolants *restrict interpolants, Shading *restrict shading)
{
    const Mesh *mesh = batch->draw->mesh;
    const Triples *mesh_normals = interpolants->face;
    if (mesh->normals && mesh->kind == PRIMITIVE_TRIANGLES &&
        setup->settings.shading != SHADING_FLAT) {
        interpolate_normals(batch, interpolants, shading);
        mesh_normals = shading->normal;
    }
    for (int i = 0; i < batch->count; i++)
        shading->normal[i] =
            triples_normalize(triples_transform(mesh_normals[i], batch->draw->normal_to_world));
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

static void tint_by_vertex(const Batch *restrict batch, Interpolants *restrict interpolants,
                           Shading *restrict shading)
{
    Varying colors = {0}, alphas = {0}; /* alpha is in x */
    for (int i = 0; i < batch->count; i++) {
        if (interpolants->is_new[i]) {
            Triples color[3], alpha[3];
            for (int k = 0; k < 3; k++) {
                WidePixels pixels = colors_gather(batch->draw->mesh->colors,
                                                  ints_load(interpolants->corners[i][k]));
                color[k] = colors_from_pixels(pixels);
                alpha[k] = (Triples){.x = alphas_from_pixels(pixels)};
            }
            colors = varying_of(color);
            alphas = varying_of(alpha);
        }
        tint(shading, i, varying_at(&colors, interpolants->barycentrics[i]),
             varying_at(&alphas, interpolants->barycentrics[i]).x);
    }
}

static void read_texture(const FrameSetup *setup, const Batch *restrict batch,
                         Shading *restrict shading)
{
    const Texture *texture = batch->draw->material->texture;
    if (texture)
        KERNEL(kernel_texture)(setup, batch, shading);
    for (int i = 0; i < batch->count && !texture; i++) {
        shading->color[i] = triples_all((const float[]){1, 1, 1});
        shading->alpha[i] = floats_all(1);
    }
}

static void find_colors(const FrameSetup *setup, const Batch *restrict batch,
                        Interpolants *restrict interpolants, Shading *restrict shading)
{
    const Mesh *mesh = batch->draw->mesh;
    read_texture(setup, batch, shading);
    const Pixel *primitive_colors =
        mesh->kind == PRIMITIVE_POINTS ? mesh->colors : mesh->face_colors;
    if (primitive_colors)
        tint_by_primitive(batch, primitive_colors, shading);
    else if (mesh->colors)
        tint_by_vertex(batch, interpolants, shading);
}

/* The ground is level, has no colours of its own, and in a wireframe shows only its grid. */
static void ground_surface(const FrameSetup *setup, const Batch *restrict batch,
                           Shading *restrict shading)
{
    if (batch->draw->material->texture)
        KERNEL(kernel_interpolate_ground)(batch, shading);
    for (int i = 0; i < batch->count; i++)
        shading->normal[i] = triples_all((const float[]){0, 1, 0});
    if (setup->settings.shading == SHADING_WIRE)
        memset(shading->line, 0, sizeof shading->line);
}

/* Its triangles matter only to the modes that show them. */
static void terrain_surface(const FrameSetup *setup, const Batch *restrict batch,
                            Interpolants *restrict interpolants, Shading *restrict shading)
{
    if (setup->settings.shading == SHADING_WIRE || setup->settings.shading == SHADING_FLAT) {
        KERNEL(kernel_interpolate_triangles)(setup, batch, interpolants, shading);
        find_normals(setup, batch, interpolants, shading);
    }
    KERNEL(kernel_terrain)(setup, batch, shading);
}

void KERNEL(kernel_surface)(const FrameSetup *setup, const Batch *restrict batch,
                            Shading *restrict shading)
{
    Interpolants interpolants;
    if (batch->draw->flags & ITEM_GROUND_PLANE) {
        ground_surface(setup, batch, shading);
        read_texture(setup, batch, shading);
        return;
    }
    if (batch->draw->material->terrain) {
        terrain_surface(setup, batch, &interpolants, shading);
        return;
    }
    if (batch->draw->mesh->kind != PRIMITIVE_TRIANGLES)
        KERNEL(kernel_interpolate_points)(&setup->viewport, batch, &interpolants, shading);
    else
        KERNEL(kernel_interpolate_triangles)(setup, batch, &interpolants, shading);
    if (batch->draw->mesh->kind == PRIMITIVE_LINES)
        KERNEL(kernel_interpolate_lines)(&setup->viewport, batch, &interpolants);
    find_normals(setup, batch, &interpolants, shading);
    find_colors(setup, batch, &interpolants, shading);
    if (batch->draw->material->color_scale)
        KERNEL(kernel_scale_colors)(batch, &interpolants, shading);
    if (batch->draw->has_maps)
        KERNEL(kernel_maps)(setup, batch, &interpolants, shading);
}

Ints KERNEL(kernel_alpha_test)(const FrameSetup *setup, const DrawCall *draw, Span span)
{
    Batch batch;
    Interpolants interpolants;
    Shading shading;
    batch.draw = draw;
    batch.count = batch.footprint = 1;
    batch.spans[0] = span;
    KERNEL(kernel_interpolate_triangles)(setup, &batch, &interpolants, &shading);
    find_colors(setup, &batch, &interpolants, &shading);
    return span.active & (shading.alpha[0] * (1 - draw->material->transparency) >= draw->cutoff);
}
