/* The shading pass, which shades each sample of the visibility buffer once. It sorts the samples
 * into batches by draw call, and takes each batch through the stages. */
#include "math/scalar.h"
#include "raster/shading/kernel_coarse.h"
#include "raster/shading/kernel_color.h"
#include "raster/visibility/kernel_section.h"
#include "scene/fields/color_scale.h"

/* Several batches fill side by side, as a row passes through several instances. */
enum { OPEN_BATCHES = 8 };

/* One band's work in progress. */
typedef struct {
    const FrameSetup *setup;
    const Band *band;
    Frame *frame;
    Pixel *colors; /* of the band's first row: in the frame itself, without antialiasing */
    size_t color_stride;
    Batch batches[OPEN_BATCHES];
    Shading shading;
} Shader;

static Pixel *color_row(const Shader *shader, int y)
{
    return shader->colors + (size_t)(y - shader->band->top) * shader->color_stride;
}

/* Trees that are near are large enough for outlines. */
static Ints patterns_of(const FrameSetup *setup, const Batch *batch, const Shading *shading,
                        int index)
{
    const float NEAR_TREES = 170; /* in metres */
    const Material *material = batch->draw->material;
    if (batch->draw->mesh->kind == PRIMITIVE_LINES)
        return ints_all(PATTERN_LINE);
    if (batch->draw->mesh->kind == PRIMITIVE_POINTS && batch->draw != setup->section.cap)
        return ints_all(PATTERN_POINTS);
    if (material->terrain)
        return (shading->wetness[index] > 0.5F) & PATTERN_WATER;
    if (batch->draw->flags & ITEM_TERRAIN)
        return (depths_to_scale(&setup->viewport, batch->spans[index].inv_w) *
                    (float)setup->list->environment.terrain.scale <
                1 / NEAR_TREES) &
               PATTERN_FOREST;
    return ints_all(material->is_water ? PATTERN_WATER : PATTERN_NONE);
}

/* Of the samples in a pixel, the middle one goes into the G-buffer. */
static void write_gbuffer(const Shader *shader, const Batch *batch, int index)
{
    const Viewport *viewport = &shader->setup->viewport;
    const Span *span = &batch->spans[index];
    if (span->y % viewport->samples_y != viewport->samples_y / 2)
        return;
    Triples normal = shader->shading.normal[index];
    Ints light = quantize(shader->shading.brightness[index], 0, 255);
    Ints x = quantize(normal.x, -1, GBUFFER_NORMAL_SCALE);
    Ints y = quantize(normal.y, -1, GBUFFER_NORMAL_SCALE);
    Ints z = quantize(normal.z, -1, GBUFFER_NORMAL_SCALE);
    Ints patterns = patterns_of(shader->setup, batch, &shader->shading, index);

    GBufferTexel *row = frame_gbuffer_row(shader->frame, span->y / viewport->samples_y);
    uint8_t subject = batch->draw->flags & ITEM_GROUND ? SUBJECT_GROUND : SUBJECT_OBJECT;
    for (unsigned bits = lanes_bits(span->active); bits; bits &= bits - 1) {
        int lane = lanes_first(bits), column = span->x + lane;
        if (viewport->samples_x > 1 && column % viewport->samples_x != viewport->samples_x / 2)
            continue;
        GBufferTexel *texel = &row[viewport->samples_x > 1 ? column / viewport->samples_x : column];
        if (batch->draw->layer == LAYER_TRANSPARENT && texel->subject == SUBJECT_OBJECT)
            continue;
        *texel =
            (GBufferTexel){.inv_w = span->inv_w[lane],
                           .object = (uint16_t)batch->draw->instance,
                           .subject = patterns[lane] == PATTERN_WATER ? SUBJECT_GROUND : subject,
                           .pattern = (uint8_t)patterns[lane],
                           .light = (uint8_t)light[lane],
                           .normal = {(int8_t)x[lane], (int8_t)y[lane], (int8_t)z[lane]}};
    }
}

/* Some light from the eye keeps the form of an object's dark side readable. */
static void find_brightness(const Batch *batch, Shading *shading)
{
    const float FROM_SUN = 0.75F, FROM_EYE = 0.35F;
    const ColorScale *scale = batch->draw->material->color_scale;
    if (scale && color_scale_is_continuous(scale)) /* it shows the value already */
        return;
    /* A landscape reads by its cover too: snow is bright, and forests are dark. */
    bool is_landscape = batch->draw->flags & ITEM_TERRAIN || batch->draw->material->is_water;
    for (int i = 0; i < batch->count && is_landscape; i++)
        shading->brightness[i] =
            triples_dot(shading->color[i], triples_all((const float[]){0.75F, 0.6F, 0.1F})) - 0.25F;
    for (int i = 0; i < batch->count && !is_landscape; i++) {
        Floats facing = n_dot_v(shading, i);
        shading->brightness[i] = FROM_SUN * shading->lambert[i] + FROM_EYE * facing * facing;
    }
}

static bool is_land(const DrawCall *draw)
{
    return draw->material->terrain || (draw->flags & ITEM_GROUND && !draw->material->is_water);
}

static bool has_water(const Material *material)
{
    return material->is_water || (material->terrain && material->terrain->has_water);
}

static void light_batch(const FrameSetup *setup, const Batch *batch, bool with_gbuffer,
                        Shading *shading)
{
    unsigned effects = setup->settings.effects;
    KERNEL(kernel_rays)(&setup->viewport, batch, shading);
    if (effects & EFFECT_GRID && batch->draw->flags & ITEM_GROUND_PLANE)
        KERNEL(kernel_grid)(setup, batch, shading);
    if (setup->list->environment.ground_grain > 0 && is_land(batch->draw))
        KERNEL(kernel_ground_detail)(setup, batch, shading);
    if (effects & EFFECT_SHADOWS)
        KERNEL(kernel_shadow)(setup, batch, shading);
    KERNEL(kernel_light)(setup, batch, shading);
    if (setup->reflection && has_water(batch->draw->material))
        KERNEL(kernel_water)(setup, batch, shading);
    if (batch->draw->is_cut && batch->draw->mesh->kind != PRIMITIVE_LINES)
        KERNEL(kernel_section_outline)(setup, batch, shading);
    if (effects & EFFECT_SKY)
        KERNEL(kernel_fog)(setup, batch, shading);
    if (setup->settings.shading == SHADING_WIRE)
        KERNEL(kernel_show_wireframe)(setup, batch, shading);
    else if (with_gbuffer)
        find_brightness(batch, shading);
}

LANES_INLINE Ints blend_over(Ints behind, Triples color, Floats alpha)
{
    WidePixels wide = pixels_widen(behind);
    return pixels_with_alpha(triples_lerp(colors_from_pixels(wide), color, alpha),
                             floats_lerp(alphas_from_pixels(wide), floats_all(1), alpha));
}

/* Glass adds its own light to what it lets through, and then covers `alpha` of the sample. Over a
 * transparent background, it is as opaque as it must be to dim and to shine as it does, and it
 * takes the hue that it would have over grey. */
LANES_INLINE Ints blend_through(Ints behind, Triples color, Triples transmitted, Floats alpha)
{
    WidePixels wide = pixels_widen(behind);
    Triples old = colors_from_pixels(wide);
    Floats old_alpha = alphas_from_pixels(wide);
    Triples new = colors_from_linear(
        triples_add(colors_to_linear(color), triples_multiply(colors_to_linear(old), transmitted)));
    Triples tint = colors_from_linear(transmitted);
    Floats passed = floats_min(floats_min(tint.x, tint.y), tint.z);
    new = triples_advance(new, triples_sub(tint, (Triples){passed, passed, passed}),
                          0.5F * (1 - old_alpha));
    Floats new_alpha = floats_max(floats_lerp(floats_all(1), old_alpha, passed),
                                  floats_max(floats_max(new.x, new.y), new.z));
    return pixels_with_alpha(triples_lerp(old, new, alpha),
                             floats_lerp(old_alpha, new_alpha, alpha));
}

typedef enum { STORE_OPAQUE, STORE_WITH_ALPHA, STORE_BLENDED, STORE_TRANSMITTED } Store;

LANES_INLINE Ints combine(const Material *material, const Shading *shading, int span, Ints old,
                          Store how)
{
    if (how == STORE_OPAQUE)
        return pixels_from_colors(shading->color[span]);
    if (how == STORE_WITH_ALPHA)
        return pixels_with_alpha(shading->color[span], shading->alpha[span]);
    Floats alpha = shading->alpha[span] * (1 - material->transparency);
    if (how == STORE_BLENDED)
        return blend_over(old, shading->color[span], alpha);
    return blend_through(old, shading->color[span], shading->transmitted[span],
                         material->alpha_mode == ALPHA_BLEND ? alpha : floats_all(1));
}

LANES_INLINE void store_colors(const Shader *restrict shader, const Batch *restrict batch,
                               Store how)
{
    const Shading *shading = &shader->shading;
    Pixel *colors = shader->colors;
    ptrdiff_t stride = (ptrdiff_t)shader->color_stride, first = shader->band->top * stride;
    for (int i = 0, count = batch->count; i < count; i++) {
        const Span *span = &batch->spans[i];
        Pixel *pixels = colors + (span->y * stride + span->x - first);
        Ints old = ints_load(pixels);
        Ints new = combine(batch->draw->material, shading, i, old, how);
        ints_store(pixels, ints_select(span->active, new, old));
    }
}

void KERNEL(kernel_shade_batch)(const FrameSetup *setup, const Batch *batch, bool with_gbuffer,
                                Shading *shading)
{
    ShadingMode mode = setup->settings.shading;
    KERNEL(kernel_surface)(setup, batch, shading);
    if (mode == SHADING_NORMALS)
        KERNEL(kernel_show_normals)(batch, shading);
    else if (mode == SHADING_DEPTH)
        KERNEL(kernel_show_depth)(setup, batch, shading);
    else
        light_batch(setup, batch, with_gbuffer, shading);
}

static void shade_batch(Shader *shader, Batch *batch)
{
    if (batch->count == 0)
        return;
    KERNEL(kernel_shade_batch)(shader->setup, batch, shader->frame->has_gbuffer, &shader->shading);
    if (shader->setup->settings.shading == SHADING_WIRE)
        store_colors(shader, batch, STORE_WITH_ALPHA);
    else if (batch->draw->layer == LAYER_TRANSPARENT && batch->draw->material->transmission > 0)
        store_colors(shader, batch, STORE_TRANSMITTED);
    else if (batch->draw->layer == LAYER_TRANSPARENT)
        store_colors(shader, batch, STORE_BLENDED);
    else
        store_colors(shader, batch, STORE_OPAQUE);
    bool fills_gbuffer = shader->frame->has_gbuffer && !shader->band->is_behind_another;
    for (int i = 0; i < batch->count && fills_gbuffer; i++)
        write_gbuffer(shader, batch, i);
    batch->count = 0;
}

/* The open batch for the triangle `id`. */
static Batch *batch_for(Shader *shader, int32_t id)
{
    const DrawCall *draw = draw_calls_find(&shader->setup->draws, id);
    Batch *batch = &shader->batches[(size_t)(draw - shader->setup->draws.items) % OPEN_BATCHES];
    if (batch->draw != draw)
        shade_batch(shader, batch);
    batch->draw = draw;
    return batch;
}

LANES_INLINE void add_span(Shader *shader, Batch *batch, Span span)
{
    batch->spans[batch->count++] = span;
    if (batch->count == BATCH_CAPACITY)
        shade_batch(shader, batch);
}

/* One row of the band. */
typedef struct {
    const int32_t *ids;
    const float *inv_w;
    int y, width; /* of the part that is covered */
} Row;

/* The common case: adds whole spans from x on for as long as they all belong in `batch`, and
 * returns where that ends. */
LANES_INLINE int add_full_spans(Shader *shader, Batch *batch, Row row, int x)
{
    Ints before = ints_all(batch->draw->first_id - 1), end = ints_all(batch->draw->end_id);
    Floats across = floats_counting_from(x), down = floats_all((float)row.y);
    int count = batch->count;
    for (; x <= row.width - LANES; x += LANES, across += LANES) {
        Ints id = ints_load(row.ids + x), active = (id > before) & (id < end);
        if (!lanes_all(active))
            break;
        batch->spans[count++] =
            (Span){id, active, floats_load(row.inv_w + x), across, down, x, row.y};
        if (count == BATCH_CAPACITY) {
            batch->count = count;
            shade_batch(shader, batch);
            count = 0;
        }
    }
    batch->count = count;
    return x;
}

/* The first vector from x on that has a triangle, but no farther than `last`. */
LANES_INLINE int skip_background(Row row, int x, int last)
{
    while (x < last && lanes_all(ints_load(row.ids + x) == NO_TRIANGLE))
        x += LANES;
    return int_min(x, last);
}

/* Each span starts at a sample that is waiting, so that a narrow object takes as few as it can. */
static void collect_row(Shader *shader, int y)
{
    size_t first = band_index(shader->band, 0, y);
    Row row = {shader->band->ids + first, shader->band->inv_w + first, y,
               int_min(shader->setup->viewport.width, shader->band->right)};
    /* No span may run into the next row, which may be another thread's. */
    int last_start = (int)frame_stride(row.width) - LANES;
    unsigned batched = 0; /* of the samples from x on */
    for (int x = shader->band->left; x < row.width;) {
        if (!batched)
            x = skip_background(row, x, last_start);
        Ints id = ints_load(row.ids + x);
        unsigned waiting =
            lanes_bits((id != NO_TRIANGLE) & (lanes_index() < row.width - x)) & ~batched;
        int skipped = int_min(waiting ? lanes_first(waiting) : LANES, last_start - x);
        if (skipped > 0) {
            x += skipped;
            batched >>= skipped;
            continue;
        }
        if (!waiting)
            break;
        int32_t waiting_id = row.ids[x + lanes_first(waiting)];
        Batch *batch = batch_for(shader, waiting_id);
        Ints active =
            lanes_from_bits(waiting) & (id >= batch->draw->first_id) & (id < batch->draw->end_id);
        add_span(shader, batch,
                 span_along_row(ints_select(active, id, ints_all(waiting_id)), active,
                                floats_load(row.inv_w + x), x, y));
        batched |= lanes_bits(active);
        if (lanes_all(active)) {
            int end = add_full_spans(shader, batch, row, x + LANES);
            x = int_min(end, last_start);
            batched = (1U << (end - x)) - 1;
        }
    }
}

static void draw_background(const Shader *shader, int y)
{
    const FrameSetup *setup = shader->setup;
    Pixel *pixels = color_row(shader, y);
    if (setup->settings.effects & EFFECT_SKY) {
        KERNEL(kernel_sky_row)
        (setup, y, shader->band->ids + band_index(shader->band, 0, y), pixels);
        return;
    }
    Ints background = ints_all((int32_t)setup->settings.background);
    for (int x = 0, width = setup->viewport.width; x < width; x += LANES)
        ints_store(pixels + x, background);
}

void KERNEL(kernel_shade)(const FrameSetup *setup, const Band *band, Frame *frame)
{
    int samples_y = setup->viewport.samples_y;
    Shader shader;
    shader.setup = setup;
    shader.band = band;
    shader.frame = frame;
    shader.colors = band->colors ? band->colors : frame_row(frame, band->top);
    shader.color_stride = band->colors ? band->stride : frame->stride;
    if (band->blocks && band->layer == LAYER_OPAQUE && !frame->has_gbuffer) {
        KERNEL(kernel_shade_coarsely)(setup, band, shader.colors, shader.color_stride);
        return;
    }
    for (int i = 0; i < OPEN_BATCHES; i++) {
        shader.batches[i].footprint = 1;
        shader.batches[i].draw = NULL;
        shader.batches[i].count = 0;
    }
    bool is_first_layer = band->layer == LAYER_OPAQUE;
    if (frame->has_gbuffer && is_first_layer)
        memset(frame_gbuffer_row(frame, band->top / samples_y), 0,
               (size_t)((band->bottom - band->top) / samples_y) * frame->stride *
                   sizeof(GBufferTexel));

    for (int y = band->top; y < band->bottom; y++) {
        if (is_first_layer)
            draw_background(&shader, y);
        collect_row(&shader, y);
    }
    for (int i = 0; i < OPEN_BATCHES; i++)
        shade_batch(&shader, &shader.batches[i]);
}
