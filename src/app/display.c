#include "app/display.h"

#include "app/help.h"
#include "math/scalar.h"

#include <stdarg.h>
#include <stdio.h>

static const double NOTICE_TIME = 2;

static CellStyle choose_style(const Options *options, const Caps *caps)
{
    Colors colors = options->colors_auto ? caps_best_colors(caps) : options->colors;
    Glyphs glyphs = options->glyphs_auto ? caps_best_glyphs(caps, colors) : options->glyphs;
    return caps_style(caps, glyphs, colors);
}

Display display_new(const Options *options, Studio *studio, Tty *tty)
{
    return (Display){.options = options,
                     .studio = studio,
                     .screen = {.tty = tty},
                     .style = choose_style(options, tty_caps(tty)),
                     .is_stale = true};
}

void display_free(Display *display)
{
    screen_free(&display->screen);
    grid_free(&display->help);
    buffer_free(&display->status_line);
}

void display_set_help(Display *display, bool shown)
{
    display->is_stale |= shown != display->shows_help;
    display->shows_help = shown;
    if (!shown)
        grid_free(&display->help);
}

void display_notify(Display *display, double now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(display->notice, sizeof display->notice, format, arguments);
    va_end(arguments);
    display->notice_end = now + NOTICE_TIME;
    display->is_stale = true;
}

double display_expire(Display *display, double now)
{
    if (display->notice[0] && now >= display->notice_end) {
        display->notice[0] = '\0';
        display->is_stale = true;
    }
    return display->notice[0] ? display->notice_end : INFINITY;
}

void display_touch(Display *display)
{
    display->is_stale = true;
}

void display_forget(Display *display)
{
    screen_forget(&display->screen);
    grid_free(&display->help);
    display->style = choose_style(display->options, tty_caps(display->screen.tty));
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
           display->drawn_rig.fov != rig->fov;
}

bool display_is_settled(const Display *display, const Rig *rig)
{
    return display->is_sharp && !display->is_stale && !display_has_moved(display, rig);
}

bool display_will_sharpen(const Display *display, const Rig *rig)
{
    return (display->is_sharp || !display->is_stale) && !display_has_moved(display, rig);
}

static bool draw_help(Display *display, Grid *picture, bool with_advice, Error *error)
{
    if (display->help.rows == 0 || (with_advice && !display->help_has_advice)) {
        PopupText text;
        help_write(&text, with_advice);
        display->help_has_advice = with_advice;
        TtySize room = {.columns = picture->columns, .rows = picture->rows};
        if (!popup_build(&display->help, &text, room, tty_caps(display->screen.tty), error))
            return false;
    }
    popup_stamp(&display->help, picture);
    return true;
}

static Grid *draw_picture(Display *display, Shot shot, CellStyle style, Status status, Error *error)
{
    TtySize room = screen_picture_size(&display->screen);
    TextSize size = {int_min(room.columns, STUDIO_MAX_COLUMNS), int_min(room.rows, STUDIO_MAX_ROWS),
                     room.cell_aspect};
    Grid *picture = studio_draw_cells(display->studio, shot, size, style, error);
    if (picture && display->shows_help && !draw_help(display, picture, status.link_is_limit, error))
        return NULL;
    return picture;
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

static void prepare_quick(Display *display, Shot shot, Status status, Quality quality,
                          ScreenFrame *frame, Error *error)
{
    shot.look.texture_blur = quality.texture_blur;
    display->still = NULL;
    frame->picture =
        draw_picture(display, shot, quality_style(quality, display->style), status, error);
    frame->thrift = quality.thrift;
    frame->max_bytes = SIZE_MAX;
}

bool display_draw(Display *display, Shot shot, Status status, Budget budget, size_t *bytes,
                  Error *error)
{
    status.notice = display->notice;
    status_write(&display->status_line, status, screen_picture_size(&display->screen).columns);
    if (display->status_line.failed)
        return error_out_of_memory(error);

    ScreenFrame frame = {.style = display->style,
                         .status = display->status_line.bytes,
                         .max_bytes = budget.slice_bytes,
                         .wants_answer = budget.wants_answer};
    if (display_will_sharpen(display, shot.rig))
        prepare_still(display, shot, status, &frame, error);
    else
        prepare_quick(display, shot, status, budget.quality, &frame, error);

    ScreenResult result;
    if (!frame.picture || !screen_show(&display->screen, frame, &result, error))
        return false;
    display->is_stale = false;
    display->is_sharp = display->still && result.is_whole;
    display->drawn_rig = *shot.rig;
    *bytes = result.bytes;
    return true;
}
