/* Antialiasing: each pixel is the mean of its samples. */
#include "base/lanes.h"
#include "raster/band.h"

/* Adds up each column of a pixel row's samples. The sums take the place of the first row of
 * samples (red and blue) and of that row's nearness (green and alpha). */
static void sum_columns(const Plan *plan, const Band *band, size_t first)
{
    for (size_t at = first; at < first + (size_t)plan->width; at += LANES) {
        WidePixels sums = {0};
        for (size_t row = 0; row < (size_t)plan->request->samples_y; row++)
            sums =
                pixels_add(sums, pixels_widen(ints_load(band->colors + at + row * band->stride)));
        ints_store(band->colors + at, (Ints)sums.red_blue);
        ints_store(band->nearness + at, (Ints)sums.green_alpha);
    }
}

/* Adds up each pixel's columns of sums, and divides. */
static void average_sums(const RasterRequest *request, const uint32_t *red_blue,
                         const float *green_alpha, Pixel *pixels)
{
    float share = 1 / (float)(request->samples_x * request->samples_y);
    size_t step = (size_t)request->samples_x;
    for (int x = 0; x < request->width; x += LANES) {
        WidePixels sums = {0};
        for (size_t i = 0; i < step; i += 4) {
            Records rb = lanes_gather_at(red_blue + i, step, lanes_index() + x);
            Records ga = lanes_gather_at(green_alpha + i, step, lanes_index() + x);
            for (size_t k = 0; k < 4 && i + k < step; k++)
                sums = pixels_add(sums, (WidePixels){(Halves)rb.field[k], (Halves)ga.field[k]});
        }
        ints_store(pixels + x, pixels_scale(sums, floats_all(share)));
    }
}

void KERNEL(kernel_resolve)(const Plan *plan, const Band *band, Frame *frame)
{
    const RasterRequest *request = plan->request;
    for (int y = band->top; y < band->bottom; y += request->samples_y) {
        size_t first = band_index(band, 0, y);
        sum_columns(plan, band, first);
        average_sums(request, band->colors + first, band->nearness + first,
                     frame_row(frame, y / request->samples_y));
    }
}
