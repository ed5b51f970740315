#include "app/viewer/frame_monitor.h"

#include "app/viewer/key_bindings.h"
#include "base/clock.h"

/* In seconds, before the status line says that a frame is being drawn. Between moving frames it
 * waits longer, or it would flicker. */
static const double ANNOUNCE_DELAY = 0.04, ANNOUNCE_DELAY_IN_MOTION = 0.5;

/* Steering comes in a stream, so if it interrupted moving frames, none would ever be finished. For
 * the same reason, a key that repeats interrupts only every other one. */
static bool interrupts(InputEvent input, const FrameJob *job)
{
    if (input.type == EVENT_DRAG || input.type == EVENT_WHEEL)
        return !job->is_moving;
    if (input.type != EVENT_PRESS && input.type != EVENT_REPEAT)
        return input.type == EVENT_CLICK;
    const KeyBinding *binding = key_binding_find(input.key, &(KeyEvent){0});
    if (!binding || !job->is_moving)
        return binding != NULL;
    if (binding->flags & BINDING_REPEATS)
        return !job->was_cancelled;
    return input.type == EVENT_PRESS && !(binding->flags & BINDING_HELD);
}

static bool is_interrupted(Tty *tty, const FrameJob *job, bool is_typing)
{
    bool is_urgent;
    const TtyEvents *events = tty_peek(tty, &is_urgent);
    for (int i = 0; i < events->input_count; i++)
        if (is_typing ? !job->is_moving && event_is_typed(events->inputs[i])
                      : interrupts(events->inputs[i], job))
            return true;
    return is_urgent || events->needs_redraw;
}

/* As when a script goes on after a pause. */
static bool has_camera_moved(const Controls *controls)
{
    if (!controller_is_moving(controls->controller))
        return false;
    const char *caption = controls->controller->caption;
    controller_advance(controls->controller, clock_now());
    return display_has_moved(controls->display, &controls->controller->state) ||
           controls->controller->caption != caption;
}

static void announce_if_slow(FrameMonitor *monitor, const FrameJob *job)
{
    Display *display = monitor->controls->display;
    bool is_in_motion = job->is_moving && display->is_in_motion && !display->is_status_stale;
    if (monitor->has_announced ||
        job->seconds < (is_in_motion ? ANNOUNCE_DELAY_IN_MOTION : ANNOUNCE_DELAY))
        return;
    monitor->has_announced = true;
    monitor->status.activity = job->is_moving ? "drawing..." : "refining...";
    display_show_status(display, monitor->status);
}

bool frame_monitor_check(void *context, const FrameJob *job)
{
    FrameMonitor *monitor = context;
    const Controls *controls = monitor->controls;
    if (is_interrupted(controls->tty, job, controls->display->hud.dialog != DIALOG_NONE))
        return false;
    if (!job->is_moving && (has_camera_moved(controls) || playlist_has_results(controls->playlist)))
        return false;
    announce_if_slow(monitor, job);
    return true;
}
