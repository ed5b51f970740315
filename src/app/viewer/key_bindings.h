/* The viewer's keys. One table gives each its handler and its line in the help. */
#ifndef APP_VIEWER_KEY_BINDINGS_H
#define APP_VIEWER_KEY_BINDINGS_H

#include "flight/control/key_state.h"
#include "term/event.h"

#include <stddef.h>

typedef struct Controls Controls;

/* What a handler is told. */
typedef struct {
    EventType type;
    Control control; /* the binding's, with the direction reversed for its second key */
    int index;       /* of the key within a BINDING_RANGE */
    double now;
} KeyEvent;

typedef void KeyHandler(Controls *controls, KeyEvent key);

/* By default the handler runs once for a press, and the notice on the status line is cleared
 * first, since it may no longer be true. */
enum {
    BINDING_HELD = 1 << 0,          /* it also gets repeats and the release, and keeps the notice */
    BINDING_REPEATS = 1 << 1,       /* it also gets repeats */
    BINDING_RANGE = 1 << 2,         /* every key from the first to the second is bound */
    BINDING_KEEPS_NOTICE = 1 << 3,  /* the notice is not cleared */
    BINDING_NOT_IN_KIOSK = 1 << 4,  /* the handler refuses with --kiosk */
    BINDING_NEEDS_FILES = 1 << 5,   /* it does nothing unless there are several files */
    BINDING_NEEDS_CLIPS = 1 << 6,   /* or an animation */
    BINDING_NEEDS_ROLL = 1 << 7,    /* or a camera that rolls */
    BINDING_NEEDS_SECTION = 1 << 8, /* these two follow another key, which shows what they act on */
    BINDING_NEEDS_CROSSHAIR = 1 << 9,
    BINDING_CANCELS = 1 << 10, /* it does nothing unless there is a task, a point or a crosshair */
    BINDING_OPENS_DIALOG = 1 << 11, /* the keys after it are the prompt's or the menu's */
    BINDING_PAUSES = 1 << 12,       /* it does nothing unless there is a show or an animation */
    BINDING_NEEDS_MODEL = 1 << 13,
    BINDING_STEPS = 1 << 14, /* or an animation, a sequence or a photograph */
    BINDING_NEEDS_PARTS = 1 << 15,
};

/* The headings of the help. */
typedef enum {
    GROUP_MOVE,
    GROUP_CAMERA,
    GROUP_PICTURE,
    GROUP_INSPECT,
    GROUP_GENERAL,
    GROUP_COUNT
} BindingGroup;

typedef struct {
    Key keys[2]; /* the second is optional; letters are in lower case */
    KeyHandler *handler;
    const char *help;
    unsigned flags;
    Control control; /* of the first key. A key that steps a value has only a direction. */
    BindingGroup group;
    const char *plane_help, *orbit_help; /* in place of `help` for that camera, unless NULL */
} KeyBinding;

extern const KeyBinding KEY_BINDINGS[];
extern const size_t KEY_BINDING_COUNT;

/* Sets the control and index of `event`. NULL if the key is not bound. A letter's case is ignored,
 * and = counts as the + that shares its key. */
const KeyBinding *key_binding_find(Key key, KeyEvent *event);

#endif
