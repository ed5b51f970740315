/* The viewer's highlight on a scene's flaws, which it finds in the background. */
#ifndef APP_TOOLS_HIGHLIGHT_H
#define APP_TOOLS_HIGHLIGHT_H

#include "app/display/display.h"
#include "app/playlist/tasks.h"
#include "scene/measure/mesh_stats.h"

/* A zeroed Highlight is off. */
typedef struct {
    bool is_on;
    bool is_found;    /* `flaws` are those of the current world */
    bool is_reported; /* the counts have been shown */
    bool has_warned;  /* of this world's */
    Flaws flaws[PANES_MAX];
} Highlight;

/* Frees its memory, and stays on or off. Call it when the scene changes, and at the end. */
void highlight_reset(Highlight *highlight);

/* Follows the display's overlays. Starts the search when the edges are first wanted, and reports
 * them once they are found. */
void highlight_update(Highlight *highlight, Tasks *tasks, Document *document, Display *display);

/* Turns it off, unless the edges have been found. */
void highlight_cancel_search(Highlight *highlight, Tasks *tasks, Display *display);

/* Appends a warning of the flaws that have been found, once. */
void highlight_warn(Highlight *highlight, Buffer *lines, const Document *document);

#endif
