#include "collision/pick.h"

#include "collision/pick_splats.h"
#include "math/scalar.h"

/* Surfaces closer together than this share of their distance are met as one. */
static const double SAME_PLACE = 1e-7;

/* A cloud's points this many spreads behind the nearest may still belong to its surface. */
static const double SURFACE_DEPTH = 3;

typedef struct {
    const DrawList *list;
    CollisionWorld *collision;
    Section section;
    PickRay aim;
} Search;

/* With nothing found, the distance is INFINITY. */
typedef struct {
    Vec3 point;
    double distance;
    const DrawItem *item;
    uint32_t primitive;
} Candidate;

/* Replaces `hit`, which starts zeroed, with the next one along the ray. */
static bool cast_farther(const Search *search, RayHit *hit)
{
    double near =
        fmax(draw_list_near_plane(search->list, search->aim.eye), hit->distance * (1 + SAME_PLACE));
    return collision_cast_ray(search->collision,
                              (Ray){search->aim.eye, search->aim.direction, near, INFINITY}, hit);
}

/* The faces that lie in the plane of a hit. Where two objects touch, some face each way. */
typedef struct {
    const RayHit *hit;
    bool has_front, has_back;
} Sides;

static void note_side(void *context, const CollisionTriangle *triangle)
{
    Sides *sides = context;
    const RayHit *hit = sides->hit;
    const Vec3 *corners = triangle->corners;
    Vec3 normal = vec3_normalize(vec3_triangle_normal(corners[0], corners[1], corners[2]));
    double facing = vec3_dot(normal, hit->normal);
    double gap = vec3_dot(normal, vec3_sub(hit->point, corners[0]));
    if (fabs(facing) < 1 - SAME_PLACE || fabs(gap) > hit->distance * SAME_PLACE)
        return;
    bool is_mirrored = mat4_determinant(&triangle->item->transform) < 0;
    *((facing > 0) != is_mirrored ? &sides->has_front : &sides->has_back) = true;
}

static Sides find_sides(const Search *search, const RayHit *hit)
{
    Sides sides = {.hit = hit};
    collision_visit_box(search->collision, bounds_around(hit->point, hit->distance * SAME_PLACE),
                        note_side, &sides);
    return sides;
}

static bool is_drawn(const Search *search, const RayHit *hit)
{
    if (hit->item->flags & ITEM_GROUND_PLANE)
        return !(hit->item->flags & ITEM_GRID_ONLY);
    if (search->section.is_on)
        return !pick_is_cut_away(search->section, hit->point);
    return hit->item->material->two_sided || find_sides(search, hit).has_front;
}

static Vec3 snap_to_corner(const Search *search, const RayHit *hit)
{
    const Mesh *mesh = hit->item->mesh;
    const Mat4 *transform = &hit->item->transform;
    Vec3 best = hit->point;
    double lowest = pick_tolerance(search->aim, hit->distance);
    for (int i = 0; mesh && i < 3; i++) {
        Vec3 corner = mat4_transform_point(transform, mesh_corner(mesh, hit->triangle, i));
        double distance = vec3_distance(corner, hit->point);
        if (distance < lowest && !pick_is_cut_away(search->section, corner)) {
            lowest = distance;
            best = corner;
        }
    }
    return best;
}

static Candidate find_surface(const Search *search)
{
    for (RayHit hit = {0}; cast_farther(search, &hit);)
        if (is_drawn(search, &hit))
            return (Candidate){snap_to_corner(search, &hit), hit.distance,
                               hit.item->mesh ? hit.item : NULL, hit.triangle};
    return (Candidate){.distance = INFINITY};
}

/* The section's cap, by the even-odd rule as it is drawn: where the ray crosses an odd number of
 * surfaces on each side of the plane. */
static Candidate find_cap(const Search *search)
{
    Section section = search->section;
    PickRay aim = search->aim;
    bool is_odd[2] = {false, false};
    for (RayHit hit = {0}; section.is_on && cast_farther(search, &hit);) {
        Sides sides = find_sides(search, &hit);
        if (!(hit.item->flags & ITEM_GROUND_PLANE) && !(sides.has_front && sides.has_back))
            is_odd[pick_is_cut_away(section, hit.point)] ^= true;
    }
    if (!is_odd[0] || !is_odd[1])
        return (Candidate){.distance = INFINITY};
    double distance = (section.offset - vec3_dot(aim.eye, section.normal)) /
                      vec3_dot(aim.direction, section.normal);
    return (Candidate){vec3_advance(aim.eye, aim.direction, distance), .distance = distance};
}

typedef enum { BY_DISTANCE, BY_ANGLE } Ranking;

/* The first of the clouds' points that the aim touches, no farther than `far`. */
static Candidate find_cloud_point(const Search *search, double far, Ranking ranking)
{
    double near = draw_list_near_plane(search->list, search->aim.eye);
    const DrawList *list = search->list;
    PickRay aim = search->aim;
    Candidate best = {.distance = INFINITY};
    double lowest = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        const Mat4 *transform = &item->transform;
        if (item->mesh->kind != PRIMITIVE_POINTS || item->mesh->splats)
            continue;
        double radius = item->material->point_size / 2 * vec3_length(mat4_row(transform, 0));
        for (uint32_t vertex = 0; vertex < item->mesh->vertex_count; vertex++) {
            Vec3 point = mat4_transform_point(transform, mesh_position(item->mesh, vertex));
            double distance = vec3_dot(vec3_sub(point, aim.eye), aim.direction);
            double miss = vec3_distance(point, vec3_advance(aim.eye, aim.direction, distance));
            double rank = ranking == BY_DISTANCE ? distance : miss / (aim.width > 0 ? 1 : distance);
            if (distance >= near && distance <= far && rank < lowest &&
                miss <= fmax(radius, pick_tolerance(aim, distance)) &&
                !pick_is_cut_away(search->section, point)) {
                lowest = rank;
                best = (Candidate){point, distance, item, vertex};
            }
        }
    }
    return best;
}

/* From the ray to a point, at right angles to the ray. */
static Vec3 offset_from_ray(PickRay aim, Vec3 point)
{
    Vec3 offset = vec3_sub(point, aim.eye);
    return vec3_advance(offset, aim.direction, -vec3_dot(offset, aim.direction));
}

static double distance_along(PickRay aim, Vec3 point)
{
    return vec3_dot(vec3_sub(point, aim.eye), aim.direction);
}

/* How far a point is off the ray, where 1 is the most that the aim allows. */
static double miss_of(PickRay aim, Vec3 point)
{
    double tolerance = pick_tolerance(aim, distance_along(aim, point));
    return tolerance > 0 ? vec3_length(offset_from_ray(aim, point)) / tolerance : INFINITY;
}

static Vec3 nearest_to_ray(PickRay aim, const Vec3 ends[2])
{
    Vec3 start = offset_from_ray(aim, ends[0]);
    Vec3 change = vec3_sub(offset_from_ray(aim, ends[1]), start);
    double square = vec3_dot(change, change);
    return vec3_lerp(ends[0], ends[1],
                     square > 0 ? clamp(-vec3_dot(start, change) / square, 0, 1) : 0);
}

static Vec3 snap_to_end(const Search *search, const Vec3 ends[2], Vec3 point)
{
    Vec3 end = ends[vec3_distance(ends[1], point) < vec3_distance(ends[0], point)];
    double tolerance = pick_tolerance(search->aim, distance_along(search->aim, point));
    bool snaps = vec3_distance(end, point) <= tolerance && !pick_is_cut_away(search->section, end);
    return snaps ? end : point;
}

/* The line that passes nearest the ray, unless it is behind a surface at `far`. */
static Candidate find_line(const Search *search, double far)
{
    const DrawList *list = search->list;
    PickRay aim = search->aim;
    double near = draw_list_near_plane(list, aim.eye), lowest = 1;
    far += isfinite(far) ? SURFACE_DEPTH * pick_tolerance(aim, far) : 0; /* it may lie on that */
    Candidate best = {.distance = INFINITY};
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        for (uint32_t line = 0; line < item->mesh->line_count; line++) {
            Vec3 ends[2];
            for (uint64_t i = 0; i < 2; i++)
                ends[i] = mat4_transform_point(&item->transform,
                                               mesh_corner_at(item->mesh, 2 * (uint64_t)line + i));
            Vec3 point = nearest_to_ray(aim, ends);
            double distance = distance_along(aim, point), miss = miss_of(aim, point);
            if (distance >= near && distance <= far && miss < lowest &&
                !pick_is_cut_away(search->section, point)) {
                lowest = miss;
                best = (Candidate){snap_to_end(search, ends, point), distance, item, line};
            }
        }
    }
    return best;
}

bool pick_point(CollisionWorld *collision, Section section, PickRay aim, PickHit *hit)
{
    Search search = {collision_world_list(collision), collision, section, aim};
    Candidate surface = find_surface(&search), cap = find_cap(&search);
    Candidate best = cap.distance < surface.distance ? cap : surface;
    double to_splats = pick_splats_distance(search.list, section, aim, best.distance);
    if (to_splats < best.distance)
        best = (Candidate){vec3_advance(aim.eye, aim.direction, to_splats), .distance = to_splats};
    Candidate nearest = find_cloud_point(&search, best.distance, BY_DISTANCE);
    if (nearest.distance < best.distance) {
        double far = fmin(best.distance,
                          nearest.distance + SURFACE_DEPTH * pick_tolerance(aim, nearest.distance));
        best = find_cloud_point(&search, far, BY_ANGLE);
    }
    Candidate line = find_line(&search, best.distance);
    best = isfinite(line.distance) ? line : best;
    *hit = (PickHit){best.point, best.item, best.primitive};
    return isfinite(best.distance);
}
