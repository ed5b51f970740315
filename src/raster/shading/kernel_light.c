/* The lighting stage, which chooses how a surface is lit; and the view rays that it needs. */
#include "raster/shading/kernel_batch.h"
#include "raster/shading/kernel_color.h"
#include "raster/shading/kernel_scale.h"

static Rays rays_made_parallel(const Rays *rays)
{
    return (Rays){.first = {rays->ahead[0], rays->ahead[1], rays->ahead[2]}};
}

void KERNEL(kernel_rays)(const Viewport *restrict viewport, const Batch *restrict batch,
                         Shading *restrict shading)
{
    const Rays rays =
        viewport_is_ortho(viewport) ? rays_made_parallel(&viewport->rays) : viewport->rays;
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        shading->ray[i] = rays_through(&rays, span->across, span->down);
        shading->ray_length[i] = triples_length(shading->ray[i]);
    }
}

/* The surface's own colour plus its emission, with no tone curve. */
static void shade_unlit(const Batch *restrict batch, Shading *restrict shading)
{
    const float UNLIT_LAMBERT = 0.8F; /* for styles without colour */
    const Material *material = batch->draw->material;
    Triples color = triples_all(material->color);
    for (int i = 0; i < batch->count; i++) {
        shading->lambert[i] = floats_all(UNLIT_LAMBERT);
        shading->color[i] = triples_multiply(shading->color[i], color);
    }
    for (int i = 0; i < batch->count && material_emits(material); i++)
        shading->color[i] = colors_from_linear(
            triples_add(colors_to_linear(shading->color[i]), emission_at(material, shading, i)));
}

/* Without reflections to show it by, glass keeps some of its own colour. */
static void transmit_plainly(const Batch *restrict batch, Shading *restrict shading)
{
    const float MOST = 0.75F;
    const DrawCall *draw = batch->draw;
    for (int i = 0; i < batch->count && draw->layer == LAYER_TRANSPARENT; i++) {
        Floats share = MOST * (draw->has_maps ? shading->transmission[i]
                                              : floats_all(draw->material->transmission));
        shading->transmitted[i] =
            triples_scale(colors_to_linear(triples_all(draw->material->color)), share);
        shading->color[i] = triples_scale(shading->color[i], floats_sqrt(1 - share));
    }
}

/* Depth cueing: points have no normals, so dimming the far ones is what shows a cloud's shape. */
static void depth_cue(const FrameSetup *restrict setup, const Batch *restrict batch,
                      Shading *restrict shading)
{
    const float NEAREST_GAIN = 1.25F, FARTHEST_LOSS = 0.35F;
    for (int i = 0; i < batch->count; i++) {
        Floats kept =
            1 - FARTHEST_LOSS * floats_clamp(normalized_depth(setup, &batch->spans[i]), 0, 1);
        shading->lambert[i] *= kept * kept;
        shading->color[i] = triples_scale(shading->color[i], kept * NEAREST_GAIN);
    }
}

static void find_lambert(const FrameSetup *restrict setup, const Batch *restrict batch,
                         Shading *restrict shading)
{
    Triples to_light = triples_all(setup->to_light);
    for (int i = 0; i < batch->count; i++)
        shading->lambert[i] = floats_max(triples_dot(shading->normal[i], to_light), floats_all(0));
    for (int i = 0; i < batch->count && setup->settings.effects & EFFECT_SHADOWS; i++)
        shading->lambert[i] *= shading->unshadowed[i];
    for (int i = 0;
         i < batch->count && batch->draw->material->terrain && setup->has_terrain_shadows; i++)
        shading->lambert[i] *= shading->sunlight[i];
    /* A bump on the side that faces away from the light is in the shadow of its own object. */
    const float TERMINATOR_SHARPNESS = 8;
    for (int i = 0; i < batch->count && batch->draw->material->maps[MAP_NORMAL].texture; i++)
        shading->lambert[i] *= floats_clamp(
            TERMINATOR_SHARPNESS * triples_dot(shading->unmapped_normal[i], to_light), 0, 1);
}

LANES_INLINE Triples at_most_one(Triples color)
{
    Floats one = floats_all(1);
    return (Triples){floats_min(color.x, one), floats_min(color.y, one), floats_min(color.z, one)};
}

/* A matte ground plane has one colour in the light and one in the shade. It fills much of most
 * pictures, so those two are blended as they are displayed. */
static void light_ground(const FrameSetup *restrict setup, const Batch *restrict batch,
                         Shading *restrict shading)
{
    const Light *light = &setup->list->environment.light;
    Floats full = floats_max(floats_all(setup->to_light[1]), floats_all(0));
    Triples color = triples_all(batch->draw->material->color);
    Triples shaded = triples_all(light->ambient_above);
    Triples lit = triples_advance(shaded, triples_all(light->diffuse), full);
    if (light->model == LIGHTING_PHYSICAL) {
        shaded = colors_from_linear(shaded);
        lit = colors_from_linear(lit);
    }
    shaded = at_most_one(triples_multiply(color, shaded));
    lit = at_most_one(triples_multiply(color, lit));
    bool has_shadows = setup->settings.effects & EFFECT_SHADOWS;
    for (int i = 0; i < batch->count && !has_shadows; i++) {
        shading->lambert[i] = full;
        shading->color[i] = triples_multiply(shading->color[i], lit);
    }
    for (int i = 0; i < batch->count && has_shadows; i++) {
        shading->lambert[i] = full * shading->unshadowed[i];
        shading->color[i] =
            triples_multiply(shading->color[i], triples_lerp(shaded, lit, shading->unshadowed[i]));
    }
}

/* The fixed-function pipeline clamps the lit material before the texture multiplies it. */
static void light_by_lambert(const Light *restrict light, const Batch *restrict batch,
                             Shading *restrict shading)
{
    Triples color = triples_all(batch->draw->material->color);
    Triples ambient = triples_multiply(color, triples_all(light->ambient_above));
    Triples diffuse = triples_multiply(color, triples_all(light->diffuse));
    for (int i = 0; i < batch->count; i++)
        shading->color[i] = triples_multiply(
            shading->color[i], at_most_one(triples_advance(ambient, diffuse, shading->lambert[i])));
}

/* Blinn, "Models of Light Reflection for Computer Synthesized Pictures", 1977: brightest where the
 * normal lies half way between the light and the eye. The colour is the material's, and the power
 * is 2. */
static void add_blinn_phong_highlight(const FrameSetup *restrict setup, const Batch *restrict batch,
                                      Shading *restrict shading)
{
    Triples specular = triples_scale(triples_all(batch->draw->material->color),
                                     floats_all(setup->list->environment.light.specular));
    Triples to_light = triples_all(setup->to_light);
    bool has_shadows = setup->settings.effects & EFFECT_SHADOWS;
    for (int i = 0; i < batch->count; i++) {
        Triples halfway =
            triples_sub(triples_scale(to_light, shading->ray_length[i]), shading->ray[i]);
        Floats along = floats_max(triples_dot(shading->normal[i], halfway), floats_all(0));
        Floats highlight = along * along / triples_dot(halfway, halfway);
        if (has_shadows) /* it fades into a shadow's edge */
            highlight *= floats_min(4 * shading->lambert[i], shading->unshadowed[i]);
        shading->color[i] = triples_advance(shading->color[i], specular,
                                            floats_keep(shading->lambert[i] > 0, highlight));
    }
}

static void light_by_blinn_phong(const FrameSetup *restrict setup, const Batch *restrict batch,
                                 Shading *restrict shading)
{
    if (batch->draw->flags & ITEM_GROUND_PLANE) {
        light_ground(setup, batch, shading);
    } else {
        find_lambert(setup, batch, shading);
        light_by_lambert(&setup->list->environment.light, batch, shading);
    }
    add_blinn_phong_highlight(setup, batch, shading);
}

void KERNEL(kernel_light)(const FrameSetup *restrict setup, const Batch *restrict batch,
                          Shading *restrict shading)
{
    const Light *light = &setup->list->environment.light;
    const Material *material = batch->draw->material;
    bool is_unlit = setup->settings.shading == SHADING_UNLIT || material->is_unlit ||
                    batch->draw->mesh->kind == PRIMITIVE_LINES;
    if (material->color_scale && !is_unlit) {
        if (batch->draw->mesh->kind == PRIMITIVE_TRIANGLES)
            find_lambert(setup, batch, shading);
        KERNEL(kernel_scale_light)(setup, batch, shading);
    } else if (is_unlit || batch->draw->mesh->kind == PRIMITIVE_POINTS) {
        shade_unlit(batch, shading);
        if (!is_unlit)
            depth_cue(setup, batch, shading);
    } else if (light->model == LIGHTING_BLINN_PHONG) {
        light_by_blinn_phong(setup, batch, shading);
    } else if (batch->draw->flags & ITEM_GROUND_PLANE) {
        light_ground(setup, batch, shading);
    } else {
        find_lambert(setup, batch, shading);
        KERNEL(kernel_light_physically)(setup, batch, shading);
        return;
    }
    if (material->transmission > 0)
        transmit_plainly(batch, shading);
}
