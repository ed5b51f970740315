#include "app/display/display.h"

#include "math/scalar.h"
#include "render/subtitle.h"

#include <string.h>

/* In seconds. A change would be seen too late in a still that takes longer. */
static const double SLOW_STILL = 0.05;

static CellStyle choose_style(const Display *display)
{
    const Caps *caps = tty_caps(display->screen.tty);
    Colors colors = display->choices.colors_auto ? caps_best_colors(caps) : display->choices.colors;
    Glyphs glyphs =
        display->choices.glyphs_auto ? caps_best_glyphs(caps, colors) : display->choices.glyphs;
    return caps_style(caps, glyphs, colors);
}

Display display_new(PictureOptions choices, Renderer *renderer, Tty *tty)
{
    Display display = {.screen = {.tty = tty},
                       .choices = choices,
                       .job = {.renderer = renderer},
                       .is_stale = true};
    display.style = choose_style(&display);
    return display;
}

void display_free(Display *display)
{
    screen_free(&display->screen);
    pixel_display_free(&display->pixels);
    grid_free(&display->under_hud);
    hud_free(&display->hud);
    annotations_free(&display->annotations);
}

void display_set_world(Display *display, const World *world)
{
    display->settings = picture_options_settings(&display->choices, world);
    display->job.expects_quick = display->is_in_motion = false;
    display->is_stale = true;
    display->is_still_sent = false;
}

void display_set_choices(Display *display, PictureOptions choices, const World *world)
{
    Graphics graphics = display->choices.graphics;
    display->choices = choices;
    display_set_world(display, world);
    CellStyle style = choose_style(display);
    if (style.glyphs != display->style.glyphs || style.colors != display->style.colors ||
        graphics != choices.graphics)
        display_invalidate(display);
}

void display_set_section(Display *display, AxisSection section, const World *world)
{
    display->choices.section = section;
    display_set_world(display, world);
}

void display_set_file_status(Display *display, const FileStatus *file_status)
{
    FileStatus *old = &display->hud.file_status;
    display->is_status_stale |= memcmp(old, file_status, sizeof *file_status) != 0;
    display->is_stale |= strcmp(old->heading, file_status->heading) != 0 ||
                         strcmp(old->message, file_status->message) != 0;
    *old = *file_status;
}

void display_set_caption(Display *display, const char *caption)
{
    display->is_stale |= display->caption != caption;
    display->is_still_sent &= display->caption == caption;
    display->caption = caption;
}

unsigned display_overlays(const Display *display, CameraType camera)
{
    return picture_options_overlays(&display->choices, camera, true);
}

OverlaySubject display_overlay_subject(const Display *display, CameraType camera)
{
    return (OverlaySubject){.shown = display_overlays(display, camera),
                            .document = display->document,
                            .picture = &display->choices,
                            .readings = display->readings};
}

bool display_toggle_overlay(Display *display, CameraType camera, unsigned overlay)
{
    display->is_stale = true;
    return picture_options_toggle_overlay(&display->choices, camera, overlay);
}

double display_aspect(const Display *display)
{
    TtySize area = screen_picture_size(&display->screen);
    return area.columns * area.cell_aspect / area.rows;
}

void display_set_glyphs(Display *display, Glyphs glyphs)
{
    display->choices.glyphs = glyphs;
    display->choices.glyphs_auto = false;
    display_invalidate(display);
}

void display_set_colors(Display *display, Colors colors)
{
    display->choices.colors = colors;
    display->choices.colors_auto = false;
    display_invalidate(display);
}

void display_set_shading(Display *display, ShadingMode shading)
{
    display->settings.shading = display->choices.shading = shading;
    display->is_stale = true;
}

void display_notify(Display *display, double now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    hud_notify(&display->hud, now, format, arguments);
    va_end(arguments);
    display->is_status_stale = true;
}

void display_clear_notice(Display *display)
{
    display->is_status_stale |= display->hud.notice[0] != '\0';
    display->hud.notice[0] = '\0';
}

double display_expire_notice(Display *display, double now)
{
    display->is_status_stale |= hud_expire_notice(&display->hud, now);
    return hud_notice_end(&display->hud);
}

void display_request_frame(Display *display)
{
    display->is_stale = true;
}

void display_request_status(Display *display)
{
    display->is_status_stale = true;
}

void display_invalidate(Display *display)
{
    screen_forget(&display->screen);
    display->style = choose_style(display);
    display->is_stale = true;
    display->is_still_sent = false;
}

static bool same_vector(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static int count_panes(const Display *display)
{
    return display->document ? document_pane_count(display->document) : 1;
}

PaneBox display_pane_box(const Display *display, int pane)
{
    TtySize area = screen_picture_size(&display->screen);
    return panes_box(count_panes(display), pane, area.columns, area.rows);
}

int display_pane_at(const Display *display, int column, int row)
{
    TtySize area = screen_picture_size(&display->screen);
    return panes_find(count_panes(display), area.columns, area.rows, column, row);
}

void display_set_framing(const Display *display, CameraState *state)
{
    state->aspect = panes_aspect(count_panes(display), display_aspect(display));
    camera_state_set_framing(state, picture_options_framing(&display->choices));
}

bool display_has_moved(const Display *display, const CameraState *state)
{
    const Camera *drawn = &display->drawn_state.camera, *camera = &state->camera;
    return display->has_new_pose || drawn->type != camera->type ||
           !same_vector(drawn->position, camera->position) ||
           !same_vector(drawn->look, camera->look) || !same_vector(drawn->up, camera->up) ||
           (state->is_ortho && drawn->target_distance != camera->target_distance) ||
           display->drawn_state.fov != state->fov ||
           camera_state_is_chased(&display->drawn_state) != camera_state_is_chased(state) ||
           display->drawn_state.plane.race.is_on != state->plane.race.is_on;
}

static bool is_outdated(const Display *display)
{
    return display->is_stale || annotations_has_changed(&display->annotations);
}

bool display_is_settled(const Display *display, const CameraState *state)
{
    return display->is_still_sent && !is_outdated(display) && !display->is_status_stale &&
           !display_has_moved(display, state);
}

bool display_next_is_still(const Display *display, const CameraState *state)
{
    bool can_skip_moving = display->is_still_sent && !display->is_still_slow;
    return (can_skip_moving || !is_outdated(display)) && !display_has_moved(display, state);
}

static HudContext hud_context(const Display *display, RenderView view, CellStyle style,
                              Status status)
{
    TtySize area = screen_picture_size(&display->screen);
    return (HudContext){view.state,
                        view.list,
                        tty_caps(display->screen.tty),
                        style,
                        area.cell_aspect,
                        status.link_is_limit,
                        render_view_annotations(view, display_aspect(display)),
                        display_overlay_subject(display, view.state->camera.type)};
}

/* Onto a picture that is the same as `under_hud`. */
static Grid *draw_hud(Display *display, Grid *picture, RenderView view, CellStyle style,
                      Status status, Error *error)
{
    if (display->caption)
        subtitle_draw_cells(picture, style, display->caption);
    HudContext context = hud_context(display, view, style, status);
    return hud_draw(&display->hud, picture, context, error) ? picture : NULL;
}

static Grid *draw_picture(Display *display, RenderView view, CellStyle style, Status status,
                          Error *error)
{
    TtySize area = screen_picture_size(&display->screen);
    TextSize size = {int_min(area.columns, RENDER_MAX_COLUMNS), int_min(area.rows, RENDER_MAX_ROWS),
                     area.cell_aspect};
    view.caption = NULL; /* drawn below, so that it is sent exactly, as the HUD is */
    Grid *picture = frame_job_draw_cells(&display->job, view, size, style, error);
    if (!picture || !grid_copy(&display->under_hud, picture, error))
        return NULL;
    return draw_hud(display, picture, view, style, status, error);
}

static void prepare_still(Display *display, RenderView view, Status status, ScreenFrame *frame,
                          Error *error)
{
    CellStyle style = display->style;
    style.fine = true;
    if (!display->still || display->is_stale)
        display->still = draw_picture(display, view, style, status, error);
    else if (display->is_status_stale)
        display->still = grid_copy(display->still, &display->under_hud, error)
                             ? draw_hud(display, display->still, view, style, status, error)
                             : NULL;
    frame->picture = display->still;
}

static float moving_tolerance(const Display *display, float usual)
{
    return display->choices.lod == LOD_OFF ? 0 : usual;
}

static void prepare_moving(Display *display, RenderView view, Status status, Budget budget,
                           ScreenFrame *frame, Error *error)
{
    view.settings.lod_tolerance = moving_tolerance(display, LOD_CELL_TOLERANCE);
    display->still = NULL;
    frame->picture = draw_picture(display, view, display->style, status, error);
    if (frame->picture)
        budget_scale_note_frame(&display->budget_scale, display->job.seconds,
                                renderer_was_over_budget(display->job.renderer));
    frame->under_hud = &display->under_hud;
    frame->budget = budget.frame_bytes;
    frame->max_bytes = SIZE_MAX;
}

static void prepare_pixels(Display *display, RenderView view, Status status, Budget budget,
                           ScreenFrame *frame, Error *error)
{
    PixelDisplay *pixels = &display->pixels;
    display->still = NULL;
    if (!pixel_display_set_text(pixels, &display->hud,
                                hud_context(display, view, display->style, status), error))
        return;
    if (!view.is_moving) {
        pixel_display_draw_still(pixels, &display->job, view, budget, display->is_stale, frame,
                                 error);
    } else {
        view.settings.lod_tolerance = moving_tolerance(display, LOD_IMAGE_TOLERANCE);
        pixel_display_draw_moving(pixels, &display->job, view, budget, frame, error);
    }
}

void display_show_status(Display *display, Status status)
{
    int columns = screen_picture_size(&display->screen).columns;
    const StatusRow *line = hud_status_line(&display->hud, status, columns, &(Error){0});
    if (line) /* if not, the frame will report the failure */
        screen_show_status(&display->screen, line, display->style.colors);
    display->is_status_stale = true;
}

/* Gives the frame its picture, unless that fails or is cancelled. */
static void prepare(Display *display, RenderView view, bool is_still, Status status, Budget budget,
                    ScreenFrame *frame, Error *error)
{
    view.caption = display->caption;
    view.annotations = &display->annotations;
    view.is_moving = view.never_waits = !is_still;
    view.settings.budget_scale = budget_scale_value(&display->budget_scale);
    if (pixel_display_is_on(&display->pixels))
        prepare_pixels(display, view, status, budget, frame, error);
    else if (is_still)
        prepare_still(display, view, status, frame, error);
    else
        prepare_moving(display, view, status, budget, frame, error);
}

static void note_shown(Display *display, const CameraState *state, bool is_still, bool is_whole)
{
    display->is_stale = display->has_new_pose = display->is_status_stale = false;
    annotations_note_drawn(&display->annotations);
    display->is_still_sent = is_still && is_whole;
    display->is_in_motion = !is_still;
    display->drawn_state = *state;
}

bool display_draw(Display *display, RenderView view, Status status, Budget budget, size_t *bytes,
                  Error *error)
{
    *bytes = 0;
    ScreenFrame frame = {.style = display->style,
                         .max_bytes = budget.slice_bytes,
                         .wants_answer = budget.wants_answer};
    if (!display->screen.is_known &&
        !pixel_display_start(&display->pixels, display->choices.graphics, display->screen.tty,
                             error))
        return false;
    if (display->annotations.failed)
        return error_out_of_memory(error);
    display->is_stale = is_outdated(display);
    bool is_still = display_next_is_still(display, view.state);
    prepare(display, view, is_still, status, budget, &frame, error);
    if (!frame.picture && display->job.was_cancelled) {
        display->is_still_sent = false;
        return true;
    }
    if (is_still)
        display->is_still_slow = display->job.seconds > SLOW_STILL;

    int columns = screen_picture_size(&display->screen).columns;
    frame.status = hud_status_line(&display->hud, status, columns, error);
    ScreenResult result;
    if (!frame.picture || !frame.status || !screen_show(&display->screen, frame, &result, error))
        return false;
    note_shown(display, view.state, is_still, result.is_whole);
    *bytes = result.bytes;
    return true;
}
