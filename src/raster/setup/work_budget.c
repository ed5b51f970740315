#include "raster/setup/work_budget.h"

#include "math/scalar.h"
#include "scene/instance_tree.h"

/* Work is counted in units of about a nanosecond of one desktop core. */
static const float BUDGET = 12e6F, BUDGET_SAMPLES = 800 * 400; /* a larger picture gets more */
static const float TRIANGLE_WORK = 3, POINT_WORK = 6, RUN_PRIMITIVE_WORK = 10, INSTANCE_WORK = 700;
static const float EDGE_WORK = 2.5F; /* for each sample of a triangle's length */

/* No view of so few primitives is over budget, but for thin ones, whose levels save little. */
enum { FEWEST_PRIMITIVES = 20000 };

/* Each step multiplies the tolerance by the square root of two. */
enum { STEPS = 12, FIRST_HALVED_STEP = 7 };

enum { TILES_ACROSS = 32, TILES_DOWN = 16 };

typedef struct {
    Viewport viewport;
    float tolerances[STEPS], work[STEPS];

    /* The share of each tile of the picture that the nodes so far leave open, if their triangles
     * lie at random (the Beer-Lambert law). Occlusion culling skips what lies behind. */
    float openness[TILES_DOWN][TILES_ACROSS];
} Estimate;

typedef struct {
    int left, top, right, bottom; /* all included */
} Tiles;

static float budget_of(const Viewport *viewport, const RenderSettings *settings)
{
    float samples = (float)viewport->width * (float)viewport->height;
    return BUDGET * fmaxf(samples / BUDGET_SAMPLES, 1) *
           (settings->budget_scale > 0 ? settings->budget_scale : 1);
}

static Tiles tiles_under(const Viewport *viewport, const VisibleMeshlet *rectangle)
{
    return (Tiles){rectangle->left * TILES_ACROSS / viewport->width,
                   rectangle->top * TILES_DOWN / viewport->height,
                   (rectangle->right - 1) * TILES_ACROSS / viewport->width,
                   (rectangle->bottom - 1) * TILES_DOWN / viewport->height};
}

static float tile_count(Tiles tiles)
{
    return (float)((tiles.right - tiles.left + 1) * (tiles.bottom - tiles.top + 1));
}

/* A meshlet is drawn if any of the samples in its rectangle is open, and testing it costs too. */
static float share_drawn(const Estimate *estimate, Tiles tiles)
{
    const float MESHLET_SAMPLES = 30, TEST_SHARE = 0.08F;
    float sum = 0;
    for (int y = tiles.top; y <= tiles.bottom; y++)
        for (int x = tiles.left; x <= tiles.right; x++)
            sum += fminf(TEST_SHARE + MESHLET_SAMPLES * estimate->openness[y][x], 1);
    return sum / tile_count(tiles);
}

/* Closed surfaces hide a quarter of their area, on average over all directions. */
static void occlude(Estimate *estimate, Tiles tiles, float area_in_samples)
{
    const float MOST_DEPTH = 3, NEGLIGIBLE = 1e-6F;
    float tile_samples = (float)estimate->viewport.width * (float)estimate->viewport.height /
                         (TILES_ACROSS * TILES_DOWN);
    float depth = fminf(area_in_samples / 4 / (tile_samples * tile_count(tiles)), MOST_DEPTH);
    float kept = 1 / (1 + depth + depth * depth / 2); /* about exp(-depth) */
    for (int y = tiles.top; y <= tiles.bottom; y++)
        for (int x = tiles.left; x <= tiles.right; x++)
            estimate->openness[y][x] = fmaxf(estimate->openness[y][x] * kept, NEGLIGIBLE);
}

/* The samples that one unit of the mesh spans, at the node's middle. */
static float scale_at(const Viewport *viewport, const DrawCall *draw, const CenteredBox *box)
{
    float w = draw->to_screen[3][2], reach = 0;
    for (int i = 0; i < 3; i++) {
        w += box->center[i] * draw->to_screen[i][2];
        reach += box->extent[i] * fabsf(draw->to_screen[i][2]);
    }
    return draw->samples_per_unit / viewport_divisor(viewport, fmaxf(w, reach));
}

static void add_node(Estimate *estimate, const DrawCall *draw, const InstanceTree *tree,
                     const LodVisit *visit)
{
    const LodNode *node = visit->node;
    Tiles tiles = tiles_under(&estimate->viewport, &visit->rectangle);
    float share = share_drawn(estimate, tiles),
          scale = scale_at(&estimate->viewport, draw, &node->box),
          count = (float)node->primitive_count;
    float length = fminf(node->edge_length * scale, count * (float)estimate->viewport.height);
    float primitives = count * (draw->mesh->kind == PRIMITIVE_POINTS ? POINT_WORK : TRIANGLE_WORK);
    bool is_leaf = node->child_count == 0;
    const uint32_t *starts =
        tree && is_leaf ? &tree->leaf_starts[node - draw->meshlets->nodes] : NULL;
    for (int step = 0; step < STEPS && estimate->tolerances[step] <= visit->least_above; step++) {
        bool is_within = visit->error < estimate->tolerances[step];
        if (is_within || is_leaf)
            estimate->work[step] +=
                share * (primitives + EDGE_WORK * length / (step < FIRST_HALVED_STEP ? 1 : 2));
        if (starts && !is_within)
            estimate->work[step] += INSTANCE_WORK * (float)(starts[1] - starts[0]);
    }
    if (lod_visit_is_last(visit, estimate->tolerances[0]) &&
        draw->material->alpha_mode == ALPHA_OPAQUE && !draw->is_cut)
        occlude(estimate, tiles, node->area * scale * scale);
}

/* A mesh without a tree costs the same at every step, so coarser levels of the rest could not pay
 * for it, and it is left out. */
static void add_item(Estimate *estimate, const RenderSettings *settings, const DrawItem *item,
                     const InstanceTree *tree)
{
    DrawCall draw;
    if (!item->mesh->meshlets.simplified || item->mesh->meshlets.node_count == 0 ||
        !draw_call_set_up(&draw, &estimate->viewport, settings, item, 0))
        return;
    LodWalk walk;
    lod_walk_start(&walk, &estimate->viewport, &draw);
    for (LodVisit visit; lod_walk_next(&walk, estimate->tolerances[0], &visit);)
        add_node(estimate, &draw, tree, &visit);
}

/* The first step within the budget, or else the last; but no detail is given up for a saving that
 * is smaller than the error of the estimate. */
static int choose_step(const Estimate *estimate, float budget)
{
    const float NEARLY_AS_CHEAP = 1.25F;
    int within = 0, step = 0;
    while (within < STEPS - 1 && estimate->work[within] > budget)
        within++;
    while (step < within && estimate->work[step] > NEARLY_AS_CHEAP * estimate->work[within])
        step++;
    return step;
}

WorkPlan work_budget_plan(const DrawList *list, const RasterRequest *request)
{
    const RenderSettings *settings = &request->settings;
    Estimate estimate = {.tolerances = {settings->lod_tolerance}};
    if (!(settings->lod_tolerance > 0) || draw_list_primitive_count(list) < FEWEST_PRIMITIVES ||
        !viewport_set_up(&estimate.viewport, request))
        return (WorkPlan){settings->lod_tolerance, false};
    for (int step = 1; step < STEPS; step++)
        estimate.tolerances[step] = estimate.tolerances[step - 1] * (float)M_SQRT2;
    for (int i = 0; i < TILES_ACROSS * TILES_DOWN; i++)
        estimate.openness[i / TILES_ACROSS][i % TILES_ACROSS] = 1;

    const InstanceTrees *instances = &list->instances;
    for (size_t i = 0; i < instances->count; i++) {
        DrawItem proxy = instance_tree_item(&instances->trees[i]);
        add_item(&estimate, settings, &proxy, &instances->trees[i]);
    }
    for (size_t i = 0; i < list->count; i++)
        if (instances->count == 0 || !instances->has_item[i])
            add_item(&estimate, settings, &list->items[i], NULL);
    int step = choose_step(&estimate, budget_of(&estimate.viewport, settings));
    return (WorkPlan){estimate.tolerances[step], step >= FIRST_HALVED_STEP};
}

size_t work_budget_most_splats(const Viewport *viewport, const RenderSettings *settings)
{
    const float SPLAT_WORK = 45;
    return settings->lod_tolerance > 0 ? (size_t)(budget_of(viewport, settings) / SPLAT_WORK)
                                       : SIZE_MAX;
}

/* A preview looks much worse than a level of detail, so the budget is stretched to avoid one. */
bool work_budget_needs_preview(const Viewport *viewport, const RenderSettings *settings,
                               const DrawList *list, const DrawCall *draw)
{
    const float STRETCH = 2;
    if (!(settings->lod_tolerance > 0) || draw->meshlets->node_count > 0 ||
        !draw->meshlets->simplified)
        return false;
    float work = (float)draw_list_primitive_count(list) * RUN_PRIMITIVE_WORK *
                 cull_share_in_frustum(viewport, draw);
    return work > STRETCH * budget_of(viewport, settings);
}
