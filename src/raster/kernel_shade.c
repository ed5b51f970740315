/* Colouring each sample once, after its nearest triangle is known. */
#include "raster/band.h"
#include "raster/kernel_outdoors.h"
#include "raster/kernel_surface.h"

/* One band's work in progress. */
typedef struct {
    const Plan *plan;
    const Band *band;
    float to_light[3];
    float per_haze_distance;

    const Draw *draw; /* the last one met */
    Facets facets;
} Shader;

/* A vector of samples, side by side in a row. */
typedef struct {
    Floats x;
    float y;
    Floats nearness;
    Surface *surfaces; /* the frame's row, if this row of samples is to fill it */
} Samples;

LANES_INLINE Ints pack_pixels(Triples color)
{
    Ints red = ints_round(floats_clamp(color.x, 0, 1) * 255);
    Ints green = ints_round(floats_clamp(color.y, 0, 1) * 255);
    Ints blue = ints_round(floats_clamp(color.z, 0, 1) * 255);
    return red | green << 8 | blue << 16 | (int32_t)pixel_rgb(0, 0, 0);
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

/* Of the samples in a pixel, the middle one tells what the pixel shows. */
static void record_surfaces(const Shader *shader, const Samples *samples, Ints chosen,
                            Triples normal, Floats light)
{
    int samples_x = shader->plan->request->samples_x;
    Surface surface = {.object = (uint16_t)shader->draw->instance,
                       .subject = shader->draw->shape->material.is_ground ? SUBJECT_GROUND
                                                                          : SUBJECT_OBJECT};
    Ints level = ints_round(floats_clamp(light, 0, 1) * 255);
    const Ints axes[3] = {ints_round(floats_clamp(normal.x, -1, 1) * 127),
                          ints_round(floats_clamp(normal.y, -1, 1) * 127),
                          ints_round(floats_clamp(normal.z, -1, 1) * 127)};
    for (unsigned bits = lanes_bits(chosen); bits; bits &= bits - 1) {
        int lane = lanes_first(bits), x = (int)samples->x[lane];
        if (samples_x > 1 && x % samples_x != samples_x / 2)
            continue;
        surface.nearness = samples->nearness[lane];
        surface.light = (uint8_t)level[lane];
        for (int axis = 0; axis < 3; axis++)
            surface.normal[axis] = (int8_t)axes[axis][lane];
        samples->surfaces[samples_x > 1 ? x / samples_x : x] = surface;
    }
}

/* Shades the chosen samples, which show the shader's facets. */
LANES_INLINE Ints shade_facets(const Shader *shader, const Samples *samples, Ints chosen)
{
    const Plan *plan = shader->plan;
    const Scene *scene = plan->scene;
    const Material *material = &shader->draw->shape->material;
    unsigned effects = plan->request->look.effects;

    SurfacePoints surface = surface_at(&shader->facets, shader->draw, samples->x, samples->y);
    Triples ray = rays_at(&plan->rays, samples->x, samples->y);
    Floats ray_length = triples_length(ray);
    if (material->is_ground && effects & EFFECT_GRID)
        surface.tint = triples_lerp(surface.tint, triples_all(scene->grid.color),
                                    grid_coverage(plan, ray, 1 / samples->nearness));

    Triples to_light = triples_all(shader->to_light);
    Floats sunlit = floats_max(triples_dot(surface.normal, to_light), floats_all(0));
    Triples color = triples_multiply(matte_light(&scene->light, material, surface.normal, sunlit),
                                     surface.tint);
    if (material->gloss > 0) {
        Triples from_eye = triples_scale(ray, 1 / ray_length);
        Floats shine = highlight(surface.normal, to_light, from_eye, material->gloss);
        Triples specular =
            triples_multiply(triples_all(material->specular), triples_all(scene->light.specular));
        color = triples_advance(color, specular, floats_keep(sunlit > 0, shine));
    }
    if (effects & EFFECT_SKY)
        color = sky_haze(&scene->sky, color,
                         ray_length * shader->per_haze_distance / samples->nearness);

    if (samples->surfaces) {
        /* Some light from the eye keeps the form of a thing's dark side readable. */
        Floats facing = floats_abs(triples_dot(surface.normal, ray)) / ray_length;
        record_surfaces(shader, samples, chosen, surface.normal,
                        0.75F * sunlit + 0.35F * facing * facing);
    }
    return pack_pixels(color);
}

LANES_INLINE Ints shade_backdrop(const Shader *shader, Floats x, float y)
{
    const Plan *plan = shader->plan;
    if (!(plan->request->look.effects & EFFECT_SKY))
        return ints_all((int32_t)plan->request->look.background);
    Triples direction = triples_normalize(rays_at(&plan->rays, x, y));
    return pack_pixels(sky_color(&plan->scene->sky, direction, triples_all(shader->to_light)));
}

/* Shades the samples that are `waiting`, one instance at a time, over `pixels`. */
static Ints shade_triangles(Shader *shader, const Samples *samples, Ints ids, Ints waiting,
                            Ints pixels)
{
    do {
        int32_t leader = ids[lanes_first(lanes_bits(waiting))];
        if (!shader->draw || leader < shader->draw->first_id || leader >= shader->draw->end_id)
            shader->draw = plan_find_draw(shader->plan, leader);
        Ints chosen = waiting & (ids >= shader->draw->first_id) & (ids < shader->draw->end_id);
        if (lanes_any(chosen & (ids != shader->facets.id)))
            facets_load(&shader->facets, shader->draw, ints_select(chosen, ids, ints_all(leader)));
        pixels = ints_select(chosen, shade_facets(shader, samples, chosen), pixels);
        waiting &= ~chosen;
    } while (lanes_any(waiting));
    return pixels;
}

static void shade_row(Shader *shader, int y, Pixel *pixels, Surface *surfaces)
{
    const int32_t *row_ids = shader->band->ids + band_index(shader->band, 0, y);
    const float *row_nearness = shader->band->nearness + band_index(shader->band, 0, y);
    int width = shader->plan->width;
    if (surfaces)
        memset(surfaces, 0, (size_t)shader->plan->request->width * sizeof *surfaces);
    for (int x = 0; x < width; x += LANES) {
        Ints columns = lanes_index() + x, ids = ints_load(row_ids + x), color = {0};
        Ints covered = (ids != NO_TRIANGLE) & (columns < width);
        if (!lanes_all(covered))
            color = shade_backdrop(shader, floats_from_ints(columns), (float)y);
        if (lanes_any(covered)) {
            Samples samples = {floats_from_ints(columns), (float)y, floats_load(row_nearness + x),
                               surfaces};
            color = shade_triangles(shader, &samples, ids, covered, color);
        }
        ints_store(pixels + x, color);
    }
}

/* Adds a row of samples to the sums for each column. */
static void add_to_sums(const Pixel *samples, int count, uint32_t *red_blue, uint32_t *green_alpha)
{
    for (int x = 0; x < count; x += LANES) {
        WidePixels sums = {(Halves)ints_load(red_blue + x), (Halves)ints_load(green_alpha + x)};
        sums = pixels_add(sums, pixels_widen(ints_load(samples + x)));
        ints_store(red_blue + x, (Ints)sums.red_blue);
        ints_store(green_alpha + x, (Ints)sums.green_alpha);
    }
}

/* Adds up each pixel's columns of sums, and divides. */
static void average_sums(const RasterRequest *request, const uint32_t *red_blue,
                         const uint32_t *green_alpha, Pixel *pixels)
{
    float share = 1 / (float)(request->samples_x * request->samples_y);
    size_t step = (size_t)request->samples_x;
    for (int x = 0; x < request->width; x += LANES) {
        WidePixels sums = {0};
        for (size_t i = 0; i < step; i += 4) {
            Records rb = lanes_gather_at(red_blue + i, step, lanes_index() + x);
            Records ga = lanes_gather_at(green_alpha + i, step, lanes_index() + x);
            for (size_t k = 0; k < 4 && i + k < step; k++)
                sums = pixels_add(sums, (WidePixels){(Halves)rb.field[k], (Halves)ga.field[k]});
        }
        ints_store(pixels + x, pixels_scale(sums, floats_all(share)));
    }
}

static void shade_pixel_row(Shader *shader, int row, Pixel *scratch, const Frame *frame)
{
    const RasterRequest *request = shader->plan->request;
    Surface *surfaces = frame->has_surfaces ? frame_surface_row(frame, row) : NULL;
    if (request->samples_x == 1 && request->samples_y == 1) {
        shade_row(shader, row, frame_row(frame, row), surfaces);
        return;
    }
    size_t stride = shader->band->stride;
    uint32_t *red_blue = scratch + stride, *green_alpha = red_blue + stride;
    memset(red_blue, 0, 2 * stride * sizeof *red_blue);
    for (int i = 0; i < request->samples_y; i++) {
        shade_row(shader, row * request->samples_y + i, scratch,
                  i == request->samples_y / 2 ? surfaces : NULL);
        add_to_sums(scratch, shader->plan->width, red_blue, green_alpha);
    }
    average_sums(request, red_blue, green_alpha, frame_row(frame, row));
}

void KERNEL(kernel_shade)(const Plan *plan, const Band *band, Pixel *scratch, Frame *frame)
{
    const Scene *scene = plan->scene;
    Shader shader = {.plan = plan, .band = band, .facets.id = ints_all(NO_TRIANGLE)};
    vec3_to_floats(vec3_scale(scene->light.direction, -1), shader.to_light);
    /* Haze lies low: from high up, the ground stays in sight. */
    double altitude = fabs(plan->rays.eye[1] - scene->grid.center.y);
    shader.per_haze_distance = (float)(1 / (scene->sky.haze_distance + 4 * altitude));

    int samples_y = plan->request->samples_y;
    for (int row = band->top / samples_y; row < band->bottom / samples_y; row++)
        shade_pixel_row(&shader, row, scratch, frame);
}
