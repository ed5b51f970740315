/* Shows a picture above a status row.
 *
 * ncurses draws the status row, and the picture too where it can; our encoder draws truecolor and
 * whatever else terminfo or the locale would refuse. Each row has one owner at a time. */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "base/buffer.h"
#include "cell/grid.h"
#include "term/tty.h"

/* Set `tty` and zero the rest. */
typedef struct {
    Tty *tty;
    bool is_known;     /* the terminal still shows what we last drew */
    bool curses_draws; /* the picture */
    Grid shown;        /* what the encoder has drawn */
    Buffer bytes;
} Screen;

void screen_free(Screen *screen);

/* The room for the picture. A screen of one row has no status row. */
TtySize screen_picture_size(const Screen *screen);

/* Makes the next screen_show() clear the screen and draw everything. */
void screen_forget(Screen *screen);

/* Writes only what has changed. `picture` was made in `style` and is no larger than the room for
 * it. `status` is printable text. */
bool screen_show(Screen *screen, const Grid *picture, CellStyle style, const char *status,
                 Error *error);

#endif
