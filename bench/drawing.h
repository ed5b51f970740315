/* Tables of the time that a frame takes on one thread, beside the peers'. */
#ifndef BENCH_DRAWING_H
#define BENCH_DRAWING_H

#include "inputs/ball.h"

bool drawing_classic(Error *error);
bool drawing_meshes(const LargeBalls *balls, Error *error);
bool drawing_cells(Error *error);

#endif
