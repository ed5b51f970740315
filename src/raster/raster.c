#include "raster/raster.h"

#include "base/array.h"
#include "math/scalar.h"
#include "raster/band.h"
#include "raster/guides.h"
#include "raster/occlusion.h"
#include "raster/shadow.h"

#include <stdlib.h>

enum {
    CACHED_SAMPLES = 48 << 10, /* a band of this many stays in the processor's cache */
    MANY_PRIMITIVES = 50000,
    MOST_BAND_SAMPLES = 2 << 20,
    SAMPLES_PER_PATCH = 1200, /* that take as long to cover as one patch takes to project */
    ROWS_PER_TASK = 16,
    BANDS_PER_THREAD = 4, /* so that no thread waits long for the last */
};

/* One thread's memory. */
typedef struct {
    float *nearness;
    int32_t *ids, *crossings;
    Pixel *colors;
    size_t nearness_capacity, id_capacity, crossing_capacity, color_capacity;
} Workspace;

struct Raster {
    Pool *pool;
    CoverKernel *cover;
    ShadeKernel *shade;
    ResolveKernel *resolve;
    OcclusionKernel *measure_occlusion, *blur_occlusion, *apply_occlusion;
    Workspace workspaces[POOL_MAX_THREADS];
    ShadowMap shadow_map;

    /* The frame being drawn. */
    Plan plan;
    Occlusion occlusion;
    Frame *frame;
    int band_rows;
    size_t band_stride;
};

Raster *raster_create(Pool *pool, Simd simd, Error *error)
{
    Raster *raster = calloc(1, sizeof *raster);
    if (!raster) {
        error_out_of_memory(error);
        return NULL;
    }
    raster->pool = pool;
    raster->cover = SIMD_CHOOSE(simd, kernel_cover);
    raster->shade = SIMD_CHOOSE(simd, kernel_shade);
    raster->resolve = SIMD_CHOOSE(simd, kernel_resolve);
    raster->measure_occlusion = SIMD_CHOOSE(simd, kernel_measure_occlusion);
    raster->blur_occlusion = SIMD_CHOOSE(simd, kernel_blur_occlusion);
    raster->apply_occlusion = SIMD_CHOOSE(simd, kernel_apply_occlusion);
    return raster;
}

void raster_destroy(Raster *raster)
{
    if (!raster)
        return;
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        free(raster->workspaces[i].nearness);
        free(raster->workspaces[i].ids);
        free(raster->workspaces[i].crossings);
        free(raster->workspaces[i].colors);
    }
    plan_free(&raster->plan);
    shadow_free(&raster->shadow_map);
    occlusion_free(&raster->occlusion);
    free(raster);
}

/* A whole number of pixels high. `patch_rows` is as in Plan. */
static int choose_band_rows(const Plan *plan, double patch_rows, int threads)
{
    int rows = int_max(CACHED_SAMPLES / plan->width, 16);
    if (threads > 1)
        rows = int_min(rows, plan->height / (threads * BANDS_PER_THREAD));
    /* A patch is projected again for each band that it reaches. Where that would cost more than the
     * cache saves, as with the long runs of a large unsorted mesh, bands are higher. */
    if (plan->scene->triangle_count + plan->scene->point_count > MANY_PRIMITIVES) {
        double repeats_allowed = (double)plan->width * plan->height / SAMPLES_PER_PATCH;
        double worthwhile =
            fmin(patch_rows / repeats_allowed, (double)MOST_BAND_SAMPLES / plan->width);
        rows = int_max(rows, int_min((int)worthwhile, (plan->height + threads - 1) / threads));
    }
    int pixel_rows = int_clamp((rows - 1) / plan->request->samples_y + 1, 1, plan->request->height);
    return pixel_rows * plan->request->samples_y;
}

static bool antialiased(const Raster *raster)
{
    return raster->plan.request->samples_x * raster->plan.request->samples_y > 1;
}

/* For the highest bands that any view could have, so that no move of the camera allocates. */
static bool prepare_workspaces(Raster *raster)
{
    size_t samples = raster->band_stride *
                     (size_t)choose_band_rows(&raster->plan, INFINITY, pool_size(raster->pool));
    for (int i = 0; i < pool_size(raster->pool); i++) {
        Workspace *space = &raster->workspaces[i];
        if (!ARRAY_RESERVE(space->nearness, space->nearness_capacity, samples) ||
            !ARRAY_RESERVE(space->ids, space->id_capacity, samples) ||
            (raster->plan.section.cap &&
             !ARRAY_RESERVE(space->crossings, space->crossing_capacity, samples)) ||
            (antialiased(raster) && !ARRAY_RESERVE(space->colors, space->color_capacity, samples)))
            return false;
    }
    return true;
}

static Band band_at(const Raster *raster, int index, int worker)
{
    const Workspace *space = &raster->workspaces[worker];
    /* These look at every sample. Without them, the columns that nothing reaches are left alone. */
    const Plan *plan = &raster->plan;
    bool needs_all = plan->look.effects & (EFFECT_SKY | EFFECT_OCCLUSION) || plan->section.cap ||
                     plan->request->is_shadow_map;
    return (Band){.left = needs_all ? 0 : plan->left - plan->left % FRAME_ROW_ALIGNMENT,
                  .right = (int)frame_stride(needs_all ? plan->width : plan->right),
                  .top = index * raster->band_rows,
                  .bottom = int_min((index + 1) * raster->band_rows, raster->plan.height),
                  .stride = raster->band_stride,
                  .nearness = space->nearness,
                  .ids = space->ids,
                  .crossings = space->crossings,
                  .colors = antialiased(raster) ? space->colors : NULL};
}

/* Runs `task` on each band of the planned picture. */
static bool run_bands(Raster *raster, PoolTask *task, Error *error)
{
    const Plan *plan = &raster->plan;
    raster->band_rows = choose_band_rows(plan, plan->patch_rows, pool_size(raster->pool));
    raster->band_stride =
        frame_stride(plan->request->width) * (size_t)plan->request->samples_x + FRAME_ROW_ALIGNMENT;
    if (!prepare_workspaces(raster))
        return error_out_of_memory(error);
    pool_run(raster->pool, (plan->height + raster->band_rows - 1) / raster->band_rows, task,
             raster);
    return true;
}

static void cover_shadow_band(void *context, int index, int worker)
{
    const Raster *raster = context;
    Band band = band_at(raster, index, worker);
    band.nearness = raster->shadow_map.nearness + (size_t)band.top * SHADOW_STRIDE;
    raster->cover(&raster->plan, &band);
}

static bool draw_shadow_map(Raster *raster, const Scene *scene, Error *error)
{
    RasterRequest request = shadow_request(scene);
    if (!plan_frame(&raster->plan, scene, &request, error) ||
        !shadow_begin(&raster->shadow_map, &raster->plan, error) ||
        !run_bands(raster, cover_shadow_band, error))
        return false;
    shadow_finish(&raster->shadow_map, scene);
    return true;
}

static void draw_band(void *context, int index, int worker)
{
    const Raster *raster = context;
    Band band = band_at(raster, index, worker);
    raster->cover(&raster->plan, &band);
    if (raster->plan.look.effects & EFFECT_OCCLUSION)
        occlusion_note_band(&raster->occlusion, &band);
    raster->shade(&raster->plan, &band, raster->frame);
    if (raster->plan.has_see_through) {
        band.layer = LAYER_SEE_THROUGH;
        raster->cover(&raster->plan, &band);
        raster->shade(&raster->plan, &band, raster->frame);
    }
    if (band.colors)
        raster->resolve(&raster->plan, &band, raster->frame);
}

/* One step of the occlusion, shared out some rows at a time. */
typedef struct {
    const Raster *raster;
    OcclusionKernel *kernel;
    int rows;
} OcclusionStep;

static void occlude_rows(void *context, int index, int worker)
{
    (void)worker;
    const OcclusionStep *step = context;
    const Raster *raster = step->raster;
    for (int row = index * ROWS_PER_TASK; row < int_min((index + 1) * ROWS_PER_TASK, step->rows);
         row++)
        step->kernel(&raster->occlusion, &raster->plan, raster->frame, row);
}

static void occlude(const Raster *raster)
{
    OcclusionStep steps[] = {{raster, raster->measure_occlusion, raster->occlusion.rows},
                             {raster, raster->blur_occlusion, raster->occlusion.rows},
                             {raster, raster->apply_occlusion, raster->frame->height}};
    for (size_t i = 0; i < ARRAY_LENGTH(steps); i++)
        pool_run(raster->pool, (steps[i].rows + ROWS_PER_TASK - 1) / ROWS_PER_TASK, occlude_rows,
                 &steps[i]);
}

bool raster_draw(Raster *raster, const Scene *scene, const RasterRequest *request, Frame *frame,
                 Error *error)
{
    unsigned effects = plan_usable_look(request->look, scene).effects;
    if (effects & EFFECT_SHADOWS && !shadow_is_current(&raster->shadow_map, scene) &&
        !draw_shadow_map(raster, scene, error))
        return false;

    Plan *plan = &raster->plan;
    if (!frame_resize(frame, request->width, request->height, request->with_surfaces, error) ||
        !plan_frame(plan, scene, request, error) ||
        (effects & EFFECT_OCCLUSION && !occlusion_begin(&raster->occlusion, plan, error)))
        return false;
    plan->shadow_map = &raster->shadow_map;
    frame->is_wireframe = request->look.shading == SHADING_WIRE;
    raster->frame = frame;
    if (!run_bands(raster, draw_band, error))
        return false;

    if (effects & EFFECT_OCCLUSION)
        occlude(raster);
    if (request->with_surfaces && request->look.effects & EFFECT_GRID)
        guides_trace_grid(plan, frame);
    return true;
}
