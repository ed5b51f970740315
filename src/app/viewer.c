#include "app/viewer.h"

#include "app/controls.h"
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
    Controls controls;
    bool is_done;
} Viewer;

/* When there is next something to do, if no key comes first. At rest, never. */
static double wake_time(const Viewer *viewer, double now)
{
    bool is_settled = display_is_settled(&viewer->display, &viewer->helm.rig);
    return fmin(is_settled ? INFINITY : viewer->pacer.due,
                helm_is_under_way(&viewer->helm) ? now + HELM_PERIOD : INFINITY);
}

static bool take_events(Viewer *viewer, double latest, Error *error)
{
    TtyEvents events;
    if (!tty_wait(viewer->tty, fmin(latest, wake_time(viewer, clock_now())), &events, error))
        return false;
    if (events.disturbed) {
        display_forget(&viewer->display);
        controls_let_go(&viewer->controls);
    }
    viewer->is_done = events.ended;

    double now = clock_now();
    for (int i = 0; i < events.input_count && !viewer->is_done; i++) {
        if (!controls_obey(&viewer->controls, events.inputs[i], now, error))
            return false;
        viewer->is_done = viewer->controls.has_quit;
    }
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
    Status status = {.camera = &helm->rig.camera,
                     .frame_rate = viewer->pacer.rate,
                     .invert_pitch = helm->pilot.invert_pitch};
    return display_draw(&viewer->display, (Shot){viewer->scene, &helm->rig}, status, !is_moving,
                        error);
}

static bool fly(Viewer *viewer, Error *error)
{
    while (!viewer->is_done) {
        double now = clock_now();
        helm_advance(&viewer->helm, now);
        double notice_end = display_expire(&viewer->display, now);
        if (!draw_if_due(viewer, now, error) || !take_events(viewer, notice_end, error))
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
    viewer.controls = (Controls){.options = options,
                                 .helm = &viewer.helm,
                                 .display = &viewer.display,
                                 .pacer = &viewer.pacer,
                                 .tty = tty};
    viewer.helm.pilot.invert_pitch = options->invert_pitch;

    bool ok = fly(&viewer, error);
    display_free(&viewer.display);
    tty_close(tty);
    if (signals_ending())
        signals_die_by(signals_ending());
    return ok;
}
