#include "raster/post/grid_lines.h"

#include "raster/clip.h"

/* Homogeneous points in pixels from the picture's top left corner, with w as z. */
typedef struct {
    Vec3 from, to;
} Segment;

static Vec3 to_pixels(const Viewport *viewport, Vec3 point)
{
    Vec3 screen = mat4_transform_point(&viewport->world_to_screen, point);
    double w = viewport_is_ortho(viewport) ? viewport->focus : screen.z;
    return vec3(screen.x / (SUBPIXELS * viewport->samples_x) + w * viewport->pixel_width / 2,
                screen.y / (SUBPIXELS * viewport->samples_y) + w * viewport->pixel_height / 2, w);
}

/* Parallel lines, spaced along `across`, `reach` of them on each side of the middle one. */
typedef struct {
    Vec3 center, across;
    double spacing;
    int reach;
    bool is_outer;
} LineSet;

enum { OUTER_REACH = 16, HIGHEST_RANK = 8 };

/* Line number `index`, counted from the middle one. */
static Segment grid_line(const Viewport *viewport, LineSet set, int index)
{
    Vec3 middle = vec3_advance(set.center, set.across, index * set.spacing);
    Vec3 half = vec3_scale(vec3(set.across.z, 0, set.across.x), set.reach * set.spacing);
    return (Segment){to_pixels(viewport, vec3_sub(middle, half)),
                     to_pixels(viewport, vec3_add(middle, half))};
}

/* False if nothing is left. */
static bool clip_to_picture(const Viewport *viewport, Segment *segment)
{
    Vec3 a = segment->from, b = segment->to;
    double near = viewport_is_ortho(viewport) ? 0 : viewport->near;
    ClipPoint ends[2] = {{a.x, a.y, a.z - near, a.z}, {b.x, b.y, b.z - near, b.z}};
    bool is_visible =
        clip_segment(&(Frustum){0, viewport->pixel_width, 0, viewport->pixel_height}, ends);
    *segment = (Segment){{ends[0].x, ends[0].y, ends[0].w}, {ends[1].x, ends[1].y, ends[1].w}};
    return is_visible;
}

/* In pixels, from a point to the infinite line through a segment. */
static double distance_to_line(Vec3 point, Segment segment)
{
    Vec3 line = vec3_cross(segment.from, segment.to);
    return fabs(vec3_dot(line, point)) / (point.z * sqrt(line.x * line.x + line.y * line.y));
}

/* A harmonic mean, as the neighbour on the eye's side may be any distance off. */
static float gap_between(Vec3 point, Segment before, Segment after)
{
    double a = distance_to_line(point, before), b = distance_to_line(point, after);
    return a > 0 && b > 0 ? (float)(2 / (1 / a + 1 / b)) : 0;
}

static void add_line(const Viewport *viewport, LineSet set, int index, Frame *frame)
{
    Segment line = grid_line(viewport, set, index);
    if (frame->grid_line_count == FRAME_MAX_GRID_LINES || !clip_to_picture(viewport, &line))
        return;
    /* Every second line outranks its neighbours, and every fourth those. A crowded grid can then
     * thin out evenly. */
    int rank = 1;
    while (rank < HIGHEST_RANK && index % (2 * rank) == 0)
        rank *= 2;
    Segment before = grid_line(viewport, set, index - rank);
    Segment after = grid_line(viewport, set, index + rank);
    frame->grid_lines[frame->grid_line_count++] = (GridLine){
        .x0 = (float)(line.from.x / line.from.z),
        .y0 = (float)(line.from.y / line.from.z),
        .x1 = (float)(line.to.x / line.to.z),
        .y1 = (float)(line.to.y / line.to.z),
        .gap0 = gap_between(line.from, before, after),
        .gap1 = gap_between(line.to, before, after),
        .is_outer = set.is_outer,
    };
}

/* Adds the set's lines along both axes, whatever its `across`. */
static void add_line_sets(const Viewport *viewport, LineSet set, Frame *frame)
{
    for (int index = -set.reach; index <= set.reach; index++) {
        set.across = vec3(1, 0, 0);
        add_line(viewport, set, index, frame);
        set.across = vec3(0, 0, 1);
        add_line(viewport, set, index, frame);
    }
}

/* Away from the floor, blank ground looks like blank sky. Coarse lines around the eye tell them
 * apart. Their spacing doubles with height, and they move in steps that keep each line's rank. */
static LineSet outer_line_set(const FloorGrid *grid, const float eye[3])
{
    double spacing = 2 * grid->spacing;
    while (1.5 * spacing < fabs(eye[1] - grid->center.y))
        spacing *= 2;
    double step = HIGHEST_RANK * spacing;
    Vec3 shift = vec3(step * round((eye[0] - grid->center.x) / step), 0,
                      step * round((eye[2] - grid->center.z) / step));
    return (LineSet){.center = vec3_add(grid->center, shift),
                     .spacing = spacing,
                     .reach = OUTER_REACH,
                     .is_outer = true};
}

void grid_lines_project(const Viewport *viewport, const FloorGrid *grid, Frame *frame)
{
    if (grid->reach == 0 || !(grid->spacing > 0))
        return;
    add_line_sets(viewport,
                  (LineSet){.center = grid->center, .spacing = grid->spacing, .reach = grid->reach},
                  frame);
    if (!grid->is_faint)
        add_line_sets(viewport, outer_line_set(grid, viewport->rays.eye), frame);
}
