/* The levels of detail of a set of splats. A k-d tree's order puts neighbours together, and each
 * four are merged into the Gaussian that has their mean, covariance and weight (moment matching).
 */
#include "geometry/splats.h"

#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>

enum { MERGED = 4, MOST_STRIDE = sizeof(PackedSplat) + 48 };

/* In standard deviations: where an opaque splat falls below one level in 255. */
static const float REACH = 3.4F;

static const float MOST_OPACITY = 2;

typedef struct {
    float center[3];
    uint32_t index;
} Place;

static int longest_axis(const Place *places, size_t count)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i += 1 + count / 256) { /* a sample tells enough */
        for (int axis = 0; axis < 3; axis++) {
            float value = places[i].center[axis];
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    int best = high[1] - low[1] > high[0] - low[0];
    return high[2] - low[2] > high[best] - low[best] ? 2 : best;
}

/* Quickselect with Hoare's partition: leaves the `nth` least before the rest. Pivots are
 * pseudo-random, so that no order of the file makes it slow. */
static void select_nth(Place *places, size_t count, size_t nth, int axis)
{
    uint64_t random = count;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        float pivot = places[low + (ptrdiff_t)((random >> 32) * (uint64_t)(high - low + 1) >> 32)]
                          .center[axis];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (places[i].center[axis] < pivot)
                i++;
            while (places[j].center[axis] > pivot)
                j--;
            if (i <= j) {
                Place swapped = places[i];
                places[i++] = places[j];
                places[j--] = swapped;
            }
        }
        low = j < (ptrdiff_t)nth ? i : low;
        high = (ptrdiff_t)nth < i ? j : high;
    }
}

/* Each split is at a power of two, so that every aligned run of that length is one subtree. */
static void sort_as_tree(Place *places, size_t count, const Progress *progress)
{
    while (count > MERGED && (count < 4096 || !progress_is_cancelled(progress))) {
        size_t half = MERGED;
        while (2 * half < count)
            half *= 2;
        select_nth(places, count, half, longest_axis(places, count));
        sort_as_tree(places + half, count - half, progress);
        count = half;
    }
}

/* In place, by following each cycle of the permutation. */
static void permute(SplatSet *set, Place *places)
{
    for (size_t start = 0; start < set->levels->count; start++) {
        char first[MOST_STRIDE];
        memcpy(first, splat_at(set, 0, start), set->stride);
        for (size_t to = start; places[to].index != to;) {
            size_t from = places[to].index;
            places[to].index = (uint32_t)to;
            memcpy(splat_at(set, 0, to), from == start ? (void *)first : splat_at(set, 0, from),
                   set->stride);
            to = from;
        }
    }
}

static bool sort_splats(SplatSet *set, const Progress *progress)
{
    size_t count = set->levels->count;
    Place *places = calloc(count + 1, sizeof *places);
    if (!places)
        return false;
    for (size_t i = 0; i < count; i++) {
        memcpy(places[i].center, splat_at(set, 0, i)->center, sizeof places->center);
        places[i].index = (uint32_t)i;
    }
    sort_as_tree(places, count, progress);
    if (!progress_is_cancelled(progress))
        permute(set, places);
    free(places);
    return true;
}

/* In proportion to the mean area of its image, over all directions. */
static double area_of(const float c[6])
{
    double minors = (double)c[0] * c[3] - (double)c[1] * c[1] + (double)c[0] * c[5] -
                    (double)c[2] * c[2] + (double)c[3] * c[5] - (double)c[4] * c[4];
    return sqrt(minors > 0 ? minors : 0) + 1e-30;
}

/* How much moving a part to the merged centre shows: little where the colours are alike. */
static double visibility_of(const PackedSplat *part, const PackedSplat *merged)
{
    const double IN_OUTLINE = 0.05, PER_SQUARED_CONTRAST = 60;
    double sum = IN_OUTLINE;
    for (int channel = 0; channel < 3; channel++) {
        double contrast = splat_unpack_channel(part->color, channel) -
                          splat_unpack_channel(merged->color, channel);
        sum += PER_SQUARED_CONTRAST * contrast * contrast;
    }
    return sum;
}

/* Needs the merged colour, so call merge_colors() first. */
static void merge_shapes(PackedSplat *merged, const PackedSplat *const *parts, const double *shares,
                         int count)
{
    double mean[3] = {0}, covariance[6] = {0}, spread = 0;
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            mean[axis] += shares[i] * parts[i]->center[axis];
    for (int i = 0; i < count; i++) {
        Vec3 d = vec3_sub(vec3_from_floats(parts[i]->center), vec3(mean[0], mean[1], mean[2]));
        const double products[6] = {d.x * d.x, d.x * d.y, d.x * d.z,
                                    d.y * d.y, d.y * d.z, d.z * d.z};
        for (int k = 0; k < 6; k++)
            covariance[k] += shares[i] * (parts[i]->covariance[k] + products[k]);
        spread += shares[i] * (visibility_of(parts[i], merged) * vec3_dot(d, d) +
                               (double)parts[i]->spread * parts[i]->spread);
    }
    for (int k = 0; k < 6; k++)
        merged->covariance[k] = (float)covariance[k];
    vec3_to_floats(vec3(mean[0], mean[1], mean[2]), merged->center);
    merged->spread = (float)sqrt(spread);
}

static void merge_colors(PackedSplat *merged, const PackedSplat *const *parts, const double *shares,
                         int count, int harmonics)
{
    float color[3] = {0}, sums[3 * SPLAT_MAX_HARMONICS] = {0};
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++)
            color[channel] += (float)shares[i] * splat_unpack_channel(parts[i]->color, channel);
        for (int k = 0; k < 3 * harmonics; k++)
            sums[k] += (float)shares[i] * (float)parts[i]->harmonics[k];
    }
    merged->color = splat_pack_color(color);
    for (int k = 0; k < 3 * harmonics; k++)
        merged->harmonics[k] = (int8_t)((int)(sums[k] + 128.5F) - 128);
}

/* Each part is weighted by its opacity times its area. */
static void merge(SplatSet *set, int level, size_t index)
{
    const PackedSplat *parts[MERGED];
    double shares[MERGED], total = 0;
    int count = 0;
    for (; count < MERGED && MERGED * index + (size_t)count < set->levels[level - 1].count;
         count++) {
        parts[count] = splat_at(set, level - 1, MERGED * index + (size_t)count);
        shares[count] = parts[count]->opacity * area_of(parts[count]->covariance) + 1e-60;
        total += shares[count];
    }
    for (int i = 0; i < count; i++)
        shares[i] /= total;
    PackedSplat *merged = splat_at(set, level, index);
    merge_colors(merged, parts, shares, count, splat_harmonic_count(set->degree));
    merge_shapes(merged, parts, shares, count);
    merged->opacity = (float)fmin(total / area_of(merged->covariance), MOST_OPACITY);
}

static size_t cluster_count(const SplatLevel *level)
{
    return (level->count + SPLAT_CLUSTER_SIZE - 1) / SPLAT_CLUSTER_SIZE;
}

/* Its error is the root mean square of its splats' widths, and no less than its children's. */
static SplatCluster measure_cluster(const SplatSet *set, int level, size_t index)
{
    Bounds bounds = bounds_empty();
    size_t first = index * SPLAT_CLUSTER_SIZE, i = first;
    double squares = 0;
    for (; i < first + SPLAT_CLUSTER_SIZE && i < set->levels[level].count; i++) {
        const PackedSplat *splat = splat_at(set, level, i);
        const float *c = splat->covariance;
        Vec3 reach = vec3_scale(vec3(sqrtf(c[0]), sqrtf(c[3]), sqrtf(c[5])), REACH);
        bounds_include(&bounds, vec3_sub(vec3_from_floats(splat->center), reach));
        bounds_include(&bounds, vec3_add(vec3_from_floats(splat->center), reach));
        squares += (double)splat->spread * splat->spread;
    }
    double error = 2 * sqrt(squares / (double)(i - first));
    for (size_t child = MERGED * index; level > 0 && child < MERGED * (index + 1) &&
                                        child < cluster_count(&set->levels[level - 1]);
         child++) {
        bounds_merge(&bounds, box_bounds(&set->levels[level - 1].clusters[child].box));
        error = fmax(error, set->levels[level - 1].clusters[child].error);
    }
    return (SplatCluster){box_from_bounds(bounds), (float)error};
}

static bool make_level(SplatSet *set, int index)
{
    SplatLevel *level = &set->levels[index];
    if (index > 0) {
        level->count = (level[-1].count + MERGED - 1) / MERGED;
        level->splats = calloc(level->count + 1, set->stride);
    }
    level->clusters = calloc(cluster_count(level) + 1, sizeof *level->clusters);
    if (!level->splats || !level->clusters)
        return false;
    for (size_t i = 0; i < level->count && index > 0; i++)
        merge(set, index, i);
    for (size_t i = 0; i < cluster_count(level); i++)
        level->clusters[i] = measure_cluster(set, index, i);
    set->level_count = index + 1;
    return true;
}

bool splat_set_finish(SplatSet *set, Progress *progress, Error *error)
{
    if (!sort_splats(set, progress))
        return error_out_of_memory(error);
    for (int level = 0; level == 0 || cluster_count(&set->levels[level - 1]) > 1; level++) {
        if (!progress_report(progress, "merging splats", level > 0 ? 0.9 : 0.7, error))
            return false;
        if (!make_level(set, level))
            return error_out_of_memory(error);
    }
    return true;
}
