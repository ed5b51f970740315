#include "render/dimension_lines.h"

#include "cell/style.h"
#include "math/scalar.h"
#include "render/text_layer.h"

#include <string.h>

/* In widths of a character. */
static const double OFFSET = 3.6, GAP = 0.5, OVERSHOOT = 0.7, ARROW = 1.4, LINE_WIDTH = 0.1;

enum { MAX_FIGURES = 8 };

/* The rectangle that a figure's text takes. */
typedef struct {
    Point2 middle, along;
    double half_length;
} Figure;

typedef struct {
    const AnnotationView *view;
    Pen pen;
    Pixel background;
    double em; /* a character's width, and half its height */
    Figure figures[MAX_FIGURES];
    int figure_count;
} Sheet;

/* The mean colour of the frame's sides. What is transparent counts as white. */
static Pixel background_of(const Frame *frame)
{
    int sums[3] = {0}, count = 2 * frame->height;
    for (int i = 0; i < count; i++) {
        Pixel pixel = frame_row(frame, i / 2)[i % 2 * (frame->width - 1)];
        for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
            sums[channel] += pixel_channel(pixel, channel) + 255 - pixel_alpha(pixel);
    }
    return pixel_rgb(int_min(sums[0] / count, 255), int_min(sums[1] / count, 255),
                     int_min(sums[2] / count, 255));
}

/* Less than other text in a small frame, whose margins have no room for more. */
static double em_for(const Frame *frame)
{
    enum { LEAST_LEGIBLE = 6, EMS_ACROSS = 48 };
    return int_clamp(int_min(frame->width, frame->height) / EMS_ACROSS, LEAST_LEGIBLE,
                     text_layer_cell_width(frame->width, frame->height));
}

static bool project(const Sheet *sheet, Vec3 from, Vec3 to, Point2 ends[2])
{
    return annotation_project(sheet->view, sheet->pen.frame->width, sheet->pen.frame->height, from,
                              to, ends);
}

static double length_of(Point2 vector)
{
    return sqrt(point2_dot(vector, vector));
}

/* To a pixel's centre, where a thin upright or level line is crisp. */
static Point2 snap(Point2 point)
{
    return (Point2){floor(point.x) + 0.5, floor(point.y) + 0.5};
}

/* How far it reaches from its middle in a direction. */
static double reach(const Sheet *sheet, Figure figure, Point2 direction)
{
    return fabs(point2_dot(figure.along, direction)) * figure.half_length +
           fabs(point2_dot(point2_turn(figure.along), direction)) * sheet->em;
}

/* By the separating axis theorem. */
static bool overlaps_another(const Sheet *sheet, Figure figure)
{
    for (const Figure *other = sheet->figures; other < sheet->figures + sheet->figure_count;
         other++) {
        const Point2 axes[] = {figure.along, point2_turn(figure.along), other->along,
                               point2_turn(other->along)};
        bool is_apart = false;
        for (int i = 0; i < 4; i++)
            is_apart |= fabs(point2_dot(point2_sub(figure.middle, other->middle), axes[i])) >=
                        reach(sheet, figure, axes[i]) + reach(sheet, *other, axes[i]);
        if (!is_apart)
            return true;
    }
    return false;
}

/* Moves it into the frame, and along its line until it is clear. False if it has no room. */
static bool place(const Sheet *sheet, Figure *figure)
{
    enum { ATTEMPTS = 40 };
    const Frame *frame = sheet->pen.frame;
    Point2 wanted = figure->middle,
           margin = {reach(sheet, *figure, (Point2){1, 0}), reach(sheet, *figure, (Point2){0, 1})};
    if (2 * margin.x > frame->width || 2 * margin.y > frame->height)
        return false;
    for (int i = 0; i < ATTEMPTS && sheet->figure_count < MAX_FIGURES; i++) {
        Point2 at = point2_advance(wanted, figure->along, sheet->em * (i % 2 ? -i : i) / 2);
        figure->middle = (Point2){clamp(at.x, margin.x, frame->width - margin.x),
                                  clamp(at.y, margin.y, frame->height - margin.y)};
        if (!overlaps_another(sheet, *figure))
            return true;
    }
    return false;
}

static void write_text(Pen pen, const char *text, Figure figure, double em)
{
    Point2 corner = point2_advance(point2_advance(figure.middle, figure.along, -figure.half_length),
                                   point2_turn(figure.along), -em);
    corner = (Point2){round(corner.x), round(corner.y)};
    Point2 across = {figure.along.x * em, figure.along.y * em};
    for (int i = 0; text[i]; i++)
        pen_character(pen, text[i], point2_advance(corner, across, i), across);
}

/* On a halo of the background's colour, in case something else lies under it. */
static void draw_figure(Sheet *sheet, const char *text, Figure figure)
{
    if (!place(sheet, &figure))
        return;
    sheet->figures[sheet->figure_count++] = figure;
    double width = pen_width_for_text(sheet->em);
    write_text((Pen){sheet->pen.frame, sheet->background, 3 * width}, text, figure, sheet->em);
    write_text((Pen){sheet->pen.frame, sheet->pen.ink, width}, text, figure, sheet->em);
}

/* Text reads from the bottom or from the right. */
static Point2 reading_direction(Point2 along)
{
    const double UPRIGHT = 0.35;
    bool is_reversed = fabs(along.x) < UPRIGHT ? along.y > 0 : along.x < 0;
    return is_reversed ? (Point2){-along.x, -along.y} : along;
}

/* Along an extension line, the step that takes it one pixel from the measured edge. */
static Point2 extension_step(const Sheet *sheet, const Annotation *dimension, Point2 along)
{
    const double LEAST_SINE = 0.4;
    Point2 ends[2], normal = point2_turn(along);
    Vec3 middle = vec3_lerp(dimension->from, dimension->to, 0.5);
    if (!project(sheet, middle, vec3_add(middle, dimension->outward), ends))
        return normal;
    Point2 step = point2_sub(ends[1], ends[0]);
    double aside = point2_dot(step, normal);
    if (fabs(aside) <= LEAST_SINE * length_of(step))
        return point2_advance((Point2){0}, normal, aside < 0 ? -1 : 1);
    return point2_advance((Point2){0}, step, 1 / fabs(aside));
}

/* Arrowheads that have no room between the extension lines point at them from outside. */
static void draw_end(const Sheet *sheet, Point2 end, Point2 step, Point2 outward, bool is_short)
{
    double em = sheet->em, sign = is_short ? -1 : 1;
    Point2 tip = snap(point2_advance(end, step, OFFSET * em));
    pen_line(sheet->pen, point2_advance(tip, step, (GAP - OFFSET) * em),
             point2_advance(tip, step, OVERSHOOT * em));
    pen_arrowhead(sheet->pen, tip, (Point2){sign * outward.x, sign * outward.y}, ARROW * em);
    if (is_short)
        pen_line(sheet->pen, tip, point2_advance(tip, outward, 1.6 * ARROW * em));
}

static void draw_dimension(Sheet *sheet, const Annotation *dimension)
{
    Point2 ends[2], unused[2];
    if (!project(sheet, dimension->from, dimension->to, ends))
        return;
    double em = sheet->em, length = length_of(point2_sub(ends[1], ends[0]));
    if (length == 0)
        return;
    Point2 along = point2_advance((Point2){0}, point2_sub(ends[1], ends[0]), 1 / length);
    Point2 step = extension_step(sheet, dimension, along);
    Point2 from = point2_advance(ends[0], step, OFFSET * em),
           to = point2_advance(ends[1], step, OFFSET * em);
    pen_line(sheet->pen, snap(from), snap(to));
    if (project(sheet, dimension->from, dimension->from, unused))
        draw_end(sheet, ends[0], step, (Point2){-along.x, -along.y}, length < 3 * ARROW * em);
    if (project(sheet, dimension->to, dimension->to, unused))
        draw_end(sheet, ends[1], step, along, length < 3 * ARROW * em);

    /* It stands above its line or, if it is too long for that, beyond the extension lines. */
    Figure figure = {point2_advance(from, along, length / 2), reading_direction(along),
                     (double)strlen(dimension->text) * em / 2};
    Point2 below = point2_turn(figure.along);
    double lift = length > 2 * (figure.half_length + em) ? 1.1
                  : point2_dot(step, below) > 0          ? -1 - OVERSHOOT
                                                         : 1 + OVERSHOOT;
    figure.middle = point2_advance(figure.middle, below, -lift * em);
    draw_figure(sheet, dimension->text, figure);
}

static void draw_guide(const Sheet *sheet, const Annotation *guide)
{
    Pen faint = sheet->pen;
    faint.ink &= pixel_rgba(255, 255, 255, 64);
    Point2 ends[2];
    if (project(sheet, guide->from, guide->to, ends))
        pen_line(faint, snap(ends[0]), snap(ends[1]));
}

void dimension_lines_draw(const AnnotationView *view, Frame *frame)
{
    const Annotations *annotations = view->annotations;
    if (!annotations || annotations->count == 0)
        return;
    Sheet sheet = {.view = view, .background = background_of(frame), .em = em_for(frame)};
    sheet.pen = (Pen){frame, cell_text_color_on(sheet.background), fmax(1, LINE_WIDTH * sheet.em)};
    for (const Annotation *item = annotations->items;
         item < annotations->items + annotations->count; item++) {
        if (!annotation_is_in_pane(item, view->pane))
            continue;
        if (item->kind == ANNOTATION_GUIDE)
            draw_guide(&sheet, item);
        else if (item->kind == ANNOTATION_DIMENSION)
            draw_dimension(&sheet, item);
    }
}
