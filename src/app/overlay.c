#include "app/overlay.h"

#include "app/attitude.h"
#include "app/compass.h"
#include "app/help.h"
#include "math/scalar.h"

#include <stdio.h>

static const double NOTICE_TIME = 2;

void overlay_free(Overlay *overlay)
{
    grid_free(&overlay->help);
    buffer_free(&overlay->status_line);
}

void overlay_forget(Overlay *overlay)
{
    grid_free(&overlay->help);
}

void overlay_set_help(Overlay *overlay, bool shown)
{
    overlay->shows_help = shown;
    overlay->help_page = (PopupPage){0};
    overlay_forget(overlay);
}

bool overlay_turn_help(Overlay *overlay, int step)
{
    PopupPage *page = &overlay->help_page;
    if (!overlay->shows_help || page->count == 1)
        return false;
    page->index = int_clamp(page->index + step, 0, int_max(page->count - 1, 0));
    overlay_forget(overlay);
    return true;
}

void overlay_notify(Overlay *overlay, double now, const char *format, va_list arguments)
{
    vsnprintf(overlay->notice, sizeof overlay->notice, format, arguments);
    overlay->notice_end = now + NOTICE_TIME;
}

bool overlay_expire(Overlay *overlay, double now)
{
    if (now < overlay_notice_end(overlay))
        return false;
    overlay->notice[0] = '\0';
    return true;
}

double overlay_notice_end(const Overlay *overlay)
{
    return overlay->notice[0] ? overlay->notice_end : INFINITY;
}

static bool stamp_help(Overlay *overlay, Grid *picture, OverlayContext context, Error *error)
{
    if (overlay->help.rows == 0 || (context.link_is_limit && !overlay->help_has_advice)) {
        PopupText text;
        help_write(&text, context.link_is_limit);
        overlay->help_has_advice = context.link_is_limit;
        TtySize room = {.columns = picture->columns, .rows = picture->rows};
        if (!popup_build(&overlay->help, &text, &overlay->help_page, room, context.caps, error))
            return false;
    }
    popup_stamp(&overlay->help, picture);
    return true;
}

static void stamp_instruments(Grid *picture, OverlayContext context)
{
    Panel panel = {picture, context.style, context.cell_aspect};
    compass_stamp(panel, context.rig);
    if (context.rig->camera.type == CAMERA_AIRCRAFT)
        attitude_stamp(panel, &context.rig->camera);
}

bool overlay_stamp(Overlay *overlay, Grid *picture, OverlayContext context, Error *error)
{
    if (overlay->shows_help)
        return stamp_help(overlay, picture, context, error);
    if (!overlay->hides_instruments)
        stamp_instruments(picture, context);
    return true;
}

const char *overlay_status_line(Overlay *overlay, Status status, int columns, Error *error)
{
    status.notice = overlay->notice;
    status_write(&overlay->status_line, status, columns);
    if (!overlay->status_line.failed)
        return overlay->status_line.bytes;
    error_out_of_memory(error);
    return NULL;
}
