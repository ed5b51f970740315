#include "app/viewer/viewer.h"

#include "app/document/document_plan.h"
#include "app/report.h"
#include "app/tools/recording.h"
#include "app/viewer/commands.h"
#include "app/viewer/dashboard.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/frame_monitor.h"
#include "app/viewer/kiosk.h"
#include "app/viewer/live_settings.h"
#include "app/viewer/unattended.h"
#include "base/clock.h"
#include "base/text.h"
#include "term/signals.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* While the camera moves, it is advanced at least this often, whatever the cap on frames. */
static const double CONTROLLER_PERIOD = 0.02;

/* As it was when the user paged away from a model. */
typedef struct {
    bool is_set;
    CameraState state;
    ModelSpace space;
} KeptCamera;

typedef struct {
    Playlist *playlist;
    Document blank; /* stands in while a model loads, or for one that cannot */
    Document *shown;
    ModelSpace space; /* of `shown`, which a reload frees */
    Tty *tty;
    CameraController controller;
    KeptCamera kept;
    Display display;
    RateControl rate_control;
    Toolbox tools;
    Controls controls;
    Recording *recording;
    FrameMonitor monitor;
    Dashboard dashboard;
    Unattended unattended;
    const char *graphics_warning; /* the last that was shown, or NULL */
    bool has_cut;                 /* since the last sample for the recording */
    bool is_done;
} Viewer;

static bool is_animating(const Viewer *viewer)
{
    const Playback *playback = &viewer->tools.playback;
    return playback_is_running(playback) &&
           playback->clip == world_chosen_clip(&viewer->shown->world) &&
           !tasks_may_read_pose(&viewer->playlist->tasks);
}

static bool wants_frame(const Viewer *viewer)
{
    return is_animating(viewer) || !display_is_settled(&viewer->display, &viewer->controller.state);
}

/* When there is next something to do, if no key comes first. At rest, never. */
static double wake_time(const Viewer *viewer, double now)
{
    double wake = rate_control_wake_time(&viewer->rate_control, wants_frame(viewer), now);
    if (controller_is_moving(&viewer->controller) || typed_line_is_playing(&viewer->controls.typed))
        wake = fmin(wake, now + CONTROLLER_PERIOD);
    return fmin(wake, unattended_wake_time(&viewer->unattended, &viewer->controls));
}

static void record(Viewer *viewer, double now)
{
    if (!viewer->shown || viewer->shown == &viewer->blank)
        return;
    const Controls *controls = &viewer->controls;
    ShowSample show = {.document = viewer->shown,
                       .shot_seconds =
                           controls->player.at.seconds - shared_show_shot_of(viewer->shown)->start,
                       .options = live_settings_chosen(controls),
                       .caption = controls_caption(controls),
                       .is_cut = viewer->has_cut};
    show.options.input.parts = part_tool_filter(controls);
    viewer->has_cut = false;
    if (!recording_sample(viewer->recording, &show, &viewer->controller.state,
                          viewer->controls.has_jumped, now))
        display_notify(&viewer->display, now, "recording stopped: cannot write");
    viewer->controls.has_jumped = false;
}

static void reset_controller(Viewer *viewer, PlaylistChange change, double now)
{
    CameraController *controller = &viewer->controller;
    const Document *document = viewer->shown;
    if (change == PLAYLIST_RELOADED) {
        if (controller->playing != &viewer->controls.typed.flight)
            controller->playing =
                controller->playing == controller->flight ? &document->flight : &document->tour;
        controller_follow_reload(controller, &document->flight, &viewer->space, now);
        return;
    }
    bool inverts_pitch = controller->manual.invert_pitch;
    *controller = controller_new(&document->flight, now);
    controller->manual.invert_pitch = inverts_pitch;
    KeptCamera *kept = &viewer->kept;
    if (!kept->is_set || document == &viewer->blank)
        return;
    kept->is_set = false;
    controller->state = kept->state;
    controller_follow_reload(controller, &document->flight, &kept->space, now);
}

/* Call it before the playlist pages. Until the next model has loaded, the camera is the blank's. */
static void keep_camera(Viewer *viewer)
{
    const Playlist *playlist = viewer->playlist;
    if (viewer->controls.keeps_camera && playlist->wanted != playlist->index && viewer->shown &&
        viewer->shown->world.is_model)
        viewer->kept = (KeptCamera){true, viewer->controller.state, viewer->space};
}

/* The camera stays where it is, but home and the tour frame the new clip. */
static bool change_clip(Viewer *viewer, double now, Error *error)
{
    Document *document = viewer->shown;
    Error cause;
    if (!document_choose_clip(document, viewer->tools.playback.clip, &cause)) {
        viewer->tools.playback = playback_new(&document->world, now);
        text_make_printable(cause.text);
        display_notify(&viewer->display, now, "cannot play it: %s", cause.text);
    }
    if (!document_plan(document, playlist_files(viewer->playlist), display_aspect(&viewer->display),
                       error))
        return false;
    reset_controller(viewer, PLAYLIST_RELOADED, now);
    display_set_world(&viewer->display, &document->world);
    return true;
}

/* The camera stays where it is. Unless a script is flying it, home then frames what is shown. */
static bool update_parts(Viewer *viewer, Error *error)
{
    Document *document = viewer->shown;
    bool has_changed;
    if (!part_tool_update(&viewer->controls, &has_changed, error))
        return false;
    if (!has_changed)
        return true;
    if (document->aspect == 0) {
        if (!document_plan(document, playlist_files(viewer->playlist),
                           display_aspect(&viewer->display), error))
            return false;
        reset_controller(viewer, PLAYLIST_RELOADED, clock_now());
    }
    toolbox_reset(&viewer->tools);
    display_set_world(&viewer->display, &document->world);
    return true;
}

/* Makes the world show what the playback says. This is the one place that poses it. No frame is
 * being drawn here, and the pose waits for any task that may be reading it. */
static bool update_pose(Viewer *viewer, double now, Error *error)
{
    Toolbox *tools = &viewer->tools;
    World *world = &viewer->shown->world;
    if (tasks_may_read_pose(&viewer->playlist->tasks))
        return true;
    bool has_new_clip = tools->playback.clip != world_chosen_clip(world);
    if (has_new_clip && !change_clip(viewer, now, error))
        return false;
    double before = world_shown(world)->seconds;
    document_pose(viewer->shown, playback_seconds(&tools->playback, now));
    if (has_new_clip || world_shown(world)->seconds != before) {
        viewer->display.has_new_pose = true;
        toolbox_follow_pose(tools);
    }
    return true;
}

/* A running clip is posed only for a frame, as the loop may turn far more often. */
static bool update_pose_if_stopped(Viewer *viewer, double now, Error *error)
{
    return is_animating(viewer) || update_pose(viewer, now, error);
}

static bool handle_events(Viewer *viewer, double latest, Error *error)
{
    TtyEvents events;
    if (!tty_wait(viewer->tty, fmin(latest, wake_time(viewer, clock_now())), &events, error))
        return false;
    if (!controller_is_moving(&viewer->controller))
        record(viewer, clock_now()); /* records how long the camera stood still */
    if (events.needs_redraw) {
        display_invalidate(&viewer->display);
        controls_release_keys(&viewer->controls);
    }
    viewer->is_done = events.ended;

    double now = clock_now();

    for (int i = 0; i < events.input_count && !viewer->is_done; i++) {
        if (!controls_handle_input(&viewer->controls, events.inputs[i], now, error) ||
            !update_pose_if_stopped(viewer, now, error))
            return false;
        viewer->is_done = viewer->controls.has_quit;
        unattended_note_input(&viewer->unattended, events.inputs[i], clock_now());
    }
    rate_control_update(&viewer->rate_control, &events, now);
    return true;
}

/* Draws moving frames while the camera moves, then the still in as many parts as the link needs,
 * then none. */
static bool draw_if_due(Viewer *viewer, double now, Error *error)
{
    const CameraState state = viewer->controller.state; /* the monitor advances the controller */
    RateControl *rate_control = &viewer->rate_control;
    bool may_start = false;
    if (wants_frame(viewer) && !rate_control_request_frame(rate_control, now, &may_start, error))
        return false;
    if (!may_start)
        return true;
    if (is_animating(viewer) && !update_pose(viewer, now, error))
        return false;

    bool is_still = display_next_is_still(&viewer->display, &state);
    if (is_still)
        rate_control->meter = (Meter){0};
    dashboard_read_instruments(&viewer->dashboard, &viewer->controls, viewer->shown, now, is_still);
    Budget budget = rate_control_budget(rate_control);
    RenderView view = document_view(viewer->shown, &state, viewer->display.settings);
    Status status = dashboard_status(&viewer->dashboard, &viewer->controls, viewer->shown);
    viewer->monitor = (FrameMonitor){.controls = &viewer->controls, .status = status};
    size_t bytes;
    if (!display_draw(&viewer->display, view, status, budget, &bytes, error))
        return false;
    if (bytes > 0)
        rate_control_note_frame(rate_control, now, clock_now(), bytes, is_still);
    return true;
}

/* Its first warning goes on the status line, and all are kept for when the viewer ends. */
static void report_on_document(Viewer *viewer, PlaylistChange change, double now)
{
    report_list_flight_warnings(&playlist_entry(viewer->playlist)->messages,
                                &viewer->shown->flight);
    char warning[FILE_STATUS_SIZE];
    file_status_warning(warning, viewer->playlist);
    bool is_plain_reload = change == PLAYLIST_RELOADED && !warning[0];
    if (!is_plain_reload || !playlist_is_sequence(viewer->playlist))
        display_notify(&viewer->display, now, "%s", is_plain_reload ? "reloaded" : warning);
}

static bool show_document(Viewer *viewer, PlaylistChange change, Error *error)
{
    Document *document = playlist_document(viewer->playlist);
    Display *display = &viewer->display;
    FileList files = *playlist_files(viewer->playlist);
    const Script no_script = {0};
    if (!document) {
        document = &viewer->blank;
        files.script = &no_script;
    }
    if (!document_plan(document, &files, display_aspect(display), error))
        return false;
    double now = clock_now();
    if (viewer->shown == &viewer->blank) /* its notice is replaced below, perhaps unread */
        viewer->graphics_warning = NULL;
    display->document = viewer->shown = document;
    viewer->has_cut |=
        change != PLAYLIST_RELOADED || document->shared != viewer->controls.player.at.shared;
    toolbox_reset(&viewer->tools);
    part_tool_follow_document(&viewer->controls, change == PLAYLIST_RELOADED);
    typed_line_clear(&viewer->controls);
    if (change == PLAYLIST_RELOADED)
        playback_follow_reload(&viewer->tools.playback, &document->world);
    else
        viewer->tools.playback = playback_new(&document->world, now);
    reset_controller(viewer, change, now);
    viewer->space = document->world.space;
    viewer->controls.has_jumped = true;
    display_set_world(display, &document->world);
    if (!player_follow_playlist(&viewer->controls, change, now, error))
        return false;

    report_on_document(viewer, change, now);
    return true;
}

static bool sync_with_playlist(Viewer *viewer, Error *error)
{
    PlaylistChange change;
    keep_camera(viewer);
    viewer->playlist->aspect = display_aspect(&viewer->display);
    if (!playlist_update(viewer->playlist, clock_now(), &change, error) ||
        ((change != PLAYLIST_SAME || !viewer->shown) && !show_document(viewer, change, error))) {
        viewer->shown = NULL; /* it may have been freed */
        return false;
    }
    Error *refusal = &viewer->playlist->refusal;
    if (refusal->text[0]) {
        text_make_printable(refusal->text);
        display_notify(&viewer->display, clock_now(), "%s", commands_without_place(refusal->text));
        *refusal = (Error){0};
    }
    FileStatus file_status;
    file_status_write(&file_status, viewer->playlist);
    display_set_file_status(&viewer->display, &file_status);
    return true;
}

/* Waits for any other notice to end. */
static void warn_of_graphics(Viewer *viewer, double now)
{
    Display *display = &viewer->display;
    const char *warning =
        graphics_warning(display->choices.graphics, tty_caps(viewer->tty), tty_size(viewer->tty));
    if (!warning || warning == viewer->graphics_warning || display->hud.notice[0])
        return;
    viewer->graphics_warning = warning;
    display_notify(display, now, "%s", warning);
}

/* Brings the documents, the world and the picture's settings up to now. */
static bool follow_scripts(Viewer *viewer, Error *error)
{
    Controls *controls = &viewer->controls;
    return (!viewer->shown ||
            (unattended_update(&viewer->unattended, controls, clock_now(), error) &&
             player_advance(controls, clock_now(), error))) &&
           sync_with_playlist(viewer, error) && player_apply(controls, clock_now(), error) &&
           typed_line_apply(controls, clock_now(), error) && update_parts(viewer, error);
}

static bool main_loop(Viewer *viewer, Error *error)
{
    rate_control_update(&viewer->rate_control, NULL, clock_now());
    while (!viewer->is_done) {
        if (!follow_scripts(viewer, error))
            return false;
        if (viewer->controls.has_quit)
            break;
        double now = clock_now();
        if (!update_pose_if_stopped(viewer, now, error))
            return false;
        controller_advance(&viewer->controller, now);
        display_set_framing(&viewer->display, &viewer->controller.state);
        record(viewer, now);
        display_set_caption(&viewer->display, controls_caption(&viewer->controls));
        controls_update(&viewer->controls);
        toolbox_annotate(&viewer->tools);
        display_expire_notice(&viewer->display, now);
        warn_of_graphics(viewer, now);
        bool takes_escape = viewer->display.hud.shows_help || viewer->controls.activity;
        if (!tty_expect_escape(viewer->tty, takes_escape, error) ||
            !tty_expect_text(viewer->tty, viewer->display.hud.dialog != DIALOG_NONE, error))
            return false;
        double latest = fmin(display_expire_notice(&viewer->display, now),
                             playlist_wake_time(viewer->playlist, now));
        latest = fmin(latest, recording_wake_time(viewer->recording));
        if (!draw_if_due(viewer, now, error))
            return false;
        if (!handle_events(viewer, latest, error))
            return false;
    }
    return true;
}

static Document blank_document(void)
{
    Document blank = {.world = world_empty()};
    blank.world.bounds = (Bounds){{-1, -1, -1}, {1, 1, 1}};
    blank.world.home = vec3(0, 0, -3);
    blank.world.environment.near = 1;
    blank.world.environment.far = 10;
    world_update(&blank.world, &(Error){0}); /* with no assets it cannot fail */
    return blank;
}

static void apply_kiosk_limits(Viewer *viewer, const ViewerOptions *options)
{
    viewer->rate_control.ceiling = options->bandwidth;
    viewer->display.pixels.max_pixels = KIOSK_MAX_PIXELS;
}

/* Its members point to each other, so it must then stay at its address. */
static void link_members(Viewer *viewer, const Options *options)
{
    viewer->tools = (Toolbox){.playlist = viewer->playlist,
                              .state = &viewer->controller.state,
                              .display = &viewer->display};
    viewer->controls = (Controls){.options = options,
                                  .controller = &viewer->controller,
                                  .display = &viewer->display,
                                  .rate_control = &viewer->rate_control,
                                  .playlist = viewer->playlist,
                                  .tools = &viewer->tools,
                                  .tty = viewer->tty,
                                  .keeps_camera = options->viewer.keep_camera,
                                  .input = options->input};
    viewer->display.hud.shows_hint = controls_wants_hint(options);
    viewer->unattended.input_time = clock_now();
    viewer->display.job.monitor = frame_monitor_check;
    viewer->display.job.context = &viewer->monitor;
    viewer->controller.manual.invert_pitch = options->viewer.invert_pitch;
}

static bool run_on_terminal(Playlist *playlist, Renderer *renderer, Recording *recording,
                            Error *error)
{
    const Options *options = playlist->named->options;
    Tty *tty = options->viewer.kiosk
                   ? tty_open_within(KIOSK_MAX_COLUMNS, KIOSK_MAX_ROWS, dialogs_is_quit, error)
                   : tty_open(dialogs_is_quit, error);
    if (!tty)
        return false;
    Viewer viewer = {.playlist = playlist,
                     .blank = blank_document(),
                     .recording = recording,
                     .tty = tty,
                     .display = display_new(options->picture, renderer, tty)};
    link_members(&viewer, options);
    double frame_rate = rate_control_frame_rate(options->fps);
    bool ok =
        rate_control_open(&viewer.rate_control, tty, frame_rate, options->viewer.bandwidth, error);
    if (options->viewer.kiosk)
        apply_kiosk_limits(&viewer, &options->viewer);
    ok = ok && main_loop(&viewer, error);
    record(&viewer, clock_now());
    rate_control_close(&viewer.rate_control);
    controls_free(&viewer.controls);
    display_free(&viewer.display);
    document_free(&viewer.blank);
    tty_close(tty);
    if (viewer.graphics_warning)
        report_warning(viewer.graphics_warning);
    if (ok && viewer.tools.bookmarks.length > 0)
        ok = output_save("-", &viewer.tools.bookmarks, error);
    toolbox_free(&viewer.tools);
    return ok;
}

bool viewer_run(const FileList *files, Renderer *renderer, Error *error)
{
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, and we can say so */
    Recording recording;
    if (!recording_open(&recording, files->options, error))
        return false;
    Playlist playlist;
    bool ok = playlist_open(&playlist, files, error) &&
              run_on_terminal(&playlist, renderer, &recording, error);
    ok = recording_close(&recording) && ok;
    ok = playlist_close(&playlist) && ok;
    if (signals_ending())
        signals_die_by(signals_ending());
    /* A load may wait on a pipe for ever, and uses what our callers would free. */
    if (playlist_is_busy(&playlist)) {
        report_error(error);
        _exit(ok && !(files->options->strict && report_has_warned()) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return ok;
}
