/* The bulk is the model without its outliers. Primitives are put in a histogram by their distance
 * from the model's core (see quantiles.h). The bulk then grows outward from the core, bin by bin,
 * for as long as the next bin is close to it. Lengths here have the asset's `axis_scale` applied,
 * so that they are alike on all axes. */
#include "scene/measure/outliers.h"

#include "base/random.h"
#include "geometry/quantiles.h"

#include <stdlib.h>

enum { BINS_PER_OCTAVE = 4, BINS = 40 * BINS_PER_OCTAVE, CELL_TABLE_SIZE = 1 << 20 };

/* Outliers must multiply the box's diagonal by this, and known noise one of its sides. */
static const double MIN_GROWTH = 3, MIN_GROWTH_BY_NOISE = 2;

/* In diagonals of the core: all within the margin is bulk, a point alone in a cell is isolated, and
 * a single vertex beyond a spike's length is a fault rather than the tip of a cone. */
static const double MARGIN = 0.5, CELL_SIZE = 1.0 / 6, SPIKE_LENGTH = 8;

/* A triangle counts as this many of its own lengths nearer: a large one is meant to be far off. */
static const double TRIANGLE_REACH = 5;

/* A smaller bulk could not be drawn. */
static const double MIN_SIZE = 1e-6;

typedef struct {
    Bounds bounds;
    double nearest, farthest; /* from the core */
    size_t count, isolated;
} Bin;

typedef struct {
    const DrawList *list;
    Mat4 scaling;
    Bounds core;
    double core_size;
    Bounds inner;   /* primitives inside this box are not visited */
    Bounds skipped; /* around those */
    uint8_t *cells; /* a spatial hash: the number of points in each cell, up to 2 */
    Bin bins[BINS];
    size_t count;
} Search;

/* Takes the corners of a point, a line or a triangle. */
typedef void Visitor(Search *search, const Vec3 *corners, int count);

static double diagonal(Bounds box)
{
    return 2 * bounds_radius(box);
}

/* The Chebyshev distance, which is negative inside the box. */
static double distance_from(Bounds box, Vec3 point)
{
    Vec3 below = vec3_sub(box.min, point), above = vec3_sub(point, box.max);
    return fmax(fmax(fmax(below.x, above.x), fmax(below.y, above.y)), fmax(below.z, above.z));
}

/* Adds `box` to what is skipped, if it lies in the inner box. */
static bool skip(Search *search, Bounds box)
{
    if (distance_from(search->inner, box.min) > 0 || distance_from(search->inner, box.max) > 0)
        return false;
    bounds_merge(&search->skipped, box);
    return true;
}

static void visit_run(Search *search, const Mesh *mesh, const Meshlet *run, const Mat4 *transform,
                      Visitor *visit)
{
    int count = mesh_corners_per_primitive(mesh);
    for (uint32_t i = run->first_primitive; i < run->first_primitive + run->primitive_count; i++) {
        Vec3 corners[3];
        Bounds box = bounds_empty();
        for (int corner = 0; corner < count; corner++) {
            corners[corner] = mat4_transform_point(
                transform, mesh_corner_at(mesh, (uint64_t)count * i + (uint64_t)corner));
            bounds_include(&box, corners[corner]);
        }
        if (!skip(search, box))
            visit(search, corners, count);
    }
}

static void visit_outer_primitives(Search *search, Visitor *visit)
{
    for (size_t i = 0; i < search->list->count; i++) {
        const DrawItem *item = &search->list->items[i];
        const MeshletSet *runs = &item->mesh->meshlets;
        Mat4 transform = mat4_multiply(item->transform, search->scaling);
        for (const Meshlet *run = runs->meshlets; run < runs->meshlets + runs->count; run++)
            if (!skip(search, bounds_transformed(box_bounds(&run->box), &transform)))
                visit_run(search, item->mesh, run, &transform, visit);
    }
}

static uint8_t *cell_at(const Search *search, Vec3 point)
{
    const double LIMIT = 1e15;
    Vec3 place = vec3_scale(vec3_sub(point, search->core.min), 1 / (CELL_SIZE * search->core_size));
    const double along[3] = {place.x, place.y, place.z};
    Random hash = {0};
    for (int axis = 0; axis < 3; axis++)
        hash.state =
            random_bits(&hash) + (uint64_t)(fmin(fmax(along[axis], -LIMIT), LIMIT) + LIMIT);
    return &search->cells[random_bits(&hash) % CELL_TABLE_SIZE];
}

static void count_in_cell(Search *search, const Vec3 *corners, int count)
{
    if (count > 1)
        return;
    uint8_t *cell = cell_at(search, corners[0]);
    if (*cell < 2)
        ++*cell;
}

/* How close a line or triangle counts as coming to the core. Its corner `tip` is the farthest. */
static double primitive_distance(const Search *search, const Vec3 *corners, int count, int tip)
{
    double farthest = distance_from(search->core, corners[tip]), nearest = farthest, length = 0;
    bool is_spike = farthest > SPIKE_LENGTH * search->core_size;
    for (int i = 0; i < count; i++) {
        double distance = distance_from(search->core, corners[i]);
        is_spike &=
            distance < farthest / SPIKE_LENGTH || vec3_distance(corners[i], corners[tip]) == 0;
        nearest = fmin(nearest, distance);
        length = fmax(length, vec3_distance(corners[i], corners[(i + 1) % count]));
    }
    return is_spike ? farthest : nearest - TRIANGLE_REACH * length;
}

static Bin *bin_at(Search *search, double distance)
{
    int octave;
    double fraction = frexp(fmax(distance / (MARGIN * search->core_size), 1), &octave);
    return &search->bins[(int)fmin((octave + 2 * fraction - 2) * BINS_PER_OCTAVE, BINS - 1)];
}

static void add_to_bin(Search *search, const Vec3 *corners, int count)
{
    int tip = 0;
    for (int i = 1; i < count; i++)
        if (distance_from(search->core, corners[i]) > distance_from(search->core, corners[tip]))
            tip = i;
    double farthest = distance_from(search->core, corners[tip]);
    Bin *bin = bin_at(search, farthest);
    if (bin->count++ == 0) {
        bin->bounds = bounds_empty();
        bin->nearest = INFINITY;
    }
    for (int i = 0; i < count; i++)
        bounds_include(&bin->bounds, corners[i]);
    bin->farthest = fmax(bin->farthest, farthest);
    bin->nearest =
        fmin(bin->nearest, count == 1 ? farthest : primitive_distance(search, corners, count, tip));
    bin->isolated += count == 1 && *cell_at(search, corners[0]) < 2;
}

/* A bin that joins the bulk brings all nearer bins with it. */
static Bounds grow_bulk(const Search *search)
{
    Bounds bulk = search->skipped;
    bounds_merge(&bulk, search->core);
    Bounds passed = bulk;
    double reached = 0;
    for (const Bin *bin = search->bins; bin < search->bins + BINS; bin++) {
        if (bin->count == 0)
            continue;
        bounds_merge(&passed, bin->bounds);
        if (2 * bin->isolated <= bin->count && bin->nearest - reached <= diagonal(bulk)) {
            bulk = passed;
            reached = bin->farthest;
        }
    }
    return bulk;
}

/* Leaves `bulk` alone if there are no outliers. */
static bool find_bulk(Search *search, Bounds whole, Bounds *bulk, Error *error)
{
    if (!(search->core_size > MIN_SIZE && diagonal(whole) > MIN_GROWTH * search->core_size))
        return true;
    search->cells = calloc(CELL_TABLE_SIZE, sizeof *search->cells);
    if (!search->cells)
        return error_out_of_memory(error);
    search->inner = bounds_grown(search->core, MARGIN * search->core_size);
    if (search->list->point_count > 0)
        visit_outer_primitives(search, count_in_cell);
    visit_outer_primitives(search, add_to_bin);
    free(search->cells);
    Bounds grown = grow_bulk(search);
    if (diagonal(whole) > MIN_GROWTH * diagonal(grown))
        *bulk = grown;
    return true;
}

/* Noise just above or below a flat tile multiplies its height, but is in view all the same. */
static bool is_enlarged_by_noise(Bounds whole, Bounds clean)
{
    if (bounds_is_empty(clean) || !(diagonal(clean) > MIN_SIZE))
        return false;
    Vec3 excess = vec3_advance(bounds_size(whole), bounds_size(clean), -MIN_GROWTH_BY_NOISE);
    return fmax(excess.x, fmax(excess.y, excess.z)) > diagonal(clean) / 10;
}

static void count_outlier(Search *search, const Vec3 *corners, int count)
{
    (void)corners;
    (void)count;
    search->count++;
}

/* A place in the sequence of all items' corners. */
typedef struct {
    const DrawItem *item;
    uint64_t first; /* the index of that item's first corner */
} Cursor;

static Vec3 corner_of_list(void *context, uint64_t index)
{
    Cursor *cursor = context;
    while (index - cursor->first >= mesh_corner_count(cursor->item->mesh))
        cursor->first += mesh_corner_count(cursor->item++->mesh);
    return mat4_transform_point(&cursor->item->transform,
                                mesh_corner_at(cursor->item->mesh, index - cursor->first));
}

Bounds outliers_core(const DrawList *list)
{
    return quantiles_of_points(draw_list_corner_count(list), corner_of_list,
                               &(Cursor){list->items, 0});
}

bool outliers_find(Asset *asset, const DrawList *list, size_t *count, Error *error)
{
    const double ROUNDING = 1e-4;
    Mat4 scaling = mat4_scaling(asset->axis_scale), unscaling;
    Bounds whole = bounds_transformed(asset->bounds, &scaling),
           clean = bounds_transformed(asset->bulk, &scaling);
    Bounds bulk = bounds_empty();
    asset->bulk = bounds_empty();
    *count = 0;
    if (!isfinite(diagonal(whole)) || !mat4_invert(&scaling, &unscaling))
        return true;

    Search search = {.list = list,
                     .scaling = scaling,
                     .core = bounds_transformed(outliers_core(list), &scaling),
                     .skipped = bounds_empty()};
    search.core_size = diagonal(search.core);
    if (!find_bulk(&search, whole, &bulk, error))
        return false;
    if (is_enlarged_by_noise(whole, clean) && diagonal(clean) < diagonal(bulk))
        bulk = clean;
    if (bounds_is_empty(bulk))
        return true;
    search.inner = bounds_grown(bulk, ROUNDING * diagonal(bulk));
    visit_outer_primitives(&search, count_outlier);
    *count = search.count;
    if (*count > 0)
        asset->bulk = bounds_transformed(bulk, &unscaling);
    return true;
}
