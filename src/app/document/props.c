#include "app/document/props.h"

#include "app/document/smoothing.h"
#include "app/report.h"
#include "terrain/ground.h"

#include <stdlib.h>
#include <string.h>

/* A place is x, y and z in the world, and the share of the ground's height to add to y. */
enum { TRACK_PLACE, TRACK_TURN, TRACK_SIZE, TRACK_COUNT };
enum { GROUND_WEIGHT = 3 };

typedef struct {
    TrackValue values[TRACK_COUNT];
} PropPose;

typedef struct {
    Asset asset;  /* until the world has it */
    Mat4 upright; /* to the world's axes, with the middle of its base at the origin */
    Bounds box;   /* then */
    PropPose first;
    Track tracks[TRACK_COUNT]; /* only for a mover */
    bool is_mover;
} Prop;

struct Props {
    PropList list;
    Prop items[PROPS_MAX];
    CollisionWorld *ground; /* of `scenery`, so that no prop stands on another */
    DrawList scenery;       /* the world's items before any were added */
};

/* The latest of that name, or the list's count. */
static size_t find_prop(const PropList *list, const char *name)
{
    for (size_t i = list->count; i-- > 0;)
        if (strcmp(list->models[i]->model.name, name) == 0)
            return i;
    return list->count;
}

bool prop_list_add(PropList *list, const Command *command, Error *error)
{
    if (command->kind == COMMAND_MOVE_MODEL && find_prop(list, command->model.name) == list->count)
        return error_set(error, "move: no model called '%.60s' has been added since the last cut",
                         command->model.name);
    if (command->kind != COMMAND_MODEL)
        return true;
    if (list->count == PROPS_MAX)
        return error_set(error, "a shot has more than %d models", PROPS_MAX);
    list->models[list->count++] = command;
    return true;
}

/* Of the highest surface there. */
static double ground_height(const Props *props, const World *world, double x, double z)
{
    if (world_has_terrain(world))
        return ground_height_at(&world->environment.terrain, x, z);
    Bounds subject = props->scenery.bounds;
    Ray down = {vec3(x, subject.max.y + bounds_radius(subject), z), vec3(0, -1, 0), 0, INFINITY};
    RayHit hit;
    return collision_cast_ray(props->ground, down, &hit) ? hit.point.y : subject.min.y;
}

static double longest_side(Bounds box)
{
    Vec3 size = bounds_size(box);
    return fmax(fmax(size.x, size.y), size.z);
}

/* From the upright prop to the world. */
static Mat4 transform_of(const Props *props, const World *world, const Prop *prop, PropPose pose)
{
    const double *place = pose.values[TRACK_PLACE].numbers;
    Vec3 base = vec3(place[0], place[1], place[2]);
    if (place[GROUND_WEIGHT] > 0)
        base.y += place[GROUND_WEIGHT] * ground_height(props, world, base.x, base.z);
    double scale = pose.values[TRACK_SIZE].numbers[0] / longest_side(prop->box);
    Mat4 turn = mat4_rotation(WORLD_UP, pose.values[TRACK_TURN].numbers[0]);
    return mat4_multiply(mat4_multiply(mat4_scaling(vec3(scale, scale, scale)), turn),
                         mat4_translation(base));
}

static bool changes(const ModelPlacing *placing, int track)
{
    return track == TRACK_PLACE  ? placing->has_at
           : track == TRACK_TURN ? placing->has_turn
                                 : placing->size > 0;
}

static PropPose pose_after(PropPose pose, const ModelPlacing *placing, const World *world)
{
    Vec3 at = model_space_point_to_world(&world->space, placing->at);
    PropPose given = {{{{at.x, placing->is_on_ground ? 0 : at.y, at.z, placing->is_on_ground}},
                       {{placing->turn}},
                       {{placing->size}}}};
    for (int track = 0; track < TRACK_COUNT; track++)
        if (changes(placing, track))
            pose.values[track] = given.values[track];
    return pose;
}

/* A studio of its own stands it upright and colours a cloud, just as if it were opened. */
static bool prepare(Prop *prop, Model *model, Error *error)
{
    if (model->asset.grid)
        return error_set(error, "a grid of heights cannot be added; 'open' it");
    World studio;
    Normals *normals = studio_set_up(&studio, &model->asset, model->up, error)
                           ? smoothing_prepare(&studio, NULL, error)
                           : NULL;
    if (normals)
        smoothing_adopt(&studio, normals);
    bool ok = normals && world_build_meshlets(&studio, error);
    if (ok) {
        Mat4 lift = mat4_translation(vec3(0, -studio.bounds.min.y, 0));
        prop->upright = mat4_multiply(studio.space.to_world, lift);
        prop->box = bounds_empty();
        bounds_include_box(&prop->box, studio.bounds, &lift);
        prop->asset = studio.placements->asset;
        studio.placements->asset = asset_empty();
    }
    world_free(&studio);
    return ok;
}

static bool load_prop(Document *document, Prop *prop, const ModelPlacing *placing,
                      LoadOptions loading, Error *error)
{
    Model model;
    if (!model_load(&model, placing->path, loading, error))
        return false;
    report_list_warnings(&document->warnings, placing->path, &model);
    bool ok = prepare(prop, &model, error);
    model_free(&model);
    if (!ok)
        return error_prefix(error, "%s: ", placing->path);
    Vec3 middle = bounds_center(document->props->scenery.bounds);
    PropPose usual = {{{{middle.x, 0, middle.z, 1}}, {{0}}, {{longest_side(prop->box)}}}};
    prop->first = pose_after(usual, placing, &document->world);
    prop->is_mover |= prop->asset.animation.clip_count > 0; /* each plays its own */
    return true;
}

static bool check_size(const Document *document, Error *error)
{
    const DrawList *scenery = &document->props->scenery;
    size_t primitives = draw_list_primitive_count(scenery);
    for (size_t i = 0; i < document->props->list.count; i++)
        primitives += asset_primitive_count(&document->props->items[i].asset);
    return primitives <= MODEL_MAX_PRIMITIVES ||
           model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles and points in a shot", error);
}

static bool load_props(Document *document, const FileList *files, Progress *progress, Error *error)
{
    Props *props = document->props;
    LoadOptions loading =
        input_options_loading(&(InputOptions){0}, files->options->threads, progress);
    bool has_time_passed = false;
    for (size_t i = 0; i < files->script->count; i++) {
        const Command *command = &files->script->commands[i];
        has_time_passed |= command_wait(command) > 0 || command->kind == COMMAND_TOUR;
        if (!prop_list_add(&props->list, command, error))
            return script_locate_error(command->place, error);
        if (command->kind != COMMAND_MODEL && command->kind != COMMAND_MOVE_MODEL)
            continue;
        Prop *prop = &props->items[find_prop(&props->list, command->model.name)];
        prop->is_mover = has_time_passed || command->kind == COMMAND_MOVE_MODEL;
        if (command->kind == COMMAND_MODEL &&
            !(load_prop(document, prop, &command->model, loading, error) &&
              check_size(document, error)))
            return script_locate_error(command->place, error);
    }
    return true;
}

/* Beside a user's model, a prop is part of what standard views frame. */
static bool add_to_world(Document *document, Prop *prop, Bounds *casters, Error *error)
{
    World *world = &document->world;
    Mat4 transform = transform_of(document->props, world, prop, prop->first);
    Bounds box = bounds_empty();
    bounds_include_box(&box, prop->box, &transform);
    if (world->is_model && !world_has_terrain(world)) {
        bounds_merge(&world->bounds, box);
        extreme_points_add_box(&world->extremes, box, false);
        bounds_merge(casters, box);
    }
    if (prop->is_mover)
        return movers_add(&world->movers, &prop->asset, error);
    shadow_bounds_include(casters, &document->props->scenery, box);
    return world_add_asset(world, &prop->asset, mat4_multiply(prop->upright, transform), error);
}

static bool add_all_to_world(Document *document, Error *error)
{
    World *world = &document->world;
    size_t clip = world_chosen_clip(world);
    world_choose_clip(world, WORLD_NO_CLIP, error);
    Bounds casters = world_has_terrain(world) ? bounds_empty() : world->bounds;
    for (size_t i = 0; i < document->props->list.count; i++)
        if (!add_to_world(document, &document->props->items[i], &casters, error))
            return false;
    if (!world->is_model || world_has_terrain(world))
        world->environment.shadow_casters = casters;
    /* Updating drops the instance trees, which a finished world must get back. */
    return world_update(world, error) &&
           (document->stage != DOCUMENT_COMPLETE || world_build_meshlets(world, error)) &&
           world_choose_clip(world, clip, error);
}

static bool copy_scenery(Props *props, const World *world, Error *error)
{
    props->scenery = (DrawList){.bounds = world->bounds, .environment = world->environment};
    for (size_t i = 0; i < world->placement_count; i++)
        if (!draw_list_add_asset(&props->scenery, &world->placements[i].asset,
                                 &world->placements[i].transform, error))
            return false;
    props->ground = collision_world_new(&props->scenery);
    return props->ground || error_out_of_memory(error);
}

bool props_load(Document *document, const FileList *files, Progress *progress, Error *error)
{
    if (!script_adds_models(files->script))
        return true;
    document->props = calloc(1, sizeof *document->props);
    if (!document->props)
        return error_out_of_memory(error);
    return copy_scenery(document->props, &document->world, error) &&
           load_props(document, files, progress, error) && add_all_to_world(document, error) &&
           document_play_clips(document, &files->options->input, error);
}

void props_free(Props *props)
{
    if (!props)
        return;
    for (size_t i = 0; i < props->list.count; i++) {
        asset_free(&props->items[i].asset);
        for (int track = 0; track < TRACK_COUNT; track++)
            track_free(&props->items[i].tracks[track]);
    }
    collision_world_free(props->ground);
    draw_list_free(&props->scenery);
    free(props);
}

static bool add_keys(Prop *prop, const Command *command, double start, const World *world,
                     Error *error)
{
    PropPose pose = pose_after(prop->first, &command->model, world);
    for (int track = 0; track < TRACK_COUNT; track++) {
        TrackKey key = {start, command->seconds, .to = pose.values[track]};
        if ((command->kind == COMMAND_MODEL || changes(&command->model, track)) &&
            !track_add(&prop->tracks[track], key, error))
            return false;
    }
    return true;
}

bool props_schedule(Document *document, const Script *script, Error *error)
{
    PropList so_far = {0};
    double now = 0;
    for (size_t i = 0; document->props && i < script->count; i++) {
        const Command *command = &script->commands[i];
        if ((command->kind == COMMAND_MODEL || command->kind == COMMAND_MOVE_MODEL) &&
            !(prop_list_add(&so_far, command, error) &&
              add_keys(&document->props->items[find_prop(&so_far, command->model.name)], command,
                       now, &document->world, error)))
            return script_locate_error(command->place, error);
        now += command->kind == COMMAND_TOUR ? flight_duration(&document->tour)
                                             : command_wait(command);
    }
    props_seek(document, 0);
    return true;
}

/* False before it has been added. */
static bool find_pose(const Prop *prop, double seconds, PropPose *pose)
{
    for (int track = 0; track < TRACK_COUNT; track++) {
        const TrackKey *key = track_find(&prop->tracks[track], seconds);
        if (!key)
            return false;
        pose->values[track] = track_key_value(key, seconds);
    }
    return true;
}

void props_seek(Document *document, double seconds)
{
    const Props *props = document->props;
    World *world = &document->world;
    if (!props)
        return;
    for (size_t i = 0, mover = 0; i < props->list.count; i++) {
        const Prop *prop = &props->items[i];
        if (!prop->is_mover)
            continue;
        PropPose pose = prop->first;
        bool is_shown = find_pose(prop, seconds, &pose);
        Mat4 transform = mat4_multiply(prop->upright, transform_of(props, world, prop, pose));
        movers_place(&world->movers, mover++, is_shown ? &transform : NULL);
    }
    movers_pose(&world->movers, fmax(seconds, 0));
    world_show_movers(world);
}
