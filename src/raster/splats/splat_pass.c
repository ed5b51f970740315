#include "raster/splats/splat_pass.h"

#include "base/array.h"
#include "math/scalar.h"
#include "raster/setup/work_budget.h"

#include <stdlib.h>
#include <string.h>

/* Nearer splats are left out, as they would be a blur over everything. In radii of the subject. */
static const double NEAR_SHARE = 0.02;

typedef struct {
    SplatPass *pass;
    float tolerance, nearest, farthest;
    bool has_memory;
} Choice;

static void choose_cluster(Choice *choice, uint32_t draw_index, int level, size_t index)
{
    SplatPass *pass = choice->pass;
    const DrawCall *draw = &pass->draws.items[draw_index];
    const SplatLevel *at = &draw->mesh->splats->levels[level];
    size_t first = index * SPLAT_CLUSTER_SIZE;
    float nearest, farthest;
    if (first >= at->count || !cull_find_depths(&pass->setup->viewport, draw,
                                                &at->clusters[index].box, &nearest, &farthest))
        return;
    float middle = viewport_divisor(&pass->setup->viewport,
                                    fmaxf(0.75F * nearest + 0.25F * farthest, pass->near));
    if (level > 0 &&
        !(at->clusters[index].error * draw->samples_per_unit < choice->tolerance * middle)) {
        for (size_t child = 4 * index; child < 4 * index + 4; child++)
            choose_cluster(choice, draw_index, level - 1, child);
        return;
    }
    choice->has_memory &=
        ARRAY_RESERVE(pass->clusters, pass->cluster_capacity, pass->cluster_count + 1);
    if (!choice->has_memory)
        return;
    uint32_t count =
        (uint32_t)(at->count - first < SPLAT_CLUSTER_SIZE ? at->count - first : SPLAT_CLUSTER_SIZE);
    pass->clusters[pass->cluster_count++] =
        (ChosenCluster){draw_index, (uint32_t)index, level, (uint32_t)pass->place_count, count};
    pass->place_count += count;
    choice->nearest = fminf(choice->nearest, nearest);
    choice->farthest = fmaxf(choice->farthest, farthest);
}

/* The bits of a positive float grow about as its logarithm, so keys are as fine in a near subject
 * with a far background as they are without it. */
static void choose_keys(SplatPass *pass, float nearest, float farthest)
{
    nearest = fmaxf(nearest, pass->near);
    farthest = fmaxf(fminf(farthest, pass->setup->viewport.far), nearest);
    pass->key_offset = viewport_is_ortho(&pass->setup->viewport) ? farthest - 2 * nearest : 0;
    nearest += pass->key_offset;
    farthest += pass->key_offset;
    uint32_t farthest_bits;
    memcpy(&pass->nearest_bits, &nearest, sizeof nearest);
    memcpy(&farthest_bits, &farthest, sizeof farthest);
    for (pass->key_shift = 0;
         (farthest_bits - pass->nearest_bits) >> pass->key_shift >= SPLAT_DEPTH_KEYS;)
        pass->key_shift++;
}

/* The finest that are within the budget of work. */
static bool choose_clusters(SplatPass *pass)
{
    enum { MOST_STEPS = 24 };
    const FrameSetup *setup = pass->setup;
    float tolerance = setup->settings.lod_tolerance;
    size_t most = work_budget_most_splats(&setup->viewport, &setup->settings);
    for (int step = 0;; step++, tolerance *= 1.2F) {
        Choice choice = {pass, tolerance, INFINITY, 0, true};
        pass->cluster_count = pass->place_count = 0;
        for (uint32_t i = 0; i < pass->draws.count; i++)
            choose_cluster(&choice, i, pass->draws.items[i].mesh->splats->level_count - 1, 0);
        if (!choice.has_memory || pass->place_count <= most || step == MOST_STEPS) {
            pass->was_over_budget = step > 0;
            choose_keys(pass, choice.nearest, choice.farthest);
            return choice.has_memory;
        }
    }
}

static bool find_draws(SplatPass *pass)
{
    const FrameSetup *setup = pass->setup;
    const DrawList *list = setup->list;
    pass->draws.count = 0;
    for (size_t i = 0; i < list->count && list->point_count > 0; i++) {
        if (!frame_setup_draws_splats(setup, list->items[i].mesh))
            continue;
        if (!ARRAY_RESERVE(pass->draws.items, pass->draws.capacity, pass->draws.count + 1))
            return false;
        pass->draws.count +=
            draw_call_set_up(&pass->draws.items[pass->draws.count], &setup->viewport,
                             &setup->settings, &list->items[i], i);
    }
    return true;
}

static bool reserve(SplatPass *pass, int band_rows)
{
    int width = pass->setup->viewport.width;
    size_t count = pass->place_count + 1, rows = (size_t)band_rows / SPLAT_BLOCK_HEIGHT + 2;
    bool ok = count < UINT32_MAX && ARRAY_RESERVE(pass->splats, pass->splat_capacity, count) &&
              ARRAY_RESERVE(pass->rectangles, pass->rectangle_capacity, count) &&
              ARRAY_RESERVE(pass->keys, pass->key_capacity, count) &&
              ARRAY_RESERVE(pass->sorted, pass->sorted_capacity, count);
    for (SplatWorkspace *space = pass->workspaces; space < pass->workspaces + pass->threads;
         space++)
        ok = ok && ARRAY_RESERVE(space->counts, space->count_capacity, SPLAT_DEPTH_KEYS) &&
             ARRAY_RESERVE(space->open, space->open_capacity,
                           (rows + SPLAT_SMALL_SIDE) * splat_open_words(width)) &&
             ARRAY_RESERVE(space->blocks, space->block_capacity,
                           rows * (size_t)int_divide_up(width, SPLAT_BLOCK_WIDTH));
    return ok;
}

/* The sort is a counting sort, in which each thread has a share of the clusters. It is stable, so
 * the number of threads does not matter. */
static ChosenCluster *share_start(const SplatPass *pass, int share)
{
    return pass->clusters + pass->cluster_count * (size_t)share / (size_t)pass->threads;
}

static void project_share(void *context, int share, int worker)
{
    (void)worker;
    const SplatPass *pass = context;
    uint32_t *counts = memset(pass->workspaces[share].counts, 0, SPLAT_DEPTH_KEYS * sizeof *counts);
    for (ChosenCluster *cluster = share_start(pass, share); cluster < share_start(pass, share + 1);
         cluster++) {
        if (progress_is_cancelled(pass->setup->progress))
            cluster->count = 0;
        SIMD_CHOOSE(pass->simd, kernel_project_splats)(pass, cluster);
        for (uint32_t i = cluster->first; i < cluster->first + cluster->count; i++)
            counts[pass->keys[i]]++;
    }
}

static void turn_counts_to_places(SplatPass *pass)
{
    uint32_t place = 0;
    for (int key = 0; key < SPLAT_DEPTH_KEYS; key++) {
        for (int share = 0; share < pass->threads; share++) {
            uint32_t count = pass->workspaces[share].counts[key];
            pass->workspaces[share].counts[key] = place;
            place += count;
        }
    }
    pass->sorted_count = place;
}

static void scatter_share(void *context, int share, int worker)
{
    (void)worker;
    const SplatPass *pass = context;
    uint32_t *places = pass->workspaces[share].counts;
    for (ChosenCluster *cluster = share_start(pass, share);
         cluster < share_start(pass, share + 1) && !progress_is_cancelled(pass->setup->progress);
         cluster++)
        for (uint32_t i = cluster->first; i < cluster->first + cluster->count; i++)
            pass->sorted[places[pass->keys[i]]++] = (SortedSplat){i, pass->rectangles[i]};
}

/* Real captures overlap a few hundred times. A file of millions of huge splats would take minutes
 * for a frame, so those behind this many layers are left out. */
static void limit_overdraw(SplatPass *pass)
{
    enum { MOST_LAYERS = 20000, LEAST_SAMPLES = 1 << 16 };
    const Viewport *viewport = &pass->setup->viewport;
    int64_t left =
        (int64_t)MOST_LAYERS * int_max(viewport->width * viewport->height, LEAST_SAMPLES);
    size_t count = 0;
    for (; count < pass->sorted_count && left > 0; count++) {
        SplatRectangle box = pass->sorted[count].rectangle;
        left -= (box.right - box.left + 1) * (box.bottom - box.top + 1);
    }
    pass->sorted_count = count;
}

bool splat_pass_prepare(SplatPass *pass, const FrameSetup *setup, int band_rows, Pool *pool,
                        Simd simd, Error *error)
{
    pass->setup = setup;
    pass->simd = simd;
    pass->threads = pool_size(pool);
    pass->sorted_count = 0;
    pass->was_over_budget = false;
    pass->near = setup->viewport.near;
    if (!viewport_is_ortho(&setup->viewport))
        pass->near = fmaxf(pass->near, (float)(NEAR_SHARE * bounds_radius(setup->list->bounds)));
    if (!find_draws(pass))
        return error_out_of_memory(error);
    if (pass->draws.count == 0)
        return true;
    if (!choose_clusters(pass) || !reserve(pass, band_rows))
        return error_out_of_memory(error);
    if (pass->cluster_count == 0)
        return true;
    pool_run(pool, pass->threads, project_share, pass);
    turn_counts_to_places(pass);
    pool_run(pool, pass->threads, scatter_share, pass);
    if (progress_is_cancelled(setup->progress))
        return error_set(error, "cancelled");
    limit_overdraw(pass);
    return true;
}

void splat_pass_blend(const SplatPass *pass, const Band *band, int worker, Frame *frame)
{
    if (pass->sorted_count > 0)
        SIMD_CHOOSE(pass->simd, kernel_blend_splats)(pass, band, &pass->workspaces[worker], frame);
}

void splat_pass_free(SplatPass *pass)
{
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        free(pass->workspaces[i].blocks);
        free(pass->workspaces[i].open);
        free(pass->workspaces[i].counts);
    }
    free(pass->draws.items);
    free(pass->clusters);
    free(pass->splats);
    free(pass->rectangles);
    free(pass->keys);
    free(pass->sorted);
    *pass = (SplatPass){0};
}
