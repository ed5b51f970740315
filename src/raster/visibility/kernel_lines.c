/* Rasterizes lines of a fixed width on the screen, with a digital differential analyzer (DDA): each
 * step along a line's major axis covers a short run of samples along the other.
 *
 * Every sample is worked out from the line's own ends, so that it is the same in any band. */
#include "raster/visibility/kernel_lines.h"

#include "math/scalar.h"
#include "raster/clip.h"
#include "raster/visibility/kernel_depth.h"

enum { X, Y };

/* One end of a line. */
typedef struct {
    double at[2];  /* in samples */
    double inv_w;  /* its true depth, for the section */
    double biased; /* and that for the depth test */
} End;

/* A range of samples, along one axis. */
typedef struct {
    int first, end;
} Steps;

typedef struct {
    const Viewport *viewport;
    const SectionSetup *section; /* NULL unless it cuts these lines */
    Band band;
    Steps limits[2];
    Frustum frustum;
} Target;

static End project_end(const Viewport *viewport, ClipPoint point)
{
    float w = point.z > 0 ? (float)(point.z + viewport->near) : viewport->near;
    double scale = 1.0 / SUBPIXELS / viewport_divisor(viewport, w);
    return (End){{point.x * scale + (viewport->width - 1) / 2.0,
                  point.y * scale + (viewport->height - 1) / 2.0},
                 viewport_depth(viewport, w),
                 viewport_line_depth(viewport, w)};
}

/* The first sample at or past `position`, but no further out than the limits. */
static inline int sample_within(double position, Steps limits)
{
    if (!(position > limits.first))
        return limits.first;
    if (position >= limits.end)
        return limits.end;
    int below = (int)position;
    return below + (below < position);
}

static inline Steps samples_between(double low, double high, Steps limits)
{
    return (Steps){sample_within(low, limits), sample_within(high, limits)};
}

static inline bool is_cut_away(const SectionSetup *section, double x, double y, double inv_w)
{
    return section->per_x * x + section->per_y * y + section->first > section->from_eye * inv_w;
}

/* A line as a function of its major axis. */
typedef struct {
    int major, minor;
    End from, to;      /* in ascending order */
    double per_length; /* along the major axis; 0 if it has none */
    double slope;
    double reach; /* half its width, along the minor axis */
} Stroke;

static Stroke set_up_stroke(const float width[2], End a, End b)
{
    /* Samples need not be square, so lengths are compared in widths of the line. */
    double across = fabs(b.at[X] - a.at[X]) / width[X], down = fabs(b.at[Y] - a.at[Y]) / width[Y];
    /* But a line that is one sample wide must step along the axis on which it has more of them. */
    int major = fabs(b.at[Y] - a.at[Y]) > fabs(b.at[X] - a.at[X]) ? Y : X, minor = X + Y - major;
    bool is_reversed = b.at[major] < a.at[major];
    Stroke stroke = {major, minor, is_reversed ? b : a, is_reversed ? a : b, .reach = 0.5};
    double length = stroke.to.at[major] - stroke.from.at[major], secant = 1;
    if (length > 1.0 / SUBPIXELS) {
        stroke.per_length = 1 / length;
        stroke.slope = (stroke.to.at[minor] - stroke.from.at[minor]) * stroke.per_length;
        secant = sqrt(across * across + down * down) / (major == X ? across : down);
    }
    if (width[minor] > 1)
        stroke.reach = width[minor] * secant / 2;
    return stroke;
}

/* Its ends are squared off half a width further on, which closes the joins of a polyline. Of the
 * steps between them, these are the ones that may reach the band. */
static Steps choose_steps(const Target *target, const Stroke *stroke)
{
    double start = stroke->from.at[stroke->major];
    double cap = target->viewport->line_width[stroke->major] / 2;
    Steps steps = samples_between(start - cap, stroke->to.at[stroke->major] + cap,
                                  target->limits[stroke->major]);
    if (stroke->slope == 0)
        return steps;
    Steps limits = target->limits[stroke->minor];
    double offset = stroke->from.at[stroke->minor], margin = stroke->reach + 1;
    double low = start + (limits.first - margin - offset) / stroke->slope;
    double high = start + (limits.end + margin - offset) / stroke->slope;
    return stroke->slope > 0 ? samples_between(low, high, steps)
                             : samples_between(high, low, steps);
}

static void draw_stroke(const Target *target, const Stroke *stroke, int32_t id)
{
    const End *from = &stroke->from, *to = &stroke->to;
    bool is_steep = stroke->major == Y;
    Steps steps = choose_steps(target, stroke);
    for (int step = steps.first; step < steps.end; step++) {
        double along = step - from->at[stroke->major], share = along * stroke->per_length;
        double middle = from->at[stroke->minor] + along * stroke->slope;
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        if (target->section &&
            is_cut_away(target->section, is_steep ? middle : step, is_steep ? step : middle,
                        lerp(from->inv_w, to->inv_w, share)))
            continue;
        float depth = (float)lerp(from->biased, to->biased, share);
        int32_t bits;
        memcpy(&bits, &depth, sizeof bits);
        Steps run = samples_between(middle - stroke->reach, middle + stroke->reach,
                                    target->limits[stroke->minor]);
        for (int i = run.first; i < run.end; i++) {
            size_t at = band_index(&target->band, is_steep ? i : step, is_steep ? step : i);
            depth_test_and_write_one(&target->band, (int32_t)at, bits, id);
        }
    }
}

static Target target_for(const FrameSetup *setup, const DrawCall *draw, const Band *band)
{
    const Viewport *viewport = &setup->viewport;
    double margin = viewport_line_margin(viewport);
    double right = (viewport->width / 2.0 + margin) * SUBPIXELS;
    double bottom = (viewport->height / 2.0 + margin) * SUBPIXELS;
    return (Target){
        viewport,
        draw->is_cut ? &setup->section : NULL,
        *band,
        {{band->left, int_min(band->right, viewport->width)}, {band->top, band->bottom}},
        {-right, right, -bottom, bottom}};
}

/* Most of a run's lines may lie wholly above or below the band. */
static bool misses_band(const Target *target, const ClipPoint ends[2])
{
    double middle = (target->viewport->height - 1) / 2.0;
    double margin = viewport_line_margin(target->viewport);
    double top = (target->band.top - middle - margin) * SUBPIXELS;
    double bottom = (target->band.bottom - middle + margin) * SUBPIXELS;
    return (ends[0].y < top * ends[0].w && ends[1].y < top * ends[1].w) ||
           (ends[0].y > bottom * ends[0].w && ends[1].y > bottom * ends[1].w);
}

static inline bool is_inside(const Frustum *frustum, ClipPoint point)
{
    return point.z >= 0 && point.z < INFINITY && fabs(point.x) <= frustum->max_x * point.w &&
           fabs(point.y) <= frustum->max_y * point.w;
}

void KERNEL(kernel_lines)(const FrameSetup *setup, const DrawCall *draw, const Band *band,
                          const Lines *lines)
{
    const Viewport *viewport = &setup->viewport;
    const Target target = target_for(setup, draw, band);
    for (int line = 0; line < lines->count; line++) {
        ClipPoint ends[2];
        for (int i = 0; i < 2; i++) {
            float w = lines->w[2 * line + i];
            ends[i] = (ClipPoint){lines->x[2 * line + i], lines->y[2 * line + i],
                                  (double)w - viewport->near, viewport_divisor(viewport, w)};
        }
        if (misses_band(&target, ends))
            continue;
        bool is_whole = is_inside(&target.frustum, ends[0]) && is_inside(&target.frustum, ends[1]);
        if (!is_whole && !clip_segment(&target.frustum, ends))
            continue;
        Stroke stroke = set_up_stroke(viewport->line_width, project_end(viewport, ends[0]),
                                      project_end(viewport, ends[1]));
        draw_stroke(&target, &stroke, lines->first_id + line);
    }
}
