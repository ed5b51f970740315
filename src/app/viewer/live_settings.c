#include "app/viewer/live_settings.h"

#include "app/document/clips.h"
#include "base/array.h"
#include "base/text.h"
#include "scene/sky.h"

#include <stdio.h>
#include <string.h>

/* Makes the viewer follow `wanted`, in which one setting has changed. */
typedef bool Applier(Controls *controls, const Options *wanted, double now, Error *error);

static bool apply_graphics(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)now, (void)error;
    display_set_choices(controls->display, wanted->picture, controls->controller->manual.world);
    return true;
}

static bool apply_camera(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)error;
    CameraController *controller = controls->controller;
    if (wanted->flight.chase != camera_state_is_chased(&controller->state))
        controller_toggle_chase_view(controller, now);
    else if (wanted->flight.rings != controller->state.plane.race.is_on)
        controller_toggle_race(controller, now);
    else if (wanted->flight.camera != controller->state.camera.type)
        controls_set_camera(controls, wanted->flight.camera);
    controls->has_jumped = true;
    display_request_frame(controls->display);
    return true;
}

static bool apply_pitch(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)now, (void)error;
    if (wanted->viewer.invert_pitch != controls->controller->manual.invert_pitch)
        manual_invert_pitch(&controls->controller->manual);
    display_request_frame(controls->display);
    return true;
}

static bool apply_paging(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)now, (void)error;
    controls->keeps_camera = wanted->viewer.keep_camera;
    return true;
}

static bool apply_bandwidth(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)now;
    return rate_control_set_limit(controls->rate_control, wanted->viewer.bandwidth) ||
           error_set(error, "at most %s is allowed here",
                     status_rate_text(controls->rate_control->ceiling).text);
}

static bool apply_fps(Controls *controls, const Options *wanted, double now, Error *error)
{
    (void)now;
    double most = rate_control_frame_rate(controls->options->fps);
    if (controls->options->viewer.kiosk && wanted->fps > most)
        return error_set(error, "at most %g is allowed here", most);
    controls->rate_control->pacer.period = 1 / fmax(wanted->fps, fmin(most, 1));
    return true;
}

static Applier *find_applier(const Setting *setting)
{
    static const struct {
        const char *name;
        Applier *apply;
    } APPLIERS[] = {
        {"camera", apply_camera},     {"chase", apply_camera},
        {"rings", apply_camera},      {"invert-pitch", apply_pitch},
        {"graphics", apply_graphics}, {"bandwidth", apply_bandwidth},
        {"fps", apply_fps},           {"keep-camera", apply_paging},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(APPLIERS); i++)
        if (strcmp(APPLIERS[i].name, setting->name) == 0)
            return APPLIERS[i].apply;
    return NULL;
}

bool live_settings_is_viewers(const Setting *setting)
{
    return find_applier(setting) != NULL;
}

Options live_settings_chosen(const Controls *controls)
{
    const CameraController *controller = controls->controller;
    Options options = *controls->options;
    options.input = controls->input;
    options.picture = controls->display->choices;
    options.flight.camera = controller->state.camera.type;
    options.flight.chase = camera_state_is_chased(&controller->state);
    options.flight.rings = controller->state.plane.race.is_on;
    options.viewer.invert_pitch = controller->manual.invert_pitch;
    options.viewer.keep_camera = controls->keeps_camera;
    options.viewer.bandwidth = rate_control_limit(controls->rate_control);
    options.fps = 1 / controls->rate_control->pacer.period;
    return options;
}

Options live_settings_base(const Controls *controls, const Script *line)
{
    Options options = live_settings_chosen(controls);
    for (size_t i = 0; i < line->count; i++) {
        const Command *command = &line->commands[i];
        if (command->kind == COMMAND_SET && assignment_is_default(&command->set))
            setting_copy(settings_find(command->set.name), &options, controls->options);
    }
    return options;
}

void live_settings_note_clip(Controls *controls)
{
    size_t clip = controls->tools->playback.clip;
    char word[24] = "none";
    if (clip != WORLD_NO_CLIP)
        snprintf(word, sizeof word, "%zu", clip);
    controls->input.animation = string_pool_add(&controls->playlist->values, word, &(Error){0});
}

static Axis up_axis(const ModelSpace *space)
{
    Vec3 up = model_space_direction_from_world(space, vec3(0, 1, 0));
    const double shares[AXIS_COUNT] = {up.x, up.y, up.z, -up.x, -up.y, -up.z};
    Axis best = AXIS_X;
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++)
        best = shares[axis] > shares[best] ? axis : best;
    return best;
}

Options live_settings_read(const Controls *controls)
{
    const World *world = controls->controller->manual.world;
    Options options = live_settings_chosen(controls);
    InputOptions *input = &options.input;
    if (!input->has_sun) {
        double azimuth, elevation;
        sky_sun_angles(world->environment.sky_settings.to_sun, &azimuth, &elevation);
        input->sun_azimuth = fmod(round(azimuth) + 360, 360);
        input->sun_elevation = round(elevation);
    }
    input->sky = world->environment.sky_settings.kind;
    input->seed = input->has_seed ? input->seed : BUILTIN_DEFAULT_SEED;
    input->eye_height = world->eye_height;
    input->up = up_axis(&world->space);
    const Playback *playback = &controls->tools->playback;
    input->animation = playback->clip == WORLD_NO_CLIP ? "none" : playback->name;
    options.picture.point_size = options.picture.point_size > 0 ? options.picture.point_size : 1;
    options.picture.effects = controls->display->settings.effects;
    options.picture.overlays.flags = display_overlays(controls->display, options.flight.camera);
    options.picture.overlays.has_orbit_instruments =
        options.picture.overlays.flags & OVERLAY_INSTRUMENTS;
    options.picture.overlays.is_chosen = true;
    input->coloring.has_colormap = true;
    input->has_scene = input->model_count == 0;
    input->has_sun = input->has_sky = input->has_seed = input->has_scale = input->has_up = true;
    options.flight.has_camera = options.picture.has_effects = options.picture.has_lod = true;
    return options;
}

static bool parse_value(const Setting *setting, Options *options, const char *value, Error *error)
{
    static const char *const STATES[] = {"off", "on"};
    if (setting->kind != SETTING_FLAG)
        return setting_apply(setting, options, value, error);
    int state = 1;
    if (value[0] && !text_parse_name(value, STATES, ARRAY_LENGTH(STATES), &state, error))
        return false;
    *(bool *)((char *)options + setting->offset) = state;
    return true;
}

bool live_settings_set_viewers(Controls *controls, const Setting *setting, const char *value,
                               double now, Error *error)
{
    Options wanted = live_settings_chosen(controls);
    return (parse_value(setting, &wanted, value, error) &&
            find_applier(setting)(controls, &wanted, now, error)) ||
           error_prefix(error, "set %s: ", setting->name);
}

void live_settings_mark_cues(SettingMask *mask, const Cues *cues, double from, double to)
{
    for (int row = 0; SETTINGS[row].name; row++) {
        const TrackKey *key = track_find(&cues->settings[row], to);
        mask->has[row] |= key != track_find(&cues->settings[row], from) ||
                          (key && !track_key_has_finished(key, fmin(from, to)));
    }
}

static bool choose_clip(Controls *controls, const InputOptions *input, double now, Error *error)
{
    const World *world = controls->controller->manual.world;
    size_t clip = !input->animation && world_clip_count(world) > 0 ? 0 : WORLD_NO_CLIP;
    if (input_options_names_clip(input) && !clips_find(world, input->animation, &clip, error))
        return false;
    playback_choose_clip(&controls->tools->playback, world, clip, now);
    controls->tools->playback.is_paused = false;
    return true;
}

static bool change_sky(Controls *controls, Options options, Error *error)
{
    Document *document = playlist_document(controls->playlist);
    options.input.animation = document->animation; /* the playback chooses clips */
    controls->display->has_new_pose = true;
    return document_apply_options(document, &options, error);
}

static bool is_marked(const SettingMask *mask, const char *name)
{
    return mask->has[settings_find(name) - SETTINGS];
}

bool live_settings_follow(Controls *controls, const Options *scripted, const SettingMask *changed,
                          SettingScope scope, double now, Error *error)
{
    Options options = live_settings_chosen(controls);
    bool follows[SET_LOADING + 1] = {false};
    for (int row = 0; SETTINGS[row].name; row++) {
        if (changed->has[row] && SETTINGS[row].scope <= scope) {
            setting_copy(&SETTINGS[row], &options, scripted);
            follows[SETTINGS[row].scope] = true;
        }
    }
    controls->input = options.input;
    if (follows[SET_PICTURE])
        display_set_choices(controls->display, options.picture, controls->controller->manual.world);
    if (follows[SET_SUBJECT] && (is_marked(changed, "hide") || is_marked(changed, "only")))
        part_tool_follow_filter(controls);
    bool has_new_clip = follows[SET_SUBJECT] && is_marked(changed, "animation");
    return (!follows[SET_WORLD] || change_sky(controls, options, error)) &&
           (!has_new_clip || choose_clip(controls, &options.input, now, error));
}
