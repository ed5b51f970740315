/* The rasterizer's output: the colour buffer and, on request, a G-buffer (the depth, normal and
 * object at each pixel), from which line drawings are made. */
#ifndef BASE_FRAME_H
#define BASE_FRAME_H

#include "base/error.h"
#include "base/pixel.h"

#include <stddef.h>

/* Rows are padded to a multiple of this, and as many spare pixels follow the last, so that vector
 * code needs no special last step. */
enum { FRAME_ROW_ALIGNMENT = 8 };

typedef enum {
    SUBJECT_BACKGROUND,
    SUBJECT_GROUND,
    SUBJECT_OBJECT,
} Subject;

/* Surfaces that line drawings fill with a symbol, as maps do; and a model's own lines and points,
 * which have no outlines. */
typedef enum { PATTERN_NONE, PATTERN_FOREST, PATTERN_WATER, PATTERN_LINE, PATTERN_POINTS } Pattern;

enum { GBUFFER_NORMAL_SCALE = 127 };

/* What one pixel shows. */
typedef struct {
    float inv_w;      /* 1 / distance along the view direction; 0 for the background */
    uint16_t object;  /* the low bits of its index in the draw list */
    uint8_t subject;  /* a Subject */
    uint8_t light;    /* how brightly lit, whatever its colour: 0 to 255 */
    int8_t normal[3]; /* in the world's axes, times GBUFFER_NORMAL_SCALE */
    uint8_t pattern;  /* a Pattern */
} GBufferTexel;

/* A line of the floor grid, in pixels, for styles that draw it as a stroke. */
typedef struct {
    float x0, y0, x1, y1;
    float gap0, gap1; /* at each end, the distance to the next lines that are at least as major */
    bool is_outer;    /* one of the coarse lines that carry the grid on past its edge */
} GridLine;

/* `t` runs from 0 to 1 along the line. */
static inline float grid_line_gap_at(const GridLine *line, float t)
{
    return line->gap0 + (line->gap1 - line->gap0) * t;
}

enum { FRAME_MAX_GRID_LINES = 160 };

/* A zeroed Frame is empty. Pixel (x, y) is at index y * stride + x, with y = 0 at the top. */
typedef struct {
    int width, height;
    size_t stride;
    Pixel *pixels; /* colours are premultiplied by alpha */

    bool is_wireframe; /* a G-buffer texel's `light` is then how much of the pixel a line covers */
    bool has_lines;    /* some texels may have PATTERN_LINE */
    bool has_gbuffer;  /* and `grid_lines` */
    GBufferTexel *gbuffer;
    GridLine grid_lines[FRAME_MAX_GRID_LINES];
    int grid_line_count;
    bool has_points;     /* some texel may have PATTERN_POINTS */
    bool has_faint_grid; /* its lines are to be dotted and dim */

    size_t pixel_capacity, gbuffer_capacity;
} Frame;

/* Leaves the contents undefined. Allocates only to grow. */
bool frame_resize(Frame *frame, int width, int height, bool with_gbuffer, Error *error);
void frame_free(Frame *frame);

/* In pixels, from one row to the next. */
static inline size_t frame_stride(int width)
{
    return ((size_t)width + FRAME_ROW_ALIGNMENT - 1) / FRAME_ROW_ALIGNMENT * FRAME_ROW_ALIGNMENT;
}

static inline Pixel *frame_row(const Frame *frame, int y)
{
    return frame->pixels + (size_t)y * frame->stride;
}

static inline GBufferTexel *frame_gbuffer_row(const Frame *frame, int y)
{
    return frame->gbuffer + (size_t)y * frame->stride;
}

#endif
