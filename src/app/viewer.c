#include "app/viewer.h"

#include "app/controls.h"
#include "app/report.h"
#include "base/clock.h"
#include "flight/helm.h"

#include "term/signals.h"

static const double DEFAULT_FRAME_RATE = 60;

/* While under way, the helm is advanced at least this often, whatever the cap on frames. */
static const double HELM_PERIOD = 0.02;

typedef struct {
    const Scene *scene;
    Tty *tty;
    Helm helm;
    Display display;
    Traffic traffic;
    Controls controls;
    bool is_done;
} Viewer;

/* When there is next something to do, if no key comes first. At rest, never. */
static double wake_time(const Viewer *viewer, double now)
{
    bool is_settled = display_is_settled(&viewer->display, &viewer->helm.rig);
    return fmin(traffic_wake_time(&viewer->traffic, !is_settled, now),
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
    traffic_listen(&viewer->traffic, events.acknowledgements, now);
    return true;
}

static Status describe(const Viewer *viewer)
{
    const Traffic *traffic = &viewer->traffic;
    return (Status){.camera = &viewer->helm.rig.camera,
                    .frame_rate = traffic->meter.frame_rate,
                    .byte_rate = traffic->meter.byte_rate,
                    .round_trip = traffic->pacer.link.round_trip,
                    .link_is_limit = traffic_is_limited(traffic),
                    .invert_pitch = viewer->helm.pilot.invert_pitch};
}

/* Quick frames while the camera moves, then the still in as many parts as the link needs, then
 * none. */
static bool draw_if_due(Viewer *viewer, double now, Error *error)
{
    const Rig *rig = &viewer->helm.rig;
    Traffic *traffic = &viewer->traffic;
    bool may_start = false;
    if (!display_is_settled(&viewer->display, rig) &&
        !traffic_request_frame(traffic, now, &may_start, error))
        return false;
    if (!may_start)
        return true;

    bool is_still = display_will_sharpen(&viewer->display, rig);
    if (is_still)
        traffic->meter = (Meter){0};
    Budget budget = traffic_budget(traffic, now);
    Shot shot = {viewer->scene, rig, viewer->display.look};
    size_t bytes;
    if (!display_draw(&viewer->display, shot, describe(viewer), budget, &bytes, error))
        return false;
    traffic_note_frame(traffic, now, clock_now(), bytes, is_still);
    return true;
}

static bool fly(Viewer *viewer, Error *error)
{
    traffic_listen(&viewer->traffic, 0, clock_now());
    while (!viewer->is_done) {
        double now = clock_now();
        helm_advance(&viewer->helm, now);
        double notice_end = display_expire(&viewer->display, now);
        if (!draw_if_due(viewer, now, error) || !take_events(viewer, notice_end, error))
            return false;
    }
    return true;
}

static bool show(const Options *options, const Scene *scene, const Flight *flight, Studio *studio,
                 Error *error)
{
    Tty *tty = tty_open(error);
    if (!tty)
        return false;
    Viewer viewer = {.scene = scene,
                     .tty = tty,
                     .helm = helm_new(flight, clock_now()),
                     .display = display_new(options, scene, studio, tty)};
    viewer.controls = (Controls){.options = options,
                                 .helm = &viewer.helm,
                                 .display = &viewer.display,
                                 .traffic = &viewer.traffic,
                                 .tty = tty};
    viewer.helm.pilot.invert_pitch = options->invert_pitch;

    double frame_rate = options->fps > 0 ? options->fps : DEFAULT_FRAME_RATE;
    bool ok = traffic_open(&viewer.traffic, tty, frame_rate, options->bandwidth, error) &&
              fly(&viewer, error);
    traffic_close(&viewer.traffic);
    display_free(&viewer.display);
    tty_close(tty);
    if (signals_ending())
        signals_die_by(signals_ending());
    return ok;
}

bool viewer_run(const Catalog *catalog, Studio *studio, Error *error)
{
    Exhibit exhibit;
    bool ok = exhibit_open(&exhibit, catalog, 0, NULL, error) &&
              show(catalog->options, &exhibit.scene, &exhibit.flight, studio, error);
    report_lines(&exhibit.warnings);
    exhibit_free(&exhibit);
    return ok;
}
