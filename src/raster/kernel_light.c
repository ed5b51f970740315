/* Blinn-Phong lighting. */
#include "raster/kernel_batch.h"

void KERNEL(kernel_look)(const Plan *restrict plan, const Batch *restrict batch,
                         Shading *restrict shading)
{
    for (int i = 0; i < batch->count; i++) {
        const Span *span = &batch->spans[i];
        Triples ray = rays_through(&plan->rays, span->x, span->y);
        Floats length = triples_length(ray);
        shading->from_eye[i] = triples_scale(ray, 1 / length);
        shading->distance[i] = length / span->nearness;
    }
}

/* Blinn's highlight: brightest where the normal lies half way between the light and the eye. */
LANES_INLINE Floats highlight(Triples normal, Triples to_light, Triples from_eye, int gloss)
{
    Triples half_way = triples_sub(to_light, from_eye);
    Floats cosine = floats_max(triples_dot(normal, half_way), floats_all(0));
    Floats power = cosine * cosine / triples_dot(half_way, half_way);
    for (int i = 1; i < gloss; i++)
        power = floats_keep(power > 1e-9F, power * power); /* denormal numbers are slow */
    return power;
}

/* `sunlit` is the cosine between the normal and the light, or 0 if it is behind. */
LANES_INLINE Triples matte_light(const Light *light, const Material *material, Triples normal,
                                 Floats sunlit)
{
    Triples ambient = triples_lerp(triples_all(light->ambient_below),
                                   triples_all(light->ambient_above), normal.y * 0.5F + 0.5F);
    Triples lit = triples_multiply(triples_advance(ambient, triples_all(light->diffuse), sunlit),
                                   triples_all(material->color));
    Floats one = floats_all(1);
    return (Triples){floats_min(lit.x, one), floats_min(lit.y, one), floats_min(lit.z, one)};
}

void KERNEL(kernel_light)(const Plan *restrict plan, const Batch *restrict batch,
                          Shading *restrict shading)
{
    const Light light = plan->scene->light;
    const Material material = batch->draw->shape->material;
    Triples to_light = triples_all(plan->to_light);
    for (int i = 0; i < batch->count; i++) {
        shading->sunlit[i] = floats_max(triples_dot(shading->normal[i], to_light), floats_all(0));
        Triples matte = matte_light(&light, &material, shading->normal[i], shading->sunlit[i]);
        shading->color[i] = triples_multiply(shading->color[i], matte);
    }
    Triples specular =
        triples_multiply(triples_all(material.specular), triples_all(light.specular));
    for (int i = 0; i < batch->count && material.gloss > 0; i++) {
        Floats shine =
            highlight(shading->normal[i], to_light, shading->from_eye[i], material.gloss);
        shading->color[i] = triples_advance(shading->color[i], specular,
                                            floats_keep(shading->sunlit[i] > 0, shine));
    }
}
