#include "scene/measure/extreme_points.h"

#include <stdlib.h>

enum { MAX_POINTS = 50000 };

typedef struct {
    Vec3 directions[EXTREME_POINT_COUNT];
    double farthest[EXTREME_POINT_COUNT];
    ExtremePoints extremes;
    Bounds bounds;
    double slack; /* a vertex farther than this outside the bounds is an outlier */
} Search;

/* Toward the points on the surface of a cube of five by five by five. */
static void spread_directions(Search *search)
{
    int count = 0;
    for (int i = 0; i < 5 * 5 * 5; i++) {
        int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
        if (abs(x) == 2 || abs(y) == 2 || abs(z) == 2) {
            search->farthest[count] = -INFINITY;
            search->directions[count++] = vec3(x, y, z);
        }
    }
}

static void include_point(Search *search, Vec3 point)
{
    point = bounds_clamp(search->bounds, point);
    for (int i = 0; i < EXTREME_POINT_COUNT; i++) {
        double distance = vec3_dot(point, search->directions[i]);
        if (distance > search->farthest[i]) {
            search->farthest[i] = distance;
            search->extremes.points[i] = point;
        }
    }
}

static void include_box(Search *search, Bounds box, const Mat4 *transform)
{
    for (int corner = 0; corner < BOUNDS_CORNERS; corner++)
        include_point(search, mat4_transform_point(transform, bounds_corner(box, corner)));
}

static void include_vertices(Search *search, const Mesh *mesh, const Mat4 *transform)
{
    for (uint64_t i = 0; i < mesh_corner_count(mesh); i++) {
        Vec3 point = mat4_transform_point(transform, mesh_corner_at(mesh, i));
        if (vec3_distance(point, bounds_clamp(search->bounds, point)) <= search->slack)
            include_point(search, point);
    }
}

static void include_meshlets(Search *search, const MeshletSet *set, const Mat4 *transform)
{
    for (size_t i = 0; i < set->count; i++)
        include_box(search, box_bounds(&set->meshlets[i].box), transform);
}

ExtremePoints extreme_points_of(const DrawList *list, bool has_outliers)
{
    Search search = {.bounds = list->bounds,
                     .slack = !has_outliers ? INFINITY : bounds_radius(list->bounds) / 1000};
    spread_directions(&search);
    size_t meshlets = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!(list->items[i].flags & ITEM_GROUND_PLANE))
            meshlets += list->items[i].mesh->meshlets.count;
    if (meshlets * BOUNDS_CORNERS > MAX_POINTS) {
        Mat4 identity = mat4_identity();
        include_box(&search, list->bounds, &identity);
        return search.extremes;
    }
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        const Mat4 *transform = &item->transform;
        if (item->flags & ITEM_GROUND_PLANE)
            continue;
        if (draw_list_corner_count(list) <= MAX_POINTS)
            include_vertices(&search, item->mesh, transform);
        else
            include_meshlets(&search, &item->mesh->meshlets, transform);
    }
    return search.extremes;
}

void extreme_points_add_box(ExtremePoints *extremes, Bounds box, bool is_first)
{
    Search search = {.bounds = box, .extremes = *extremes};
    spread_directions(&search);
    for (int i = 0; i < EXTREME_POINT_COUNT && !is_first; i++)
        search.farthest[i] = vec3_dot(extremes->points[i], search.directions[i]);
    Mat4 identity = mat4_identity();
    include_box(&search, box, &identity);
    *extremes = search.extremes;
}
