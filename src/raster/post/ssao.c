#include "raster/post/ssao.h"

#include "base/array.h"
#include "math/angle.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>

/* The grid has about one row for each few of the picture's, within these. */
enum { PIXELS_PER_ROW = 4, MIN_ROWS = 100, MAX_ROWS = 300 };

/* The sampling radius: as a fraction of the picture's height, and of the scene's radius. */
static const double SCREEN_RADIUS = 0.07, WORLD_RADIUS = 0.12;

/* Turning by this from one pair to the next spreads any number of them evenly. */
static const double GOLDEN_ANGLE = 2.399963229728653;

static double length_of(const float vector[3])
{
    return vec3_length(vec3_from_floats(vector));
}

static void spread_pairs(Ssao *ssao, const Viewport *viewport, int margin)
{
    double angle_x = length_of(viewport->rays.per_x) * ssao->step_x;
    double angle_y = length_of(viewport->rays.per_y) * ssao->step_y;
    for (int i = 0; i < SSAO_PAIRS; i++) {
        double radius = lerp(1, margin, (double)i / (SSAO_PAIRS - 1));
        double x = round(radius * angle_cos(i * GOLDEN_ANGLE));
        double y = round(radius * angle_sin(i * GOLDEN_ANGLE));
        double angle = vec3_length(vec3(x * angle_x, y * angle_y, 0));
        ssao->pairs[i] =
            (SsaoPair){(ptrdiff_t)(y * (double)ssao->stride + x), (float)angle, (float)(1 / angle)};
    }
}

bool ssao_begin(Ssao *ssao, const Viewport *viewport, double scene_radius, Frame *frame,
                Error *error)
{
    ssao->frame = frame;
    ssao->viewport = *viewport;
    ssao->samples_x = viewport->samples_x;
    ssao->samples_y = viewport->samples_y;

    int rows = int_clamp(viewport->pixel_height / PIXELS_PER_ROW, MIN_ROWS, MAX_ROWS);
    ssao->step_y = int_max((viewport->height + rows / 2) / rows, 1);
    ssao->step_x = int_max(ssao->step_y, int_divide_up(viewport->width, SSAO_MAX_COLUMNS));
    ssao->columns = int_divide_up(viewport->width, ssao->step_x);
    ssao->rows = int_divide_up(viewport->height, ssao->step_y);
    ssao->inv_radius = (float)(1 / (WORLD_RADIUS * scene_radius));

    int margin = int_max((int)(SCREEN_RADIUS * ssao->rows), 2);
    ssao->stride = (size_t)ssao->columns + (size_t)margin + 2 * FRAME_ROW_ALIGNMENT;
    size_t plane = ssao->stride * ((size_t)ssao->rows + 2 * (size_t)margin + 2);
    if (!ARRAY_RESERVE(ssao->memory, ssao->capacity, 3 * plane))
        return error_out_of_memory(error);
    memset(ssao->memory, 0, 3 * plane * sizeof(float));
    ssao->inv_w = ssao->memory + ssao->stride * ((size_t)margin + 1);
    ssao->occlusion = ssao->inv_w + plane;
    ssao->blurred = ssao->occlusion + plane;
    spread_pairs(ssao, viewport, margin);
    return true;
}

void ssao_copy_depth(const Ssao *ssao, const Band *band)
{
    int step_x = ssao->step_x, step_y = ssao->step_y;
    for (int row = int_divide_up(band->top, step_y); row * step_y < band->bottom; row++) {
        float *to = ssao->inv_w + (size_t)row * ssao->stride;
        size_t at = band_index(band, 0, row * step_y);
        for (int column = 0; column < ssao->columns; column++, at += (size_t)step_x)
            to[column] = band->ids[at] == NO_TRIANGLE ? 0 : band->inv_w[at];
    }
}

void ssao_free(Ssao *ssao)
{
    free(ssao->memory);
    *ssao = (Ssao){0};
}
