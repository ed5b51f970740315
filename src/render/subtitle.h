/* A caption at the bottom of a picture, centred, and wrapped at spaces and newlines. It takes at
 * most half of the picture, and ends in "..." if it needs more. A picture that has no room for one
 * line is left alone.
 *
 * The text is UTF-8, and may be anyone's: what is not printable is shown as '?'. */
#ifndef RENDER_SUBTITLE_H
#define RENDER_SUBTITLE_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"
#include "render/panes.h"

void subtitle_draw_image(Frame *frame, const char *text);
void subtitle_draw_cells(Grid *grid, CellStyle style, const char *text);

/* One line of such text, for the top left corner of a box of cells. Too long a line loses its
 * start, as the end of a path says more. */
void subtitle_draw_title(Grid *grid, CellStyle style, PaneBox box, const char *text);

/* A cell of the text's background. */
Cell subtitle_blank(CellStyle style);

/* Whether pixels can show all its characters. Those that they cannot are boxes. */
bool subtitle_is_in_font(const char *text);

#endif
