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
    return (Display){.studio = studio,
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
    display->is_stale = true;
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
    return display->is_fine && !display->is_stale && !display_has_moved(display, rig);
}

static bool draw_help(Display *display, Grid *picture, Error *error)
{
    if (display->help.rows == 0) {
        PopupText text;
        help_write(&text);
        TtySize room = {.columns = picture->columns, .rows = picture->rows};
        if (!popup_build(&display->help, &text, room, tty_caps(display->screen.tty), error))
            return false;
    }
    popup_stamp(&display->help, picture);
    return true;
}

bool display_draw(Display *display, Shot shot, Status status, bool fine, Error *error)
{
    TtySize room = screen_picture_size(&display->screen);
    TextSize size = {int_min(room.columns, STUDIO_MAX_COLUMNS), int_min(room.rows, STUDIO_MAX_ROWS),
                     room.cell_aspect};
    CellStyle style = display->style;
    style.fine = fine;
    Grid *picture = studio_draw_cells(display->studio, shot, size, style, error);
    if (!picture || (display->shows_help && !draw_help(display, picture, error)))
        return false;

    status.notice = display->notice;
    status_write(&display->status_line, status, room.columns);
    if (display->status_line.failed)
        return error_out_of_memory(error);

    display->is_stale = false;
    display->is_fine = fine;
    display->drawn_rig = *shot.rig;
    return screen_show(&display->screen, picture, style, display->status_line.bytes, error);
}
