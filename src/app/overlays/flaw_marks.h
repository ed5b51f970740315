/* How a model's flaws are shown: open edges, non-manifold edges and flipped faces each have a
 * colour, and a letter where there are no colours. */
#ifndef APP_OVERLAYS_FLAW_MARKS_H
#define APP_OVERLAYS_FLAW_MARKS_H

#include "geometry/flaws.h"
#include "render/annotations.h"
#include "render/hud_canvas.h"

/* The annotations borrow the flaws. */
void flaw_marks_annotate(Annotations *annotations, const Flaws *flaws);

/* A row for each kind that there is, with its mark and count, in the top left corner. */
void flaw_marks_draw_key(HudCanvas canvas, const Flaws *flaws, int first_row);

#endif
