#include "app/viewer/typed_line.h"

#include "app/tools/collision_tasks.h"
#include "app/viewer/live_settings.h"
#include "flight/script/tour.h"

void typed_line_clear(Controls *controls)
{
    TypedLine *line = &controls->typed;
    CameraController *controller = controls->controller;
    if (controller->playing == &line->flight) {
        controller->is_playing = false;
        controller->playing = controller->flight;
    }
    display_set_caption(controls->display, NULL);
    script_free(&line->script);
    flight_free(&line->flight);
    cues_free(&line->cues);
    *line = (TypedLine){0};
}

static bool steers(const Script *script)
{
    for (size_t i = 0; i < script->count; i++)
        if (command_steers(&script->commands[i]))
            return true;
    return false;
}

static bool plan_flight(Controls *controls, Flight *flight, const Script *script, Error *error)
{
    const CameraController *controller = controls->controller;
    FlightState start = {.view = controller->state, .character = controller->manual.character};
    display_set_framing(controls->display, &start.view);
    start.default_framing = picture_options_framing(&controls->options->picture);
    start.character.substeps = 0;
    TourChoice choice = {.scene = controls->input.scene, .scale = controls->input.scale};
    return tour_plan_script(flight, controller->manual.world, script, start, choice, error);
}

static bool plan_cues(TypedLine *line, const Script *script, Error *error)
{
    double start = 0;
    for (size_t i = 0; i < script->count; i++) {
        const Command *command = &script->commands[i];
        if (command->kind == COMMAND_SET || command->kind == COMMAND_CAPTION) {
            if (!cues_add(&line->cues, command, start, error))
                return false;
            line->duration = fmax(line->duration, start + command->seconds);
        }
        start += command_wait(command);
    }
    return true;
}

/* The show would undo a change to the camera or the world at once, so it pauses. */
static bool changes_world(const Cues *cues)
{
    for (int row = 0; SETTINGS[row].name; row++)
        if (SETTINGS[row].scope > SET_PICTURE && cues->settings[row].count > 0)
            return true;
    return false;
}

bool typed_line_start(Controls *controls, Script *script, double now, Error *error)
{
    CameraController *controller = controls->controller;
    controller_advance(controller, now);
    TypedLine line = {
        .base = live_settings_base(controls, script), .start_time = now, .seconds = -1};
    if (!plan_cues(&line, script, error) ||
        (steers(script) && !plan_flight(controls, &line.flight, script, error))) {
        flight_free(&line.flight);
        cues_free(&line.cues);
        return false;
    }
    typed_line_clear(controls);
    line.script = *script;
    *script = (Script){0};
    controls->typed = line;
    if (changes_world(&line.cues))
        player_pause(controls);
    if (steers(&line.script)) {
        collision_tasks_cancel_spawn(&controls->playlist->tasks);
        controller_play(controller, &controls->typed.flight, now);
        controller_advance(controller, now);
        controls->has_jumped = true;
    }
    return typed_line_apply(controls, now, error);
}

bool typed_line_apply(Controls *controls, double now, Error *error)
{
    TypedLine *line = &controls->typed;
    if (!typed_line_is_playing(line) || tasks_may_read_pose(&controls->playlist->tasks))
        return true;
    double seconds = fmin(now - line->start_time, line->duration);
    SettingMask changed = {0};
    live_settings_mark_cues(&changed, &line->cues, line->seconds, seconds);
    line->seconds = seconds;
    const Document *document = playlist_document(controls->playlist);
    Options options = cues_options_at(&line->cues, line->base, document, 0, seconds);
    return live_settings_follow(controls, &options, &changed, SET_SUBJECT, now, error);
}

bool typed_line_caption(const TypedLine *line, const char **caption)
{
    if (!track_find(&line->cues.captions, line->seconds))
        return false;
    *caption = cues_caption_at(&line->cues, line->seconds);
    return true;
}
