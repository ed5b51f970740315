#include "raster/raster.h"

#include "base/array.h"
#include "math/scalar.h"
#include "raster/bands.h"
#include "raster/post/grid_lines.h"
#include "raster/post/ssao.h"
#include "raster/setup/work_budget.h"
#include "raster/shading/cloud_map.h"
#include "raster/shadow_pass.h"
#include "raster/splats/splat_pass.h"

#include <stdlib.h>

enum { SSAO_ROWS_PER_TASK = 16 };

struct Raster {
    Pool *pool;
    Simd simd;
    CloudMap clouds;
    VisibilityKernel *visibility;
    ShadeKernel *shade;
    ResolveKernel *resolve;
    SsaoKernel *measure_ssao, *blur_ssao, *apply_ssao;
    ShadowPass shadows;
    bool was_over_budget;
    Frame half; /* for a frame at half resolution */

    /* The frame being drawn. */
    FrameSetup setup;
    Bands bands;
    Ssao ssao;
    SplatPass splats;
    Frame *frame;
};

Raster *raster_create(Pool *pool, Simd simd, Error *error)
{
    Raster *raster = calloc(1, sizeof *raster);
    if (!raster) {
        error_out_of_memory(error);
        return NULL;
    }
    raster->pool = pool;
    raster->simd = simd;
    raster->visibility = SIMD_CHOOSE(simd, kernel_visibility);
    raster->shade = SIMD_CHOOSE(simd, kernel_shade);
    raster->resolve = SIMD_CHOOSE(simd, kernel_resolve);
    raster->measure_ssao = SIMD_CHOOSE(simd, kernel_measure_ssao);
    raster->blur_ssao = SIMD_CHOOSE(simd, kernel_blur_ssao);
    raster->apply_ssao = SIMD_CHOOSE(simd, kernel_apply_ssao);
    raster->shadows = (ShadowPass){.pool = pool,
                                   .visibility = raster->visibility,
                                   .setup = &raster->setup,
                                   .bands = &raster->bands};
    return raster;
}

void raster_destroy(Raster *raster)
{
    if (!raster)
        return;
    bands_free(&raster->bands);
    frame_setup_free(&raster->setup);
    shadow_map_free(&raster->shadows.map);
    cloud_map_free(&raster->clouds);
    frame_free(&raster->half);
    splat_pass_free(&raster->splats);
    ssao_free(&raster->ssao);
    free(raster);
}

static void draw_transparent_layers(const Raster *raster, Band band, int worker)
{
    TransparentLayers layers = bands_transparent_layers(&raster->bands, worker);
    band.layer = LAYER_TRANSPARENT;
    band.transparent = &layers;
    raster->visibility(&raster->setup, &band);
    for (int i = layers.count - 1; i >= 0; i--) {
        band.inv_w = layers.inv_w[i];
        band.ids = layers.ids[i];
        band.is_behind_another = i > 0;
        raster->shade(&raster->setup, &band, raster->frame);
    }
}

static void draw_band(void *context, int index, int worker)
{
    const Raster *raster = context;
    Band band = bands_at(&raster->bands, &raster->setup, index, worker);
    if (progress_is_cancelled(raster->setup.progress))
        return;
    raster->visibility(&raster->setup, &band);
    if (raster->setup.settings.effects & EFFECT_OCCLUSION)
        ssao_copy_depth(&raster->ssao, &band);
    raster->shade(&raster->setup, &band, raster->frame);
    splat_pass_blend(&raster->splats, &band, worker, raster->frame);
    if (raster->setup.draws.has_transparent)
        draw_transparent_layers(raster, band, worker);
    if (band.colors)
        raster->resolve(&raster->setup.viewport, &band, raster->frame);
}

/* One pass of SSAO, which threads share a few rows at a time. */
typedef struct {
    const Ssao *ssao;
    SsaoKernel *kernel;
    int rows;
} SsaoStep;

static void run_ssao_rows(void *context, int index, int worker)
{
    (void)worker;
    const SsaoStep *step = context;
    int first = index * SSAO_ROWS_PER_TASK;
    for (int row = first; row < int_min(first + SSAO_ROWS_PER_TASK, step->rows); row++)
        step->kernel(step->ssao, row);
}

static void run_ssao(const Raster *raster)
{
    const Ssao *ssao = &raster->ssao;
    SsaoStep steps[] = {{ssao, raster->measure_ssao, ssao->rows},
                        {ssao, raster->blur_ssao, ssao->rows},
                        {ssao, raster->apply_ssao, raster->frame->height}};
    for (size_t i = 0; i < ARRAY_LENGTH(steps); i++)
        pool_run(raster->pool, int_divide_up(steps[i].rows, SSAO_ROWS_PER_TASK), run_ssao_rows,
                 &steps[i]);
}

static bool draw_picture(Raster *raster, const DrawList *list, const RasterRequest *request,
                         Frame *frame, Error *error)
{
    FrameSetup *setup = &raster->setup;
    raster->frame = frame;
    if (!frame_resize(frame, request->width, request->height, request->with_gbuffer, error) ||
        !frame_setup_prepare(setup, list, request, error))
        return false;
    setup->clouds = &raster->clouds;
    setup->shadow_map = &raster->shadows.map;
    if (!bands_lay_out(&raster->bands, setup, pool_size(raster->pool), error) ||
        !splat_pass_prepare(&raster->splats, setup, raster->bands.rows, raster->pool, raster->simd,
                            error))
        return false;
    raster->was_over_budget |= raster->splats.was_over_budget;
    bool has_ssao = setup->settings.effects & EFFECT_OCCLUSION;
    if ((has_ssao &&
         !ssao_begin(&raster->ssao, &setup->viewport, bounds_radius(list->bounds), frame, error)) ||
        !bands_run(&raster->bands, setup, raster->pool, draw_band, raster, error))
        return false;
    if (has_ssao)
        run_ssao(raster);
    return true;
}

static void double_pixels(const Frame *half, Frame *frame)
{
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++)
            frame_row(frame, y)[x] = frame_row(half, y / 2)[x / 2];
        for (int x = 0; x < frame->width && frame->has_gbuffer; x++)
            frame_gbuffer_row(frame, y)[x] = frame_gbuffer_row(half, y / 2)[x / 2];
    }
}

/* With antialiasing it takes fewer samples, and otherwise fewer pixels. */
static bool draw_at_half_resolution(Raster *raster, const DrawList *list, RasterRequest request,
                                    Frame *frame, Error *error)
{
    request.settings.lod_tolerance /= 2;
    if (request.samples_x > 1 && request.samples_y > 1) {
        request.samples_x /= 2;
        request.samples_y /= 2;
        return draw_picture(raster, list, &request, frame, error);
    }
    if (!frame_resize(frame, request.width, request.height, request.with_gbuffer, error))
        return false;
    request.width = int_divide_up(request.width, 2);
    request.height = int_divide_up(request.height, 2);
    if (!draw_picture(raster, list, &request, &raster->half, error))
        return false;
    double_pixels(&raster->half, frame);
    return true;
}

/* Outlines are found by ratios of distances, which need an eye that is in front of everything. */
static void convert_ortho_depths(const FrameSetup *setup, Frame *frame)
{
    float focus = setup->viewport.focus, back = setup->viewport.far - setup->scene_front;
    for (int y = 0; y < frame->height; y++) {
        GBufferTexel *row = frame_gbuffer_row(frame, y);
        for (int x = 0; x < frame->width; x++)
            if (row[x].inv_w > 0)
                row[x].inv_w = 1 / (focus + fmaxf(back - (row[x].inv_w * focus - 1) * focus, 0));
    }
}

bool raster_draw(Raster *raster, const DrawList *list, const RasterRequest *request, Frame *frame,
                 Error *error)
{
    RasterRequest planned = *request;
    RenderSettings *settings = &planned.settings;
    *settings = frame_setup_usable_settings(*settings, list);
    if (settings->effects & EFFECT_SHADOWS &&
        !shadow_pass_update(&raster->shadows, list, &planned, error))
        return false;
    if (settings->effects & EFFECT_SKY && list->environment.sky.has_clouds &&
        !cloud_map_update(&raster->clouds, list->environment.sky_settings.to_sun, raster->pool,
                          raster->simd, error))
        return false;

    WorkPlan plan = work_budget_plan(list, &planned);
    raster->was_over_budget = plan.lod_tolerance > settings->lod_tolerance;
    settings->lod_tolerance = plan.lod_tolerance;
    if (!(plan.halves_resolution ? draw_at_half_resolution(raster, list, planned, frame, error)
                                 : draw_picture(raster, list, &planned, frame, error)))
        return false;
    frame->is_wireframe = settings->shading == SHADING_WIRE;
    frame->has_lines = list->line_count > 0;
    frame->has_points = list->point_count > 0 && !frame->is_wireframe;
    frame->has_faint_grid = list->environment.grid.is_faint;
    if (request->with_gbuffer && request->focus > 0)
        convert_ortho_depths(&raster->setup, frame);

    Viewport viewport;
    if (request->with_gbuffer && settings->effects & EFFECT_GRID &&
        viewport_set_up(&viewport, request))
        grid_lines_project(&viewport, &list->environment.grid, frame);
    return true;
}

void raster_forget_shadow_map(Raster *raster)
{
    shadow_pass_forget(&raster->shadows);
}

bool raster_was_over_budget(const Raster *raster)
{
    return raster->was_over_budget;
}
