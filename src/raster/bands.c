#include "raster/bands.h"

#include "base/array.h"
#include "math/scalar.h"

#include <stdlib.h>

enum {
    CACHED_SAMPLES = 48 << 10, /* a band of this many stays in the processor's cache */
    MIN_CACHED_ROWS = 16,
    BANDS_PER_THREAD = 4, /* so that no thread waits long for the last */
    MANY_PRIMITIVES = 50000,
    SAMPLES_PER_MESHLET = 1200, /* that take as long to rasterize as one meshlet to transform */
    MAX_BAND_SAMPLES = 2 << 20,
};

/* Wireframes and the outline of a section have lines that a coarse sample could miss. The picture
 * must be whole blocks, as every picture for cells with colours is. */
static bool shades_coarsely(const FrameSetup *setup)
{
    const Viewport *viewport = &setup->viewport;
    return setup->settings.shades_coarsely && setup->settings.shading != SHADING_WIRE &&
           !setup->section.cap && viewport->width % 4 == 0 && viewport->height % 8 == 0 &&
           STRIP_ROWS % viewport->samples_y == 0;
}

/* A whole number of pixels high, and of strips. `meshlet_rows` is as in VisibleMeshlets. */
static int choose_rows(const FrameSetup *setup, double meshlet_rows, int threads)
{
    const Viewport *viewport = &setup->viewport;
    int rows = int_max(CACHED_SAMPLES / viewport->width, MIN_CACHED_ROWS);
    if (threads > 1)
        rows = int_min(rows, viewport->height / (threads * BANDS_PER_THREAD));
    /* A meshlet is transformed again for each band that it overlaps. Where that would cost more
     * than the cache saves, as with a large mesh whose triangles are not yet sorted into meshlets,
     * bands are taller. */
    if (draw_list_primitive_count(setup->list) > MANY_PRIMITIVES) {
        double repeats_allowed = (double)viewport->width * viewport->height / SAMPLES_PER_MESHLET;
        double worthwhile =
            fmin(meshlet_rows / repeats_allowed, (double)MAX_BAND_SAMPLES / viewport->width);
        rows = int_max(rows, int_min((int)worthwhile, int_divide_up(viewport->height, threads)));
    }
    if (shades_coarsely(setup))
        rows = int_divide_up(int_max(rows, 1), STRIP_ROWS) * STRIP_ROWS;
    int pixel_rows = int_clamp(int_divide_up(rows, viewport->samples_y), 1, viewport->pixel_height);
    return pixel_rows * viewport->samples_y;
}

static bool is_antialiased(const Viewport *viewport)
{
    return viewport->samples_x * viewport->samples_y > 1;
}

static bool reserve(Workspace *space, const FrameSetup *setup, size_t stride, size_t rows)
{
    size_t samples = stride * rows + FRAME_ROW_ALIGNMENT; /* with room for align() */
    return ARRAY_RESERVE(space->inv_w, space->inv_w_capacity, samples) &&
           ARRAY_RESERVE(space->ids, space->id_capacity, samples) &&
           (!setup->may_have_transparent ||
            (ARRAY_RESERVE(space->transparent_inv_w, space->transparent_inv_w_capacity,
                           MAX_TRANSPARENT_LAYERS * samples) &&
             ARRAY_RESERVE(space->transparent_ids, space->transparent_id_capacity,
                           MAX_TRANSPARENT_LAYERS * samples))) &&
           (!setup->section.cap ||
            ARRAY_RESERVE(space->crossings, space->crossing_capacity, samples)) &&
           (!shades_coarsely(setup) || ARRAY_RESERVE(space->blocks, space->block_capacity,
                                                     (stride + STRIP_MARGIN) * STRIP_ROWS)) &&
           (!is_antialiased(&setup->viewport) ||
            ARRAY_RESERVE(space->colors, space->color_capacity, samples));
}

bool bands_lay_out(Bands *bands, const FrameSetup *setup, int threads, Error *error)
{
    const Viewport *viewport = &setup->viewport;
    bands->rows = choose_rows(setup, setup->visible.rows, threads);
    bands->count = int_divide_up(viewport->height, bands->rows);
    bands->stride =
        frame_stride(viewport->pixel_width) * (size_t)viewport->samples_x + FRAME_ROW_ALIGNMENT;

    /* For the tallest bands that any view could have, so that no move of the camera allocates. */
    size_t rows = (size_t)choose_rows(setup, INFINITY, threads);
    for (int i = 0; i < threads; i++)
        if (!reserve(&bands->workspaces[i], setup, bands->stride, rows))
            return error_out_of_memory(error);
    return true;
}

bool bands_run(const Bands *bands, const FrameSetup *setup, Pool *pool, PoolTask *task,
               void *context, Error *error)
{
    pool_run(pool, bands->count, task, context);
    return !progress_is_cancelled(setup->progress) || error_set(error, "cancelled");
}

void bands_free(Bands *bands)
{
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        free(bands->workspaces[i].inv_w);
        free(bands->workspaces[i].ids);
        free(bands->workspaces[i].transparent_inv_w);
        free(bands->workspaces[i].transparent_ids);
        free(bands->workspaces[i].crossings);
        free(bands->workspaces[i].blocks);
        free(bands->workspaces[i].colors);
    }
    *bands = (Bands){0};
}

/* The first address from `buffer` on that suits the widest vector. */
static void *align(void *buffer)
{
    const uintptr_t BYTES = FRAME_ROW_ALIGNMENT * sizeof(float);
    return (char *)buffer + -(uintptr_t)buffer % BYTES;
}

TransparentLayers bands_transparent_layers(const Bands *bands, int worker)
{
    const Workspace *space = &bands->workspaces[worker];
    TransparentLayers layers = {0};
    for (size_t i = 0; i < MAX_TRANSPARENT_LAYERS; i++) {
        size_t start = i * bands->stride * (size_t)bands->rows;
        layers.inv_w[i] = align(space->transparent_inv_w + start);
        layers.ids[i] = align(space->transparent_ids + start);
    }
    return layers;
}

Band bands_at(const Bands *bands, const FrameSetup *setup, int index, int worker)
{
    const Workspace *space = &bands->workspaces[worker];
    /* These look at every sample. Without them, the columns that nothing reaches are left alone. */
    bool needs_all = setup->settings.effects & (EFFECT_SKY | EFFECT_OCCLUSION) ||
                     setup->section.cap || (setup->is_shadow_map && setup->items != ITEMS_MOVING);
    int left = needs_all ? 0 : setup->visible.left;
    int right = needs_all ? setup->viewport.width : setup->visible.right;
    return (Band){.top = index * bands->rows,
                  .bottom = int_min((index + 1) * bands->rows, setup->viewport.height),
                  .left = left - left % FRAME_ROW_ALIGNMENT,
                  .right = (int)frame_stride(right),
                  .layer = LAYER_OPAQUE,
                  .stride = bands->stride,
                  .inv_w = align(space->inv_w),
                  .ids = align(space->ids),
                  .crossings = space->crossings,
                  .colors = is_antialiased(&setup->viewport) ? align(space->colors) : NULL,
                  .blocks = shades_coarsely(setup) ? align(space->blocks) : NULL};
}
