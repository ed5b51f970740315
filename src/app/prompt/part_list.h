/* The state of the list of parts, and what keys do to it. It hides nothing and draws nothing. */
#ifndef APP_PROMPT_PART_LIST_H
#define APP_PROMPT_PART_LIST_H

#include "app/prompt/line_editor.h"
#include "scene/parts.h"
#include "term/event.h"

typedef struct {
    /* The caller keeps these two up to date. There is at least one part. */
    const Parts *parts;
    const bool *is_hidden;

    int32_t selected;
    bool is_searching; /* keys go to `search` */
    LineEditor search;
    Error mistake; /* shown until the next key; empty if there is none */
} PartList;

/* The last three are for the selected part. */
typedef enum {
    PART_LIST_GOES_ON,
    PART_LIST_CLOSES,
    PART_LIST_SHOWS_ALL,
    PART_LIST_TOGGLES,
    PART_LIST_ISOLATES,
    PART_LIST_FRAMES,
} PartListAction;

/* Takes keys, text and the wheel. */
PartListAction part_list_handle_input(PartList *list, InputEvent input);

#endif
