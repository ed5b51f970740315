/* What the user's keys and mouse do to the viewer. */
#ifndef APP_VIEWER_CONTROLS_H
#define APP_VIEWER_CONTROLS_H

#include "app/gallery/gallery.h"
#include "app/tools/highlight.h"
#include "app/tools/tape.h"
#include "app/viewer/display.h"
#include "flight/helm.h"

/* Set the pointers, and zero the rest. */
typedef struct {
    const Options *options;
    Helm *helm;
    Display *display;
    Traffic *traffic;
    Gallery *gallery;
    Tty *tty;

    bool shows_box;
    Highlight highlight; /* the owner frees it */
    bool has_quit;
    bool has_jumped; /* the camera has, since this was last cleared */
    Buffer marks;    /* a shell command for each marked view; the owner frees it */
    Tape tape;       /* the owner has it forget */
} Controls;

bool controls_obey(Controls *controls, InputEvent input, double now, Error *error);

/* Releases every key. Call it when their releases may have gone to another program. */
void controls_let_go(Controls *controls);

#endif
