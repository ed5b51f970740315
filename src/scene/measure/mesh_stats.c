#include "scene/measure/mesh_stats.h"

#include "geometry/volume.h"
#include "geometry/weld.h"

#include <stdlib.h>

/* Consecutive items with one transform, and the measurements of their meshes before it. */
typedef struct {
    const DrawItem *parts;
    size_t count;
    MeshStats stats;
    bool lists_flaws;
    Flaws flaws;
} Object;

static bool is_surface(const DrawItem *item)
{
    return !(item->flags & ITEM_GROUND_PLANE) && item->mesh->kind == PRIMITIVE_TRIANGLES;
}

static double transformed_area(const Mesh *mesh, const Mat4 *transform)
{
    Mat4 cofactors = mat4_cofactors(transform);
    double twice = 0;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        twice +=
            vec3_length(mat4_transform_direction(&cofactors, mesh_face_normal(mesh, triangle)));
    return twice / 2;
}

static bool measure_joined(const Mesh *const *meshes, size_t count, Object *object,
                           Progress *progress, Error *error)
{
    Mesh welded;
    if (!weld_meshes(meshes, count, &welded, error))
        return false;
    Edges edges = {0};
    Volume volume = {0};
    bool *is_flipped = calloc((size_t)welded.triangle_count + 1, sizeof *is_flipped);
    bool ok = (is_flipped || error_out_of_memory(error)) &&
              progress_report(progress, "checking", 0.3, error) &&
              edges_find(&edges, &welded, error) &&
              progress_report(progress, "checking", 0.7, error) &&
              volume_measure(&welded, &edges, &volume, is_flipped, error) &&
              (!object->lists_flaws ||
               flaws_add_mesh(&object->flaws, &welded, &edges, is_flipped, error));
    free(is_flipped);
    object->stats = (MeshStats){.volume = volume.volume,
                                .open_edges = edges.open_count,
                                .nonmanifold_edges = edges.nonmanifold_count,
                                .flipped_faces = volume.flipped_count};
    edges_free(&edges);
    mesh_free(&welded);
    return ok;
}

/* Closed parts that touch are valid, though joining them puts four triangles on an edge. */
static bool measure_parts_separately(const Mesh *const *meshes, Object *object, Progress *progress,
                                     Error *error)
{
    Object sum = {
        .parts = object->parts, .count = object->count, .lists_flaws = object->lists_flaws};
    bool ok = true, are_closed = true;
    for (size_t i = 0; ok && are_closed && i < object->count; i++) {
        MeshStats before = sum.stats;
        ok = measure_joined(meshes + i, 1, &sum, progress, error);
        are_closed = sum.stats.open_edges == 0 && sum.stats.nonmanifold_edges == 0;
        sum.stats.volume += before.volume;
        sum.stats.flipped_faces += before.flipped_faces;
    }
    flaws_free(ok && are_closed ? &object->flaws : &sum.flaws);
    if (ok && are_closed)
        *object = sum;
    return ok;
}

static bool measure_object(Object *object, Progress *progress, Error *error)
{
    const Mesh **meshes = (const Mesh **)calloc(object->count, sizeof(const Mesh *));
    if (!meshes)
        return error_out_of_memory(error);
    for (size_t i = 0; i < object->count; i++)
        meshes[i] = object->parts[i].mesh;
    bool ok = measure_joined(meshes, object->count, object, progress, error) &&
              (object->count == 1 || object->stats.nonmanifold_edges == 0 ||
               measure_parts_separately(meshes, object, progress, error));
    free((void *)meshes);
    return ok;
}

static bool is_next_part(const DrawItem *first, const DrawItem *next)
{
    return mat4_are_equal(&first->transform, &next->transform) && next->mesh_id != first->mesh_id &&
           is_surface(next);
}

static Object object_at(const DrawList *list, size_t first)
{
    Object object = {.parts = &list->items[first], .count = 1};
    while (first + object.count < list->count &&
           is_next_part(object.parts, object.parts + object.count))
        object.count++;
    return object;
}

static bool has_same_meshes(const Object *a, const Object *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (a->parts[i].mesh_id != b->parts[i].mesh_id)
            return false;
    return true;
}

static void add_object(const Object *object, MeshStats *sum)
{
    const Mat4 *transform = &object->parts->transform;
    for (size_t i = 0; i < object->count; i++)
        sum->area += transformed_area(object->parts[i].mesh, transform);
    sum->volume += object->stats.volume * fabs(mat4_determinant(transform));
    sum->open_edges += object->stats.open_edges;
    sum->nonmanifold_edges += object->stats.nonmanifold_edges;
    sum->flipped_faces += object->stats.flipped_faces;
}

/* `flaws` may be NULL. */
static bool measure_items(const DrawList *list, MeshStats *stats, Flaws *flaws, Progress *progress,
                          Error *error)
{
    *stats = (MeshStats){0};
    /* By their first meshes, so that an object's copies are not measured again. */
    Object *known = calloc(list->mesh_count + 1, sizeof *known);
    if (!known)
        return error_out_of_memory(error);
    bool ok = true;
    for (size_t first = 0; ok && first < list->count;) {
        size_t id = list->items[first].mesh_id;
        if (!is_surface(&list->items[first])) {
            first++;
            continue;
        }
        Object object = object_at(list, first);
        if (has_same_meshes(&object, &known[id])) {
            known[id].parts = object.parts;
        } else {
            flaws_free(&known[id].flaws);
            known[id] = object;
            known[id].lists_flaws = flaws != NULL;
            ok = measure_object(&known[id], progress, error);
        }
        ok = ok && progress_report(progress, "checking", 1, error);
        if (ok)
            add_object(&known[id], stats);
        if (ok && flaws)
            ok = flaws_add_transformed(flaws, &known[id].flaws, &object.parts->transform, error);
        first += object.count;
    }
    for (size_t id = 0; id < list->mesh_count; id++)
        flaws_free(&known[id].flaws);
    free(known);
    stats->is_closed = stats->area > 0 && stats->open_edges == 0 && stats->nonmanifold_edges == 0;
    if (!stats->is_closed)
        stats->volume = 0;
    return ok;
}

bool mesh_stats_measure(const DrawList *list, MeshStats *stats, Error *error)
{
    return measure_items(list, stats, NULL, NULL, error);
}

bool mesh_stats_find_flaws(const DrawList *list, Flaws *flaws, Progress *progress, Error *error)
{
    *flaws = (Flaws){0};
    MeshStats stats;
    if (!measure_items(list, &stats, flaws, progress, error)) {
        flaws_free(flaws);
        return false;
    }
    flaws->is_closed = stats.is_closed;
    return true;
}
