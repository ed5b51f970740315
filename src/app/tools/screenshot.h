/* Saves the viewer's picture as a PNG, with every overlay that is on but the instruments. */
#ifndef APP_TOOLS_SCREENSHOT_H
#define APP_TOOLS_SCREENSHOT_H

#include "app/display/display.h"
#include "app/playlist/tasks.h"

/* Writes the first termflight-NNN.png that the current folder lacks, and says on the status line
 * how that went. If one is still being drawn, it cancels that instead. */
void screenshot_take(Tasks *tasks, Display *display, const Options *options, Document *document,
                     const CameraState *state);

#endif
