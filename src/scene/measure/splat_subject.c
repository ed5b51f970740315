#include "scene/measure/splat_subject.h"

#include "base/random.h"
#include "geometry/splats.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 8192, PLANES_TRIED = 400 };

/* The subject lies within this many times the median distance from the median place. */
static const double FENCE = 3;

/* The share of the weight that the box leaves out on each side. */
static const double TRIMMED = 0.004;

/* A splat is in a plane if it is this near, in median distances, and its normal has this cosine. */
static const double PLANE_THICKNESS = 0.06, PLANE_COSINE = 0.94;

/* So much of the weight may be expected under the ground. */
static const double STRAY_SHARE = 0.01;

typedef struct {
    Vec3 center, normal;
    double width, weight;
    double key; /* for sorting */
} Sample;

typedef struct {
    Sample *all;
    size_t count;
    double radius; /* the median distance */
} Samples;

bool splat_subject_exists(const DrawList *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].mesh->splats)
            return true;
    return false;
}

/* The adjugate of a flat splat's covariance is nearly a multiple of its normal's outer product. */
static Vec3 normal_of(const float c[6])
{
    const Vec3 rows[3] = {{c[0], c[1], c[2]}, {c[1], c[3], c[4]}, {c[2], c[4], c[5]}};
    Vec3 longest = {0};
    for (int i = 0; i < 3; i++) {
        Vec3 column = vec3_cross(rows[i], rows[(i + 1) % 3]);
        longest = vec3_length(column) > vec3_length(longest) ? column : longest;
    }
    return vec3_length(longest) > 0 ? longest : vec3(0, 1, 0);
}

/* Squaring the opacity lets a few solid splats outweigh a haze. */
static Sample sample_of(const PackedSplat *splat, const Mat4 *transform)
{
    const float *c = splat->covariance;
    return (Sample){.center = mat4_transform_point(transform, vec3_from_floats(splat->center)),
                    .normal = vec3_normalize(mat4_transform_direction(transform, normal_of(c))),
                    .width = sqrt(((double)c[0] + c[3] + c[5]) / 3) * mat4_max_scale(transform),
                    .weight = (double)splat->opacity * splat->opacity};
}

static size_t splat_count(const DrawItem *item)
{
    return item->mesh->splats ? item->mesh->splats->levels->count : 0;
}

static void take_samples(Samples *samples, const DrawList *list, Mat4 turn)
{
    size_t total = 0, next = 0;
    for (size_t i = 0; i < list->count; i++)
        total += splat_count(&list->items[i]);
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        Mat4 transform = mat4_multiply(item->transform, turn);
        for (; next < splat_count(item); next += total / MOST_SAMPLES + 1)
            samples->all[samples->count++] =
                sample_of(splat_at(item->mesh->splats, 0, next), &transform);
        next -= splat_count(item);
    }
}

/* Ties are broken by place, so that no sum depends on the C library's way of sorting. */
static int compare_keys(const void *one, const void *other)
{
    const Sample *a = one, *b = other;
    const double gaps[] = {a->key - b->key, a->center.x - b->center.x, a->center.y - b->center.y,
                           a->center.z - b->center.z, a->weight - b->weight};
    for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++)
        if (gaps[i] != 0)
            return gaps[i] > 0 ? 1 : -1;
    return 0;
}

/* The key that has that share of the weight below it. Sorts the samples by their keys. */
static double quantile(Samples *samples, double share)
{
    qsort(samples->all, samples->count, sizeof(Sample), compare_keys);
    double left = 0;
    for (size_t i = 0; i < samples->count; i++)
        left += share * samples->all[i].weight;
    size_t at = 0;
    while (at + 1 < samples->count && left > samples->all[at].weight)
        left -= samples->all[at++].weight;
    return samples->all[at].key;
}

static double quantile_along(Samples *samples, Vec3 direction, double share)
{
    for (size_t i = 0; i < samples->count; i++)
        samples->all[i].key = vec3_dot(samples->all[i].center, direction);
    return quantile(samples, share);
}

static Vec3 quantile_point(Samples *samples, double share)
{
    double x = quantile_along(samples, vec3(1, 0, 0), share);
    double y = quantile_along(samples, vec3(0, 1, 0), share);
    return vec3(x, y, quantile_along(samples, vec3(0, 0, 1), share));
}

/* The caller frees `all`. At least one is left. */
static bool sample_subject(Samples *samples, const DrawList *list, Mat4 turn, Error *error)
{
    *samples = (Samples){.all = calloc(MOST_SAMPLES, sizeof(Sample))};
    if (!samples->all)
        return error_out_of_memory(error);
    take_samples(samples, list, turn);
    Vec3 middle = quantile_point(samples, 0.5);
    for (size_t i = 0; i < samples->count; i++)
        samples->all[i].key = vec3_distance(samples->all[i].center, middle);
    samples->radius = quantile(samples, 0.5);
    while (samples->radius > 0 && samples->all[samples->count - 1].key > FENCE * samples->radius)
        samples->count--;
    return true;
}

bool splat_subject_box(const DrawList *list, Mat4 turn, Bounds *box, Error *error)
{
    Samples samples;
    if (!sample_subject(&samples, list, turn, error))
        return false;
    box->min = quantile_point(&samples, TRIMMED);
    box->max = quantile_point(&samples, 1 - TRIMMED);
    for (size_t i = 0; i < samples.count; i++)
        samples.all[i].key = samples.all[i].width;
    *box = bounds_grown(*box, 2 * quantile(&samples, 0.5));
    free(samples.all);
    return true;
}

/* The sum of the normals of the splats in that one's plane, each weighted by its area. */
static Vec3 plane_support(const Samples *samples, Vec3 point, Vec3 normal)
{
    Vec3 sum = {0};
    double thickness = PLANE_THICKNESS * samples->radius;
    for (const Sample *s = samples->all; s < samples->all + samples->count; s++) {
        double cosine = vec3_dot(s->normal, normal), width = fmin(s->width, thickness);
        if (fabs(cosine) > PLANE_COSINE &&
            fabs(vec3_dot(vec3_sub(s->center, point), normal)) <= thickness)
            sum = vec3_advance(sum, s->normal, copysign(s->weight * width * width, cosine));
    }
    return sum;
}

static Vec3 without(Vec3 vector, Vec3 unit)
{
    return vec3_advance(vector, unit, -vec3_dot(vector, unit));
}

/* The share of the weight that lies clearly behind the plane. */
static double share_behind(const Samples *samples, Vec3 point, Vec3 normal)
{
    double behind = 0, total = 0, margin = 2 * PLANE_THICKNESS * samples->radius;
    for (const Sample *s = samples->all; s < samples->all + samples->count; s++) {
        total += s->weight;
        behind += vec3_dot(vec3_sub(point, s->center), normal) > margin ? s->weight : 0;
    }
    return behind / total;
}

/* By RANSAC: the normal of a plane that is large and has little behind it, which tells the ground
 * from a wall. It is at right angles to `across`, which may be zero. */
static Vec3 find_ground(const Samples *samples, Vec3 across)
{
    Random random = {0};
    Vec3 best =
        vec3_normalize(without(fabs(across.y) < 0.5 ? vec3(0, 1, 0) : vec3(1, 0, 0), across));
    double highest = 0;
    for (int i = 0; i < PLANES_TRIED && samples->count > 0; i++) {
        const Sample *seed = &samples->all[random_below(&random, (int)samples->count)];
        Vec3 support = without(seed->normal, across);
        for (int step = 0; step < 2 && vec3_length(support) > 0; step++)
            support =
                without(plane_support(samples, seed->center, vec3_normalize(support)), across);
        for (int side = -1; side <= 1 && vec3_length(support) > 0; side += 2) {
            Vec3 normal = vec3_scale(vec3_normalize(support), side);
            double score =
                vec3_length(support) / (STRAY_SHARE + share_behind(samples, seed->center, normal));
            if (score > highest) {
                highest = score;
                best = normal;
            }
        }
    }
    return best;
}

bool splat_subject_up(const DrawList *list, int guess, Vec3 *up, Error *error)
{
    Samples samples;
    if (!sample_subject(&samples, list, mat4_identity(), error))
        return false;
    Vec3 first = find_ground(&samples, vec3(0, 0, 0)), second = find_ground(&samples, first);
    const Vec3 axes[] = {first, vec3_cross(first, second), second};
    *up = vec3_scale(axes[guess / 2], guess % 2 ? -1 : 1);
    free(samples.all);
    return true;
}
