/* Tables of the time that a frame takes on one thread, beside the peers'. */
#ifndef BENCH_DRAWING_H
#define BENCH_DRAWING_H

#include "base/error.h"

bool drawing_classic(Error *error);
bool drawing_meshes(Error *error);
bool drawing_cells(Error *error);

#endif
