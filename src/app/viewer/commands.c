#include "app/viewer/commands.h"

#include "app/document/clips.h"
#include "app/viewer/kiosk.h"
#include "app/viewer/live_settings.h"
#include "base/array.h"
#include "base/text.h"
#include "scene/measure/splat_subject.h"

#include <stdio.h>
#include <string.h>

/* The viewer's own settings take effect at once, and leave the script. `set scene` is `scene`. */
static bool take_viewer_settings(Controls *controls, Script *script, double now, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < script->count; i++) {
        Command command = script->commands[i];
        const Setting *setting =
            command.kind == COMMAND_SET ? settings_find(command.set.name) : NULL;
        int scene;
        if (setting == settings_find("scene")) {
            if (!text_parse_name(command.set.value, BUILTIN_NAMES, BUILTIN_COUNT, &scene, error))
                return error_prefix(error, "set scene: ");
            command =
                (Command){.kind = COMMAND_SCENE, .scene = (Builtin)scene, .place = command.place};
        } else if (setting && live_settings_is_viewers(setting)) {
            if (!live_settings_set_viewers(controls, setting, command.set.value, now, error))
                return false;
            continue;
        }
        script->commands[kept++] = command;
    }
    script->count = kept;
    return true;
}

/* Options point to the text of their values, and outlast the line. */
static bool check_and_keep_values(Controls *controls, Script *script, Error *error)
{
    for (size_t i = 0; i < script->count; i++) {
        Command *command = &script->commands[i];
        if (command->kind != COMMAND_SET)
            continue;
        if (!cues_check(command, error) ||
            !(command->set.value =
                  string_pool_add(&controls->playlist->values, command->set.value, error)))
            return false;
    }
    return true;
}

static bool needs_reload(const Command *command)
{
    return command->kind == COMMAND_MODEL || command->kind == COMMAND_MOVE_MODEL ||
           (command->kind == COMMAND_SET && cues_check(command, &(Error){0})->scope == SET_LOADING);
}

static const Command *find_command(const Script *script, bool (*matches)(const Command *))
{
    for (size_t i = 0; i < script->count; i++)
        if (matches(&script->commands[i]))
            return &script->commands[i];
    return NULL;
}

/* The line becomes a show of its own, with the picture and the sky that have been chosen. */
static bool start_show(Controls *controls, Script *script, Error *error)
{
    const Command *cut = find_command(script, command_cuts);
    for (const Command *command = script->commands; command < cut; command++)
        if (command->kind != COMMAND_SET || command->seconds > 0)
            return error_set(error, "put 'scene' or 'open' first");
    Options base = live_settings_base(controls, script), options = base;
    options.input = (InputOptions){.scale = 1};
    static const char *const KEPT[] = {"seed", "sky", "sun"};
    for (size_t i = 0; i < ARRAY_LENGTH(KEPT); i++)
        setting_copy(settings_find(KEPT[i]), &options, &base);
    options.picture.section = (AxisSection){0};
    bool flies =
        script->count == 1 && cut->kind == COMMAND_SCENE && cut->scene == BUILTIN_MOUNTAINS;
    options.flight = (FlightOptions){.camera = CAMERA_PLANE, .has_camera = flies};
    SharedShow *shared =
        show_check(script, error) ? shared_show_new(&options, NULL, 0, NULL, error) : NULL;
    if (!shared)
        return false;
    shared->script = *script;
    *script = (Script){0};
    player_interrupt(controls, shared, PLAYLIST_NEW);
    return true;
}

static bool insert_command(Script *script, size_t index, Command command, Error *error)
{
    if (!ARRAY_RESERVE(script->commands, script->capacity, script->count + 1))
        return error_out_of_memory(error);
    Command *place = script->commands + index;
    memmove(place + 1, place, (script->count++ - index) * sizeof *place);
    *place = command;
    return true;
}

/* Puts the shot's models in front of the line's commands, each where the shot leaves it. */
static bool add_models_of(Script *script, const Shot *shot, Error *error)
{
    size_t added = 0;
    for (size_t i = 0; i < shot->script.count; i++) {
        Command command = shot->script.commands[i];
        if (command.kind != COMMAND_MODEL && command.kind != COMMAND_MOVE_MODEL)
            continue;
        command.seconds = 0;
        command.is_alongside = false;
        if (!insert_command(script, added++, command, error))
            return false;
    }
    return true;
}

static bool sets_up_axis(const Command *command)
{
    return command->kind == COMMAND_SET && settings_find(command->set.name) == settings_find("up");
}

/* Loads what is on show again with the line's changes, and keeps the camera unless they turn
 * the model. */
static bool reload(Controls *controls, Script *script, const Document *document, Error *error)
{
    for (size_t i = 0; i < script->count; i++)
        if (command_steers(&script->commands[i]) || script->commands[i].seconds > 0)
            return error_set(error, "that loads the scene again: give it alone, without 'over'");
    if (playlist_is_piped(controls->playlist))
        return error_set(error, "the model came down a pipe, and cannot be read again");
    if (controls->options->viewer.kiosk && !kiosk_check_reload(document, error))
        return false;
    const Shot *shot = shared_show_shot_of(document);
    Options options = live_settings_base(controls, script);
    options.flight = shot->options.flight;
    options.flight.demo = false;
    bool turns = find_command(script, sets_up_axis) != NULL;
    SharedShow *shared =
        add_models_of(script, shot, error) && show_check(script, error)
            ? shared_show_new(&options, NULL, document->index, document->shared, error)
            : NULL;
    if (!shared)
        return false;
    shared->script = *script;
    *script = (Script){0};
    player_interrupt(controls, shared, PLAYLIST_RELOADED);
    if (turns) /* the camera starts again, level with the new ground */
        playlist_cut(controls->playlist, PLAYLIST_NEW);
    return true;
}

/* The clips, parts and fields that the line sets must be the document's. */
static bool check_names(const Script *script, const Document *document, Error *error)
{
    for (size_t i = 0; i < script->count; i++) {
        const Command *command = &script->commands[i];
        Options options = {0};
        if (command->kind != COMMAND_SET || assignment_is_default(&command->set) ||
            !settings_assign(&options, &command->set, error))
            continue;
        const InputOptions *input = &options.input;
        size_t clip;
        if (!color_by_check(&document->world, input, error))
            return error_prefix(error, "set color-by: ");
        /* A line that loads models may mean their clips. */
        if ((input_options_names_clip(input) && !find_command(script, needs_reload) &&
             !clips_find(&document->world, input->animation, &clip, error)) ||
            !part_choice_check(&document->parts, &input->parts, error))
            return false;
    }
    return true;
}

/* A caption lasts until the next, and so outlasts its line. */
static bool keep_caption(Controls *controls, Script *script, Error *error)
{
    Command command = {.kind = COMMAND_CAPTION, .place = script->commands->place};
    if (!typed_line_caption(&controls->typed, &command.caption) || !command.caption)
        return true;
    command.caption = string_pool_add(&controls->playlist->values, command.caption, error);
    return command.caption && insert_command(script, 0, command, error);
}

static bool run(Controls *controls, Script *script, double now, Error *error)
{
    if ((controls->options->viewer.kiosk && !kiosk_check_line(controls, script, error)) ||
        !take_viewer_settings(controls, script, now, error) ||
        !check_and_keep_values(controls, script, error))
        return false;
    const Document *document = playlist_document(controls->playlist);
    if (script->count == 0)
        return true;
    if (find_command(script, command_cuts))
        return start_show(controls, script, error);
    if (!document)
        return error_set(error, "nothing is on show");
    if (!check_names(script, document, error))
        return false;
    if (find_command(script, needs_reload))
        return reload(controls, script, document, error);
    if (script->count == 1 && script->commands->kind == COMMAND_CAMERA) { /* as the key, it lands */
        controls_set_camera(controls, script->commands->camera);
        return true;
    }
    return keep_caption(controls, script, error) && typed_line_start(controls, script, now, error);
}

const char *commands_without_place(const char *message)
{
    const char *rest = text_after(message, ":1: ");
    return rest ? rest : message;
}

bool commands_run(Controls *controls, const char *line, double now, Error *error)
{
    Script script = {0};
    Error cause;
    bool ok = script_parse(&script, "", line, strlen(line), &cause) &&
              run(controls, &script, now, &cause);
    script_free(&script);
    if (ok)
        return true;
    text_make_printable(cause.text);
    return error_set(error, "%s", commands_without_place(cause.text));
}

bool commands_turn_upright(Controls *controls, double now, Error *error)
{
    const Document *document = playlist_document(controls->playlist);
    if (!document || !document_can_turn(document))
        return error_set(error, "this has no up axis to choose");
    InputOptions next = live_settings_read(controls).input;
    bool goes_back = next.upright == SPLAT_UP_GUESSES && controls->options->input.upright == 0;
    if (splat_subject_exists(&document->world.draw_list) && !input_options_is_series(&next))
        next.upright = next.upright % SPLAT_UP_GUESSES + 1;
    else
        next = (InputOptions){.up = (next.up + 1) % AXIS_COUNT};
    char line[32];
    snprintf(line, sizeof line, "set up %s", goes_back ? "default" : input_options_up_name(&next));
    if (!commands_run(controls, line, now, error))
        return false;
    display_notify(controls->display, now, "%s...", line);
    return true;
}

bool commands_can_set(const Setting *setting)
{
    return setting->scope != SET_NEVER || live_settings_is_viewers(setting) ||
           setting == settings_find("scene");
}

SettingText commands_setting_text(const Controls *controls, const Setting *setting)
{
    Options options = live_settings_read(controls);
    return setting_text(setting, &options);
}
