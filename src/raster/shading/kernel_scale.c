#include "raster/shading/kernel_scale.h"

#include "raster/shading/kernel_color.h"

LANES_INLINE Ints step_at(Floats place)
{
    return ints_truncate(floats_clamp(place, 0, SCALE_STEPS - 1));
}

LANES_INLINE Triples color_of(const ColorScale *scale, Ints step)
{
    return colors_from_pixels(pixels_widen(ints_gather(scale->colors, step)));
}

static void color_by_height(const Batch *restrict batch, Interpolants *restrict interpolants,
                            Shading *restrict shading)
{
    const DrawCall *draw = batch->draw;
    Triples up = triples_all(draw->to_height_step);
    Varying positions = {0};
    for (int i = 0; i < batch->count; i++) {
        Triples position;
        if (draw->mesh->kind == PRIMITIVE_POINTS) {
            Records point =
                lanes_gather_at(draw->mesh->positions, 3, batch->spans[i].id - draw->first_id);
            position = (Triples){point.field[0], point.field[1], point.field[2]};
        } else {
            if (interpolants->is_new[i])
                positions = varying_gather(draw->mesh->positions, 3, interpolants->corners[i]);
            position = varying_at(&positions, interpolants->barycentrics[i]);
        }
        shading->color[i] = color_of(draw->material->color_scale,
                                     step_at(triples_dot(position, up) + draw->to_height_step[3]));
    }
}

/* The corners that have a value share out the weight of those that lack one, until that is most. */
LANES_INLINE Ints step_of_number(const Varying *uvs, Barycentrics barycentrics)
{
    Triples uv = varying_at(uvs, barycentrics);
    Floats half = floats_all(0.5F);
    return ints_select(uv.y >= half, step_at(uv.x / floats_max(uv.y, half)),
                       ints_all(SCALE_MISSING));
}

/* The class whose corners have the most weight. */
LANES_INLINE Ints step_of_class(const Varying *uvs, Barycentrics barycentrics)
{
    Floats second = uvs->to_second.x, third = uvs->to_third.x; /* counted from the first's */
    Floats second_weight = barycentrics.second + floats_keep(third == second, barycentrics.third);
    Floats third_weight = barycentrics.third + floats_keep(third == second, barycentrics.second);
    Floats first_weight = 1 - floats_keep(second != 0, barycentrics.second) -
                          floats_keep(third != 0, barycentrics.third);
    Floats other = floats_select(second_weight >= third_weight, second, third);
    Floats place =
        uvs->first.x + floats_keep(floats_max(second_weight, third_weight) > first_weight, other);
    return ints_round(floats_clamp(place, 0, SCALE_MISSING));
}

static void color_by_vertex(const Batch *restrict batch, Interpolants *restrict interpolants,
                            Shading *restrict shading)
{
    const ColorScale *scale = batch->draw->material->color_scale;
    Varying uvs = {0};
    for (int i = 0; i < batch->count; i++) {
        if (interpolants->is_new[i])
            uvs = varying_gather(batch->draw->mesh->uvs, 2, interpolants->corners[i]);
        Barycentrics at = interpolants->barycentrics[i];
        shading->color[i] =
            color_of(scale, scale->kind == SCALE_CLASSES ? step_of_class(&uvs, at)
                                                         : step_of_number(&uvs, at));
    }
}

void KERNEL(kernel_scale_colors)(const Batch *restrict batch, Interpolants *restrict interpolants,
                                 Shading *restrict shading)
{
    const ColorScale *scale = batch->draw->material->color_scale;
    if (scale->kind == SCALE_HEIGHT)
        color_by_height(batch, interpolants, shading);
    else if (scale->kind != SCALE_GROUPS && batch->draw->mesh->uvs)
        color_by_vertex(batch, interpolants, shading);
    Triples luma = triples_all((const float[]){0.299F, 0.587F, 0.114F});
    for (int i = 0; i < batch->count && color_scale_is_continuous(scale); i++)
        shading->brightness[i] = triples_dot(shading->color[i], luma);
}

/* A scale's dark end would be lost on the floor, where a point is one block of a mosaic. This
 * raises the brightest channel by a rising curve, which keeps hues and their order. */
LANES_INLINE Triples lift_dark_colors(Triples color)
{
    const float LIFT = 0.45F, GREY = 0.03F; /* the second gives black a hue to keep */
    Floats peak = floats_max(floats_max(color.x, color.y), color.z);
    Floats lifted = peak + LIFT * (1 - peak) * (1 - peak), grey = GREY * (1 - peak);
    return triples_scale(triples_add(color, (Triples){grey, grey, grey}), lifted / (peak + grey));
}

void KERNEL(kernel_scale_light)(const FrameSetup *restrict setup, const Batch *restrict batch,
                                Shading *restrict shading)
{
    const float AMBIENT = 0.5F, FROM_EYE = 0.34F, FROM_SUN = 0.3F, FARTHEST_LOSS = 0.15F;
    Triples color = triples_all(batch->draw->material->color);
    bool is_surface = batch->draw->mesh->kind == PRIMITIVE_TRIANGLES;
    bool lifts = batch->draw->mesh->kind == PRIMITIVE_POINTS &&
                 setup->viewport.point_block.width > 0 &&
                 color_scale_is_continuous(batch->draw->material->color_scale);
    for (int i = 0; i < batch->count && lifts; i++)
        shading->color[i] = lift_dark_colors(shading->color[i]);
    for (int i = 0; i < batch->count; i++) {
        Floats gain;
        if (is_surface) {
            gain = floats_min(AMBIENT + FROM_EYE * floats_abs(n_dot_v(shading, i)) +
                                  FROM_SUN * shading->lambert[i],
                              floats_all(1));
        } else {
            gain =
                1 - FARTHEST_LOSS * floats_clamp(normalized_depth(setup, &batch->spans[i]), 0, 1);
            shading->lambert[i] = 0.6F * gain;
        }
        shading->color[i] = triples_scale(triples_multiply(shading->color[i], color), gain);
    }
}
