/* Screen-space ambient occlusion (SSAO): darkens creases, judged from the depth buffer alone.
 *
 * Over a plane, 1 / w is linear across the screen, so two points on opposite sides of a third rise
 * and fall by the same angle. In a crease both rise. That is measured on a coarse grid, blurred,
 * and multiplied into the finished pixels. */
#ifndef RASTER_POST_SSAO_H
#define RASTER_POST_SSAO_H

#include "raster/band.h"

enum { SSAO_PAIRS = 16, SSAO_MAX_COLUMNS = 1200 };

/* Two grid points, at `offset` before and after the one in question. */
typedef struct {
    ptrdiff_t offset;
    float angle, per_angle; /* between the view rays, in radians */
} SsaoPair;

/* A zeroed Ssao is ready for use. */
typedef struct {
    Frame *frame;
    int samples_x, samples_y; /* in each of its pixels */
    int step_x, step_y;       /* in samples, between the grid's points */
    int columns, rows;
    size_t stride;
    SsaoPair pairs[SSAO_PAIRS];
    Viewport viewport;
    float inv_radius; /* 1 / the distance in the world beyond which nothing darkens */

    /* Each has blank margins, as wide as the pairs reach. */
    float *inv_w, *occlusion, *blurred;
    float *memory;
    size_t capacity;
} Ssao;

/* Lays out the grid for `frame`, which is about to be drawn. */
bool ssao_begin(Ssao *ssao, const Viewport *viewport, double scene_radius, Frame *frame,
                Error *error);

/* Copies the depths of those of a band's samples that lie on the grid. */
void ssao_copy_depth(const Ssao *ssao, const Band *band);

void ssao_free(Ssao *ssao);

/* The passes that follow, each for all rows before the next: two for a row of the grid, then one
 * for a row of pixels. */
typedef void SsaoKernel(const Ssao *ssao, int row);

SsaoKernel kernel_measure_ssao_baseline, kernel_measure_ssao_avx2;
SsaoKernel kernel_blur_ssao_baseline, kernel_blur_ssao_avx2;
SsaoKernel kernel_apply_ssao_baseline, kernel_apply_ssao_avx2;

#endif
