/* The three passes of screen-space ambient occlusion: see ssao.h. */
#include "base/lanes.h"
#include "math/scalar.h"
#include "raster/post/ssao.h"
#include "raster/setup/kernel_projection.h"

/* Gentler creases than this, such as those between a smooth surface's facets, stay as they are. */
static const float MIN_CREASE = 0.12F;

static const float STRENGTH = 1.1F, MAX_OCCLUSION = 0.42F;

/* From -1 to 1 as a slope goes from straight down to straight up. */
LANES_INLINE Floats steepness(Floats slope)
{
    return slope / (1 + floats_abs(slope));
}

LANES_INLINE Floats occlusion_at(const Ssao *ssao, const float *at)
{
    Floats inv_w = floats_load(at), sum = {0};
    Floats distance = 1 / depths_to_scale(&ssao->viewport, inv_w);
    Floats own = viewport_is_ortho(&ssao->viewport) ? inv_w * distance : floats_all(1);
    Floats radii = distance * ssao->inv_radius;
    for (int i = 0; i < SSAO_PAIRS; i++) {
        SsaoPair pair = ssao->pairs[i];
        Floats spread = radii * pair.angle;
        if (!lanes_any(spread < 1))
            continue;
        Floats before = (floats_load(at - pair.offset) * distance - own) * pair.per_angle;
        Floats after = (floats_load(at + pair.offset) * distance - own) * pair.per_angle;
        /* Something far in front hides the surface, and does not shade it. */
        Floats range_check =
            1 - spread * (1 + floats_max(floats_max(before, after), floats_all(0)));
        sum += floats_clamp(steepness(before) + steepness(after) - MIN_CREASE, 0, 1) *
               floats_clamp(range_check, 0, 1);
    }
    return floats_clamp(sum * (STRENGTH / SSAO_PAIRS), 0, MAX_OCCLUSION);
}

void KERNEL(kernel_measure_ssao)(const Ssao *ssao, int row)
{
    size_t first = (size_t)row * ssao->stride;
    for (int x = 0; x < ssao->columns; x += LANES) {
        size_t at = first + (size_t)x;
        Ints shown = (floats_load(ssao->inv_w + at) > 0) & (lanes_index() < ssao->columns - x);
        if (lanes_any(shown))
            floats_store(ssao->occlusion + at,
                         floats_keep(shown, occlusion_at(ssao, ssao->inv_w + at)));
    }
}

/* A depth-aware box blur: over three by three points, but not across a step in depth. */
void KERNEL(kernel_blur_ssao)(const Ssao *ssao, int row)
{
    const float SAME_SURFACE = 0.1F;
    ptrdiff_t stride = (ptrdiff_t)ssao->stride;
    for (ptrdiff_t at = row * stride, end = at + ssao->columns; at < end; at += LANES) {
        Floats inv_w = floats_load(ssao->inv_w + at), sum = {0}, count = {0};
        Floats most_step = depths_to_scale(&ssao->viewport, inv_w) * SAME_SURFACE;
        for (ptrdiff_t y = -1; y <= 1; y++) {
            for (ptrdiff_t other = at + y * stride - 1; other <= at + y * stride + 1; other++) {
                Floats step = floats_abs(floats_load(ssao->inv_w + other) - inv_w);
                Ints counts = step < most_step;
                sum += floats_keep(counts, floats_load(ssao->occlusion + other));
                count += floats_keep(counts, floats_all(1));
            }
        }
        floats_store(ssao->blurred + at, sum / floats_max(count, floats_all(1)));
    }
}

/* Where the middle of a pixel lies on the grid, along one axis. */
LANES_INLINE Floats grid_position(Ints pixel, int samples, int step, int count)
{
    Floats sample = floats_from_ints(pixel * samples) + (float)(samples - 1) / 2;
    return floats_clamp(sample * (1 / (float)step), 0, (float)(count - 1));
}

LANES_INLINE Ints darken(Ints pixels, Floats occlusion)
{
    Words kept = (Words)ints_round((1 - occlusion) * 256);
    WidePixels wide = pixels_widen(pixels);
    Halves red_blue = (wide.red_blue * (Halves)(kept | kept << 16) + 128) >> 8;
    Halves green_alpha = (wide.green_alpha * (Halves)(kept | 256 << 16) + 128) >> 8;
    return (Ints)(red_blue | green_alpha << 8);
}

/* Darkens whole vectors of a row of pixels by the grid's `line`, from x until past `end`. Returns
 * where that ends. */
LANES_INLINE int darken_run(const Ssao *restrict ssao, const float *restrict line,
                            Pixel *restrict pixels, int x, int end)
{
    int samples = ssao->samples_x, step = ssao->step_x, count = ssao->columns;
    for (; x < end; x += LANES) {
        Floats position = grid_position(lanes_index() + x, samples, step, count);
        Ints left = ints_truncate(position);
        Records near = lanes_gather_pairs(line, left);
        Floats occlusion =
            floats_lerp(near.field[0], near.field[1], position - floats_from_ints(left));
        ints_store(pixels + x, darken(ints_load(pixels + x), occlusion));
    }
    return x;
}

void KERNEL(kernel_apply_ssao)(const Ssao *ssao, int row)
{
    float y = grid_position(ints_all(row), ssao->samples_y, ssao->step_y, ssao->rows)[0];
    const float *upper = ssao->blurred + (size_t)y * ssao->stride;
    Floats down = floats_all(y - (float)(int)y);

    float line[SSAO_MAX_COLUMNS + 2 * FRAME_ROW_ALIGNMENT];
    int occluded[SSAO_MAX_COLUMNS / LANES + 3], count = 0; /* where such vectors of `line` start */
    /* A gather reads past the last column. */
    for (int x = 0; x < ssao->columns + LANES; x += LANES) {
        Floats occlusion =
            floats_lerp(floats_load(upper + x), floats_load(upper + ssao->stride + x), down);
        floats_store(line + x, occlusion);
        occluded[count] = x;
        count += lanes_any(occlusion > 0);
    }

    /* A point of the grid affects the pixels between its two neighbours. */
    float pixels_per_column = (float)ssao->step_x / (float)ssao->samples_x;
    Pixel *pixels = frame_row(ssao->frame, row);
    for (int i = 0, done = 0; i < count; i++) {
        int first = (int)((float)(occluded[i] - 1) * pixels_per_column) - 1;
        int end = (int)((float)(occluded[i] + LANES) * pixels_per_column) + 2;
        done = darken_run(ssao, line, pixels, int_max(first & -LANES, done),
                          int_min(end, ssao->frame->width));
    }
}
