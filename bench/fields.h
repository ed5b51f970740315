/* What colouring by a field adds to a frame. */
#ifndef BENCH_FIELDS_H
#define BENCH_FIELDS_H

#include "base/error.h"

bool fields_print_table(Error *error);

#endif
