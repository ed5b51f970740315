#include "app/document/shown_parts.h"

#include "app/report.h"
#include "scene/instance_tree.h"

bool shown_parts_choose(PartChoice *choice, Model *model, const InputOptions *input,
                        const char *name, Buffer *warnings, Error *error)
{
    if (!part_choice_init(choice, &model->asset, error))
        return false;
    if (part_filter_is_empty(&input->parts))
        return true;
    Error mismatch;
    bool matches = part_choice_check(choice, &input->parts, &mismatch);
    if ((matches || input_options_is_paged(input)) &&
        part_choice_follow(choice, &input->parts, error)) {
        if (!matches) {
            error_prefix(&mismatch, "%s: warning: ", name);
            report_list_error(warnings, &mismatch);
        }
        return part_choice_apply_and_measure(choice, &model->asset, error);
    }
    if (!matches)
        *error = mismatch;
    return false;
}

/* Without the model's outliers, unless it is all among them. */
static Bounds measure_subject(const Document *document)
{
    const World *world = &document->world;
    Bounds shown = draw_list_measure(&world->draw_list), bulk = bounds_empty();
    if (!bounds_is_empty(document->whole_bulk) && !document->props)
        bounds_include_box(&bulk, document->whole_bulk, &world->space.to_world);
    Bounds both = bounds_overlap(shown, bulk), subject = bounds_is_empty(both) ? shown : both;
    return bounds_radius(subject) > 0 ? subject : bounds_around(subject.min, 1);
}

static void measure_box(Document *document)
{
    const World *world = &document->world;
    Bounds shown = bounds_empty();
    for (size_t i = 0; i < world->draw_list.count; i++)
        if (world->draw_list.items[i].mesh_id < world->placements->asset.submesh_count)
            draw_item_include(&shown, &world->draw_list.items[i]);
    document->box = bounds_empty();
    bounds_include(&document->box, model_space_point_from_world(&world->space, shown.min));
    bounds_include(&document->box, model_space_point_from_world(&world->space, shown.max));
}

static bool refit_at_rest(Document *document, bool reframes, Error *error)
{
    World *world = &document->world;
    RestBounds *first = &document->first_bounds;
    if (!first->is_known)
        *first = (RestBounds){true, world->bounds, world->extremes, world->bounds};
    if (!world_update(world, error))
        return false;
    if (world_has_terrain(world)) /* it has no floor, and the ground gives its bounds */
        return true;
    measure_box(document);
    Bounds subject = measure_subject(document), grown = first->bounds;
    bounds_merge(&grown, subject);
    /* Measuring again rounds differently, which must not move the floor. */
    bool grows = bounds_radius(grown) > bounds_radius(first->bounds) * (1 + 1e-6);
    grown = grows ? grown : first->bounds;
    if (!bounds_are_equal(grown, first->floor)) {
        studio_fit_floor(world, grown);
        document->own_sky.haze_distance = world->environment.sky_settings.haze_distance;
    }
    first->floor = grown;
    world->bounds = reframes ? subject : grown;
    if (!world_update(world, error))
        return false;
    world->extremes =
        reframes || grows ? extreme_points_of(&world->draw_list, false) : first->extremes;
    return true;
}

bool shown_parts_update(Document *document, bool reframes, Error *error)
{
    World *world = &document->world;
    if (!document->parts.is_stale)
        return true;
    size_t clip = world_chosen_clip(world);
    double seconds = world_shown(world)->seconds;
    if (document->collision)
        collision_world_forget(document->collision);
    world_choose_clip(world, WORLD_NO_CLIP, error);
    part_choice_apply(&document->parts, &world->placements->asset);
    if (!refit_at_rest(document, reframes, error) || !world_choose_clip(world, clip, error))
        return false;
    world_pose(world, seconds);
    if (document->stage == DOCUMENT_COMPLETE && instance_trees_may_help(&world->draw_list))
        document->stage = DOCUMENT_NEEDS_MESHLETS; /* a new list has no trees */
    if (reframes)
        document->aspect = 0;
    return true;
}

Bounds shown_parts_box(const Document *document, int32_t part)
{
    const DrawList *list = world_shown(&document->world);
    const Parts *parts = &document->parts.parts;
    Bounds box = bounds_empty();
    for (const DrawItem *item = list->items; item < list->items + list->count; item++)
        if (parts_is_within(parts, parts_of_node(parts, item->node), part))
            bounds_include_box(&box, item->mesh->bounds, &item->transform);
    return box;
}
