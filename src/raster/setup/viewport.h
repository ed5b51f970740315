/* The viewport transform from the world to the picture's samples, and its inverse: the view rays.
 *
 * "Screen space" is homogeneous: (x / w, y / w) is a position in subpixels from the middle of the
 * picture, with y downward, and w is the distance along the view direction. A Vec3 in screen space
 * has w as its z. Depth is stored as 1 / w (`inv_w`), so nearer is greater.
 *
 * An orthographic view has the same screen space, but divides x and y by a constant, the focus. Its
 * `inv_w` is a linear function of w, which is all that is linear across its screen. That too is
 * positive and greater for nearer, and it falls as fast as 1 / w does at the focus. So only code
 * that needs a distance or a scale tells the two apart, through kernel_projection.h. */
#ifndef RASTER_SETUP_VIEWPORT_H
#define RASTER_SETUP_VIEWPORT_H

#include "raster/raster.h"

/* Vertices are snapped to 1/256 of the distance between samples. */
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };

/* The ray through sample (x, y) runs from `eye` along first + x * per_x + y * per_y. One such step
 * takes it one unit farther along the view direction. An orthographic view's ray crosses that one
 * at the focus, and runs along `ahead`. */
typedef struct {
    float eye[3];
    float first[3], per_x[3], per_y[3];
    float ahead[3]; /* the step through the middle of the picture */
} Rays;

typedef struct {
    int pixel_width, pixel_height;
    int samples_x, samples_y; /* in each pixel */
    int width, height;        /* in samples */
    float near, far;
    float focus, per_focus; /* for an orthographic view; otherwise 0 */
    double zoom;            /* 1 / tan(fov / 2) */
    float point_scale;
    float min_point_size, max_point_size; /* a point's diameter, in samples */
    float line_width[2];                  /* in samples across, and down; at least 1 */
    float line_bias;        /* the share of its distance by which a line is brought nearer */
    PointBlock point_block; /* that a point of the least size fills, or zero */
    Mat4 world_to_screen;
    Rays rays; /* in the world */
    Vec3 eye;  /* more precisely */
} Viewport;

static inline bool viewport_is_ortho(const Viewport *viewport)
{
    return viewport->focus > 0;
}

/* The `inv_w` of a point at distance w. */
static inline float viewport_depth(const Viewport *viewport, float w)
{
    float per_focus = viewport->per_focus;
    return viewport_is_ortho(viewport) ? (viewport->far - w) * per_focus * per_focus + per_focus
                                       : 1 / w;
}

/* The distance at which a perspective would show it at the same size. */
static inline float viewport_divisor(const Viewport *viewport, float w)
{
    return viewport_is_ortho(viewport) ? viewport->focus : w;
}

/* How far from its middle, in samples, a line may cover any. */
static inline float viewport_line_margin(const Viewport *viewport)
{
    return 2 * (viewport->line_width[0] + viewport->line_width[1]);
}

/* A depth bias lets a line win over the surface that it lies on. */
static inline float viewport_line_depth(const Viewport *viewport, float w)
{
    return viewport_depth(viewport, w - viewport->line_bias * viewport_divisor(viewport, w));
}

/* False if the matrices are singular. All is then set but the rays, which are zero. */
bool viewport_set_up(Viewport *viewport, const RasterRequest *request);

/* The rays in the coordinates that `to_screen` starts from. False if it is singular. */
bool viewport_find_rays(const Viewport *viewport, const Mat4 *to_screen, Rays *rays);

#endif
