#include "app/hud/overlay.h"

#include "app/hud/box.h"
#include "app/hud/hint.h"
#include "app/hud/menu_view.h"
#include "app/hud/part_list_view.h"
#include "app/hud/prompt_view.h"
#include "math/scalar.h"
#include "render/annotation_labels.h"

#include <stdio.h>
#include <string.h>

/* In seconds. A long notice stays for as long as it takes to read. */
static const double NOTICE_TIME = 2, TIME_PER_LETTER = 0.06;

void overlay_free(Overlay *overlay)
{
    compositor_free(&overlay->compositor);
    buffer_free(&overlay->status_row.text);
}

void overlay_set_help(Overlay *overlay, bool shown)
{
    overlay->shows_help = shown;
    overlay->help_page = (HelpPage){0};
    overlay->help_has_advice = false;
}

bool overlay_page_help(Overlay *overlay, int step)
{
    HelpPage *page = &overlay->help_page;
    if (!overlay->shows_help || page->count == 1)
        return false;
    page->index = int_clamp(page->index + step, 0, int_max(page->count - 1, 0));
    return true;
}

void overlay_notify(Overlay *overlay, double now, const char *format, va_list arguments)
{
    vsnprintf(overlay->notice, sizeof overlay->notice, format, arguments);
    overlay->notice_end =
        now + fmax(NOTICE_TIME, TIME_PER_LETTER * (double)strlen(overlay->notice));
}

bool overlay_expire_notice(Overlay *overlay, double now)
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

/* The advice stays once it is given, or the title would flicker. */
static void draw_help(Overlay *overlay, HudCanvas canvas, OverlayContext context)
{
    overlay->help_has_advice |= context.link_is_limit;
    help_draw(canvas,
              (HelpTopic){context.state->camera.type, overlay->unlisted_bindings,
                          overlay->help_has_advice},
              &overlay->help_page);
}

bool overlay_draw(Overlay *overlay, Grid *picture, OverlayContext context, Error *error)
{
    annotation_labels_draw(&context.annotation_view, picture, context.style);
    HudCanvas canvas = {
        .picture = picture, .style = context.style, .cell_aspect = context.cell_aspect};
    const FileStatus *file_status = &overlay->file_status;
    CameraType camera = context.state->camera.type;
    if (overlay->dialog != DIALOG_NONE)
        context.subject.shown &= ~(unsigned)OVERLAY_INSTRUMENTS;
    if (overlay->shows_help)
        draw_help(overlay, canvas, context);
    else if (file_status->message[0])
        box_draw_message(canvas, BOX_CENTER, file_status->heading, file_status->message,
                         HUD_BRIGHT);
    else if (!compositor_draw_text(&overlay->compositor, canvas, &context.subject,
                                   (RenderView){.list = context.list, .state = context.state},
                                   error))
        return false;
    if (overlay->shows_hint)
        hint_draw(canvas, camera, context.list->environment.terrain.kind == TERRAIN_MOUNTAINS);
    if (overlay->dialog == DIALOG_PROMPT)
        prompt_view_draw(canvas, &overlay->prompt);
    if (overlay->dialog == DIALOG_MENU)
        menu_view_draw(canvas, &overlay->menu);
    if (overlay->dialog == DIALOG_PARTS)
        part_list_view_draw(canvas, &overlay->part_list);
    return true;
}

const StatusRow *overlay_status_line(Overlay *overlay, Status status, int columns, Error *error)
{
    const FileStatus *file_status = &overlay->file_status;
    status.name = file_status->name;
    status.place = file_status->place;
    status.notice = overlay->notice[0] ? overlay->notice : file_status->alert;
    status.lacks_scene = file_status->message[0] != '\0';
    if (overlay->dialog == DIALOG_PROMPT)
        prompt_view_write_line(&overlay->status_row, &overlay->prompt.line, columns);
    else if (overlay->dialog == DIALOG_MENU)
        menu_view_write_line(&overlay->status_row, &overlay->menu, status.notice, columns);
    else if (overlay->dialog == DIALOG_PARTS)
        part_list_view_write_line(&overlay->status_row, &overlay->part_list, columns);
    else
        status_write(&overlay->status_row, status, columns);
    if (!overlay->status_row.text.failed)
        return &overlay->status_row;
    error_out_of_memory(error);
    return NULL;
}
