#include "app/viewer/display.h"

#include "math/scalar.h"

#include <string.h>

static CellStyle choose_style(const Display *display)
{
    const Caps *caps = tty_caps(display->screen.tty);
    Colors colors = display->choices.colors_auto ? caps_best_colors(caps) : display->choices.colors;
    Glyphs glyphs =
        display->choices.glyphs_auto ? caps_best_glyphs(caps, colors) : display->choices.glyphs;
    return caps_style(caps, glyphs, colors);
}

Display display_new(PictureOptions choices, Studio *studio, Tty *tty)
{
    Display display = {.studio = studio,
                       .screen = {.tty = tty},
                       .choices = choices,
                       .pixels = {.studio = studio},
                       .is_stale = true};
    display.style = choose_style(&display);
    return display;
}

void display_free(Display *display)
{
    screen_free(&display->screen);
    pixels_free(&display->pixels);
    overlay_free(&display->overlay);
    sketch_free(&display->sketch);
}

void display_set_scene(Display *display, const Scene *scene)
{
    display->look = picture_options_look(&display->choices, scene);
    display->is_stale = true;
    display->is_sharp = false;
}

void display_set_cut(Display *display, Cut cut, const Scene *scene)
{
    display->choices.cut = cut;
    display_set_scene(display, scene);
}

void display_set_caption(Display *display, const Caption *caption)
{
    display->is_stale |= memcmp(&display->overlay.caption, caption, sizeof *caption) != 0;
    display->overlay.caption = *caption;
}

double display_aspect(const Display *display)
{
    TtySize room = screen_picture_size(&display->screen);
    return room.columns * room.cell_aspect / room.rows;
}

void display_set_glyphs(Display *display, Glyphs glyphs)
{
    display->choices.glyphs = glyphs;
    display->choices.glyphs_auto = false;
    display_forget(display);
}

void display_set_colors(Display *display, Colors colors)
{
    display->choices.colors = colors;
    display->choices.colors_auto = false;
    display_forget(display);
}

void display_set_shading(Display *display, ShadingMode shading)
{
    display->look.shading = display->choices.shading = shading;
    display->is_stale = true;
}

void display_notify(Display *display, double now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    overlay_notify(&display->overlay, now, format, arguments);
    va_end(arguments);
    display->is_stale = true;
}

void display_withdraw_notice(Display *display)
{
    display->is_stale |= display->overlay.notice[0] != '\0';
    display->overlay.notice[0] = '\0';
}

double display_expire(Display *display, double now)
{
    display->is_stale |= overlay_expire(&display->overlay, now);
    return overlay_notice_end(&display->overlay);
}

void display_touch(Display *display)
{
    display->is_stale = true;
}

void display_forget(Display *display)
{
    screen_forget(&display->screen);
    overlay_forget(&display->overlay);
    display->style = choose_style(display);
    display->is_stale = true;
    display->is_sharp = false;
}

static bool same_vector(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool display_has_moved(const Display *display, const Rig *rig)
{
    const Camera *drawn = &display->drawn_rig.camera, *camera = &rig->camera;
    return drawn->type != camera->type || !same_vector(drawn->position, camera->position) ||
           !same_vector(drawn->look, camera->look) || !same_vector(drawn->up, camera->up) ||
           display->drawn_rig.fov != rig->fov || display->drawn_rig.caption != rig->caption;
}

static bool is_outdated(const Display *display)
{
    return display->is_stale || sketch_has_changed(&display->sketch);
}

void display_hurry(Display *display)
{
    display->is_sharp &= !is_outdated(display);
}

bool display_is_settled(const Display *display, const Rig *rig)
{
    return display->is_sharp && !is_outdated(display) && !display_has_moved(display, rig);
}

bool display_will_sharpen(const Display *display, const Rig *rig)
{
    return (display->is_sharp || !is_outdated(display)) && !display_has_moved(display, rig);
}

static OverlayContext overlay_context(const Display *display, Shot shot, CellStyle style,
                                      Status status)
{
    TtySize room = screen_picture_size(&display->screen);
    return (OverlayContext){shot.rig,
                            tty_caps(display->screen.tty),
                            style,
                            room.cell_aspect,
                            status.link_is_limit,
                            shot_tracing(shot, display_aspect(display))};
}

static Grid *draw_picture(Display *display, Shot shot, CellStyle style, Status status, Error *error)
{
    TtySize room = screen_picture_size(&display->screen);
    TextSize size = {int_min(room.columns, STUDIO_MAX_COLUMNS), int_min(room.rows, STUDIO_MAX_ROWS),
                     room.cell_aspect};
    Grid *picture = studio_draw_cells(display->studio, shot, size, style, error);
    OverlayContext context = overlay_context(display, shot, style, status);
    return picture && overlay_stamp(&display->overlay, picture, context, error) ? picture : NULL;
}

static void prepare_still(Display *display, Shot shot, Status status, ScreenFrame *frame,
                          Error *error)
{
    CellStyle style = display->style;
    style.fine = true;
    if (!display->still || display->is_stale)
        display->still = draw_picture(display, shot, style, status, error);
    frame->picture = display->still;
}

static float moving_grain(const Display *display, float usual)
{
    return display->choices.lod == LOD_OFF ? 0 : usual;
}

static void prepare_quick(Display *display, Shot shot, Status status, Quality quality,
                          ScreenFrame *frame, Error *error)
{
    shot.look.texture_blur = quality.texture_blur;
    shot.look.grain = moving_grain(display, STUDIO_CELL_GRAIN);
    display->still = NULL;
    frame->picture =
        draw_picture(display, shot, quality_style(quality, display->style), status, error);
    frame->thrift = quality.thrift;
    frame->max_bytes = SIZE_MAX;
}

static void prepare_pixels(Display *display, Shot shot, Status status, Budget budget,
                           ScreenFrame *frame, Error *error)
{
    Pixels *pixels = &display->pixels;
    display->still = NULL;
    if (!pixels_lay_text(pixels, &display->overlay,
                         overlay_context(display, shot, display->style, status), error))
        return;
    if (display_will_sharpen(display, shot.rig)) {
        pixels_draw_still(pixels, shot, budget, display->is_stale, frame, error);
    } else {
        shot.look.grain = moving_grain(display, STUDIO_IMAGE_GRAIN);
        pixels_draw_quick(pixels, shot, budget, frame, error);
    }
}

bool display_draw(Display *display, Shot shot, Status status, Budget budget, size_t *bytes,
                  Error *error)
{
    int columns = screen_picture_size(&display->screen).columns;
    const char *status_line = overlay_status_line(&display->overlay, status, columns, error);
    if (!status_line)
        return false;

    ScreenFrame frame = {.style = display->style,
                         .status = status_line,
                         .max_bytes = budget.slice_bytes,
                         .wants_answer = budget.wants_answer};
    if (!display->screen.is_known &&
        !pixels_start(&display->pixels, display->choices.graphics, display->screen.tty, error))
        return false;
    if (display->sketch.failed)
        return error_out_of_memory(error);
    display->is_stale = is_outdated(display);
    bool is_still = display_will_sharpen(display, shot.rig);
    shot.sketch = &display->sketch;
    shot.is_hurried = !is_still;
    if (pixels_are_shown(&display->pixels))
        prepare_pixels(display, shot, status, budget, &frame, error);
    else if (is_still)
        prepare_still(display, shot, status, &frame, error);
    else
        prepare_quick(display, shot, status, budget.quality, &frame, error);

    ScreenResult result;
    if (!frame.picture || !screen_show(&display->screen, frame, &result, error))
        return false;
    display->is_stale = false;
    sketch_note_drawn(&display->sketch);
    display->is_sharp = is_still && result.is_whole;
    display->drawn_rig = *shot.rig;
    *bytes = result.bytes;
    return true;
}
