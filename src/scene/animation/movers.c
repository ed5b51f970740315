#include "scene/animation/movers.h"

#include "base/array.h"

#include <stdlib.h>

bool movers_add(Movers *movers, Asset *asset, Error *error)
{
    if (!ARRAY_RESERVE(movers->items, movers->capacity, movers->count + 1)) {
        asset_free(asset);
        return error_out_of_memory(error);
    }
    Mover *mover = &movers->items[movers->count++];
    *mover = (Mover){.asset = *asset, .transform = mat4_identity()};
    *asset = asset_empty();
    bool ok = draw_list_add_asset(&mover->own, &mover->asset, &mover->transform, error);
    mover->own.bounds = mover->asset.bounds;
    movers->draw_item_count += mover->own.count;
    return ok;
}

void movers_free(Movers *movers)
{
    for (size_t i = 0; i < movers->count; i++) {
        posed_list_free(movers->items[i].pose);
        draw_list_free(&movers->items[i].own);
        asset_free(&movers->items[i].asset);
    }
    free(movers->items);
    extended_list_free(&movers->shown);
    *movers = (Movers){0};
}

void movers_place(Movers *movers, size_t index, const Mat4 *transform)
{
    Mover *mover = &movers->items[index];
    if (transform ? !mover->is_shown || !mat4_are_equal(transform, &mover->transform)
                  : mover->is_shown)
        movers->base_revision = 0;
    mover->is_shown = transform != NULL;
    if (transform)
        mover->transform = *transform;
}

bool movers_choose_clip(Movers *movers, size_t index, const Clip *clip, Error *error)
{
    Mat4 identity = mat4_identity();
    Mover *mover = &movers->items[index];
    if (clip == mover->clip)
        return true;
    posed_list_free(mover->pose);
    mover->pose = clip ? posed_list_new(&mover->own, &mover->asset, &identity, clip, error) : NULL;
    mover->clip = mover->pose ? clip : NULL;
    if (mover->pose)
        posed_list_follow(mover->pose, mover->own.bounds, 0);
    movers->base_revision = 0;
    return mover->clip == clip;
}

void movers_pose(Movers *movers, double seconds)
{
    for (size_t i = 0; i < movers->count; i++) {
        Mover *mover = &movers->items[i];
        if (!mover->pose || !mover->is_shown)
            continue;
        double time = mover->clip->seconds > 0 ? fmod(seconds, mover->clip->seconds) : 0;
        if (time == posed_list_get(mover->pose)->seconds)
            continue;
        posed_list_set_time(mover->pose, time);
        movers->base_revision = 0;
    }
}

void shadow_bounds_include(Bounds *bounds, const DrawList *base, Bounds box)
{
    const double MOST_RADII = 3;
    if (base->environment.terrain.kind != TERRAIN_NONE ||
        vec3_distance(bounds_center(box), bounds_center(base->bounds)) <
            MOST_RADII * bounds_radius(base->bounds) + bounds_radius(box))
        bounds_merge(bounds, box);
}

static void add_items(DrawList *list, const Mover *mover)
{
    const DrawList *own = mover->pose ? posed_list_get(mover->pose) : &mover->own;
    for (size_t i = 0; i < own->count; i++) {
        DrawItem item = own->items[i];
        item.mesh_id += (uint32_t)list->mesh_count;
        item.flags = ITEM_CASTS_SHADOW;
        item.transform = mat4_multiply(item.transform, mover->transform);
        list->items[list->count++] = item;
    }
    list->mesh_count += own->mesh_count;
    list->triangle_count += own->triangle_count;
    list->point_count += own->point_count;
    list->line_count += own->line_count;
}

bool movers_follow(Movers *movers, const DrawList *base, uint64_t new_revision)
{
    DrawList *list = &movers->shown.list;
    uint64_t revision = movers->base_revision == base->revision ? list->revision : new_revision;
    if (!extended_list_begin(&movers->shown, base, movers->draw_item_count))
        return false;
    list->revision = revision;
    movers->base_revision = base->revision;

    /* A terrain shades itself, so its map need hold only what stands on it. */
    bool casts = base->environment.terrain.kind == TERRAIN_NONE || base->count > 0;
    Bounds casters = casts ? draw_list_shadow_bounds(base) : bounds_empty();
    for (const Mover *mover = movers->items; mover < movers->items + movers->count; mover++) {
        if (!mover->is_shown)
            continue;
        Bounds box = bounds_transformed(asset_bulk(&mover->asset), &mover->transform);
        shadow_bounds_include(&casters, base, box);
        add_items(list, mover);
    }
    list->environment.shadow_casters = casters;
    return true;
}
