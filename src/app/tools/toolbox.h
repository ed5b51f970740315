/* The viewer's tools: dimensions, bad edges, sections, measuring, animation, screenshots and
 * bookmarks. */
#ifndef APP_TOOLS_TOOLBOX_H
#define APP_TOOLS_TOOLBOX_H

#include "app/playlist/playlist.h"
#include "app/tools/highlight.h"
#include "app/tools/measure.h"
#include "app/tools/playback.h"

/* Set the pointers, and zero the rest. */
typedef struct {
    Playlist *playlist;
    const CameraState *state;
    Display *display;

    Highlight highlight;
    Measure measure;
    Playback playback; /* set it for each document */
    Buffer bookmarks;  /* a shell command for each bookmarked view */
} Toolbox;

void toolbox_free(Toolbox *tools);

/* Drops the picked points and the bad edges. Call it whenever the world changes. */
void toolbox_reset(Toolbox *tools);

/* Turns every tool off. */
void toolbox_put_away(Toolbox *tools);

/* Call it when the pose has changed. Bad edges are found anew, unless the clip is running. */
void toolbox_follow_pose(Toolbox *tools);

/* What the tools' keys do. Each says what happened in a notice that starts at `now`. */
void toolbox_toggle_dimensions(Toolbox *tools, double now);
void toolbox_toggle_crosshair(Toolbox *tools, double now);
void toolbox_toggle_flaws(Toolbox *tools, double now);
void toolbox_toggle_pause(Toolbox *tools, double now);
void toolbox_step_clip(Toolbox *tools, int direction, double now);
bool toolbox_next_clip(Toolbox *tools, double now); /* false if there are no clips */
void toolbox_screenshot(Toolbox *tools, double now);
void toolbox_bookmark(Toolbox *tools, const InputOptions *input, double now);

/* Moves the section plane by a step (1 or -1), or with 0 goes to the next axis. */
void toolbox_change_section(Toolbox *tools, int direction, double now);

/* If the crosshair is hidden, it shows it instead. */
void toolbox_pick_at_crosshair(Toolbox *tools, double now);

/* Picks the point under a cell of the picture. */
void toolbox_pick(Toolbox *tools, int column, int row);

/* Rewrites the display's annotations with what each tool shows. */
void toolbox_annotate(Toolbox *tools);

#endif
