/* Tables of what `--lod auto` saves, and what it costs the picture. */
#ifndef BENCH_DETAIL_H
#define BENCH_DETAIL_H

#include "inputs/ball.h"

/* The time for a frame of 20 million points, beside 1 million. */
bool detail_points(Error *error);

/* PSNR with and without it, against a supersampled picture. */
bool detail_quality(const LargeBalls *balls, Error *error);

#endif
