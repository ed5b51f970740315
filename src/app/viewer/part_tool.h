/* Connects the list of parts, and `set hide` and `set only`, to the document on show. */
#ifndef APP_VIEWER_PART_TOOL_H
#define APP_VIEWER_PART_TOOL_H

#include "app/document/document.h"
#include "app/document/part_patterns.h"
#include "term/event.h"

typedef struct Controls Controls;

/* What was hidden when that last changed, to hide it again after a reload. A zeroed one is empty.
 */
typedef struct {
    bool is_set, hides_rest;
    const char *name; /* the document's; only compared, as it may be gone */
    uint64_t *keys;   /* sorted hashes of the parts' names, with their ancestors' */
    size_t count;
    bool is_edited;        /* through the list, so that the options no longer say what is shown */
    PartPatterns patterns; /* that do, with --record */
} PartMemory;

void part_memory_free(PartMemory *memory);

/* Points the list and the prompt's completions to the parts on show. False if there are none. */
bool part_tool_connect(Controls *controls);

/* Carries out a key of the open list. False if it closes the list. */
bool part_tool_handle_input(Controls *controls, InputEvent input);

/* Shows what the `hide` and `only` settings choose, whatever the list has done. */
void part_tool_follow_filter(Controls *controls);

/* For a recording: a filter that chooses what is shown. It is valid until the next update. */
PartFilter part_tool_filter(const Controls *controls);

/* Call it for each new document. A reloaded one hides what the last did. */
void part_tool_follow_document(Controls *controls, bool is_reloaded);

/* Makes the world show what has been chosen, and says whether that has changed it. Its tasks are
 * then cancelled, and its flights may need planning again. No frame may be being drawn. */
bool part_tool_update(Controls *controls, bool *has_changed, Error *error);

#endif
