#include "app/document/smoothing.h"

#include "base/random.h"

#include <stdlib.h>

/* A larger mesh is judged by this many of its triangles, chosen at random. */
enum { TRIANGLES_JUDGED = 8192 };

/* Of a mesh's area on the screen. A few wide triangles among millions are not worth the wait. */
static const double MIN_WIDE_SHARE = 0.05;

/* The mesh that draw items know by `id`. */
static Mesh *mesh_of(const World *world, size_t id)
{
    const Placement *placement = world->placements;
    for (; id >= placement->asset.submesh_count; placement++)
        id -= placement->asset.submesh_count;
    return &placement->asset.submeshes[id].mesh;
}

static bool lacks_normals(const Mesh *mesh)
{
    return mesh->kind == PRIMITIVE_TRIANGLES && !mesh->normals;
}

Normals *smoothing_prepare(const World *world, Progress *progress, Error *error)
{
    Normals *normals = calloc(world->draw_list.mesh_count + 1, sizeof *normals);
    if (!normals) {
        error_out_of_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < world->draw_list.mesh_count; i++) {
        const Mesh *mesh = mesh_of(world, i);
        if (lacks_normals(mesh) && !normals_compute(&normals[i], mesh, progress, error)) {
            while (i-- > 0)
                normals_free(&normals[i]);
            free(normals);
            return NULL;
        }
    }
    return normals;
}

bool smoothing_adopt(World *world, Normals *normals)
{
    bool has_changed = false;
    for (size_t i = 0; i < world->draw_list.mesh_count; i++) {
        has_changed |= normals[i].vectors != NULL;
        normals_move_into(mesh_of(world, i), &normals[i]);
    }
    free(normals);
    return has_changed;
}

typedef struct {
    const DrawList *list;
    const Viewpoint *viewpoints;
    size_t count;
} Views;

/* The most samples that a unit of length within `box` covers, from any viewpoint. */
static double magnification(const Views *views, Bounds box)
{
    const Environment *environment = &views->list->environment;
    double nearest = environment->min_near > 0 ? environment->min_near : environment->near;
    double least = INFINITY;
    for (const Viewpoint *view = views->viewpoints; view < views->viewpoints + views->count;
         view++) {
        double distance = vec3_distance(view->eye, bounds_clamp(box, view->eye));
        least = fmin(least, fmax(distance, nearest) * view->sample_size);
    }
    return 1 / least;
}

/* A triangle's width is its least altitude: facets do not show across a long, thin one. */
static bool has_wide_triangles(const Views *views, const DrawItem *item)
{
    uint32_t count = item->mesh->triangle_count;
    Random random = {0};
    double total_area = 0, wide_area = 0;
    for (uint32_t i = 0; i < count && i < TRIANGLES_JUDGED; i++) {
        uint32_t triangle = count > TRIANGLES_JUDGED ? (uint32_t)(random_bits(&random) % count) : i;
        Vec3 corners[3];
        Bounds box = bounds_empty();
        double longest = 0;
        for (int j = 0; j < 3; j++) {
            corners[j] =
                mat4_transform_point(&item->transform, mesh_corner(item->mesh, triangle, j));
            bounds_include(&box, corners[j]);
        }
        for (int j = 0; j < 3; j++)
            longest = fmax(longest, vec3_distance(corners[j], corners[(j + 1) % 3]));
        double scale = magnification(views, box);
        double twice_area =
            vec3_length(vec3_triangle_normal(corners[0], corners[1], corners[2])) * scale * scale;
        total_area += twice_area;
        wide_area += twice_area > longest * scale ? twice_area : 0;
    }
    return wide_area > MIN_WIDE_SHARE * total_area;
}

/* The instance of a mesh that looks largest. */
typedef struct {
    const DrawItem *item;
    double size; /* in samples */
} Largest;

static void find_largest(const Views *views, Largest *largest)
{
    const DrawList *list = views->list;
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        if (!lacks_normals(item->mesh))
            continue;
        Bounds box = bounds_empty();
        bounds_include_box(&box, item->mesh->bounds, &item->transform);
        double size = bounds_radius(box) * magnification(views, box);
        if (size > largest[item->mesh_id].size)
            largest[item->mesh_id] = (Largest){item, size};
    }
}

bool smoothing_apply_where_visible(World *world, const Viewpoint *viewpoints, size_t count,
                                   Error *error)
{
    Views views = {&world->draw_list, viewpoints, count};
    Largest *largest = calloc(views.list->mesh_count + 1, sizeof *largest);
    if (!largest)
        return error_out_of_memory(error);
    find_largest(&views, largest);
    bool ok = true;
    for (size_t i = 0; ok && i < views.list->mesh_count; i++)
        if (largest[i].item && has_wide_triangles(&views, largest[i].item))
            ok = normals_generate(mesh_of(world, i), error);
    free(largest);
    return ok;
}

bool smoothing_apply_to_hidden(World *world, Error *error)
{
    Asset *asset = &world->placements->asset;
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        for (uint32_t k = 0; node->flags & ITEM_HIDDEN && k < node->submesh_count; k++) {
            Mesh *mesh = &asset->submeshes[node->first_submesh + k].mesh;
            if (lacks_normals(mesh) && !normals_generate(mesh, error))
                return false;
        }
    }
    return true;
}
