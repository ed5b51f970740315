#include "scene/animation/posed_list.h"

#include "math/scalar.h"
#include "scene/animation/skeleton.h"

#include <stdlib.h>
#include <string.h>

/* A clip is measured at this rate, unless that would take more than so many vertices in all. */
enum { SAMPLES_PER_SECOND = 60, MIN_SAMPLES = 16, MAX_SAMPLES = 512, SAMPLED_VERTICES = 4 << 20 };

/* The hull holds a box for each group of moving items in each part of the clip. */
enum { HULL_GROUPS = 64, HULL_PARTS = MIN_SAMPLES };

struct PosedList {
    const DrawList *rest;
    const Clip *clip;
    Mat4 placement;
    Skeleton skeleton;
    DrawList list;
    Mesh *meshes;     /* for each of the list's moving items; without positions if it is rigid */
    bool *is_in_tree; /* the list's `instances.has_item` */
};

/* It shares all else with the original. */
static bool copy_for_deforming(Mesh *copy, const Mesh *mesh, Error *error)
{
    size_t count = 3 * (size_t)mesh->vertex_count;
    bool has_normals = mesh->deformation->bind_normals != NULL;
    *copy = *mesh;
    copy->meshlets = (MeshletSet){0};
    copy->normal_indices = NULL;
    copy->positions = mesh_allocate_numbers(count);
    copy->normals = has_normals ? mesh_allocate_numbers(count) : NULL;
    if (!copy->positions || (has_normals && !copy->normals))
        return error_out_of_memory(error);
    memcpy(copy->positions, mesh->positions, count * sizeof(float));
    return meshlets_build_refittable(copy, error);
}

static void list_moving_items(PosedList *pose)
{
    const Asset *asset = pose->skeleton.asset;
    DrawList *list = &pose->list;
    for (uint32_t i = 0; i < list->count; i++) {
        DrawItem *item = &list->items[i];
        bool is_of_asset =
            (uintptr_t)item->node - (uintptr_t)asset->nodes < asset->node_count * sizeof(Node);
        if (is_of_asset && skeleton_moves(&pose->skeleton, item->node, item->mesh))
            list->moving[list->moving_count++] = i;
        else
            item->flags &= ~(unsigned)ITEM_MOVES;
    }
}

static bool copy_list(PosedList *pose, Error *error)
{
    DrawList *list = &pose->list;
    *list = (DrawList){.items = calloc(pose->rest->count + 1, sizeof(DrawItem)),
                       .count = pose->rest->count,
                       .moving = calloc(pose->rest->count + 1, sizeof(uint32_t))};
    pose->is_in_tree = calloc(list->count + 1, sizeof(bool));
    if (!list->items || !list->moving || !pose->is_in_tree)
        return error_out_of_memory(error);
    if (list->count > 0)
        memcpy(list->items, pose->rest->items, list->count * sizeof(DrawItem));
    list_moving_items(pose);
    pose->meshes = calloc(list->moving_count + 1, sizeof(Mesh));
    if (!pose->meshes)
        return error_out_of_memory(error);
    for (size_t i = 0; i < list->moving_count; i++) {
        DrawItem *item = &list->items[list->moving[i]];
        size_t node = (size_t)(item->node - pose->skeleton.asset->nodes);
        if (!(pose->skeleton.motions[node] & MOTION_DEFORMS) || !item->mesh->deformation)
            continue;
        if (!copy_for_deforming(&pose->meshes[i], item->mesh, error))
            return false;
        item->mesh = &pose->meshes[i];
        list->deforming_triangle_count += item->mesh->triangle_count;
    }
    return true;
}

PosedList *posed_list_new(const DrawList *rest, const Asset *asset, const Mat4 *placement,
                          const Clip *clip, Error *error)
{
    PosedList *pose = calloc(1, sizeof *pose);
    if (!pose) {
        error_out_of_memory(error);
        return NULL;
    }
    *pose = (PosedList){.rest = rest, .clip = clip, .placement = *placement};
    if (!skeleton_init(&pose->skeleton, asset, clip->first_channel, clip->channel_count, error) ||
        !copy_list(pose, error)) {
        posed_list_free(pose);
        return NULL;
    }
    posed_list_set_time(pose, 0);
    return pose;
}

void posed_list_free(PosedList *pose)
{
    if (!pose)
        return;
    for (size_t i = 0; pose->meshes && i < pose->list.moving_count; i++) {
        meshlet_set_free(&pose->meshes[i].meshlets);
        free(pose->meshes[i].positions);
        free(pose->meshes[i].normals);
    }
    free(pose->is_in_tree);
    free(pose->meshes);
    free(pose->list.items);
    free(pose->list.moving);
    skeleton_free(&pose->skeleton);
    free(pose);
}

void posed_list_set_time(PosedList *pose, double seconds)
{
    const Skeleton *skeleton = &pose->skeleton;
    DrawList *list = &pose->list;
    skeleton_set_time(&pose->skeleton, seconds);
    list->seconds = seconds;
    for (size_t i = 0; i < list->moving_count; i++) {
        DrawItem *item = &list->items[list->moving[i]];
        if (pose->meshes[i].positions) {
            skeleton_deform(skeleton, item->node, &pose->meshes[i]);
            meshlets_refit(&pose->meshes[i]);
        }
        if (asset_is_skinned(skeleton->asset, item->node, item->mesh))
            continue;
        item->transform =
            mat4_multiply(skeleton->to_asset[item->node - skeleton->asset->nodes], pose->placement);
        if (!mat4_is_finite(&item->transform)) /* shrunk to nothing, it is not drawn */
            item->transform = mat4_scaling(vec3(0, 0, 0));
    }
}

/* Outliers stay left out, as they are from the bounds at rest. */
static bool measure_still_items(const PosedList *pose, Bounds *bounds, ExtremePoints *extremes,
                                Error *error)
{
    DrawList still = *pose->rest;
    still.items = calloc(still.count + 1, sizeof(DrawItem));
    still.count = 0;
    if (!still.items)
        return error_out_of_memory(error);
    for (size_t i = 0; i < pose->list.count; i++)
        if (!(pose->list.items[i].flags & ITEM_MOVES))
            still.items[still.count++] = pose->list.items[i];
    *bounds = draw_list_measure(&still);
    if (!bounds_is_empty(*bounds)) {
        *bounds = still.bounds = (Bounds){bounds_clamp(pose->rest->bounds, bounds->min),
                                          bounds_clamp(pose->rest->bounds, bounds->max)};
        *extremes = extreme_points_of(&still, !bounds_is_empty(pose->skeleton.asset->bulk));
    }
    free(still.items);
    return true;
}

static int count_samples(const PosedList *pose)
{
    const int VERTICES_PER_MATRIX = 8;
    const Skeleton *skeleton = &pose->skeleton;
    double vertices =
        1 + VERTICES_PER_MATRIX * (double)(skeleton->channel_count + skeleton->carried_count +
                                           skeleton->asset->animation.joint_count);
    for (size_t i = 0; i < pose->list.moving_count; i++)
        vertices += pose->list.items[pose->list.moving[i]].mesh->vertex_count;
    return (int)clamp(
        fmin(round(pose->clip->seconds * SAMPLES_PER_SECOND), SAMPLED_VERTICES / vertices),
        MIN_SAMPLES, MAX_SAMPLES);
}

/* Includes samples `first` to `last`, of the clip's 0 to `count`. */
static void measure_part(PosedList *pose, int first, int last, int count, Bounds *bounds,
                         ExtremePoints *extremes)
{
    const DrawList *list = &pose->list;
    Bounds boxes[HULL_GROUPS];
    for (int i = 0; i < HULL_GROUPS; i++)
        boxes[i] = bounds_empty();
    for (int sample = last; sample >= first; sample--) {
        double seconds = pose->clip->seconds * sample / count;
        if (seconds != list->seconds)
            posed_list_set_time(pose, seconds);
        for (size_t i = 0; i < list->moving_count; i++)
            draw_item_include(&boxes[i * HULL_GROUPS / list->moving_count],
                              &list->items[list->moving[i]]);
    }
    for (int i = 0; i < HULL_GROUPS; i++) {
        if (!bounds_is_empty(boxes[i]))
            extreme_points_add_box(extremes, boxes[i], bounds_is_empty(*bounds));
        bounds_merge(bounds, boxes[i]);
    }
}

bool posed_list_measure_clip(PosedList *pose, Bounds *bounds, ExtremePoints *extremes, Error *error)
{
    const double MAX_RADIUS = 1e9; /* shading multiplies four lengths together, in floats */
    if (!measure_still_items(pose, bounds, extremes, error))
        return false;
    int count = count_samples(pose);
    for (int part = HULL_PARTS - 1; part >= 0; part--) /* backwards, to end at time 0 */
        measure_part(pose, count * part / HULL_PARTS, count * (part + 1) / HULL_PARTS, count,
                     bounds, extremes);
    if (!(bounds_radius(*bounds) > 0)) /* all has shrunk to a point */
        *bounds = pose->rest->bounds;
    return bounds_radius(*bounds) <= MAX_RADIUS ||
           error_set(error, "the clip moves over more than the limit of %g units", 2 * MAX_RADIUS);
}

/* The grid keeps its lines, and gains more where the clip goes farther. */
static void fit_floor(DrawList *list, const DrawList *rest)
{
    const double MAX_GROWTH = 8;
    Vec3 step = vec3(0, list->bounds.min.y - rest->bounds.min.y, 0);
    Bounds both = rest->bounds;
    bounds_merge(&both, list->bounds);
    double growth = fmax(bounds_radius(both) / bounds_radius(rest->bounds), 1);
    Environment *environment = &list->environment;
    environment->grid.center = vec3_add(environment->grid.center, step);
    environment->grid.reach = (int)round(environment->grid.reach * fmin(growth, MAX_GROWTH));
    environment->sky.haze_distance *= growth;
    environment->far *= growth;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].flags & ITEM_GROUND_PLANE)
            list->items[i].transform =
                mat4_multiply(rest->items[i].transform, mat4_translation(step));
}

/* The other trees hold their items where they are at rest. */
static void keep_still_trees(PosedList *pose)
{
    const DrawList *rest = pose->rest;
    pose->list.instances.count = rest->instances.still_count;
    pose->list.instances.has_item = pose->is_in_tree;
    for (size_t i = 0; rest->instances.count > 0 && i < rest->count; i++)
        pose->is_in_tree[i] = rest->instances.has_item[i] && !(rest->items[i].flags & ITEM_MOVES);
}

void posed_list_follow(PosedList *pose, Bounds bounds, uint64_t revision)
{
    DrawList own = pose->list, *list = &pose->list;
    *list = *pose->rest;
    list->items = own.items;
    list->moving = own.moving;
    list->moving_count = own.moving_count;
    list->deforming_triangle_count = own.deforming_triangle_count;
    list->seconds = own.seconds;
    list->bounds = bounds;
    list->revision = revision;
    keep_still_trees(pose);
    fit_floor(list, pose->rest);
}

const DrawList *posed_list_get(const PosedList *pose)
{
    return &pose->list;
}
