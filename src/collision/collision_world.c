#include "collision/collision_world.h"

#include "collision/terrain_collision.h"
#include "geometry/bvh.h"

#include <float.h>
#include <pthread.h>
#include <stdlib.h>

typedef enum { UNBUILT, BUILT, FAILED } BuildState;

/* A two-level bounding volume hierarchy (BVH): one of the items, and one of triangles for each
 * mesh. */
struct CollisionWorld {
    const DrawList *list;
    pthread_mutex_t build_lock;
    _Atomic BuildState state; /* the BVHs may be read, and never change, once it is BUILT */
    bool is_deferred;
    atomic_bool is_requested;
    Bvh items;
    Bvh *meshes;
    CloudGround *cloud_ground; /* built with them, if the list has one */
};

CollisionWorld *collision_world_new(const DrawList *list)
{
    CollisionWorld *collision = calloc(1, sizeof *collision);
    if (!collision)
        return NULL;
    collision->list = list;
    pthread_mutex_init(&collision->build_lock, NULL);
    return collision;
}

const DrawList *collision_world_list(const CollisionWorld *collision)
{
    return collision->list;
}

static void free_bvhs(CollisionWorld *collision)
{
    for (size_t i = 0; collision->meshes && i < collision->list->mesh_count; i++)
        bvh_free(&collision->meshes[i]);
    free(collision->meshes);
    collision->meshes = NULL;
    bvh_free(&collision->items);
    free(collision->cloud_ground);
    collision->cloud_ground = NULL;
}

void collision_world_forget(CollisionWorld *collision)
{
    free_bvhs(collision);
    collision->state = UNBUILT;
}

void collision_world_free(CollisionWorld *collision)
{
    if (!collision)
        return;
    free_bvhs(collision);
    pthread_mutex_destroy(&collision->build_lock);
    free(collision);
}

static bool build_item_bvh(CollisionWorld *collision)
{
    const DrawList *list = collision->list;
    Bounds *bounds = calloc(list->count + 1, sizeof *bounds);
    if (!bounds)
        return false;
    for (size_t i = 0; i < list->count; i++)
        bounds[i] = draw_item_box(&list->items[i]);
    bool ok = bvh_of_bounds(&collision->items, bounds, (uint32_t)list->count);
    free(bounds);
    return ok;
}

static bool build_cloud_ground(CollisionWorld *collision)
{
    if (!cloud_has_ground(collision->list))
        return true;
    collision->cloud_ground = malloc(sizeof *collision->cloud_ground);
    if (collision->cloud_ground)
        cloud_ground_build(collision->cloud_ground, collision->list);
    return collision->cloud_ground;
}

static BuildState build_bvhs(CollisionWorld *collision, const Progress *progress)
{
    const DrawList *list = collision->list;
    collision->meshes = calloc(list->mesh_count + 1, sizeof *collision->meshes);
    bool ok = collision->meshes && build_item_bvh(collision) && build_cloud_ground(collision);
    size_t done = 0;
    for (; ok && done < list->count && !progress_is_cancelled(progress); done++) {
        const DrawItem *item = &list->items[done];
        if (item->flags & ITEM_COLLIDES && collision->meshes[item->mesh_id].item_count == 0)
            ok = bvh_of_triangles(&collision->meshes[item->mesh_id], item->mesh);
    }
    if (ok && done == list->count)
        return BUILT;
    free_bvhs(collision);
    return ok ? UNBUILT : FAILED;
}

bool collision_world_build(CollisionWorld *collision, Progress *progress, Error *error)
{
    const char *stage = "collision";
    if (!progress_report(progress, stage, 0, error))
        return false;
    pthread_mutex_lock(&collision->build_lock);
    if (collision->state == UNBUILT)
        collision->state = build_bvhs(collision, progress);
    pthread_mutex_unlock(&collision->build_lock);
    return progress_report(progress, stage, 1, error) &&
           (collision->state == BUILT || error_out_of_memory(error));
}

void collision_world_defer_building(CollisionWorld *collision)
{
    collision->is_deferred = true;
}

bool collision_world_take_request(CollisionWorld *collision)
{
    return atomic_exchange(&collision->is_requested, false);
}

static bool is_ready(CollisionWorld *collision)
{
    BuildState state = collision->state;
    if (state != UNBUILT)
        return state == BUILT;
    if (!collision->is_deferred)
        return collision_world_prepare(collision, &(Error){0});
    collision->is_requested = true;
    return false;
}

const CloudGround *collision_cloud_ground(CollisionWorld *collision)
{
    return is_ready(collision) ? collision->cloud_ground : NULL;
}

/* A search through both levels. `distance` and `limit` are those of a BvhQuery. */
typedef struct {
    const CollisionWorld *collision;
    double (*distance)(const void *query, Bounds box);
    TriangleVisitor *visit;
    void *query;
    const double *limit;
    const DrawItem *item;
} Search;

static double distance_to_box(void *context, Bounds box)
{
    const Search *search = context;
    return search->distance(search->query, box);
}

static void search_triangle(void *context, uint32_t index)
{
    const Search *search = context;
    const DrawItem *item = search->item;
    CollisionTriangle triangle = {.item = item, .triangle = index};
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            mat4_transform_point(&item->transform, mesh_corner(item->mesh, index, i));
    search->visit(search->query, &triangle);
}

static void search_item(void *context, uint32_t index)
{
    Search *search = context;
    const DrawItem *item = search->item = &search->collision->list->items[index];
    if (item->flags & ITEM_COLLIDES && item->mesh->kind == PRIMITIVE_TRIANGLES)
        bvh_search(&search->collision->meshes[item->mesh_id], &item->transform,
                   &(BvhQuery){distance_to_box, search_triangle, search, search->limit});
}

static void search_items(Search search)
{
    Mat4 identity = mat4_identity();
    bvh_search(&search.collision->items, &identity,
               &(BvhQuery){distance_to_box, search_item, &search, search.limit});
}

typedef struct {
    Ray ray;
    Vec3 across, up; /* at right angles to the ray and each other */
    double limit;    /* what is nearer than this is a better hit */
    bool found;
    RayHit *hit;
} Cast;

/* The slab test: narrows the span of the ray to where it is between two parallel planes. */
static void clip_to_slab(double low, double high, double direction, double *enter, double *leave)
{
    if (direction == 0) {
        if (low > 0 || high < 0)
            *enter = INFINITY;
        return;
    }
    double first = (direction > 0 ? low : high) / direction;
    double last = (direction > 0 ? high : low) / direction;
    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
}

static double distance_along_ray(const void *query, Bounds box)
{
    const Ray *ray = &((const Cast *)query)->ray;
    Vec3 low = vec3_sub(box.min, ray->origin), high = vec3_sub(box.max, ray->origin);
    double enter = ray->near, leave = ray->far;
    clip_to_slab(low.x, high.x, ray->direction.x, &enter, &leave);
    clip_to_slab(low.y, high.y, ray->direction.y, &enter, &leave);
    clip_to_slab(low.z, high.z, ray->direction.z, &enter, &leave);
    return enter <= leave + fabs(leave) * 1e-12 ? enter : INFINITY;
}

/* Seen along the ray, is the origin inside all three edges? Neighbours work out a shared edge from
 * the same two products, so they agree on its sign. After Woop, Benthin and Wald, "Watertight
 * Ray/Triangle Intersection", 2013. */
static void intersect_triangle(void *query, const CollisionTriangle *triangle)
{
    Cast *cast = query;
    const Vec3 *corners = triangle->corners;
    Vec3 direction = cast->ray.direction, in_ray_space[3];
    for (int i = 0; i < 3; i++) {
        Vec3 offset = vec3_sub(corners[i], cast->ray.origin);
        in_ray_space[i] = vec3(vec3_dot(offset, cast->across), vec3_dot(offset, cast->up),
                               vec3_dot(offset, direction));
    }
    double u = in_ray_space[1].x * in_ray_space[2].y - in_ray_space[1].y * in_ray_space[2].x;
    double v = in_ray_space[2].x * in_ray_space[0].y - in_ray_space[2].y * in_ray_space[0].x;
    double w = in_ray_space[0].x * in_ray_space[1].y - in_ray_space[0].y * in_ray_space[1].x;
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || u + v + w == 0)
        return;
    double distance = (u * in_ray_space[0].z + v * in_ray_space[1].z + w * in_ray_space[2].z) /
                      ((u + v + w) * vec3_dot(direction, direction));
    Vec3 normal = vec3_triangle_normal(corners[0], corners[1], corners[2]);
    double facing = vec3_dot(normal, direction);
    if (!(distance >= cast->ray.near && distance < cast->limit) || facing == 0)
        return;
    cast->limit = distance;
    cast->found = true;
    *cast->hit = (RayHit){.distance = distance,
                          .point = vec3_advance(cast->ray.origin, direction, distance),
                          .normal = vec3_normalize(vec3_scale(normal, facing > 0 ? -1 : 1)),
                          .item = triangle->item,
                          .triangle = triangle->triangle};
}

bool collision_cast_ray(CollisionWorld *collision, Ray ray, RayHit *hit)
{
    Vec3 ahead = vec3_normalize(ray.direction);
    if (!(vec3_length(ahead) > 0) || !is_ready(collision))
        return false;
    Vec3 across = vec3_cross(ahead, fabs(ahead.y) < 0.5 ? WORLD_UP : vec3(1, 0, 0));
    Cast cast = {ray, across, vec3_cross(ahead, across), nextafter(ray.far, INFINITY), false, hit};
    search_items(
        (Search){collision, distance_along_ray, intersect_triangle, &cast, &cast.limit, NULL});
    ray.far = fmin(ray.far, cast.limit);
    return terrain_cast_ray(&collision->list->environment.terrain, ray, hit) || cast.found;
}

/* The normal is transformed as a direction, so that it stays outside a mirrored instance. */
bool ray_hit_is_back_face(const RayHit *hit)
{
    const DrawItem *item = hit->item;
    if (!item->mesh)
        return hit->normal.y < 0;
    Vec3 front = mesh_face_normal(item->mesh, hit->triangle);
    return vec3_dot(mat4_transform_direction(&item->transform, front), hit->normal) < 0;
}

typedef struct {
    Bounds box;
    const double *reach;
    TriangleVisitor *visitor;
    void *context;
} Visit;

static double gap_along(double min_a, double max_a, double min_b, double max_b)
{
    double gap = min_a > max_b ? min_a - max_b : min_b - max_a;
    return gap < 0 ? 0 : gap;
}

static double distance_from_box(const void *query, Bounds b)
{
    Bounds a = ((const Visit *)query)->box;
    return vec3_length(vec3(gap_along(a.min.x, a.max.x, b.min.x, b.max.x),
                            gap_along(a.min.y, a.max.y, b.min.y, b.max.y),
                            gap_along(a.min.z, a.max.z, b.min.z, b.max.z)));
}

static void visit_if_near(void *query, const CollisionTriangle *triangle)
{
    const Visit *visit = query;
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds_include(&bounds, triangle->corners[i]);
    if (distance_from_box(visit, bounds) < *visit->reach)
        visit->visitor(visit->context, triangle);
}

void collision_visit_near(CollisionWorld *collision, Bounds box, const double *reach,
                          TriangleVisitor *visitor, void *context)
{
    Visit visit = {box, reach, visitor, context};
    if (!is_ready(collision))
        return;
    search_items((Search){collision, distance_from_box, visit_if_near, &visit, reach, NULL});
    terrain_visit_box(&collision->list->environment.terrain, bounds_grown(box, *reach),
                      visit_if_near, &visit);
}

void collision_visit_box(CollisionWorld *collision, Bounds box, TriangleVisitor *visitor,
                         void *context)
{
    collision_visit_near(collision, box, &(const double){DBL_MIN}, visitor, context);
}
