#include "render/pen.h"

#include "cell/font.h"
#include "cell/painter.h"
#include "math/scalar.h"

#include <math.h>

/* A pixel of the font begins at most four segments. */
enum { MAX_SEGMENTS = 4 * FONT_WIDTH * FONT_HEIGHT };

typedef struct {
    Point2 from, to;
} Segment;

typedef struct {
    int first, end;
} Range;

static Range pixels_near(double a, double b, double reach, int size)
{
    return (Range){(int)clamp(fmin(a, b) - reach, 0, size),
                   (int)clamp(fmax(a, b) + reach + 1, 0, size)};
}

static double squared_distance(Point2 point, Segment segment)
{
    Point2 run = point2_sub(segment.to, segment.from), offset = point2_sub(point, segment.from);
    double length = point2_dot(run, run);
    offset = point2_advance(offset, run,
                            length > 0 ? -clamp(point2_dot(offset, run) / length, 0, 1) : 0);
    return point2_dot(offset, offset);
}

/* `depth` is how far the pixel's centre lies inside the shape. */
static void cover(Pen pen, int x, int y, double depth)
{
    Pixel *pixel = frame_row(pen.frame, y) + x;
    *pixel = painter_blend(pen.ink | pixel_rgb(0, 0, 0), *pixel,
                           (int)(pixel_alpha(pen.ink) * clamp(depth + 0.5, 0, 1) + 0.5));
}

void pen_line(Pen pen, Point2 from, Point2 to)
{
    double reach = pen.width / 2 + 1, rise = to.y - from.y;
    Range rows = pixels_near(from.y, to.y, reach, pen.frame->height);
    for (int y = rows.first; y < rows.end; y++) {
        double first = rise == 0 ? 0 : clamp((y - reach - from.y) / rise, 0, 1),
               last = rise == 0 ? 1 : clamp((y + 1 + reach - from.y) / rise, 0, 1);
        Range columns = pixels_near(lerp(from.x, to.x, first), lerp(from.x, to.x, last), reach,
                                    pen.frame->width);
        for (int x = columns.first; x < columns.end; x++)
            cover(pen, x, y,
                  pen.width / 2 -
                      sqrt(squared_distance((Point2){x + 0.5, y + 0.5}, (Segment){from, to})));
    }
}

void pen_arrowhead(Pen pen, Point2 tip, Point2 direction, double length)
{
    const double SLOPE = 0.2;
    Range rows = pixels_near(tip.y, tip.y, length + 2, pen.frame->height),
          columns = pixels_near(tip.x, tip.x, length + 2, pen.frame->width);
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            Point2 offset = point2_sub(tip, (Point2){x + 0.5, y + 0.5});
            double back = point2_dot(offset, direction),
                   aside = fabs(point2_dot(offset, point2_turn(direction)));
            cover(pen, x, y, fmin(fmin(back, length - back), SLOPE * back - aside));
        }
    }
}

static bool has_ink(char character, int x, int y)
{
    return x >= 0 && x < FONT_WIDTH && y >= 0 && y < FONT_HEIGHT &&
           font_has_ink((unsigned char)character, x, y);
}

/* Neighbours in ink are joined; diagonal ones only if no third joins them. */
static bool is_joined(char character, int x, int y, int right, int down)
{
    return (right || down) && has_ink(character, x + right, y + down) &&
           !(right && down &&
             (has_ink(character, x + right, y) || has_ink(character, x, y + down)));
}

/* The pixel's centre, after a step of Laplacian smoothing that leaves ends and corners alone. */
static Point2 vertex_at(char character, int x, int y)
{
    Point2 steps[2] = {{0}};
    int count = 0;
    for (int i = 0; i < 9; i++)
        if (is_joined(character, x, y, i % 3 - 1, i / 3 - 1))
            steps[count++ % 2] = (Point2){i % 3 - 1, (int)(i / 3) - 1};
    double share = count == 2 && point2_dot(steps[0], steps[1]) < 0 ? 0.25 : 0;
    return point2_advance(point2_advance((Point2){x + 0.5, y + 0.5}, steps[0], share), steps[1],
                          share);
}

/* The font's strokes are one pixel wide, so its bitmap is also a skeleton that can be scaled. */
static int trace(char character, Segment segments[MAX_SEGMENTS])
{
    static const int STEPS[][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    int count = 0;
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_WIDTH; x++) {
            if (!has_ink(character, x, y))
                continue;
            Point2 from = vertex_at(character, x, y);
            int before = count;
            for (int i = 0; i < 4; i++)
                if (is_joined(character, x, y, STEPS[i][0], STEPS[i][1]))
                    segments[count++] =
                        (Segment){from, vertex_at(character, x + STEPS[i][0], y + STEPS[i][1])};
            if (count == before)
                segments[count++] = (Segment){from, from};
        }
    }
    return count;
}

void pen_character(Pen pen, char character, Point2 corner, Point2 across)
{
    Segment segments[MAX_SEGMENTS];
    int count = trace(character, segments);
    Point2 down = point2_turn(across),
           middle = point2_advance(point2_advance(corner, across, 0.5), down, 1);
    double width = sqrt(point2_dot(across, across)), to_font = FONT_WIDTH / (width * width);
    Range rows = pixels_near(middle.y, middle.y, fabs(across.y) / 2 + fabs(down.y) + pen.width,
                             pen.frame->height),
          columns = pixels_near(middle.x, middle.x, fabs(across.x) / 2 + fabs(down.x) + pen.width,
                                pen.frame->width);
    for (int y = rows.first; y < rows.end && count > 0; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            Point2 offset = point2_sub((Point2){x + 0.5, y + 0.5}, corner),
                   in_font = {point2_dot(offset, across) * to_font,
                              point2_dot(offset, down) * to_font};
            double least = INFINITY;
            for (int i = 0; i < count; i++) {
                double distance = squared_distance(in_font, segments[i]);
                least = distance < least ? distance : least;
            }
            cover(pen, x, y, pen.width / 2 - sqrt(least) * width / FONT_WIDTH);
        }
    }
}

double pen_width_for_text(double cell_width)
{
    return 1.15 * cell_width / FONT_WIDTH;
}
