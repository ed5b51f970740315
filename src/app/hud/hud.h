/* The head-up display (HUD), which the viewer adds to the picture: cells drawn over it, and the
 * status line under it. */
#ifndef APP_HUD_HUD_H
#define APP_HUD_HUD_H

#include "app/hud/file_status.h"
#include "app/hud/help.h"
#include "app/hud/status.h"
#include "app/overlays/compositor.h"
#include "app/prompt/menu.h"
#include "app/prompt/part_list.h"
#include "app/prompt/prompt.h"
#include "app/viewer/key_bindings.h"
#include "cell/grid.h"
#include "flight/camera_commands.h"
#include "render/annotation_draw.h"

#include <stdarg.h>

typedef enum { DIALOG_NONE, DIALOG_PROMPT, DIALOG_MENU, DIALOG_PARTS } Dialog;

/* A zeroed Hud is ready for use. */
typedef struct {
    Compositor compositor;
    FileStatus file_status;

    bool shows_help;
    unsigned unlisted_bindings; /* the help leaves out keys with any of these BINDING_ flags */
    HelpPage help_page;
    bool help_has_advice;
    bool shows_hint;

    Dialog dialog; /* it takes the place of the status line too */
    Prompt prompt;
    Menu menu;
    FieldNames field_names; /* for those two */
    PartList part_list;

    StatusRow status_row;
    char notice[STATUS_NOTICE_SIZE]; /* empty when there is none */
    double notice_end;
} Hud;

/* What lies under the HUD. */
typedef struct {
    const CameraState *state;
    const DrawList *list;
    const Caps *caps;
    CellStyle style;
    double cell_aspect;
    bool link_is_limit;
    AnnotationView annotation_view;
    OverlaySubject subject;
} HudContext;

void hud_free(Hud *hud);

void hud_set_help(Hud *hud, bool shown);

/* Moves by `step` pages, stopping at either end. False if no help of several pages is open. */
bool hud_page_help(Hud *hud, int step);

/* Puts a few printable words on the status line, from `now` for a moment. */
void hud_notify(Hud *hud, double now, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* Clears a notice whose time is up, and returns whether it did. */
bool hud_expire_notice(Hud *hud, double now);

/* When the notice's time is up; INFINITY if there is none. */
double hud_notice_end(const Hud *hud);

/* Replaces whole cells of `picture`, and reads none. */
bool hud_draw(Hud *hud, Grid *picture, HudContext context, Error *error);

/* Valid until the next call. NULL on failure. */
const StatusRow *hud_status_line(Hud *hud, Status status, int columns, Error *error);

#endif
