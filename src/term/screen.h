/* Shows a picture above a status row.
 *
 * ncurses draws the status row, and the picture too where it can; our encoder draws the styles that
 * suit rd_encoder.h, and whatever terminfo or the locale would refuse. Each row has one owner at a
 * time. */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "base/buffer.h"
#include "cell/grid.h"
#include "encode/lossy_encoder.h"
#include "term/status_row.h"
#include "term/tty.h"

#define SCREEN_STATUS_REQUEST "\033[5n"

/* Set `tty` and zero the rest. */
typedef struct {
    Tty *tty;
    bool is_known;     /* the terminal still shows what we last drew */
    bool curses_draws; /* ncurses draws the picture, and not our encoder */
    Grid shown;
    Buffer bytes;
    LossyEncoder encoder;
} Screen;

void screen_free(Screen *screen);

/* The room for the picture. A screen of one row has no status row. */
TtySize screen_picture_size(const Screen *screen);

/* Makes the next screen_show() clear the screen and draw everything. */
void screen_forget(Screen *screen);

typedef struct {
    const Grid *picture;     /* no larger than the room for it */
    CellStyle style;         /* the user's, which decides who draws */
    const StatusRow *status; /* no wider than the screen */
    size_t max_bytes;        /* roughly; what does not fit is left as it was */
    bool wants_answer;       /* ends the frame with a status request */

    /* Only for a moving picture, which is always sent whole. Where the style allows, it is
     * approximated to fit the budget, except for the cells that differ from `under_hud`. */
    const Grid *under_hud;
    double budget; /* in bytes; may be INFINITY */

    const Buffer *images; /* NULL, or bytes that draw real pixels, written after the cells */
    RowRange erased;      /* where they may erase text, which is then written again */
    bool has_more_images; /* of this picture, for later frames */
} ScreenFrame;

typedef struct {
    size_t bytes; /* estimated where ncurses wrote them */
    bool is_whole;
} ScreenResult;

/* Writes only what has changed. */
bool screen_show(Screen *screen, ScreenFrame frame, ScreenResult *result, Error *error);

/* Leaves the picture as it is. */
void screen_show_status(Screen *screen, const StatusRow *status, Colors colors);

#endif
