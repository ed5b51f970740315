#include "app/viewer.h"

#include "app/display.h"
#include "app/keys.h"
#include "base/clock.h"
#include "flight/helm.h"
#include "term/pacer.h"
#include "term/signals.h"

static const double DEFAULT_FRAME_RATE = 60;

/* While under way, the helm is advanced at least this often, whatever the cap on frames. */
static const double HELM_PERIOD = 0.02;

typedef struct {
    const Scene *scene;
    Tty *tty;
    Helm helm;
    Display display;
    Pacer pacer;
    bool is_done;
} Viewer;

static bool obey(Viewer *viewer, KeyCommand command, double now, Error *error)
{
    Helm *helm = &viewer->helm;
    Display *display = &viewer->display;
    switch (command.action) {
    case ACTION_NONE:
        break;
    case ACTION_MOVE:
        helm_press(helm, command.control, now);
        break;
    case ACTION_STOP:
        helm_stop(helm);
        break;
    case ACTION_NEXT_CAMERA:
        helm_next_camera(helm);
        break;
    case ACTION_HOME:
        helm_go_home(helm);
        break;
    case ACTION_INVERT_PITCH:
        helm->pilot.invert_pitch = !helm->pilot.invert_pitch;
        display_touch(display);
        break;
    case ACTION_TOGGLE_HELP:
        display_set_help(display, !display->shows_help);
        break;
    case ACTION_CLOSE_HELP:
        display_set_help(display, false);
        break;
    case ACTION_REPAINT:
        display_forget(display);
        break;
    case ACTION_SUSPEND:
        pilot_stop(&helm->pilot);
        display_forget(display);
        return tty_suspend(viewer->tty, error);
    case ACTION_QUIT:
        viewer->is_done = true;
        break;
    }
    return true;
}

/* When there is next something to do, if no key comes first. At rest, never. */
static double wake_time(const Viewer *viewer, double now)
{
    bool is_settled = display_is_settled(&viewer->display, &viewer->helm.rig);
    return fmin(is_settled ? INFINITY : viewer->pacer.due,
                helm_is_under_way(&viewer->helm) ? now + HELM_PERIOD : INFINITY);
}

static bool take_events(Viewer *viewer, Error *error)
{
    TtyEvents events;
    if (!tty_wait(viewer->tty, wake_time(viewer, clock_now()), &events, error))
        return false;
    if (events.disturbed)
        display_forget(&viewer->display);
    viewer->is_done = events.ended;

    double now = clock_now();
    for (int i = 0; i < events.input_count && !viewer->is_done; i++)
        if (!obey(viewer, keys_command(events.inputs[i].key), now, error))
            return false;
    return true;
}

/* Quick frames while the camera moves, then one fine frame, then none. */
static bool draw_if_due(Viewer *viewer, double now, Error *error)
{
    const Helm *helm = &viewer->helm;
    if (now < viewer->pacer.due || display_is_settled(&viewer->display, &helm->rig))
        return true;

    bool is_moving = helm_is_under_way(helm) && display_has_moved(&viewer->display, &helm->rig);
    pacer_start_frame(&viewer->pacer, now);
    if (!is_moving)
        pacer_rest(&viewer->pacer);
    Status status = {&helm->rig.camera, viewer->pacer.rate, helm->pilot.invert_pitch};
    return display_draw(&viewer->display, (Shot){viewer->scene, &helm->rig}, status, !is_moving,
                        error);
}

static bool fly(Viewer *viewer, Error *error)
{
    while (!viewer->is_done) {
        double now = clock_now();
        helm_advance(&viewer->helm, now);
        if (!draw_if_due(viewer, now, error) || !take_events(viewer, error))
            return false;
    }
    return true;
}

bool viewer_run(const Options *options, const Scene *scene, const Flight *flight, Studio *studio,
                Error *error)
{
    Tty *tty = tty_open(error);
    if (!tty)
        return false;
    Viewer viewer = {.scene = scene,
                     .tty = tty,
                     .helm = helm_new(flight, clock_now()),
                     .display = display_new(options, studio, tty),
                     .pacer = pacer_new(options->fps > 0 ? options->fps : DEFAULT_FRAME_RATE)};
    viewer.helm.pilot.invert_pitch = options->invert_pitch;

    bool ok = fly(&viewer, error);
    display_free(&viewer.display);
    tty_close(tty);
    if (signals_ending())
        signals_die_by(signals_ending());
    return ok;
}
