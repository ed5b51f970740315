#include "collision/pick_splats.h"

#include "base/array.h"
#include "geometry/splats.h"

#include <stdlib.h>

/* Splats that hide less than this together are a haze, which is looked through. */
static const double LEAST_COVER = 0.4;

/* The standard deviation of the ray's footprint, in spreads of the aim. */
static const double FOOTPRINT = 0.2;

typedef struct {
    double distance, alpha;
} Crossing;

typedef struct {
    Section section;
    PickRay aim;
    double near, far;
    Crossing *crossings;
    size_t count, capacity;
} Search;

/* The aim in a mesh's coordinates. The three directions are of unit length, at right angles. */
typedef struct {
    Vec3 eye, ahead, right, up;
    double spread, width;
} LocalRay;

static double covariance_between(const float c[6], Vec3 a, Vec3 b)
{
    return vec3_dot(a,
                    vec3(c[0] * b.x + c[1] * b.y + c[2] * b.z, c[1] * b.x + c[3] * b.y + c[4] * b.z,
                         c[2] * b.x + c[4] * b.y + c[5] * b.z));
}

/* Projects the splat along the ray, and filters it as drawing does. It is met where it is densest.
 */
static Crossing cross_splat(const LocalRay *ray, const PackedSplat *splat)
{
    const float *c = splat->covariance;
    Vec3 offset = vec3_sub(vec3_from_floats(splat->center), ray->eye);
    double x = vec3_dot(offset, ray->right), y = vec3_dot(offset, ray->up);
    double depth = vec3_dot(offset, ray->ahead),
           blur = FOOTPRINT * (ray->width + ray->spread * depth);
    double xx = covariance_between(c, ray->right, ray->right);
    double xy = covariance_between(c, ray->right, ray->up);
    double yy = covariance_between(c, ray->up, ray->up), sharp = xx * yy - xy * xy;
    xx += blur * blur;
    yy += blur * blur;
    double determinant = xx * yy - xy * xy;
    if (!(sharp > 0))
        return (Crossing){0};
    double u = (yy * x - xy * y) / determinant, v = (xx * y - xy * x) / determinant;
    Vec3 pull = vec3_advance(vec3_scale(ray->right, u), ray->up, v);
    return (Crossing){depth - covariance_between(c, ray->ahead, pull),
                      splat->opacity * sqrt(sharp / determinant) * exp(-(u * x + v * y) / 2)};
}

static bool passes_near(const LocalRay *ray, Bounds box)
{
    Vec3 offset = vec3_sub(bounds_center(box), ray->eye);
    return vec3_length(vec3_cross(offset, ray->ahead)) <=
           bounds_radius(box) + ray->width + ray->spread * vec3_length(offset);
}

static LocalRay local_ray(PickRay aim, const Mat4 *to_mesh)
{
    Vec3 step = mat4_transform_direction(to_mesh, aim.direction), ahead = vec3_normalize(step);
    Vec3 right =
        vec3_normalize(vec3_cross(ahead, fabs(ahead.y) < 0.5 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    return (LocalRay){
        mat4_transform_point(to_mesh, aim.eye), ahead, right, vec3_cross(ahead, right), aim.spread,
        aim.width * vec3_length(step)};
}

static void cross_item(Search *search, const DrawItem *item)
{
    const SplatSet *set = item->mesh->splats;
    Mat4 to_mesh;
    if (!set || !mat4_invert(&item->transform, &to_mesh))
        return;
    LocalRay ray = local_ray(search->aim, &to_mesh);
    double scale = 1 / vec3_length(mat4_transform_direction(&to_mesh, search->aim.direction));
    for (size_t i = 0; i < set->levels->count; i++) {
        if (i % SPLAT_CLUSTER_SIZE == 0 &&
            !passes_near(&ray, box_bounds(&set->levels->clusters[i / SPLAT_CLUSTER_SIZE].box))) {
            i += SPLAT_CLUSTER_SIZE - 1;
            continue;
        }
        const PackedSplat *splat = splat_at(set, 0, i);
        Crossing crossing = cross_splat(&ray, splat);
        crossing.distance *= scale;
        if (crossing.alpha > 1e-4 && crossing.distance > search->near &&
            crossing.distance < search->far &&
            !pick_is_cut_away(
                search->section,
                mat4_transform_point(&item->transform, vec3_from_floats(splat->center))) &&
            ARRAY_RESERVE(search->crossings, search->capacity, search->count + 1))
            search->crossings[search->count++] = crossing;
    }
}

static int compare_distances(const void *one, const void *other)
{
    const Crossing *a = one, *b = other;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

double pick_splats_distance(const DrawList *list, Section section, PickRay aim, double far)
{
    Search search = {section, aim, draw_list_near_plane(list, aim.eye), .far = far};
    for (size_t i = 0; i < list->count; i++)
        cross_item(&search, &list->items[i]);
    double left = 1, distance = INFINITY;
    for (size_t i = 0; i < search.count; i++)
        left *= 1 - search.crossings[i].alpha;
    if (search.crossings && 1 - left >= LEAST_COVER) {
        qsort(search.crossings, search.count, sizeof(Crossing), compare_distances);
        double transmittance = 1;
        for (size_t i = 0; i < search.count && transmittance > (1 + left) / 2; i++) {
            transmittance *= 1 - search.crossings[i].alpha;
            distance = search.crossings[i].distance;
        }
    }
    free(search.crossings);
    return distance;
}
