/* Measures of pictures. Those that are compared have the same size. */
#ifndef BENCH_LIKENESS_H
#define BENCH_LIKENESS_H

#include "base/frame.h"

/* In levels, averaged over the colour channels. `packed` has no gaps between its rows. */
double likeness_difference(const Frame *frame, const Pixel *packed);

/* The mean of the squared differences over the colour channels, and the PSNR in dB for it. */
double likeness_squared_error(const Frame *one, const Frame *other);
double likeness_psnr(double squared_error);

/* The share of the pixels that are not the background. */
double likeness_coverage(const Frame *frame, Pixel background);

#endif
