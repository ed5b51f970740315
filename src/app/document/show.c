#include "app/document/show.h"

#include "app/document/clips.h"
#include "app/document/document_plan.h"
#include "app/document/props.h"
#include "app/document/series.h"
#include "app/document/shown_parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool check_command(const Command *command, size_t *cuts, PropList *props, Error *error)
{
    if (command_cuts(command))
        props->count = 0;
    if (command_cuts(command) && ++*cuts > SHOW_MAX_CUTS)
        return error_set(error, "the show has more than %d cuts", SHOW_MAX_CUTS);
    return command->kind == COMMAND_SET ? cues_check(command, error) != NULL
                                        : prop_list_add(props, command, error);
}

bool show_check(const Script *script, Error *error)
{
    size_t cuts = 0;
    PropList props = {0};
    for (size_t i = 0; i < script->count; i++)
        if (!check_command(&script->commands[i], &cuts, &props, error))
            return script_locate_error(script->commands[i].place, error);
    return true;
}

static bool open_at(const Show *show, const Shot *own, size_t index, Document *document,
                    double aspect, Progress *progress, Error *error)
{
    const Script *script = &own->script;
    if (!document_open(document, &own->files, index, progress, error))
        return script->count > 0 && command_cuts(script->commands) &&
               script_locate_error(script->commands->place, error);
    document->default_framing = picture_options_framing(&show->options->picture);
    /* A failure to plan ahead is silent, and shows in planning again. */
    return props_load(document, &own->files, progress, error) &&
           (!own->files.is_for_viewer ||
            document_plan_ahead(document, &own->files, aspect, progress, error)) &&
           document_plan(document, &own->files, aspect, error) &&
           props_schedule(document, script, error);
}

bool show_open_shot(const Show *show, size_t shot, Document *document, double aspect,
                    Progress *progress, Error *error)
{
    const Shot *own = &show->shots[shot];
    size_t readable = own->shared_space.first_step;
    return open_at(show, own, own->index > readable ? own->index : readable, document, aspect,
                   progress, error);
}

bool show_open_step(const Show *show, size_t step, Document *document, double aspect,
                    Progress *progress, Error *error)
{
    return open_at(show, show->shots, step, document, aspect, progress, error);
}

/* The state of show_plan(). The shot that it is at is the show's last. */
typedef struct {
    Show *show;
    const FileList *files;
    size_t index;
    double aspect;
    Progress *progress;
    Document *first, other;
    Document *open; /* the shot's, once it has been needed */
    double now;
    double sets_end;         /* of the last glide, which may outlast its shot */
    const Command *late_set; /* of a SET_LOADING, after the shot's start: a cut must follow */
    bool is_cut;             /* another shot follows */
} Planner;

static Shot *last_shot(const Planner *planner)
{
    return &planner->show->shots[planner->show->shot_count - 1];
}

/* The command line's options, with the shot's subject in place of its own. */
static Options shot_options(const Show *show, Shot *shot)
{
    Options options = *show->options;
    const Command *cut = shot->script.commands;
    if (shot->script.count == 0 || !command_cuts(cut))
        return options;
    options.input.models = &shot->path;
    options.input.model_count = cut->kind == COMMAND_OPEN;
    options.input.together = options.input.sequence = options.input.compare = false;
    options.input.scene = cut->kind == COMMAND_SCENE ? cut->scene : BUILTIN_PILLARS;
    options.flight.camera = options_first_camera(&options);
    return options;
}

/* Call it once the commands of the shot's first moment have been added. */
static void choose_options(Planner *planner)
{
    const Show *show = planner->show;
    const Script *whole = planner->files->script;
    Shot *shot = last_shot(planner);
    shot->options =
        cues_options_at(&show->cues, shot_options(show, shot), NULL, shot->start, shot->start);
    shot->options.flight.demo &= whole->count == 0 || shot->script.commands + shot->script.count ==
                                                          whole->commands + whole->count;
}

static bool open_shot(Planner *planner, Error *error)
{
    if (planner->open)
        return true;
    const Show *show = planner->show;
    choose_options(planner);
    Shot *shot = last_shot(planner);
    if (shot->options.input.sequence) {
        if (!series_measure_steps(&shot->shared_space, &shot->files, planner->progress, error))
            return false;
        shot->files.shared_space = &shot->shared_space;
    }
    planner->open = show->shot_count == 1 ? planner->first : &planner->other;
    return show_open_shot(show, show->shot_count - 1, planner->open, planner->aspect,
                          planner->progress, error);
}

/* A pipe could not be read again when its shot comes. */
static bool check_file(const char *path, Error *error)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode))
        return error_set(error, "%s: not a regular file", path);
    return true;
}

static bool add_set(Planner *planner, const Command *command, Error *error)
{
    const Setting *setting = cues_check(command, error);
    if (setting && setting->scope == SET_LOADING && planner->now > last_shot(planner)->start)
        planner->late_set = command;
    planner->sets_end = fmax(planner->sets_end, planner->now + command->seconds);
    return setting && cues_add(&planner->show->cues, command, planner->now, error);
}

static bool refuse_late_set(const Planner *planner, Error *error)
{
    error_set(error, "set %s takes effect at a cut; put it just before or after 'scene' or 'open'",
              planner->late_set->set.name);
    return script_locate_error(planner->late_set->place, error);
}

static bool add_command(Planner *planner, const Command *command, Error *error)
{
    double wait = command_wait(command);
    if (command->kind == COMMAND_TOUR) {
        if (!open_shot(planner, error))
            return false;
        wait = flight_duration(&planner->open->tour);
    }
    if (planner->late_set && wait > 0)
        return refuse_late_set(planner, error);
    if ((command_model_path(command) && !check_file(command_model_path(command), error)) ||
        (command->kind == COMMAND_SET && !add_set(planner, command, error)) ||
        (command->kind == COMMAND_CAPTION &&
         !cues_add(&planner->show->cues, command, planner->now, error)))
        return script_locate_error(command->place, error);
    planner->now += wait;
    if (planner->now <= SCRIPT_MAX_SECONDS)
        return true;
    error_set(error, "the show lasts more than %d seconds", SCRIPT_MAX_SECONDS);
    return script_locate_error(command->place, error);
}

/* Whether anything could be wrong with the shot, so that it must be tried. */
static bool may_fail(const Shot *shot)
{
    for (size_t i = 0; i < shot->script.count; i++) {
        const Command *command = &shot->script.commands[i];
        if (command_model_path(command) || command->kind == COMMAND_SOLID ||
            (command->is_alongside && command->kind == COMMAND_MOVE))
            return true;
    }
    return false;
}

/* Each clip that the shot asks for must be there. */
static bool check_clips(Planner *planner, Error *error)
{
    const Track *track = &planner->show->cues.settings[settings_find("animation") - SETTINGS];
    const Shot *shot = last_shot(planner);
    for (size_t i = track->count; i > 0 && track->keys[i - 1].start >= shot->start; i--) {
        const TrackKey *key = &track->keys[i - 1];
        Options options = cues_options_at(&planner->show->cues, *planner->show->options, NULL,
                                          shot->start, key->start);
        size_t clip;
        if (key->start >= shot->start + shot->seconds && planner->is_cut)
            continue;
        if (!open_shot(planner, error))
            return false;
        if (input_options_names_clip(&options.input) &&
            !clips_find_anywhere(&planner->open->world, options.input.animation, &clip, error))
            return script_locate_error(key->command->place, error);
    }
    return true;
}

/* Each pattern that the shot sets must match a part. */
static bool check_parts(Planner *planner, Error *error)
{
    const Shot *shot = last_shot(planner);
    for (size_t i = 0; i < shot->script.count && (shot->seconds > 0 || !planner->is_cut); i++) {
        const Command *command = &shot->script.commands[i];
        Options options = {0};
        if (command->kind != COMMAND_SET || assignment_is_default(&command->set) ||
            !settings_assign(&options, &command->set, &(Error){0}) ||
            part_filter_is_empty(&options.input.parts) ||
            input_options_is_paged(&shot->options.input))
            continue;
        if (!open_shot(planner, error))
            return false;
        if (!part_choice_check(&planner->open->parts, &options.input.parts, error))
            return script_locate_error(command->place, error);
    }
    return true;
}

static bool end_shot(Planner *planner, Error *error)
{
    Shot *shot = last_shot(planner);
    if (planner->late_set && !planner->is_cut)
        return refuse_late_set(planner, error);
    shot->seconds = planner->now - shot->start;
    if (!planner->open)
        choose_options(planner);
    bool is_shown = shot->seconds > 0 || !planner->is_cut;
    bool is_needed = !planner->is_cut || planner->show->shot_count == 1;
    if (((is_shown && is_needed) || may_fail(shot)) && !open_shot(planner, error))
        return false;
    if (!check_clips(planner, error) || !check_parts(planner, error))
        return false;
    if (!planner->is_cut)
        shot->seconds =
            fmax(flight_duration(&planner->open->flight), planner->sets_end - shot->start);
    if (planner->open && (planner->open == &planner->other || !is_shown))
        document_free(planner->open);
    planner->show->shot_count -= !is_shown;
    return true;
}

static bool add_shot(Planner *planner, Script part, Error *error)
{
    Shot *shot = &planner->show->shots[planner->show->shot_count++];
    bool has_cut = part.count > 0 && command_cuts(part.commands);
    *shot = (Shot){.start = planner->now,
                   .files = {&shot->options, &shot->script, planner->files->is_for_viewer, NULL},
                   .index = has_cut ? 0 : planner->index,
                   .script = part,
                   .path = has_cut ? (char *)command_model_path(part.commands) : NULL};
    planner->open = NULL;
    planner->late_set = NULL;
    for (size_t i = 0; i < part.count; i++)
        if (!add_command(planner, &part.commands[i], error))
            return false;
    return end_shot(planner, error);
}

static bool add_shots(Planner *planner, Error *error)
{
    const Script *script = planner->files->script;
    size_t first = 0;
    do {
        size_t end = first + (first < script->count);
        while (end < script->count && !command_cuts(&script->commands[end]))
            end++;
        planner->is_cut = end < script->count;
        Script part = {.commands = end > 0 ? script->commands + first : NULL, .count = end - first};
        if (!add_shot(planner, part, error))
            return false;
        first = end;
    } while (first < script->count);
    return true;
}

bool show_plan(Show *show, const FileList *files, size_t index, Document *first, double aspect,
               Progress *progress, Error *error)
{
    *show = (Show){.options = files->options};
    *first = (Document){.world = world_empty()};
    if (!show_check(files->script, error))
        return false;
    size_t most = 1;
    for (size_t i = 0; i < files->script->count; i++)
        most += command_cuts(&files->script->commands[i]);
    show->shots = calloc(most, sizeof *show->shots);
    if (!show->shots)
        return error_out_of_memory(error);
    Planner planner = {.show = show,
                       .files = files,
                       .index = index,
                       .aspect = aspect,
                       .progress = progress,
                       .first = first};
    bool ok = add_shots(&planner, error);
    document_free(&planner.other);
    if (ok)
        show->duration = last_shot(&planner)->start + last_shot(&planner)->seconds;
    return ok;
}

void show_free(Show *show)
{
    free(show->shots);
    cues_free(&show->cues);
    *show = (Show){0};
}

size_t show_shot_at(const Show *show, double seconds)
{
    size_t shot = show->shot_count - 1;
    while (shot > 0 && show->shots[shot].start > seconds + SAME_MOMENT)
        shot--;
    return shot;
}

ShowFrame show_frame_at(const Show *show, size_t shot, const Document *document, double seconds)
{
    Shot *own = &show->shots[shot];
    seconds = fmax(seconds, own->start);
    ShowFrame frame = {
        flight_state_at(&document->flight, seconds - own->start),
        cues_options_at(&show->cues, shot_options(show, own), document, own->start, seconds)};
    const char *caption = cues_caption_at(&show->cues, seconds);
    frame.state.caption = caption ? caption : frame.state.caption;
    return frame;
}

static bool follow_filter(Document *document, const PartFilter *filter, Error *error)
{
    for (int i = 0; i < document_pane_count(document); i++) {
        Document *pane = document_pane(document, i);
        if (!part_filters_are_same(&pane->parts.filter, filter) &&
            !(part_choice_follow(&pane->parts, filter, error) &&
              shown_parts_update(pane, false, error)))
            return false;
    }
    return true;
}

bool show_seek(const Show *show, size_t shot, Document *document, double seconds, ShowFrame *frame,
               Error *error)
{
    *frame = show_frame_at(show, shot, document, seconds);
    /* The viewer changes parts itself, once its tasks have let go of the document. */
    if ((!show->shots[shot].files.is_for_viewer &&
         !follow_filter(document, &frame->options.input.parts, error)) ||
        !document_apply_options(document, &frame->options, error))
        return false;
    props_seek(document, seconds - show->shots[shot].start);
    return true;
}
