/* What --kiosk limits: the size of the picture, and what a visitor may type. */
#ifndef APP_VIEWER_KIOSK_H
#define APP_VIEWER_KIOSK_H

#include "app/viewer/controls.h"

/* A visitor's terminal can report any size, and memory grows with it: about a kilobyte for each
 * cell. These limits keep the viewer under 150 MiB, besides its model. */
enum {
    KIOSK_MAX_COLUMNS = 480, /* these fill a 3840x2160 screen with cells of 8x16 */
    KIOSK_MAX_ROWS = 135,
    KIOSK_MAX_PIXELS = 2560 * 1600, /* a larger picture is drawn in characters */
};

/* Refuses a typed line that opens a file, or would take too much time or memory. */
bool kiosk_check_line(const Controls *controls, const Script *script, Error *error);

/* Refuses to load a document again once typed lines have done so many times. */
bool kiosk_check_reload(const Document *document, Error *error);

#endif
