#include "app/viewer/controls.h"

#include "app/keys.h"
#include "app/tools/dimensions.h"
#include "app/tools/marks.h"
#include "app/tools/screenshot.h"
#include "app/viewer/cycle.h"

enum { MAX_MARK_BYTES = 1 << 20 };

static void steer(Controls *controls, EventType type, Control control, double now)
{
    if (type == EVENT_PRESS && !tty_caps(controls->tty)->key_releases)
        helm_press(controls->helm, control, now);
    else
        helm_set_key(controls->helm, control, type != EVENT_RELEASE, now);
}

/* Keys that step something up or down repeat. Holding any other does its work once. */
static bool is_wanted(EventType type, KeyCommand command)
{
    return type == EVENT_PRESS || command.action == ACTION_MOVE ||
           (type == EVENT_REPEAT && command.control.direction != 0);
}

static void step_bandwidth(Controls *controls, int direction, double now)
{
    double limit = traffic_step_limit(controls->traffic, direction);
    display_notify(controls->display, now, "bandwidth %s",
                   limit > 0 ? status_rate_text(limit).text : "auto");
}

/* Real pixels have no glyphs or depth, so there the keys would seem to do nothing. */
static const char *scope_of_style(const Display *display)
{
    return pixels_are_shown(&display->pixels) ? " (instruments only)" : "";
}

static void next_glyphs(Controls *controls, double now)
{
    Display *display = controls->display;
    Glyphs glyphs =
        cycle_glyphs(display->style.glyphs, controls->options->glyphs, tty_caps(controls->tty));
    display_set_glyphs(display, glyphs);
    display_notify(display, now, "glyphs %s%s", GLYPHS_NAMES[glyphs], scope_of_style(display));
}

static void next_colors(Controls *controls, double now)
{
    Display *display = controls->display;
    Colors colors =
        cycle_colors(display->style.colors, controls->options->colors, tty_caps(controls->tty));
    display_set_colors(display, colors);
    display_notify(display, now, "colours %s%s", COLORS_NAMES[colors], scope_of_style(display));
}

static void next_shading(Display *display, double now)
{
    display->look.shading = (display->look.shading + 1) % SHADING_COUNT;
    display_notify(display, now, "shading %s", SHADING_NAMES[display->look.shading]);
}

static void command_section(Controls *controls, KeyCommand command, double now)
{
    const Exhibit *exhibit = gallery_room(controls->gallery)->exhibit;
    if (!exhibit)
        return;
    Display *display = controls->display;
    Cut cut = display->cut;
    if (command.action == ACTION_NEXT_SECTION)
        cut = cut_next(cut, &exhibit->scene, controls->helm->rig.camera.position);
    else if (cut.is_on)
        cut = cut_step(cut, &exhibit->scene, command.control.direction);
    display_set_cut(display, cut, &exhibit->scene);
    display_notify(display, now, "section %s",
                   cut.is_on ? cut_text(cut).text : "off (z turns it on)");
}

/* Returns the solid of its scene, or NULL if there is nothing in view to pick from. */
static Solid *find_shot(const Controls *controls, Shot *shot)
{
    const Exhibit *exhibit = gallery_room(controls->gallery)->exhibit;
    if (!exhibit || controls->display->overlay.shows_help)
        return NULL;
    *shot = (Shot){
        .scene = &exhibit->scene, .rig = &controls->helm->rig, .look = controls->display->look};
    return exhibit->solid;
}

/* With no crosshair to pick at, either key shows it. */
static void command_tape(Controls *controls, Action action, double now)
{
    Tape *tape = &controls->tape;
    if (action == ACTION_PICK && tape->shows_crosshair) {
        Shot shot;
        Solid *solid = find_shot(controls, &shot);
        if (solid)
            tape_pick_middle(tape, controls->display, shot, solid, now);
        return;
    }
    tape->shows_crosshair = !tape->shows_crosshair;
    display_notify(controls->display, now, "crosshair %s",
                   tape->shows_crosshair ? "on: Enter picks a point" : "off");
}

static void dismiss(Controls *controls)
{
    Display *display = controls->display;
    if (display->overlay.shows_help) {
        overlay_set_help(&display->overlay, false);
        display_touch(display);
    } else {
        controls->tape.end_count = 0;
        controls->tape.shows_crosshair = false;
    }
}

static void toggle_box(Controls *controls, double now)
{
    const Exhibit *exhibit = gallery_room(controls->gallery)->exhibit;
    controls->shows_box = !controls->shows_box;
    if (exhibit)
        display_notify(controls->display, now, "dimensions %s",
                       controls->shows_box ? dimensions_size(exhibit).text : "off");
}

static void take_screenshot(Controls *controls, double now)
{
    const Exhibit *exhibit = gallery_room(controls->gallery)->exhibit;
    if (controls->options->kiosk)
        display_notify(controls->display, now, "screenshots are off");
    else if (exhibit)
        screenshot_take(controls->display, &exhibit->scene, &controls->helm->rig);
}

static void mark_view(Controls *controls, double now)
{
    const Gallery *gallery = controls->gallery;
    if (!gallery_room(gallery)->exhibit)
        return;
    bool has_room = controls->marks.length < MAX_MARK_BYTES;
    if (has_room)
        marks_add(&controls->marks, controls->display,
                  catalog_sources(gallery->catalog, gallery->index), &controls->helm->rig);
    display_notify(controls->display, now, "%s", has_room ? "view marked" : "too many marks");
}

/* While a help of several pages is open, it has the page keys. Returns whether it took `input`. */
static bool turn_help(Display *display, InputEvent input)
{
    int step = (input.key == INPUT_PAGE_DOWN) - (input.key == INPUT_PAGE_UP);
    if (step == 0 || input.type == EVENT_RELEASE || !overlay_turn_help(&display->overlay, step))
        return false;
    display_touch(display);
    return true;
}

static void command_helm(Controls *controls, KeyCommand command, double now)
{
    Helm *helm = controls->helm;
    Display *display = controls->display;
    switch (command.action) {
    case ACTION_CRUISE:
        helm_toggle_cruise(helm, now);
        display_notify(display, now, "cruise %s", helm->pilot.hold.is_cruising ? "on" : "off");
        break;
    case ACTION_SPEED:
        pilot_shift_gear(&helm->pilot, command.control.direction);
        display_notify(display, now, "speed %.2gx", pilot_gear_ratio(&helm->pilot));
        break;
    case ACTION_FOV:
        helm_step_fov(helm, command.control.direction);
        display_notify(display, now, "field of view %.0f", angle_to_degrees(helm->rig.fov));
        break;
    case ACTION_COLLISION:
        helm->pilot.collides = !helm->pilot.collides;
        display_notify(display, now, "collision %s", helm->pilot.collides ? "on" : "off");
        break;
    case ACTION_STOP:
        helm_stop(helm);
        break;
    case ACTION_NEXT_CAMERA:
        helm_next_camera(helm);
        controls->has_jumped = true;
        break;
    case ACTION_HOME:
        helm_go_home(helm);
        controls->has_jumped = true;
        break;
    case ACTION_TOUR:
        controls->has_jumped = true;
        if (gallery_room(controls->gallery)->exhibit)
            helm_play(helm, &gallery_room(controls->gallery)->exhibit->tour, now);
        break;
    case ACTION_VIEW:
        helm->rig.aspect = display_aspect(display);
        helm_view(helm, command.view);
        controls->has_jumped = true;
        display_notify(display, now, "view %s", VIEW_NAMES[command.view]);
        break;
    default:
        break;
    }
}

static bool obey_key(Controls *controls, InputEvent input, double now, Error *error)
{
    KeyCommand command = keys_command(input.key);
    if (turn_help(controls->display, input) || !is_wanted(input.type, command))
        return true;
    Helm *helm = controls->helm;
    Display *display = controls->display;
    switch (command.action) {
    case ACTION_NONE:
        break;
    case ACTION_MOVE:
        steer(controls, input.type, command.control, now);
        break;
    case ACTION_CRUISE:
    case ACTION_SPEED:
    case ACTION_FOV:
    case ACTION_STOP:
    case ACTION_COLLISION:
    case ACTION_NEXT_CAMERA:
    case ACTION_HOME:
    case ACTION_TOUR:
    case ACTION_VIEW:
        command_helm(controls, command, now);
        break;
    case ACTION_PAGE:
        gallery_turn(controls->gallery, command.control.direction);
        break;
    case ACTION_INVERT_PITCH:
        pilot_invert_pitch(&helm->pilot);
        display_touch(display);
        break;
    case ACTION_NEXT_GLYPHS:
        next_glyphs(controls, now);
        break;
    case ACTION_NEXT_COLORS:
        next_colors(controls, now);
        break;
    case ACTION_NEXT_SHADING:
        next_shading(display, now);
        break;
    case ACTION_NEXT_SECTION:
    case ACTION_MOVE_SECTION:
        command_section(controls, command, now);
        break;
    case ACTION_TOGGLE_INSTRUMENTS:
        overlay_toggle_instruments(&display->overlay, helm->rig.camera.type);
        display_touch(display);
        break;
    case ACTION_TOGGLE_BOX:
        toggle_box(controls, now);
        break;
    case ACTION_TOGGLE_FLAWS:
        highlight_toggle(&controls->highlight, display, now);
        break;
    case ACTION_TOGGLE_HELP:
        overlay_set_help(&display->overlay, !display->overlay.shows_help);
        display_touch(display);
        break;
    case ACTION_DISMISS:
        dismiss(controls);
        break;
    case ACTION_CROSSHAIR:
    case ACTION_PICK:
        command_tape(controls, command.action, now);
        break;
    case ACTION_BANDWIDTH:
        step_bandwidth(controls, command.control.direction, now);
        break;
    case ACTION_SCREENSHOT:
        take_screenshot(controls, now);
        break;
    case ACTION_MARK:
        mark_view(controls, now);
        break;
    case ACTION_REPAINT:
        display_forget(display);
        break;
    case ACTION_SUSPEND:
        if (controls->options->kiosk)
            break;
        pilot_stop(&helm->pilot);
        display_forget(display);
        return tty_suspend(controls->tty, error);
    case ACTION_QUIT:
        controls->has_quit = true;
        break;
    }
    return true;
}

static void drag(Controls *controls, InputEvent input, double now)
{
    TtySize size = screen_picture_size(&controls->display->screen);
    helm_drag(controls->helm,
              (Drag){.right = input.right * size.cell_aspect / size.rows,
                     .down = (double)input.down / size.rows,
                     .pans = input.button != MOUSE_LEFT || input.shift},
              now);
}

static void click(Controls *controls, InputEvent input, double now)
{
    TtySize size = screen_picture_size(&controls->display->screen);
    Shot shot;
    Solid *solid = find_shot(controls, &shot);
    if (solid && input.button == MOUSE_LEFT && input.row < size.rows)
        tape_pick(&controls->tape, controls->display, shot, solid, input.column, input.row, now);
}

void controls_let_go(Controls *controls)
{
    hold_release_all(&controls->helm->pilot.hold);
}

bool controls_obey(Controls *controls, InputEvent input, double now, Error *error)
{
    switch (input.type) {
    case EVENT_PRESS:
    case EVENT_REPEAT:
    case EVENT_RELEASE:
        return obey_key(controls, input, now, error);
    case EVENT_FOCUS_LOST:
        helm_advance(controls->helm, now);
        controls_let_go(controls);
        break;
    case EVENT_DRAG:
        drag(controls, input, now);
        break;
    case EVENT_WHEEL:
        if (input.down != 0)
            helm_turn_wheel(controls->helm, -input.down, now);
        break;
    case EVENT_CLICK:
        click(controls, input, now);
        break;
    case EVENT_NONE:
        break;
    }
    return true;
}
