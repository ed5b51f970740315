#include "app/viewer/controls.h"

#include "app/tools/collision_tasks.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/key_bindings.h"
#include "base/text.h"
#include "camera/camera_traits.h"
#include "flight/capture_view.h"
#include "flight/race.h"
#include "math/scalar.h"

#include <string.h>

/* A race's result stays this much longer than other notices. */
static const double RESULT_EXTRA_SECONDS = 8;

bool controls_wants_hint(const Options *options)
{
    return options->input.model_count == 0 && options->flight.script_count == 0 &&
           !options->flight.demo;
}

void controls_free(Controls *controls)
{
    player_free(&controls->player);
    part_memory_free(&controls->part_memory);
    typed_line_clear(controls);
}

const char *controls_caption(const Controls *controls)
{
    const char *typed;
    return typed_line_caption(&controls->typed, &typed) ? typed : player_caption(controls);
}

static CollisionTaskTarget collision_task_target(Controls *controls)
{
    return (CollisionTaskTarget){controls->controller, controls->display, &controls->has_jumped};
}

static void place_camera(Controls *controls, const CameraController *next, bool must_land)
{
    Document *document = playlist_document(controls->playlist);
    if (must_land && document) {
        controls->controller->is_playing = false;
        collision_tasks_spawn(&controls->playlist->tasks, document, collision_task_target(controls),
                              next);
    } else {
        *controls->controller = *next;
        controls->has_jumped = true;
    }
}

void controls_place_camera(Controls *controls, bool (*command)(CameraController *))
{
    CameraController next = *controls->controller;
    place_camera(controls, &next, command(&next));
}

void controls_set_camera(Controls *controls, CameraType type)
{
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    CameraController next = *controls->controller;
    next.is_playing = false;
    place_camera(controls, &next, manual_set_camera_type(&next.manual, &next.state, type));
}

bool controls_step_photo(Controls *controls, int direction, double now)
{
    const World *world = controls->controller->flight->world;
    size_t count = capture_view_count(world), last = controls->photo_number;
    if (count == 0)
        return false;
    size_t index = direction > 0 ? last % count : last > 1 ? (last - 2) % count : count - 1;
    CaptureView view = capture_view(world, index, display_aspect(controls->display));
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    controller_take_view(controls->controller, view.pose, view.fov);
    controls->photo_number = index + 1;
    controls->has_jumped = true;
    char name[NODE_MAX_NAME + 1];
    text_copy_printable(name, sizeof name, view.name);
    display_notify(controls->display, now, "camera %zu of 0-%zu: %s", index, count - 1, name);
    return true;
}

/* The notice lasts as long as the activity, and gives way to any other for a while. */
static void name_activity(Controls *controls)
{
    Display *display = controls->display;
    const char *activity = tasks_activity(&controls->playlist->tasks), *last = controls->activity;
    if (last && activity != last && strncmp(display->hud.notice, last, strlen(last)) == 0)
        display_clear_notice(display);
    if (activity && !display->hud.notice[0])
        display_notify(display, INFINITY, "%s... (Esc cancels)", activity);
    controls->activity = activity;
}

static void report_race(Controls *controls)
{
    const Race *race = &controls->controller->state.plane.race, *last = &controls->reported_race;
    double now = controls->controller->manual.time;
    if (race_is_finished(race) && !race_is_finished(last))
        display_notify(controls->display, now + RESULT_EXTRA_SECONDS,
                       "finished in %.1f s, best %.1f s: 0 races again", race->seconds, race->best);
    else if (race->is_on && race->missed > last->missed)
        display_notify(controls->display, now, "missed: %d s added", RACE_PENALTY_SECONDS);
    controls->reported_race = *race;
}

/* The flags of the bindings that do not apply now. */
static unsigned idle_bindings(const Controls *controls, const Document *document)
{
    const Measure *measure = &controls->tools->measure;
    bool has_clips = document && world_clip_count(&document->world) > 0;
    bool has_steps = playlist_is_sequence(controls->playlist);
    bool can_cancel = controls->activity || measure->end_count > 0 || measure->shows_crosshair;
    return (can_cancel ? 0 : BINDING_CANCELS) |
           (controls->options->viewer.kiosk ? BINDING_NOT_IN_KIOSK : 0) |
           (controls->playlist->count > 1 || has_steps ? 0 : BINDING_NEEDS_FILES) |
           (has_clips ? 0 : BINDING_NEEDS_CLIPS) |
           (has_clips || has_steps || (document && capture_view_count(&document->world) > 0)
                ? 0
                : BINDING_STEPS) |
           (document && document->parts.parts.count > 0 ? 0 : BINDING_NEEDS_PARTS) |
           (document && document_can_turn(document) ? 0 : BINDING_NEEDS_MODEL) |
           (has_clips || has_steps || player_has_show(&controls->player) ? 0 : BINDING_PAUSES) |
           (camera_traits(controls->controller->state.camera.type).rolls ? 0 : BINDING_NEEDS_ROLL) |
           (controls->display->choices.section.is_on ? 0 : BINDING_NEEDS_SECTION) |
           (measure->shows_crosshair ? 0 : BINDING_NEEDS_CROSSHAIR);
}

static void update_help(Controls *controls, const Document *document)
{
    Hud *hud = &controls->display->hud;
    unsigned unlisted = idle_bindings(controls, document);
    if (hud->shows_help && unlisted != hud->unlisted_bindings)
        display_request_status(controls->display);
    hud->unlisted_bindings = unlisted;
}

void controls_update(Controls *controls)
{
    Tasks *tasks = &controls->playlist->tasks;
    Document *document = playlist_document(controls->playlist);
    const Measure *measure = &controls->tools->measure;
    controller_set_pivot(controls->controller,
                         measure->end_count > 0 ? &measure->ends[measure->end_count - 1] : NULL);
    if (document) {
        highlight_update(&controls->tools->highlight, tasks, document, controls->display);
        if (options_fail_on_flaws(controls->options, &controls->display->choices))
            highlight_warn(&controls->tools->highlight,
                           &playlist_entry(controls->playlist)->messages, document);
        collision_tasks_build(tasks, document, collision_task_target(controls));
        if (document->looks_different)
            display_set_world(controls->display, &document->world);
        document->looks_different = false;
    }
    report_race(controls);
    name_activity(controls);
    update_help(controls, document);
    dialogs_update(controls);
}

/* An open help takes Escape and, if it has several pages, PgUp and PgDn. True if it took the key.
 */
static bool help_handles_key(Display *display, InputEvent input)
{
    int step = (input.key == INPUT_PAGE_DOWN) - (input.key == INPUT_PAGE_UP);
    if (input.key == INPUT_ESCAPE && input.type == EVENT_PRESS && display->hud.shows_help)
        hud_set_help(&display->hud, false);
    else if (step == 0 || input.type == EVENT_RELEASE || !hud_page_help(&display->hud, step))
        return false;
    display_request_status(display);
    return true;
}

static bool suspend(Controls *controls, Error *error)
{
    controls->wants_suspend = false;
    manual_stop(&controls->controller->manual);
    display_invalidate(controls->display);
    return tty_suspend(controls->tty, error);
}

static bool binding_accepts(const KeyBinding *binding, EventType type)
{
    return type == EVENT_PRESS || (binding->flags & BINDING_HELD) ||
           (type == EVENT_REPEAT && (binding->flags & BINDING_REPEATS));
}

static bool dispatch_key(Controls *controls, InputEvent input, double now, Error *error)
{
    KeyEvent event = {.type = input.type, .now = now};
    const KeyBinding *binding = key_binding_find(input.key, &event);
    if (help_handles_key(controls->display, input) || !binding ||
        !binding_accepts(binding, input.type))
        return true;
    if (!(binding->flags & (BINDING_HELD | BINDING_KEEPS_NOTICE)))
        display_clear_notice(controls->display);
    binding->handler(controls, event);
    return !controls->wants_suspend || suspend(controls, error);
}

static void drag(Controls *controls, InputEvent input, double now)
{
    TtySize size = screen_picture_size(&controls->display->screen);
    controller_drag(controls->controller,
                    (Drag){.right = input.right * size.cell_aspect / size.rows,
                           .down = (double)input.down / size.rows,
                           .pans = input.button != MOUSE_LEFT || input.shift},
                    now);
}

static void turn_wheel(Controls *controls, InputEvent input, double now)
{
    const Display *display = controls->display;
    PaneBox box =
        display_pane_box(display, int_max(display_pane_at(display, input.column, input.row), 0));
    double cell_aspect = screen_picture_size(&display->screen).cell_aspect,
           rows = fmax(box.height, 1);
    WheelTurn turn = {.notches = -input.down,
                      .right =
                          (input.column - box.left - (box.width - 1) / 2.0) * cell_aspect / rows,
                      .down = (input.row - box.top - (box.height - 1) / 2.0) / rows};
    controller_turn_wheel(controls->controller, turn, now);
}

void controls_undo_all(Controls *controls)
{
    const Options *options = controls->options;
    Display *display = controls->display;
    tasks_cancel_activities(&controls->playlist->tasks);
    typed_line_clear(controls);
    toolbox_put_away(controls->tools);
    hud_free(&display->hud);
    display->hud = (Hud){.shows_hint = controls_wants_hint(options)};
    display_set_choices(display, options->picture, controls->controller->manual.world);
    controls->controller->manual.invert_pitch = options->viewer.invert_pitch;
    controls->playlist->stepper.is_playing = stepper_new(options).is_playing;
    controls->keeps_camera = options->viewer.keep_camera;
    rate_control_set_limit(controls->rate_control, options->viewer.bandwidth);
    controls->rate_control->pacer.period = 1 / rate_control_frame_rate(options->fps);
}

void controls_release_keys(Controls *controls)
{
    key_state_release_all(&controls->controller->manual.keys);
}

bool controls_handle_input(Controls *controls, InputEvent input, double now, Error *error)
{
    Hud *hud = &controls->display->hud;
    if (hud->shows_hint && input.type != EVENT_RELEASE && input.type != EVENT_FOCUS_LOST) {
        hud->shows_hint = false;
        display_request_status(controls->display);
    }
    if (dialogs_handle_input(controls, input, now))
        return true;
    switch (input.type) {
    case EVENT_PRESS:
    case EVENT_REPEAT:
    case EVENT_RELEASE:
        return dispatch_key(controls, input, now, error);
    case EVENT_FOCUS_LOST:
        controller_advance(controls->controller, now);
        controls_release_keys(controls);
        break;
    case EVENT_DRAG:
        drag(controls, input, now);
        break;
    case EVENT_WHEEL:
        if (input.down != 0)
            turn_wheel(controls, input, now);
        break;
    case EVENT_CLICK:
        if (input.button == MOUSE_LEFT) {
            display_clear_notice(controls->display);
            toolbox_pick(controls->tools, input.column, input.row);
        }
        break;
    case EVENT_TEXT:
    case EVENT_NONE:
        break;
    }
    return true;
}
