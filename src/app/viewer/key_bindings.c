#include "app/viewer/key_bindings.h"

#include "app/tools/landing.h"
#include "app/viewer/commands.h"
#include "app/viewer/controls.h"
#include "app/viewer/cycle.h"
#include "app/viewer/dialogs.h"
#include "base/array.h"
#include "camera/camera_traits.h"
#include "flight/control/plane_control.h"

/* Marks the key's move as held or released. controller_advance() then moves the camera. */
static void hold_flight_key(Controls *controls, KeyEvent key)
{
    CameraController *controller = controls->controller;
    bool can_roll = camera_traits(controller->state.camera.type).rolls;
    if (key.type == EVENT_PRESS && key.control.move == MOVE_ROLL && !can_roll)
        display_notify(controls->display, key.now, "only the aircraft rolls: c changes the camera");
    if (key.type == EVENT_PRESS && !tty_caps(controls->tty)->key_releases)
        controller_press(controller, key.control, key.now);
    else
        controller_set_key(controller, key.control, key.type != EVENT_RELEASE, key.now);
}

static void toggle_cruise(Controls *controls, KeyEvent key)
{
    controller_toggle_cruise(controls->controller, key.now);
    display_notify(controls->display, key.now, "cruise %s",
                   controls->controller->manual.keys.is_cruising ? "on" : "off");
}

static bool is_plane(const Controls *controls)
{
    return camera_traits(controls->controller->state.camera.type).flies;
}

static void stop_camera(Controls *controls, KeyEvent key)
{
    if (!is_plane(controls)) {
        controller_stop(controls->controller);
        return;
    }
    controller_toggle_hold(controls->controller, key.now);
    if (controls->controller->manual.holds_plane)
        display_notify(controls->display, key.now, "Space flies on");
}

static void toggle_chase_view(Controls *controls, KeyEvent key)
{
    landing_cancel(&controls->playlist->tasks);
    controller_toggle_chase_view(controls->controller, key.now);
    display_request_frame(controls->display);
}

static void toggle_rings(Controls *controls, KeyEvent key)
{
    landing_cancel(&controls->playlist->tasks);
    controller_toggle_race(controls->controller, key.now);
    bool is_on = controls->controller->state.plane.race.is_on;
    controls->has_jumped |= is_on;
    display_request_frame(controls->display);
    display_notify(controls->display, key.now, "%s",
                   is_on ? "fly through the orange ring: h starts again" : "rings off");
}

static void step_speed(Controls *controls, KeyEvent key)
{
    if (is_plane(controls)) {
        PlaneState *plane = &controls->controller->state.plane;
        plane_control_step_throttle(plane, key.control.direction);
        display_notify(controls->display, key.now, "throttle %.0f%%", 100 * plane->throttle);
        return;
    }
    ManualControl *manual = &controls->controller->manual;
    manual_step_speed(manual, key.control.direction);
    display_notify(controls->display, key.now, "speed %.2gx", manual_speed_factor(manual));
}

static void step_fov(Controls *controls, KeyEvent key)
{
    controller_step_fov(controls->controller, key.control.direction);
    display_notify(controls->display, key.now, "field of view %.0f",
                   angle_to_degrees(controls->controller->state.fov));
}

static void next_camera(Controls *controls, KeyEvent key)
{
    (void)key;
    if (landing_cancel(&controls->playlist->tasks)) /* go on to the camera after that one */
        controls->controller->state.camera.type = CAMERA_LAND;
    controls_place_camera(controls, controller_next_camera);
}

static void toggle_collision(Controls *controls, KeyEvent key)
{
    ManualControl *manual = &controls->controller->manual;
    landing_cancel_collision(&controls->playlist->tasks);
    manual->collides = !manual->collides;
    display_notify(controls->display, key.now, "collision %s", manual->collides ? "on" : "off");
}

static void go_home(Controls *controls, KeyEvent key)
{
    (void)key;
    landing_cancel(&controls->playlist->tasks);
    controller_stop(controls->controller);
    controls_place_camera(controls, controller_go_home);
}

static void start_tour(Controls *controls, KeyEvent key)
{
    const Document *document = playlist_entry(controls->playlist)->document;
    landing_cancel(&controls->playlist->tasks);
    if (document)
        controller_play(controls->controller, &document->tour, key.now);
    controls->has_jumped = true;
}

static void set_standard_view(Controls *controls, KeyEvent key)
{
    landing_cancel(&controls->playlist->tasks);
    display_set_framing(controls->display, &controls->controller->state);
    controller_view(controls->controller, (View)key.index);
    controls->has_jumped = true;
    display_notify(controls->display, key.now, "view %s", VIEW_NAMES[key.index]);
}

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

static void invert_pitch(Controls *controls, KeyEvent key)
{
    (void)key;
    manual_invert_pitch(&controls->controller->manual);
    display_request_frame(controls->display);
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
    overlay_set_help(&controls->display->overlay, !controls->display->overlay.shows_help);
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
    toolbox_bookmark(controls->tools, key.now);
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
    toolbox_next_clip(controls->tools, key.now);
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
    bool stops_collision = landing_cancel_collision(tasks);
    controls->controller->manual.collides &= !stops_collision;
    tasks_cancel_activities(tasks);
    display_notify(controls->display, key.now, "cancelled%s",
                   stops_collision ? ": collision off" : "");
}

const KeyBinding KEY_BINDINGS[] = {
    {{'w', 's'},
     hold_flight_key,
     "walk forward, back",
     BINDING_HELD,
     {MOVE_WALK, 1},
     .group = GROUP_MOVE,
     .plane_help = "throttle up, down",
     .orbit_help = "zoom in, out"},
    {{'a', 'd'},
     hold_flight_key,
     "strafe left, right",
     BINDING_HELD,
     {MOVE_STRAFE, -1},
     .group = GROUP_MOVE,
     .plane_help = "bank, in place of strafe"},
    {{'r', 'f'},
     hold_flight_key,
     "fly up, down",
     BINDING_HELD,
     {MOVE_FLY, 1},
     .group = GROUP_MOVE,
     .plane_help = "nose up, down"},
    {{INPUT_LEFT, INPUT_RIGHT},
     hold_flight_key,
     "yaw left, right",
     BINDING_HELD,
     {MOVE_YAW, -1},
     .group = GROUP_MOVE,
     .plane_help = "bank left, right",
     .orbit_help = "orbit left, right"},
    {{INPUT_UP, INPUT_DOWN},
     hold_flight_key,
     "pitch nose down, up",
     BINDING_HELD,
     {MOVE_PITCH, 1},
     .group = GROUP_MOVE,
     .orbit_help = "orbit up, down"},
    {{'n', 'm'},
     hold_flight_key,
     "roll left, right",
     BINDING_HELD | BINDING_NEEDS_ROLL,
     {MOVE_ROLL, 1},
     .group = GROUP_MOVE},
    {{'/'}, toggle_cruise, .help = "cruise on, off", .group = GROUP_MOVE},
    {{' '}, stop_camera, .help = "stop", .group = GROUP_MOVE, .plane_help = "pause, fly on"},
    {{'+', '-'},
     step_speed,
     "faster, slower",
     BINDING_REPEATS,
     {.direction = 1},
     .group = GROUP_MOVE,
     .plane_help = "throttle up, down a step"},
    {{'<', '>'},
     step_fov,
     "narrower, wider view",
     BINDING_REPEATS,
     {.direction = -1},
     .group = GROUP_CAMERA},
    {{'c'}, next_camera, .help = "next camera", .group = GROUP_CAMERA},
    {{'v'}, toggle_chase_view, .help = "plane from behind", .group = GROUP_CAMERA},
    {{'0'}, toggle_rings, .help = "race through rings", .group = GROUP_CAMERA},
    {{'x'}, toggle_collision, .help = "collision on, off", .group = GROUP_MOVE},
    {{'h', INPUT_HOME}, go_home, .help = "back to the start", .group = GROUP_CAMERA},
    {{'t'}, start_tour, .help = "take the tour", .group = GROUP_CAMERA},
    {{'p'},
     take_screenshot,
     "save a screenshot",
     .flags = BINDING_NOT_IN_KIOSK,
     .group = GROUP_PICTURE},
    {{'y'}, add_bookmark, .help = "print this view on exit", .group = GROUP_INSPECT},
    {{'1', '7'},
     set_standard_view,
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
    {{'i'}, invert_pitch, .help = "invert pitch", .group = GROUP_MOVE},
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
