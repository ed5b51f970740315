/* A framed box of text over the picture. Whatever does not fit is left out. */
#ifndef APP_HUD_BOX_H
#define APP_HUD_BOX_H

#include "cell/cluster.h"
#include "render/hud_canvas.h"

/* What the frame and its padding add to the text's size. */
enum { BOX_EXTRA_COLUMNS = 4, BOX_EXTRA_ROWS = 2 };

/* The room for text, which may be none. */
typedef struct {
    HudCanvas canvas;
    int left, top, columns, rows;
} Box;

typedef enum { BOX_CENTER, BOX_BOTTOM, BOX_BOTTOM_LEFT } BoxPlace;

/* Draws an empty box for that much text, or for as much as the picture has room for. */
Box box_draw(HudCanvas canvas, BoxPlace place, int columns, int rows, const char *title);

/* Writes any text, in the columns that cluster_measure() gives. Rows -1 and `rows` are the
 * frame's. Returns the column after the text. */
int box_write(Box box, int column, int row, const char *text, HudColor color);

/* The same for text that is selected. */
int box_write_selected(Box box, int column, int row, const char *text);

/* Draws a line from `column` up to `end`. */
void box_rule(Box box, int column, int end, int row);

/* Writes a key and what it does into the bottom of the frame, if both fit. Returns the column for
 * the next. */
int box_write_key(Box box, int column, const char *key, const char *label);

/* A box with a paragraph in it. */
void box_draw_message(HudCanvas canvas, BoxPlace place, const char *title, const char *text,
                      HudColor color);

#endif
