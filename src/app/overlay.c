#include "app/overlay.h"

#include "app/help.h"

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
    overlay_forget(overlay);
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
        if (!popup_build(&overlay->help, &text, room, context.caps, error))
            return false;
    }
    popup_stamp(&overlay->help, picture);
    return true;
}

bool overlay_stamp(Overlay *overlay, Grid *picture, OverlayContext context, Error *error)
{
    return !overlay->shows_help || stamp_help(overlay, picture, context, error);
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
