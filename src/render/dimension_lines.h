/* Dimensions on an image, as on a technical drawing: extension lines, a dimension line between
 * arrowheads, and the figure along it. */
#ifndef RENDER_DIMENSION_LINES_H
#define RENDER_DIMENSION_LINES_H

#include "render/annotation_draw.h"

/* Draws the view's dimensions and guides, in black or white to suit the background. */
void dimension_lines_draw(const AnnotationView *view, Frame *frame);

#endif
