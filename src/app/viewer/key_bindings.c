#include "app/viewer/key_bindings.h"

#include "app/tools/collision_tasks.h"
#include "app/viewer/camera_keys.h"
#include "app/viewer/commands.h"
#include "app/viewer/controls.h"
#include "app/viewer/cycle.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/live_settings.h"
#include "base/array.h"

static void turn_upright(Controls *controls, KeyEvent key)
{
    Error error;
    if (!commands_turn_upright(controls, key.now, &error))
        display_notify(controls->display, key.now, "%s", error.text);
}

static void step_playlist(Controls *controls, KeyEvent key)
{
    playlist_step(controls->playlist, key.control.direction);
}

/* A sixel or kitty image has no glyphs or colour depth, so these keys would seem to do nothing. */
static const char *scope_of_style(const Display *display)
{
    return pixel_display_is_on(&display->pixels) ? " (instruments only)" : "";
}

static void next_glyphs(Controls *controls, KeyEvent key)
{
    Display *display = controls->display;
    Glyphs glyphs = cycle_glyphs(display->style.glyphs, controls->options->picture.glyphs,
                                 tty_caps(controls->tty));
    display_set_glyphs(display, glyphs);
    display_notify(display, key.now, "glyphs %s%s", GLYPHS_NAMES[glyphs], scope_of_style(display));
}

static void next_colors(Controls *controls, KeyEvent key)
{
    Display *display = controls->display;
    Colors colors = cycle_colors(display->style.colors, controls->options->picture.colors,
                                 tty_caps(controls->tty));
    display_set_colors(display, colors);
    display_notify(display, key.now, "colours %s%s", COLORS_NAMES[colors], scope_of_style(display));
}

static void next_shading(Controls *controls, KeyEvent key)
{
    Display *display = controls->display;
    display_set_shading(display, (display->settings.shading + 1) % SHADING_COUNT);
    display_notify(display, key.now, "shading %s", SHADING_NAMES[display->settings.shading]);
}

static void toggle_instruments(Controls *controls, KeyEvent key)
{
    (void)key;
    display_toggle_overlay(controls->display, controls->controller->state.camera.type,
                           OVERLAY_INSTRUMENTS);
}

static void step_bandwidth(Controls *controls, KeyEvent key)
{
    double limit = rate_control_step_limit(controls->rate_control, key.control.direction);
    bool is_at_ceiling = limit > 0 && limit == controls->rate_control->ceiling;
    display_notify(controls->display, key.now, "bandwidth %s%s",
                   limit > 0 ? status_rate_text(limit).text : "auto",
                   is_at_ceiling ? " (the most allowed)" : "");
}

static void toggle_help(Controls *controls, KeyEvent key)
{
    (void)key;
    hud_set_help(&controls->display->hud, !controls->display->hud.shows_help);
    display_request_status(controls->display);
}

static void open_menu(Controls *controls, KeyEvent key)
{
    (void)key;
    dialogs_open_menu(controls);
}

static void open_parts(Controls *controls, KeyEvent key)
{
    if (!dialogs_open_parts(controls))
        display_notify(controls->display, key.now, "nothing here has named parts");
}

static void open_prompt(Controls *controls, KeyEvent key)
{
    (void)key;
    dialogs_open_prompt(controls, "");
}

static void repaint(Controls *controls, KeyEvent key)
{
    (void)key;
    display_invalidate(controls->display);
}

static void suspend(Controls *controls, KeyEvent key)
{
    (void)key;
    controls->wants_suspend = !controls->options->viewer.kiosk;
}

static void quit(Controls *controls, KeyEvent key)
{
    (void)key;
    controls->has_quit = true;
}

static void take_screenshot(Controls *controls, KeyEvent key)
{
    toolbox_screenshot(controls->tools, key.now);
}

static void add_bookmark(Controls *controls, KeyEvent key)
{
    toolbox_bookmark(controls->tools, &controls->input, key.now);
}

static void toggle_dimensions(Controls *controls, KeyEvent key)
{
    toolbox_toggle_dimensions(controls->tools, key.now);
}

static void toggle_flaws(Controls *controls, KeyEvent key)
{
    toolbox_toggle_flaws(controls->tools, key.now);
}

static void toggle_pause(Controls *controls, KeyEvent key)
{
    Error error;
    Stepper *stepper = &controls->playlist->stepper;
    if (playlist_is_sequence(controls->playlist)) {
        stepper->is_playing = !stepper->is_playing;
        if (!stepper->is_playing)
            player_pause(controls);
        else if (controls->player.state == PLAYER_PAUSED && controls->player.shows_caption &&
                 !player_resume(controls, key.now, &error))
            display_notify(controls->display, key.now, "%s", error.text);
    } else if (!player_has_show(&controls->player)) {
        toolbox_toggle_pause(controls->tools, key.now);
    } else if (controls->player.state == PLAYER_PLAYING &&
               controller_is_following(controls->controller)) {
        player_pause(controls);
        display_notify(controls->display, key.now, "paused: u plays on");
    } else if (!player_resume(controls, key.now, &error)) {
        display_notify(controls->display, key.now, "%s", error.text);
    }
}

static void step_clip_or_photo(Controls *controls, KeyEvent key)
{
    if (playlist_is_sequence(controls->playlist))
        playlist_step(controls->playlist, key.control.direction);
    else if (world_clip_count(controls->controller->flight->world) > 0 ||
             !controls_step_photo(controls, key.control.direction, key.now))
        toolbox_step_clip(controls->tools, key.control.direction, key.now);
}

static void next_clip(Controls *controls, KeyEvent key)
{
    if (toolbox_next_clip(controls->tools, key.now))
        live_settings_note_clip(controls);
}

static void change_section(Controls *controls, KeyEvent key)
{
    toolbox_change_section(controls->tools, key.control.direction, key.now);
}

static void toggle_crosshair(Controls *controls, KeyEvent key)
{
    toolbox_toggle_crosshair(controls->tools, key.now);
}

static void pick_at_crosshair(Controls *controls, KeyEvent key)
{
    toolbox_pick_at_crosshair(controls->tools, key.now);
}

/* While the help is open, controls.c takes this key to close it. */
static void cancel_or_clear_measure(Controls *controls, KeyEvent key)
{
    Tasks *tasks = &controls->playlist->tasks;
    if (!tasks_activity(tasks)) {
        controls->tools->measure = (Measure){0};
        return;
    }
    /* These two would otherwise start again. */
    highlight_cancel_search(&controls->tools->highlight, tasks, controls->display);
    bool stops_collision = collision_tasks_cancel_build(tasks);
    controls->controller->manual.collides &= !stops_collision;
    tasks_cancel_activities(tasks);
    display_notify(controls->display, key.now, "cancelled%s",
                   stops_collision ? ": collision off" : "");
}

const KeyBinding KEY_BINDINGS[] = {
    {{'w', 's'},
     camera_keys_move,
     "walk forward, back",
     BINDING_HELD,
     {MOVE_WALK, 1},
     .group = GROUP_MOVE,
     .plane_help = "throttle up, down",
     .orbit_help = "zoom in, out"},
    {{'a', 'd'},
     camera_keys_move,
     "strafe left, right",
     BINDING_HELD,
     {MOVE_STRAFE, -1},
     .group = GROUP_MOVE,
     .plane_help = "bank left, right"},
    {{'r', 'f'},
     camera_keys_move,
     "fly up, down",
     BINDING_HELD,
     {MOVE_FLY, 1},
     .group = GROUP_MOVE,
     .plane_help = "nose up, down"},
    {{INPUT_LEFT, INPUT_RIGHT},
     camera_keys_move,
     "yaw left, right",
     BINDING_HELD,
     {MOVE_YAW, -1},
     .group = GROUP_MOVE,
     .plane_help = "bank left, right",
     .orbit_help = "orbit left, right"},
    {{INPUT_UP, INPUT_DOWN},
     camera_keys_move,
     "pitch nose down, up",
     BINDING_HELD,
     {MOVE_PITCH, 1},
     .group = GROUP_MOVE,
     .orbit_help = "orbit up, down"},
    {{'n', 'm'},
     camera_keys_move,
     "roll left, right",
     BINDING_HELD | BINDING_NEEDS_ROLL,
     {MOVE_ROLL, 1},
     .group = GROUP_MOVE,
     .plane_help = "bank left, right"},
    {{'/'}, camera_keys_toggle_cruise, .help = "cruise on, off", .group = GROUP_MOVE},
    {{' '}, camera_keys_stop, .help = "stop", .group = GROUP_MOVE, .plane_help = "pause, fly on"},
    {{'+', '-'},
     camera_keys_step_speed,
     "faster, slower",
     BINDING_REPEATS,
     {.direction = 1},
     .group = GROUP_MOVE,
     .plane_help = "throttle up, down a step"},
    {{'<', '>'},
     camera_keys_step_fov,
     "narrower, wider view",
     BINDING_REPEATS,
     {.direction = -1},
     .group = GROUP_CAMERA},
    {{'c'}, camera_keys_next_type, .help = "next camera", .group = GROUP_CAMERA},
    {{'v'}, camera_keys_toggle_chase_view, .help = "plane from behind", .group = GROUP_CAMERA},
    {{'0'}, camera_keys_toggle_rings, .help = "race through rings", .group = GROUP_CAMERA},
    {{'x'}, camera_keys_toggle_collision, .help = "collision on, off", .group = GROUP_MOVE},
    {{'h', INPUT_HOME}, camera_keys_go_home, .help = "back to the start", .group = GROUP_CAMERA},
    {{'t'}, camera_keys_start_tour, .help = "take the tour", .group = GROUP_CAMERA},
    {{'p'},
     take_screenshot,
     "save a screenshot",
     .flags = BINDING_NOT_IN_KIOSK,
     .group = GROUP_PICTURE},
    {{'y'}, add_bookmark, .help = "print this view on exit", .group = GROUP_INSPECT},
    {{'1', '7'},
     camera_keys_set_view,
     "view front, back ... iso",
     .flags = BINDING_RANGE,
     .group = GROUP_CAMERA},
    {{'8'}, turn_upright, "next up axis", BINDING_NEEDS_MODEL, .group = GROUP_CAMERA},
    {{INPUT_PAGE_UP, INPUT_PAGE_DOWN},
     step_playlist,
     "previous, next model",
     BINDING_REPEATS | BINDING_KEEPS_NOTICE | BINDING_NEEDS_FILES,
     {.direction = -1},
     .group = GROUP_PICTURE},
    {{'u'}, toggle_pause, .help = "pause, play", .group = GROUP_PICTURE, .flags = BINDING_PAUSES},
    {{'(', ')'},
     step_clip_or_photo,
     "step a frame or a photo",
     BINDING_REPEATS | BINDING_STEPS,
     {.direction = -1},
     .group = GROUP_PICTURE},
    {{'j'},
     next_clip,
     .help = "next animation",
     .group = GROUP_PICTURE,
     .flags = BINDING_NEEDS_CLIPS},
    {{'b'}, toggle_dimensions, .help = "dimensions on, off", .group = GROUP_INSPECT},
    {{'o'}, toggle_flaws, .help = "flaws on, off", .group = GROUP_INSPECT},
    {{'i'}, camera_keys_invert_pitch, .help = "invert pitch", .group = GROUP_MOVE},
    {{'g'}, next_glyphs, .help = "next glyphs", .group = GROUP_PICTURE},
    {{'k'}, next_colors, .help = "next colours", .group = GROUP_PICTURE},
    {{'l'}, next_shading, .help = "next shading", .group = GROUP_PICTURE},
    {{'z'}, change_section, .help = "section x, y, z, off", .group = GROUP_INSPECT},
    {{',', '.'},
     change_section,
     "move the section",
     BINDING_REPEATS | BINDING_NEEDS_SECTION,
     {.direction = -1},
     .group = GROUP_INSPECT},
    {{';'},
     open_parts,
     "hide, show parts",
     BINDING_OPENS_DIALOG | BINDING_NEEDS_PARTS,
     .group = GROUP_INSPECT},
    {{'e'}, toggle_crosshair, .help = "crosshair on, off", .group = GROUP_INSPECT},
    {{INPUT_ENTER},
     pick_at_crosshair,
     .help = "measure at the crosshair",
     .group = GROUP_INSPECT,
     .flags = BINDING_NEEDS_CROSSHAIR},
    {{INPUT_TAB}, toggle_instruments, .help = "instruments on, off", .group = GROUP_CAMERA},
    {{'[', ']'},
     step_bandwidth,
     "less, more bandwidth",
     BINDING_REPEATS,
     {.direction = -1},
     .group = GROUP_PICTURE},
    {{'9'}, open_menu, "scenes and settings", BINDING_OPENS_DIALOG, .group = GROUP_GENERAL},
    {{':'}, open_prompt, "type a command", BINDING_OPENS_DIALOG, .group = GROUP_GENERAL},
    {{'?'}, toggle_help, .help = "open or close help", .group = GROUP_GENERAL},
    {{INPUT_ESCAPE},
     cancel_or_clear_measure,
     .help = "cancel, clear points",
     .flags = BINDING_CANCELS,
     .group = GROUP_INSPECT},
    {{INPUT_CTRL('L')}, repaint, .help = "repaint", .group = GROUP_GENERAL},
    {{INPUT_CTRL('Z')},
     suspend,
     "suspend",
     .flags = BINDING_KEEPS_NOTICE | BINDING_NOT_IN_KIOSK,
     .group = GROUP_GENERAL},
    {{'q', INPUT_CTRL('C')}, quit, "quit", .flags = BINDING_KEEPS_NOTICE, .group = GROUP_GENERAL},
};

const size_t KEY_BINDING_COUNT = ARRAY_LENGTH(KEY_BINDINGS);

const KeyBinding *key_binding_find(Key key, KeyEvent *event)
{
    if (key >= 'A' && key <= 'Z')
        key += 'a' - 'A';
    if (key == '=')
        key = '+';
    for (size_t i = 0; i < KEY_BINDING_COUNT && key != INPUT_NO_KEY; i++) {
        const KeyBinding *binding = &KEY_BINDINGS[i];
        const Key *keys = binding->keys;
        bool is_in_range = (binding->flags & BINDING_RANGE) && key >= keys[0] && key <= keys[1];
        if (!is_in_range && key != keys[0] && key != keys[1])
            continue;
        event->control = binding->control;
        event->control.direction *= key == keys[0] ? 1 : -1;
        event->index = is_in_range ? key - keys[0] : 0;
        return binding;
    }
    return NULL;
}
