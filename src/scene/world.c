#include "scene/world.h"

#include "base/array.h"
#include "geometry/lod/preview.h"
#include "scene/instance_tree.h"
#include "scene/sky.h"

#include <stdlib.h>

World world_empty(void)
{
    return (World){.bounds = bounds_empty(),
                   .space = {mat4_identity(), {1, 1, 1}},
                   .settings.background = pixel_rgb(0, 0, 0)};
}

void world_free(World *world)
{
    posed_list_free(world->pose);
    for (size_t i = 0; i < world->placement_count; i++)
        asset_free(&world->placements[i].asset);
    free(world->placements);
    movers_free(&world->movers);
    draw_list_free(&world->draw_list);
    *world = world_empty();
}

bool world_add_asset(World *world, Asset *asset, Mat4 transform, Error *error)
{
    if (!ARRAY_RESERVE(world->placements, world->placement_capacity, world->placement_count + 1)) {
        asset_free(asset);
        return error_out_of_memory(error);
    }
    world->placements[world->placement_count++] = (Placement){*asset, transform};
    *asset = asset_empty();
    return true;
}

/* Shared by all worlds, so that a renderer can go from one to another. */
static _Atomic uint64_t last_revision;

/* Call it after each change to the list at rest or the pose. */
static bool add_movers(World *world)
{
    const DrawList *base = world->pose ? posed_list_get(world->pose) : &world->draw_list;
    return world->movers.count == 0 || movers_follow(&world->movers, base, ++last_revision);
}

void world_show_movers(World *world)
{
    add_movers(world);
}

static bool update_list_at_rest(World *world, Error *error)
{
    DrawList *list = &world->draw_list;
    instance_trees_free(&list->instances);
    *list = (DrawList){.items = list->items,
                       .capacity = list->capacity,
                       .environment = world->environment,
                       .bounds = world->pose ? world->rest_bounds : world->bounds,
                       .revision = ++last_revision};
    for (size_t i = 0; i < world->placement_count; i++) {
        const Placement *placement = &world->placements[i];
        if (!draw_list_add_asset(list, &placement->asset, &placement->transform, error))
            return false;
    }
    return true;
}

size_t world_clip_count(const World *world)
{
    size_t count = 0;
    for (size_t i = 0; i < world->placement_count; i++)
        count += world->placements[i].asset.animation.clip_count;
    return count;
}

/* Turns the world's index of a clip into its asset's. */
static const Placement *find_clip(const World *world, size_t *index)
{
    const Placement *placement = world->placements;
    for (; *index >= placement->asset.animation.clip_count; placement++)
        *index -= placement->asset.animation.clip_count;
    return placement;
}

const Clip *world_clip(const World *world, size_t index)
{
    const Placement *placement = find_clip(world, &index);
    return &placement->asset.animation.clips[index];
}

static PosedList *new_pose(const World *world, size_t index, Error *error)
{
    const Placement *placement = find_clip(world, &index);
    return posed_list_new(&world->draw_list, &placement->asset, &placement->transform,
                          &placement->asset.animation.clips[index], error);
}

static void return_to_rest(World *world)
{
    if (!world->pose)
        return;
    posed_list_free(world->pose);
    world->pose = NULL;
    world->bounds = world->rest_bounds;
    world->extremes = world->rest_extremes;
    add_movers(world);
}

bool world_choose_clip(World *world, size_t index, Error *error)
{
    return_to_rest(world);
    if (index == WORLD_NO_CLIP)
        return true;
    if (index >= world_clip_count(world))
        return error_set(error, "there is no clip %zu", index);
    world->clip = index;
    world->rest_bounds = world->bounds;
    world->rest_extremes = world->extremes;
    world->pose = new_pose(world, index, error);
    if (!world->pose ||
        !posed_list_measure_clip(world->pose, &world->bounds, &world->extremes, error)) {
        return_to_rest(world);
        return false;
    }
    posed_list_follow(world->pose, world->bounds, ++last_revision);
    add_movers(world);
    return true;
}

void world_pose(World *world, double seconds)
{
    if (!world->pose)
        return;
    double length = world_clip(world, world->clip)->seconds;
    double time = length > 0 && isfinite(seconds) ? fmod(seconds, length) : 0;
    time += time < 0 ? length : 0;
    if (time == world_shown(world)->seconds)
        return;
    posed_list_set_time(world->pose, time);
    add_movers(world);
}

static bool update_lists(World *world, Error *error)
{
    bool ok = update_list_at_rest(world, error);
    if (!world->pose)
        return ok;
    PosedList *pose = ok ? new_pose(world, world->clip, error) : NULL;
    if (!pose) {
        return_to_rest(world);
        return false;
    }
    posed_list_follow(pose, world->bounds, ++last_revision);
    posed_list_set_time(pose, world_shown(world)->seconds);
    posed_list_free(world->pose);
    world->pose = pose;
    return true;
}

bool world_update(World *world, Error *error)
{
    bool ok = update_lists(world, error);
    if (add_movers(world))
        return ok;
    movers_free(&world->movers);
    return error_out_of_memory(error);
}

void world_set_sky(World *world, SkySettings settings)
{
    sky_apply(&world->environment, settings);
    sky_apply(&world->draw_list.environment, settings);
    world->draw_list.revision = ++last_revision;
    if (world->pose)
        posed_list_follow(world->pose, world->bounds, ++last_revision);
    add_movers(world);
}

/* The mesh that draw items know by `id`, or NULL past the last. */
static Mesh *find_mesh(const World *world, size_t id)
{
    for (size_t i = 0; i < world->placement_count; i++) {
        const Asset *asset = &world->placements[i].asset;
        if (id < asset->submesh_count)
            return &asset->submeshes[id].mesh;
        id -= asset->submesh_count;
    }
    return NULL;
}

bool world_add_previews(World *world, Error *error)
{
    for (size_t i = 0; i < world->draw_list.mesh_count; i++)
        if (!find_mesh(world, i)->splats && !preview_build(find_mesh(world, i), error))
            return false;
    return true;
}

struct PreparedMeshlets {
    InstanceTrees instances;
    MeshletSet sets[]; /* by the meshes' ids */
};

/* Lines stay in runs. So do the centres of splats, which have their own levels of detail. */
static bool prepare_set(MeshletSet *set, const Mesh *mesh, Progress *progress, Error *error)
{
    if (!mesh->splats && mesh->kind != PRIMITIVE_LINES)
        return meshlet_set_build(set, mesh, progress, error);
    Mesh borrowed = {.kind = mesh->kind,
                     .vertex_count = mesh->vertex_count,
                     .line_count = mesh->line_count,
                     .positions = mesh->positions,
                     .indices = mesh->indices};
    bool ok = meshlets_from_runs(&borrowed, error);
    *set = borrowed.meshlets;
    return ok;
}

PreparedMeshlets *world_prepare_meshlets(const World *world, Progress *progress, Error *error)
{
    size_t count = world->draw_list.mesh_count;
    PreparedMeshlets *prepared = calloc(1, sizeof *prepared + count * sizeof(MeshletSet));
    if (!prepared) {
        error_out_of_memory(error);
        return NULL;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = prepare_set(&prepared->sets[i], find_mesh(world, i), progress, error);
    if (ok && instance_trees_build(&prepared->instances, &world->draw_list, prepared->sets,
                                   progress, error))
        return prepared;
    for (size_t i = 0; i < count; i++)
        meshlet_set_free(&prepared->sets[i]);
    free(prepared);
    return NULL;
}

void world_adopt_meshlets(World *world, PreparedMeshlets *prepared)
{
    DrawList *list = &world->draw_list;
    for (size_t i = 0; i < list->mesh_count; i++) {
        Mesh *mesh = find_mesh(world, i);
        meshlet_set_free(&mesh->meshlets);
        mesh->meshlets = prepared->sets[i];
    }
    instance_trees_free(&list->instances);
    list->instances = prepared->instances;
    list->revision = ++last_revision; /* a shadow map may have lacked what had only a preview */
    if (world->pose)
        posed_list_follow(world->pose, world->bounds, ++last_revision);
    add_movers(world);
    free(prepared);
}

bool world_build_meshlets(World *world, Error *error)
{
    PreparedMeshlets *prepared = world_prepare_meshlets(world, NULL, error);
    if (prepared)
        world_adopt_meshlets(world, prepared);
    return prepared != NULL;
}
