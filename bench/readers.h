/* How each reader's time and memory grow with ten times the input. */
#ifndef BENCH_READERS_H
#define BENCH_READERS_H

#include "loading.h"

bool readers_print_table(const LoadingPaths *paths, Error *error);

#endif
