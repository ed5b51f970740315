#include "app/document/document.h"

#include "app/document/clips.h"
#include "app/document/newest_model.h"
#include "app/document/props.h"
#include "app/document/series.h"
#include "app/document/shared_show.h"
#include "app/document/shown_parts.h"
#include "app/document/smoothing.h"
#include "app/document/upright.h"
#include "app/report.h"
#include "base/input.h"
#include "collision/eye_height.h"
#include "import/grid/grid.h"
#include "import/load.h"
#include "import/merge.h"
#include "scene/sky.h"
#include "scenes/real_terrain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SMALL_PRIMITIVES = 100000 };

bool document_load_model(Document *document, Model *model, const char *path, LoadOptions loading,
                         Error *error)
{
    char newest[PATH_MAX];
    if (document->is_watched && newest_model_applies(path)) {
        if (!newest_model_load(model, path, loading, newest, error))
            return false;
        const char *below = newest + strlen(path);
        snprintf(document->followed, sizeof document->followed, "%s", below + (*below == '/'));
        path = newest;
    } else if (!model_load(model, path, loading, error)) {
        return false;
    }
    report_list_warnings(&document->warnings, input_name(path), model);
    return true;
}

static bool load_all(Document *document, Model *whole, Sources sources, LoadOptions loading,
                     Error *error)
{
    if (sources.count == 1)
        return document_load_model(document, whole, sources.paths[0], loading, error) &&
               color_by_note_file(&document->files, sources.paths[0], &whole->asset, error);
    for (size_t i = 0; i < sources.count; i++) {
        Model part;
        if (!progress_report(loading.progress, "reading", 0, error))
            return false;
        if (!document_load_model(document, &part, sources.paths[i], loading, &document->omission)) {
            report_list_error(&document->warnings, &document->omission);
            continue;
        }
        bool ok = model_group(&part, input_name(sources.paths[i]), error) &&
                  model_merge(whole, &part, error);
        model_free(&part);
        if (!ok || !color_by_note_file(&document->files, sources.paths[i], &whole->asset, error))
            return error_prefix(error, "%s: ", input_name(sources.paths[i]));
    }
    if (!model_merge_finish(whole, error))
        return false;
    report_list_warnings(&document->warnings, document->name, whole);
    return !asset_is_empty(&whole->asset) || error_set(error, "none of the files can be shown");
}

/* A small eye height needs a closer near plane, or nearby walls would be clipped. */
static bool set_eye_height(World *world, const InputOptions *input, double usual, Error *error)
{
    world->eye_height = input->eye_height > 0 ? input->eye_height : usual;
    if (input->eye_height == 0)
        return true;
    world->home.y += world->is_model ? 0 : world->eye_height - usual;
    world->environment.near = fmin(world->environment.near, world->eye_height / 10);
    return world_update(world, error);
}

/* The classic scene keeps its own light. */
static void set_sky(Document *document, const InputOptions *input)
{
    const Environment *environment = &document->world.environment;
    SkySettings settings = document->own_sky;
    if (input->has_sky)
        settings.kind = input->sky;
    if (input->has_sun)
        settings.to_sun = sky_sun_direction(input->sun_azimuth, input->sun_elevation);
    if (environment->light.model != LIGHTING_BLINN_PHONG &&
        (settings.kind != environment->sky_settings.kind ||
         vec3_distance(settings.to_sun, environment->sky_settings.to_sun) > 0))
        world_set_sky(&document->world, settings);
}

/* For a world that has just been made. */
static bool adjust_world(Document *document, const InputOptions *input, double eye_height,
                         Error *error)
{
    document->own_sky = document->world.environment.sky_settings;
    document->animation = input->animation;
    set_sky(document, input);
    return set_eye_height(&document->world, input, eye_height, error);
}

bool document_play_clips(Document *document, const InputOptions *input, Error *error)
{
    World *world = &document->world;
    const char *word = input_options_names_clip(input)                ? input->animation
                       : !input->animation && document->plays_unasked ? "0"
                                                                      : NULL;
    size_t clip = WORLD_NO_CLIP;
    if (word && !clips_find_anywhere(world, word, &clip, error) && input->animation)
        return false;
    document->animation = input->animation;
    bool ok = clip == world_chosen_clip(world) || world_choose_clip(world, clip, error);
    for (size_t i = 0; ok && i < world->movers.count; i++) {
        const Animation *own = &world->movers.items[i].asset.animation;
        ok = movers_choose_clip(&world->movers, i, word ? clips_find_in(own, word) : NULL, error);
    }
    world_show_movers(world);
    return ok;
}

static bool apply_to_pane(Document *document, const Options *options, Error *error)
{
    set_sky(document, &options->input);
    return options->input.animation == document->animation ||
           document_play_clips(document, &options->input, error);
}

bool document_apply_options(Document *document, const Options *options, Error *error)
{
    for (int i = 0; i < document->other_pane_count; i++)
        if (!apply_to_pane(&document->other_panes[i], options, error))
            return false;
    return apply_to_pane(document, options, error);
}

void document_pose(Document *document, double seconds)
{
    size_t clip = world_chosen_clip(&document->world);
    for (int i = 0; i < document_pane_count(document); i++) {
        World *world = &document_pane(document, i)->world;
        size_t own = clip < world_clip_count(world) ? clip : WORLD_NO_CLIP;
        if (own != world_chosen_clip(world))
            world_choose_clip(world, own, &(Error){0}); /* a failure leaves it at rest */
        world_pose(world, seconds);
    }
}

bool document_choose_clip(Document *document, size_t clip, Error *error)
{
    document->aspect = 0;
    return world_choose_clip(&document->world, clip, error);
}

static bool choose_first_clip(Document *document, const FileList *files, Error *error)
{
    const char *word = files->options->input.animation;
    size_t clip = 0;
    if (word && files->script && !files->options->info && script_adds_models(files->script))
        return true; /* it may be one of theirs, and props_load() chooses it */
    if (!file_list_plays_clip(files) || (!word && world_clip_count(&document->world) == 0))
        return true;
    return (!word || clips_find(&document->world, word, &clip, error)) &&
           document_choose_clip(document, clip, error);
}

static bool set_up_grid(Document *document, const InputOptions *input, Model *model, Error *error)
{
    World *world = &document->world;
    if (input->has_up && input->up != AXIS_Z)
        return error_set(error, "--up: a grid of heights is always z-up");
    return (!input->drape || grid_drape(model, input->drape, error)) &&
           real_terrain_set_up(world, &model->asset, model->unit,
                               input->exaggeration > 0 ? input->exaggeration : 1, error) &&
           color_by_apply(world, input, &document->files, error) &&
           adjust_world(document, input, world->eye_height, error);
}

/* Among several files, the options for grids pass over the others. */
static bool check_grid_options(const InputOptions *input, Error *error)
{
    const char *option = input->drape              ? "drape"
                         : input->exaggeration > 0 ? "exaggerate"
                         : input->cell_size > 0    ? "cell-size"
                                                   : NULL;
    return !option || input_options_is_paged(input) ||
           error_set(error, "--%s is for a grid of heights, and it is none", option);
}

static bool set_up_studio(World *world, const InputOptions *input, Model *model, Error *error)
{
    bool may_tilt = !input_options_is_series(input);
    if (may_tilt && input->upright > 0 && asset_has_splats(&model->asset))
        return upright_set_up(world, model, input->upright - 1, error);
    if (input->upright > 0 && !may_tilt)
        return error_set(error, "files that share a camera need an axis for --up");
    if (input->upright > 0 && !input_options_is_paged(input))
        return error_set(error, "--up %s is for Gaussian splats, and it has none",
                         input_options_up_name(input));
    bool is_chosen = input->has_up && input->upright == 0;
    if (may_tilt && !is_chosen && model->asset.camera_count > 0)
        return upright_set_up_by_cameras(world, model, error);
    return studio_set_up(world, &model->asset, is_chosen ? input->up : model->up, error);
}

bool document_set_model(Document *document, const FileList *files, Model *model, Error *error)
{
    InputOptions own = files->options->input, *input = &own;
    own.shared_values = files->shared_space ? &files->shared_space->values : NULL;
    World *world = &document->world;
    document->whole_bulk = model->asset.bulk;
    if (!shown_parts_choose(&document->parts, model, input, document->name, &document->warnings,
                            error))
        return false;
    document->box = model->asset.bounds;
    document->unit = model->unit_is_guessed ? 0 : model->unit;
    if (files->shared_space)
        shared_space_prepare_model(files->shared_space, model);
    bool ok = model->asset.grid
                  ? set_up_grid(document, input, model, error)
                  : check_grid_options(input, error) && set_up_studio(world, input, model, error) &&
                        color_by_apply(world, input, &document->files, error) &&
                        adjust_world(document, input,
                                     eye_height_for(&world->draw_list, model->unit), error);
    return ok &&
           (!files->shared_space || shared_space_adjust_world(files->shared_space, world, error)) &&
           (world_has_terrain(world) || choose_first_clip(document, files, error));
}

RenderView document_view(const Document *document, const CameraState *state,
                         RenderSettings settings)
{
    return (RenderView){.list = world_shown(&document->world),
                        .state = state,
                        .settings = settings,
                        .panes = document->pane_worlds,
                        .pane_count = document_pane_count(document)};
}

Bounds document_box(const Document *document)
{
    const World *world = &document->world;
    if (world_chosen_clip(world) == WORLD_NO_CLIP)
        return document->box;
    Bounds in_world = draw_list_measure(world_shown(world)), box = bounds_empty();
    bounds_include(&box, model_space_point_from_world(&world->space, in_world.min));
    bounds_include(&box, model_space_point_from_world(&world->space, in_world.max));
    return box;
}

static bool open_model(Document *document, const FileList *files, Sources sources,
                       Progress *progress, Error *error)
{
    LoadOptions loading = file_list_loading(files, progress);
    Model model = model_empty();
    if (!load_all(document, &model, sources, loading, error)) {
        model_free(&model);
        return false;
    }
    bool ok = document_set_model(document, files, &model, error);
    model_free(&model);
    return ok || error_prefix(error, "%s: ", sources.count > 1 ? "--together" : document->name);
}

bool document_open(Document *document, const FileList *files, size_t index, Progress *progress,
                   Error *error)
{
    const InputOptions *input = &files->options->input;
    *document = (Document){.index = index,
                           .name = file_list_name(files, index),
                           .world = world_empty(),
                           .is_watched = files->options->viewer.watch,
                           .plays_unasked = !input->sequence &&
                                            (files->is_for_viewer || files->options->flight.demo)};
    if (input->compare)
        return series_open_panes(document, files, progress, error);
    if (document->name)
        return open_model(document, files, file_list_sources(files, index), progress, error);
    document->stage = DOCUMENT_COMPLETE;
    if (!builtin_scene_seeded(&document->world, input->scene, input->scale,
                              input->has_seed ? (uint32_t)input->seed : BUILTIN_DEFAULT_SEED,
                              error))
        return false;
    document->box = document->world.bounds;
    return adjust_world(document, input, document->world.eye_height, error);
}

static void free_pane(Document *document)
{
    flight_free(&document->flight);
    flight_free(&document->tour);
    collision_world_free(document->collision);
    document->collision = NULL;
    props_free(document->props);
    document->props = NULL;
    part_choice_free(&document->parts);
    world_free(&document->world);
    free(document->files.items);
    document->files = (ModelFiles){0};
    buffer_free(&document->warnings);
}

void document_free(Document *document)
{
    for (int i = 0; i < document_pane_count(document); i++)
        free_pane(document_pane(document, i));
    free(document->other_panes);
    document->other_panes = NULL;
    document->other_pane_count = 0;
}

bool document_is_small(const Document *document)
{
    const DrawList *list = &document->world.draw_list;
    return draw_list_primitive_count(list) <= MAX_SMALL_PRIMITIVES;
}

void document_hold(Document *document)
{
    document->holders++;
}

void document_release(Document *document)
{
    if (--document->holders > 0)
        return;
    if (document->new_normals)
        document->looks_different |= smoothing_adopt(&document->world, document->new_normals);
    if (document->new_meshlets)
        world_adopt_meshlets(&document->world, document->new_meshlets);
    document->new_normals = NULL;
    document->new_meshlets = NULL;
    if (document->is_discarded)
        document_discard(document);
}

void document_discard(Document *document)
{
    if (!document)
        return;
    document->is_discarded = true;
    if (document->holders > 0)
        return;
    document_free(document);
    shared_show_release(document->shared);
    free(document);
}
