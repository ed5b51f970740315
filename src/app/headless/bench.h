/* --bench: draws every frame of a flight, and prints the times as JSON. */
#ifndef APP_HEADLESS_BENCH_H
#define APP_HEADLESS_BENCH_H

#include "app/headless/take.h"

bool bench_run(Take *take, Error *error);

#endif
