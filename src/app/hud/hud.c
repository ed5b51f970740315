#include "app/hud/hud.h"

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

void hud_free(Hud *hud)
{
    compositor_free(&hud->compositor);
    buffer_free(&hud->status_row.text);
}

void hud_set_help(Hud *hud, bool shown)
{
    hud->shows_help = shown;
    hud->help_page = (HelpPage){0};
    hud->help_has_advice = false;
}

bool hud_page_help(Hud *hud, int step)
{
    HelpPage *page = &hud->help_page;
    if (!hud->shows_help || page->count == 1)
        return false;
    page->index = int_clamp(page->index + step, 0, int_max(page->count - 1, 0));
    return true;
}

void hud_notify(Hud *hud, double now, const char *format, va_list arguments)
{
    vsnprintf(hud->notice, sizeof hud->notice, format, arguments);
    hud->notice_end = now + fmax(NOTICE_TIME, TIME_PER_LETTER * (double)strlen(hud->notice));
}

bool hud_expire_notice(Hud *hud, double now)
{
    if (now < hud_notice_end(hud))
        return false;
    hud->notice[0] = '\0';
    return true;
}

double hud_notice_end(const Hud *hud)
{
    return hud->notice[0] ? hud->notice_end : INFINITY;
}

/* The advice stays once it is given, or the title would flicker. */
static void draw_help(Hud *hud, HudCanvas canvas, HudContext context)
{
    hud->help_has_advice |= context.link_is_limit;
    help_draw(canvas,
              (HelpTopic){context.state->camera.type, hud->unlisted_bindings, hud->help_has_advice},
              &hud->help_page);
}

bool hud_draw(Hud *hud, Grid *picture, HudContext context, Error *error)
{
    annotation_labels_draw(&context.annotation_view, picture, context.style);
    HudCanvas canvas = {
        .picture = picture, .style = context.style, .cell_aspect = context.cell_aspect};
    const FileStatus *file_status = &hud->file_status;
    if (hud->dialog != DIALOG_NONE)
        context.subject.shown &= ~(unsigned)OVERLAY_INSTRUMENTS;
    if (hud->shows_help)
        draw_help(hud, canvas, context);
    else if (file_status->message[0])
        box_draw_message(canvas, BOX_CENTER, file_status->heading, file_status->message,
                         HUD_BRIGHT);
    else if (!compositor_draw_text(&hud->compositor, canvas, &context.subject,
                                   (RenderView){.list = context.list, .state = context.state},
                                   error))
        return false;
    if (hud->shows_hint)
        hint_draw(canvas, context.state,
                  context.list->environment.terrain.kind == TERRAIN_MOUNTAINS);
    if (hud->dialog == DIALOG_PROMPT)
        prompt_view_draw(canvas, &hud->prompt);
    if (hud->dialog == DIALOG_MENU)
        menu_view_draw(canvas, &hud->menu);
    if (hud->dialog == DIALOG_PARTS)
        part_list_view_draw(canvas, &hud->part_list);
    return true;
}

const StatusRow *hud_status_line(Hud *hud, Status status, int columns, Error *error)
{
    const FileStatus *file_status = &hud->file_status;
    status.name = file_status->name;
    status.place = file_status->place;
    status.notice = hud->notice[0] ? hud->notice : file_status->alert;
    status.lacks_scene = file_status->message[0] != '\0';
    if (hud->dialog == DIALOG_PROMPT)
        prompt_view_write_line(&hud->status_row, &hud->prompt.line, columns);
    else if (hud->dialog == DIALOG_MENU)
        menu_view_write_line(&hud->status_row, &hud->menu, status.notice, columns);
    else if (hud->dialog == DIALOG_PARTS)
        part_list_view_write_line(&hud->status_row, &hud->part_list, columns);
    else
        status_write(&hud->status_row, status, columns);
    if (!hud->status_row.text.failed)
        return &hud->status_row;
    error_out_of_memory(error);
    return NULL;
}
