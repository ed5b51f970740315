/* How the list of parts looks: a box at the picture's left, and its keys on the status line. */
#ifndef APP_HUD_PART_LIST_VIEW_H
#define APP_HUD_PART_LIST_VIEW_H

#include "app/prompt/part_list.h"
#include "render/hud_canvas.h"
#include "term/status_row.h"

void part_list_view_draw(HudCanvas canvas, const PartList *list);
void part_list_view_write_line(StatusRow *row, const PartList *list, int columns);

#endif
