/* Antialiased lines, arrowheads and text on an image. A pixel's coverage comes from its distance to
 * the shape. Coordinates are in pixels from the top left corner, and may lie outside the frame. */
#ifndef RENDER_PEN_H
#define RENDER_PEN_H

#include "base/frame.h"
#include "math/point2.h"

static inline Point2 point2_sub(Point2 a, Point2 b)
{
    return (Point2){a.x - b.x, a.y - b.y};
}

static inline Point2 point2_advance(Point2 from, Point2 step, double times)
{
    return (Point2){from.x + step.x * times, from.y + step.y * times};
}

static inline double point2_dot(Point2 a, Point2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* A quarter turn, from right to down. */
static inline Point2 point2_turn(Point2 a)
{
    return (Point2){-a.y, a.x};
}

typedef struct {
    Frame *frame;
    Pixel ink;    /* not premultiplied */
    double width; /* of a stroke */
} Pen;

void pen_line(Pen pen, Point2 from, Point2 to);

/* `direction` has unit length. */
void pen_arrowhead(Pen pen, Point2 tip, Point2 direction, double length);

/* A character of our font, in a cell that is twice as high as it is wide. `across` is the cell's
 * top side, from `corner`. */
void pen_character(Pen pen, char character, Point2 corner, Point2 across);

/* The width of stroke that suits such a cell. */
double pen_width_for_text(double cell_width);

#endif
