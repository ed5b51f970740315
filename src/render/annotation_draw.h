/* Draws the lines and dots of annotations over a picture: into its pixels, or onto its cells. */
#ifndef RENDER_ANNOTATION_DRAW_H
#define RENDER_ANNOTATION_DRAW_H

#include "base/frame.h"
#include "cell/grid.h"
#include "cell/style.h"
#include "math/mat4.h"
#include "render/annotations.h"
#include "render/pen.h"

typedef struct {
    const Annotations *annotations; /* NULL draws nothing */
    Mat4 to_clip;                   /* the view, then the projection */
    bool is_moving;                 /* a large set of edges may be thinned out */
    int pane;                       /* that lines and dots are drawn for, as a picture of its own */
    int pane_count; /* labels are drawn on the whole picture, in each pane; 0 counts as 1 */
} AnnotationView;

/* Finds the ends of what is in view of a line, in a picture of that size. False if nothing is. */
bool annotation_project(const AnnotationView *view, int width, int height, Vec3 from, Vec3 to,
                        Point2 ends[2]);

/* On the HUD's dark background. */
CellColor annotation_label_color(AnnotationStyle line_style, Colors colors);

/* These two draw lines and dots. A picture in cells needs both: the first before glyphs are fitted
 * and the second after. Each does nothing in the styles that the other serves. */
void annotation_draw_mosaic(const AnnotationView *view, Frame *frame, CellStyle style);
void annotation_draw_strokes(const AnnotationView *view, Grid *picture, CellStyle style);

/* Lines and dots, for a frame that is shown as real pixels. */
void annotation_draw_image(const AnnotationView *view, Frame *frame);

#endif
