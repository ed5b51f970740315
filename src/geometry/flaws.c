#include "geometry/flaws.h"

#include "base/array.h"

#include <stdlib.h>

static bool is_full(const FlawList *list)
{
    return list->count == FLAWS_MAX_LISTED;
}

static bool append_corners(FlawList *list, const Vec3 *corners, size_t count)
{
    if (!ARRAY_RESERVE(list->corners, list->capacity, 3 * count * (list->count + 1)))
        return false;
    for (size_t i = 0; i < count; i++)
        vec3_to_floats(corners[i], list->corners + 3 * (count * list->count + i));
    list->count++;
    return true;
}

static bool append(FlawList *list, Vec3 from, Vec3 to)
{
    return append_corners(list, (Vec3[]){from, to}, 2);
}

static bool list_open(FlawList *list, const Mesh *mesh, const Edges *edges)
{
    list->total += edges->open_count;
    for (uint32_t half = 0; half < 3 * mesh->triangle_count && !is_full(list); half++)
        if (edges->twins[half] == EDGE_OPEN &&
            !append(list, mesh_position(mesh, mesh->indices[half]),
                    mesh_position(mesh, mesh->indices[edges_next(half)])))
            return false;
    return true;
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Such an edge has three half-edges or more, which sorting brings together. */
static bool list_nonmanifold(FlawList *list, const Mesh *mesh, const Edges *edges)
{
    list->total += edges->nonmanifold_count;
    uint64_t *keys = NULL;
    size_t count = 0, capacity = 0;
    bool ok = true;
    for (uint32_t half = 0; ok && half < 3 * mesh->triangle_count; half++) {
        if (edges->twins[half] != EDGE_NONMANIFOLD)
            continue;
        ok = ARRAY_RESERVE(keys, capacity, count + 1);
        if (ok)
            keys[count++] = edges_key(mesh, half);
    }
    if (!keys)
        return ok;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; ok && i < count && !is_full(list); i++)
        if (i == 0 || keys[i] != keys[i - 1])
            ok = append(list, mesh_position(mesh, (uint32_t)(keys[i] >> 32)),
                        mesh_position(mesh, (uint32_t)keys[i]));
    free(keys);
    return ok;
}

static bool list_flipped(Flaws *flaws, const Mesh *mesh, const Edges *edges, const bool *is_flipped)
{
    bool ok = true;
    for (uint32_t triangle = 0; ok && triangle < mesh->triangle_count; triangle++) {
        if (!is_flipped[triangle])
            continue;
        Vec3 corners[3] = {mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                           mesh_corner(mesh, triangle, 2)};
        flaws->flipped.total++;
        ok = is_full(&flaws->flipped) || append_corners(&flaws->flipped, corners, 3);
        for (uint32_t i = 0; ok && i < 3 && !is_full(&flaws->flipped_outline); i++) {
            uint32_t twin = edges->twins[3 * triangle + i];
            if (edges_is_half_edge(twin) && !is_flipped[twin / 3])
                ok = append(&flaws->flipped_outline, corners[i], corners[(i + 1) % 3]);
        }
    }
    return ok;
}

bool flaws_add_mesh(Flaws *flaws, const Mesh *welded, const Edges *edges, const bool *is_flipped,
                    Error *error)
{
    return (list_open(&flaws->open, welded, edges) &&
            list_nonmanifold(&flaws->nonmanifold, welded, edges) &&
            list_flipped(flaws, welded, edges, is_flipped)) ||
           error_out_of_memory(error);
}

static bool append_transformed(FlawList *list, const FlawList *other, size_t corner_count,
                               const Mat4 *transform)
{
    list->total += other->total;
    for (size_t i = 0; i < other->count && !is_full(list); i++) {
        Vec3 corners[3];
        for (size_t j = 0; j < corner_count; j++)
            corners[j] = mat4_transform_point(
                transform, vec3_from_floats(other->corners + 3 * (corner_count * i + j)));
        if (!append_corners(list, corners, corner_count))
            return false;
    }
    return true;
}

bool flaws_add_transformed(Flaws *flaws, const Flaws *other, const Mat4 *transform, Error *error)
{
    return (append_transformed(&flaws->open, &other->open, 2, transform) &&
            append_transformed(&flaws->nonmanifold, &other->nonmanifold, 2, transform) &&
            append_transformed(&flaws->flipped, &other->flipped, 3, transform) &&
            append_transformed(&flaws->flipped_outline, &other->flipped_outline, 2, transform)) ||
           error_out_of_memory(error);
}

void flaws_free(Flaws *flaws)
{
    free(flaws->open.corners);
    free(flaws->nonmanifold.corners);
    free(flaws->flipped.corners);
    free(flaws->flipped_outline.corners);
    *flaws = (Flaws){0};
}
