#include "raster/raster.h"

#include "base/array.h"
#include "math/scalar.h"
#include "raster/band.h"
#include "raster/guides.h"

#include <stdlib.h>

enum {
    CACHED_SAMPLES = 48 << 10, /* a band of this many stays in the processor's cache */
    BANDS_PER_THREAD = 4,      /* so that no thread waits long for the last */
};

/* One thread's memory. */
typedef struct {
    float *nearness;
    int32_t *ids;
    Pixel *colors;
    size_t nearness_capacity, id_capacity, color_capacity;
} Workspace;

struct Raster {
    Pool *pool;
    CoverKernel *cover;
    ShadeKernel *shade;
    ResolveKernel *resolve;
    Workspace workspaces[POOL_MAX_THREADS];

    /* The frame being drawn. */
    Plan plan;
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
    return raster;
}

void raster_destroy(Raster *raster)
{
    if (!raster)
        return;
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        free(raster->workspaces[i].nearness);
        free(raster->workspaces[i].ids);
        free(raster->workspaces[i].colors);
    }
    plan_free(&raster->plan);
    free(raster);
}

/* A whole number of pixels high. */
static int choose_band_rows(const Plan *plan, int threads)
{
    int rows = int_max(CACHED_SAMPLES / plan->width, 16);
    if (threads > 1)
        rows = int_min(rows, plan->height / (threads * BANDS_PER_THREAD));
    int pixel_rows = int_clamp(rows / plan->request->samples_y, 1, plan->request->height);
    return pixel_rows * plan->request->samples_y;
}

static bool antialiased(const Raster *raster)
{
    return raster->plan.request->samples_x * raster->plan.request->samples_y > 1;
}

static bool prepare_workspaces(Raster *raster)
{
    size_t samples = raster->band_stride * (size_t)raster->band_rows;
    for (int i = 0; i < pool_size(raster->pool); i++) {
        Workspace *space = &raster->workspaces[i];
        if (!ARRAY_RESERVE(space->nearness, space->nearness_capacity, samples) ||
            !ARRAY_RESERVE(space->ids, space->id_capacity, samples) ||
            (antialiased(raster) && !ARRAY_RESERVE(space->colors, space->color_capacity, samples)))
            return false;
    }
    return true;
}

static void draw_band(void *context, int index, int worker)
{
    const Raster *raster = context;
    const Workspace *space = &raster->workspaces[worker];
    Band band = {.top = index * raster->band_rows,
                 .bottom = int_min((index + 1) * raster->band_rows, raster->plan.height),
                 .stride = raster->band_stride,
                 .nearness = space->nearness,
                 .ids = space->ids,
                 .colors = antialiased(raster) ? space->colors : NULL};
    raster->cover(&raster->plan, &band);
    raster->shade(&raster->plan, &band, raster->frame);
    if (band.colors)
        raster->resolve(&raster->plan, &band, raster->frame);
}

bool raster_draw(Raster *raster, const Scene *scene, const RasterRequest *request, Frame *frame,
                 Error *error)
{
    Plan *plan = &raster->plan;
    if (!frame_resize(frame, request->width, request->height, request->with_surfaces, error) ||
        !plan_frame(plan, scene, request, error))
        return false;

    frame->is_wireframe = request->look.shading == SHADING_WIRE;
    raster->frame = frame;
    raster->band_rows = choose_band_rows(plan, pool_size(raster->pool));
    raster->band_stride = frame->stride * (size_t)request->samples_x + FRAME_ROW_ALIGNMENT;
    if (!prepare_workspaces(raster))
        return error_out_of_memory(error);
    int bands = (plan->height + raster->band_rows - 1) / raster->band_rows;
    pool_run(raster->pool, bands, draw_band, raster);

    if (request->with_surfaces && request->look.effects & EFFECT_GRID)
        guides_trace_grid(plan, frame);
    return true;
}
