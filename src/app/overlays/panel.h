/* Where the two instruments in the bottom corners lie. They share their rows, which leaves the most
 * rows free for the encoder to scroll. */
#ifndef APP_OVERLAYS_PANEL_H
#define APP_OVERLAYS_PANEL_H

#include "render/hud_canvas.h"

/* The face, which has a row of text above it and another below. It has an even number of rows, and
 * an odd number of columns. */
typedef struct {
    int left, top, columns, rows;
} Panel;

typedef enum { PANEL_LEFT, PANEL_RIGHT } PanelSide;

/* Within a quarter of the width. It has no rows if there is no room. */
Panel panel_place(HudCanvas canvas, PanelSide side);

/* Clears the rows of text. Without colour it also draws the sides, to set the face off. */
void panel_draw_frame(HudCanvas canvas, Panel panel);

/* NULL outside the face. */
Cell *panel_cell(HudCanvas canvas, Panel panel, int column, int row);

#endif
