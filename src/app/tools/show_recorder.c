#include "app/tools/show_recorder.h"

#include "app/document/file_watch.h"
#include "app/document/shared_show.h"
#include "flight/script/quoting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A glide is written in steps of this many seconds. */
static const double GLIDE_STEP = 0.05;

/* In full, as the recording may be in another folder. */
static void write_path(Buffer *lines, const char *path)
{
    char *full = realpath(path, NULL);
    quoting_append(lines, full ? full : path);
    free(full);
}

/* False if no command opens the shot: it has several files, or a pipe. */
static bool write_cut(Buffer *lines, const Shot *shot)
{
    Sources sources = file_list_sources(&shot->files, shot->index);
    if (sources.count > 1 || file_watch_is_piped(sources))
        return false;
    if (sources.count == 0) {
        buffer_printf(lines, "scene %s\n", BUILTIN_NAMES[shot->options.input.scene]);
        return true;
    }
    buffer_append_text(lines, "open ");
    write_path(lines, sources.paths[0]);
    buffer_append_text(lines, "\n");
    return true;
}

static void write_place(Buffer *lines, const ModelPlacing *model)
{
    const double at[] = {model->at.x, model->at.y, model->at.z};
    int ground = model->is_on_ground ? 1 : -1;
    for (int i = 0; ground >= 0 && at[ground] != 0 && i < 3; i++) /* it was read as 0 */
        ground = (ground + 1) % 3;
    buffer_append_text(lines, " at");
    for (int i = 0; i < 3; i++)
        if (i == ground)
            buffer_append_text(lines, " ground");
        else
            buffer_printf(lines, " %.15g", at[i]);
}

static void write_placing(Buffer *lines, const Command *command)
{
    const ModelPlacing *model = &command->model;
    buffer_append_text(lines, model->path ? "model " : "move ");
    if (model->path) {
        write_path(lines, model->path);
        buffer_append_text(lines, " as ");
    }
    quoting_append(lines, model->name);
    if (model->has_at)
        write_place(lines, model);
    if (model->has_turn)
        buffer_printf(lines, " turn %.12g", angle_to_degrees(model->turn));
    if (model->size > 0)
        buffer_printf(lines, " size %.12g", model->size);
    if (command->seconds > 0)
        buffer_printf(lines, " over %.12g &", command->seconds);
    buffer_append_text(lines, "\n");
}

/* Copies the shot's commands for models as their times come. */
static void write_models(ShowRecorder *recorder, const ShowSample *sample, Buffer *lines)
{
    const Script *script = &shared_show_shot_of(sample->document)->script;
    while (recorder->next_command < script->count &&
           recorder->command_seconds <= sample->shot_seconds + SAME_MOMENT) {
        const Command *command = &script->commands[recorder->next_command++];
        if (command->kind == COMMAND_MODEL || command->kind == COMMAND_MOVE_MODEL)
            write_placing(lines, command);
        recorder->command_seconds += command->kind == COMMAND_TOUR
                                         ? flight_duration(&sample->document->tour)
                                         : command_wait(command);
    }
}

/* As a cut does to the replay, from that scope on. */
static void forget_settings(ShowRecorder *recorder, SettingScope first)
{
    for (int row = 0; SETTINGS[row].name; row++)
        if (SETTINGS[row].scope >= first)
            recorder->values[row] = setting_text(&SETTINGS[row], recorder->command_line);
}

static void write_settings(ShowRecorder *recorder, const Options *options, bool is_at_start,
                           double now, Buffer *lines)
{
    bool may_step = is_at_start || now - recorder->set_time >= GLIDE_STEP;
    for (int row = 0; SETTINGS[row].name; row++) {
        const Setting *setting = &SETTINGS[row];
        if (setting->scope == SET_NEVER || (setting->scope == SET_LOADING && !is_at_start) ||
            (setting->gliding[0] && !may_step))
            continue;
        SettingText value = setting_text(setting, options);
        if (strcmp(value.text, recorder->values[row].text) == 0)
            continue;
        recorder->values[row] = value;
        recorder->set_time = setting->gliding[0] ? now : recorder->set_time;
        buffer_printf(lines, "set %s ", setting->name);
        if (!value.text[0])
            buffer_append_text(lines, setting->kind == SETTING_PATTERNS ? "none" : "default");
        else if (setting->kind == SETTING_PATH)
            write_path(lines, value.text);
        else
            quoting_append(lines, value.text);
        buffer_append_text(lines, "\n");
    }
}

static void write_caption(ShowRecorder *recorder, const char *caption, Buffer *lines)
{
    if (strcmp(caption, recorder->caption) == 0)
        return;
    snprintf(recorder->caption, sizeof recorder->caption, "%s", caption);
    buffer_append_text(lines, "caption ");
    quoting_append(lines, caption);
    buffer_append_text(lines, "\n");
}

/* The replay opens the command line's first scene or model by itself. */
static bool needs_cut(const ShowRecorder *recorder, const ShowSample *sample, const Shot *shot)
{
    if (!recorder->has_started)
        return shot->index > 0 || (shot->script.count > 0 && command_cuts(shot->script.commands));
    return sample->is_cut ||
           (sample->document->props && sample->shot_seconds < recorder->shot_seconds);
}

bool show_recorder_sample(ShowRecorder *recorder, const ShowSample *sample, double now,
                          Buffer *lines)
{
    const Shot *shot = shared_show_shot_of(sample->document);
    bool cuts = needs_cut(recorder, sample, shot) && write_cut(lines, shot);
    bool is_at_start = cuts || !recorder->has_started;
    if (is_at_start) {
        forget_settings(recorder, recorder->has_started ? SET_SUBJECT : SET_PICTURE);
        recorder->next_command = 0;
        recorder->command_seconds = 0;
    } else if (sample->is_cut) {
        recorder->next_command = SIZE_MAX;
    }
    recorder->has_started = true;
    recorder->shot_seconds = sample->shot_seconds;
    write_settings(recorder, &sample->options, is_at_start, now, lines);
    write_models(recorder, sample, lines);
    write_caption(recorder, sample->caption ? sample->caption : "", lines);
    return cuts;
}
