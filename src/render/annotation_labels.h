/* Places the labels of annotations on a picture of cells, greedily in their order. */
#ifndef RENDER_ANNOTATION_LABELS_H
#define RENDER_ANNOTATION_LABELS_H

#include "render/annotation_draw.h"

/* Replaces whole cells, and reads none. Labels keep inside the picture and clear of each other. */
void annotation_labels_draw(const AnnotationView *view, Grid *picture, CellStyle style);

#endif
