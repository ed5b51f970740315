/* What a second thread gains. */
#ifndef BENCH_THREADS_H
#define BENCH_THREADS_H

#include "inputs/ball.h"

/* Prints a table of wall times, for termflight and llvmpipe. This process must not have run
 * llvmpipe yet. */
bool threads_print_table(const LargeBalls *balls, Error *error);

#endif
