#include "render/annotation_draw.h"

#include "cell/cell_encoder.h"
#include "cell/dots.h"
#include "cell/glyphs.h"
#include "math/scalar.h"
#include "raster/clip.h"
#include "render/hud_canvas.h"

#include <stdlib.h>

/* These bound the time that a set of edges takes. Past the first, a frame of a moving view skips
 * lines; past the others, long lines are dotted. */
enum { MOVING_MAX_LINES = 30000, MOVING_MAX_POINTS = 500000, STILL_MAX_POINTS = 8000000 };

/* Likewise for faces, of which the last are left out. */
enum { MOVING_MAX_FACES = 30000, STILL_MAX_HATCHING = 50000000 };

/* A line in real pixels is one thicker for each so many rows. */
enum { ROWS_PER_THICKNESS = 400 };

/* Each colour is exactly its entry of the 256. Strokes on a light background take darker entries.
 */
static const struct {
    int red, green, blue;
    HudPaletteColor on_dark, on_light;
} LINE_COLORS[STYLE_COUNT] = {
    [STYLE_WHITE] = {255, 255, 255, {15, 231}, {0, 16}},
    [STYLE_SLATE] = {95, 135, 175, {4, 67}, {4, 24}},
    [STYLE_YELLOW] = {255, 215, 0, {11, 220}, {1, 130}},
    [STYLE_RED] = {255, 95, 95, {9, 203}, {1, 160}},
    [STYLE_GREEN] = {95, 255, 95, {10, 83}, {2, 28}},
    [STYLE_BLUE] = {0, 215, 255, {14, 45}, {4, 26}},
    [STYLE_MAGENTA] = {255, 0, 255, {13, 201}, {5, 127}},
};

/* A grid of points over the whole picture, and a function that plots one. `stroke` is the character
 * that slopes as the line does. */
typedef struct Target {
    int width, height;
    void (*plot)(const struct Target *target, int x, int y, AnnotationStyle line_style,
                 char stroke);
    int dot_radius;

    Frame *frame;
    int thickness; /* of a line, in pixels */
    Grid *grid;
    CellStyle style;
    char letter; /* stands for every stroke, unless it is 0 */
} Target;

/* ---- From the world to the target ---- */

static ClipPoint to_clip(const Mat4 *matrix, Vec3 p)
{
    double at[4];
    for (int i = 0; i < 4; i++)
        at[i] =
            p.x * matrix->m[0][i] + p.y * matrix->m[1][i] + p.z * matrix->m[2][i] + matrix->m[3][i];
    return (ClipPoint){at[0], at[1], at[2], at[3]};
}

static const Frustum PICTURE = {-1, 1, -1, 1};

/* For a point that is in view. False if it is not finite. */
static bool to_picture(ClipPoint clip, int width, int height, Point2 *point)
{
    double half = 0.5 / clip.w, x = 0.5 + clip.x * half, y = 0.5 - clip.y * half;
    *point = (Point2){clamp(x * width, 0, width - 0.001), clamp(y * height, 0, height - 0.001)};
    return isfinite(x + y);
}

bool annotation_project(const AnnotationView *view, int width, int height, Vec3 from, Vec3 to,
                        Point2 ends[2])
{
    ClipPoint clip[2] = {to_clip(&view->to_clip, from), to_clip(&view->to_clip, to)};
    return clip_segment(&PICTURE, clip) && to_picture(clip[0], width, height, &ends[0]) &&
           to_picture(clip[1], width, height, &ends[1]);
}

static bool project(const AnnotationView *view, const Target *target, Vec3 from, Vec3 to,
                    Point2 ends[2])
{
    return annotation_project(view, target->width, target->height, from, to, ends);
}

/* For a line that runs so many cells across and down, and is `depth` of the way down its cell. */
static char stroke_for(double across, double down, double depth)
{
    if (across == 0 && down == 0)
        return '*';
    if (fabs(across) < 0.4 * fabs(down))
        return '|';
    if (fabs(down) > 0.6 * fabs(across))
        return (across > 0) == (down > 0) ? '\\' : '/';
    return "`-._"[depth < 0.2 && down != 0   ? 0
                  : depth < 0.62             ? 1
                  : depth < 0.8 && down != 0 ? 2
                                             : 3];
}

static void draw_line(const AnnotationView *view, const Target *target, Vec3 from, Vec3 to,
                      AnnotationStyle line_style, int max_steps)
{
    Point2 ends[2];
    if (!project(view, target, from, to, ends))
        return;
    Point2 a = ends[0], b = ends[1];
    int across = abs((int)b.x - (int)a.x), down = abs((int)b.y - (int)a.y);
    int length = int_max(across, down), steps = int_min(length, max_steps);
    if (steps == 0) {
        target->plot(target, (int)a.x, (int)a.y, line_style, stroke_for(0, 0, 0));
        return;
    }
    /* A DDA: one point in the middle of each column, or of each row if the line is steep. */
    double start = across >= down ? a.x : a.y, end = across >= down ? b.x : b.y;
    double t_per_step = (floor(end) - floor(start)) / steps / (end - start);
    double first = (floor(start) + 0.5 - start) / (end - start);
    for (int step = 0; step <= steps; step++) {
        double t = clamp(first + step * t_per_step, 0, 1), y = lerp(a.y, b.y, t);
        target->plot(target, (int)lerp(a.x, b.x, t), (int)y, line_style,
                     stroke_for(b.x - a.x, b.y - a.y, y - (int)y));
    }
}

static void draw_edges(const AnnotationView *view, const Target *target, const Annotation *edges)
{
    size_t stride = view->is_moving ? edges->count / MOVING_MAX_LINES + 1 : 1;
    size_t max_points = view->is_moving ? MOVING_MAX_POINTS : STILL_MAX_POINTS;
    int max_steps = (int)(max_points / (edges->count / stride + 1));
    Target lettered = *target;
    lettered.letter = edges->text[0];
    for (size_t i = 0; i < edges->count; i += stride)
        draw_line(view, &lettered, vec3_from_floats(edges->corners + 6 * i),
                  vec3_from_floats(edges->corners + 6 * i + 3), edges->line_style, max_steps);
}

/* Scan conversion of a convex polygon, onto diagonal lines that all polygons share. Returns a
 * measure of the work. */
static size_t hatch(const Target *target, const Point2 *corners, int count,
                    AnnotationStyle line_style)
{
    int period = target->thickness > 0 ? 6 * target->thickness : 3;
    double top = INFINITY, bottom = 0;
    for (int i = 0; i < count; i++) {
        top = fmin(top, corners[i].y);
        bottom = fmax(bottom, corners[i].y);
    }
    size_t work = 0;
    for (int y = (int)(top + 0.5); y + 0.5 < bottom; y++, work++) {
        double left = target->width, right = 0;
        for (int i = 0; i < count; i++) {
            Point2 a = corners[i], b = corners[(i + 1) % count];
            if ((a.y <= y + 0.5) == (b.y <= y + 0.5))
                continue;
            double x = lerp(a.x, b.x, (y + 0.5 - a.y) / (b.y - a.y));
            left = fmin(left, x);
            right = fmax(right, x);
        }
        int x = (int)(left + 0.5);
        for (x += (period - (x + y) % period) % period; x + 0.5 < right; x += period, work++)
            target->plot(target, x, y, line_style, '/');
    }
    return work;
}

static void draw_faces(const AnnotationView *view, const Target *target, const Annotation *faces)
{
    size_t stride = view->is_moving ? faces->count / MOVING_MAX_FACES + 1 : 1;
    size_t work = 0, max_work = view->is_moving ? MOVING_MAX_POINTS : STILL_MAX_HATCHING;
    Target lettered = *target;
    lettered.letter = faces->text[0];
    for (size_t i = 0; i < faces->count && work < max_work; i += stride) {
        ClipPoint clip[3];
        for (size_t j = 0; j < 3; j++)
            clip[j] = to_clip(&view->to_clip, vec3_from_floats(faces->corners + 9 * i + 3 * j));
        Polygon polygon = clip_triangle(&PICTURE, clip);
        Point2 corners[CLIP_MAX_CORNERS];
        bool is_seen = polygon.count >= 3;
        for (int j = 0; is_seen && j < polygon.count; j++)
            is_seen = to_picture(polygon.corners[j], target->width, target->height, &corners[j]);
        if (is_seen)
            work += hatch(&lettered, corners, polygon.count, faces->line_style);
    }
}

static void draw_dot(const AnnotationView *view, const Target *target, const Annotation *dot)
{
    Point2 ends[2];
    if (!project(view, target, dot->from, dot->from, ends))
        return;
    int radius = target->dot_radius;
    for (int down = -radius; down <= radius; down++) {
        for (int across = -radius; across <= radius; across++) {
            int x = (int)ends[0].x + across, y = (int)ends[0].y + down;
            if (across * across + down * down <= radius * radius + radius / 2 && x >= 0 && y >= 0 &&
                x < target->width && y < target->height)
                target->plot(target, x, y, dot->line_style, 'O');
        }
    }
}

static void draw_all(const AnnotationView *view, const Target *target)
{
    for (size_t i = 0; view->annotations && i < view->annotations->count; i++) {
        const Annotation *item = &view->annotations->items[i];
        if (!annotation_is_in_pane(item, view->pane))
            continue;
        if (item->kind == ANNOTATION_LINE)
            draw_line(view, target, item->from, item->to, item->line_style, STILL_MAX_POINTS);
        else if (item->kind == ANNOTATION_EDGES)
            draw_edges(view, target, item);
        else if (item->kind == ANNOTATION_FACES)
            draw_faces(view, target, item);
        else if (item->kind == ANNOTATION_DOT)
            draw_dot(view, target, item);
    }
}

/* ---- Pixels ---- */

static void fill(Frame *frame, int left, int top, int right, int bottom, AnnotationStyle line_style)
{
    Pixel color = pixel_rgb(LINE_COLORS[line_style].red, LINE_COLORS[line_style].green,
                            LINE_COLORS[line_style].blue);
    for (int y = int_max(top, 0); y < int_min(bottom, frame->height); y++)
        for (int x = int_max(left, 0); x < int_min(right, frame->width); x++)
            frame_row(frame, y)[x] = color;
}

static void plot_pixels(const Target *target, int x, int y, AnnotationStyle line_style, char stroke)
{
    int size = target->thickness + 2 * (stroke == '*'), left = x - size / 2, top = y - size / 2;
    fill(target->frame, left, top, left + size, top + size, line_style);
}

void annotation_draw_image(const AnnotationView *view, Frame *frame)
{
    int thickness = 1 + frame->height / ROWS_PER_THICKNESS;
    draw_all(view, &(Target){.width = frame->width,
                             .height = frame->height,
                             .plot = plot_pixels,
                             .dot_radius = 2 * thickness,
                             .frame = frame,
                             .thickness = thickness});
}

static int tile_to_pixel(int tile, int tiles, int pixels)
{
    return (tile * pixels + tiles / 2) / tiles;
}

/* Whole tiles of a glyph are filled, since glyph fitting would blur anything thinner into its
 * background.
 */
static void plot_tile(const Target *target, int x, int y, AnnotationStyle line_style, char stroke)
{
    (void)stroke;
    Frame *frame = target->frame;
    fill(frame, tile_to_pixel(x, target->width, frame->width),
         tile_to_pixel(y, target->height, frame->height),
         tile_to_pixel(x + 1, target->width, frame->width),
         tile_to_pixel(y + 1, target->height, frame->height), line_style);
}

static bool is_mosaic(CellStyle style)
{
    return style.glyphs != GLYPHS_ASCII && !dots_are_used(style);
}

void annotation_draw_mosaic(const AnnotationView *view, Frame *frame, CellStyle style)
{
    if (!is_mosaic(style))
        return;
    CellSampling cell = cell_encoder_sampling(style);
    draw_all(
        view,
        &(Target){.width = frame->width / cell.width * (style.glyphs == GLYPHS_HALF ? 1 : 2),
                  .height = frame->height / cell.height * (style.glyphs == GLYPHS_WEDGES ? 3 : 2),
                  .plot = plot_tile,
                  .dot_radius = 1,
                  .frame = frame});
}

/* ---- Cells ---- */

/* Strokes lie on the picture's background, where labels have a dark one of their own. */
static CellColor stroke_color(AnnotationStyle line_style, CellStyle style)
{
    return hud_canvas_color(style.light_background ? LINE_COLORS[line_style].on_light
                                                   : LINE_COLORS[line_style].on_dark,
                            style.colors);
}

static void plot_stroke(const Target *target, int x, int y, AnnotationStyle line_style, char stroke)
{
    Cell *cell = grid_row(target->grid, y) + x;

    cell->glyph = (uint32_t)(target->letter ? target->letter : stroke);
    cell->foreground = stroke_color(line_style, target->style);
}

static void plot_braille(const Target *target, int x, int y, AnnotationStyle line_style,
                         char stroke)
{
    (void)stroke;
    Cell *cell = grid_row(target->grid, y / 4) + x / 2;
    CellColor color = stroke_color(line_style, target->style);
    if (cell->foreground != color || cell->glyph < GLYPH_BRAILLE_BLANK)
        *cell = (Cell){GLYPH_BRAILLE_BLANK, color, cell->background};
    cell->glyph |= glyphs_braille_dot(x % 2, y % 4);
}

void annotation_draw_strokes(const AnnotationView *view, Grid *picture, CellStyle style)
{
    if (is_mosaic(style))
        return;
    bool has_dots = style.glyphs == GLYPHS_BRAILLE && style.colors != COLORS_NONE;
    draw_all(view, &(Target){.width = picture->columns * (has_dots ? 2 : 1),
                             .height = picture->rows * (has_dots ? 4 : 1),
                             .plot = has_dots ? plot_braille : plot_stroke,
                             .dot_radius = has_dots ? 2 : 0,
                             .grid = picture,
                             .style = style});
}

CellColor annotation_label_color(AnnotationStyle line_style, Colors colors)
{
    return hud_canvas_color(LINE_COLORS[line_style].on_dark, colors);
}
