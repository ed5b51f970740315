/* Timing termflight and its peers on the same frames, in the same run. */
#ifndef BENCH_BENCHMARK_H
#define BENCH_BENCHMARK_H

#include "flight/script/flight.h"
#include "render/renderer.h"

enum { BENCHMARK_MAX_FRAMES = 100, BENCHMARK_COLUMNS = 200, BENCHMARK_ROWS = 50 };

/* The flight through `pillars` and `hills`. */
#define BENCHMARK_WALK "walk 20 yaw 20 over 10"

typedef struct {
    const World *world;
    const char *script; /* its frames are spread evenly over it */
    int width, height;  /* in pixels */
    float lod_tolerance;
    int frames;
    int rounds; /* we and the peer take turns, and each frame's best time counts */

    /* With 0, each runs on one thread and CPU time counts; otherwise wall time does. llvmpipe keeps
     * the number that the first benchmark in its process had. */
    int threads;

    World *posed; /* `world` again, if its clip is to play; posing it counts in each frame */
} Benchmark;

typedef struct {
    double ours, theirs; /* milliseconds a frame */

    /* Of the last frame, unless it is text. */
    double coverage;   /* as by image_coverage() */
    double difference; /* as by image_difference(): proof that both drew the same thing */
} BenchmarkResult;

/* Against llvmpipe. */
bool benchmark_pixels(const Benchmark *benchmark, BenchmarkResult *result, Error *error);

/* With no peer, so only `ours` and `coverage` are set. */
bool benchmark_alone(const Benchmark *benchmark, BenchmarkResult *result, Error *error);

/* Whole moving frames of text. The peer draws at the benchmark's size and hands its pixels to
 * chafa. */
bool benchmark_cells(const Benchmark *benchmark, BenchmarkResult *result, Error *error);

/* The same with no peer: the benchmarks take turns with each other. Sets the time of each. */
bool benchmark_cells_in_turn(const Benchmark *benchmarks, int count, double *milliseconds,
                             Error *error);

/* The unit in which other frames are given: a moving frame of cells of `pillars`. */
static inline Benchmark benchmark_unit(const World *pillars, int rounds)
{
    return (Benchmark){pillars, BENCHMARK_WALK, .lod_tolerance = LOD_CELL_TOLERANCE, .frames = 20,
                       .rounds = rounds};
}

/* The text of every benchmark: BENCHMARK_COLUMNS by BENCHMARK_ROWS, in blocks and truecolor. */
const Grid *benchmark_draw_cells(Renderer *renderer, RenderView view, Error *error);

/* Of this process so far. */
double benchmark_cpu_milliseconds(void);

/* The flight that a benchmark would fly. */
bool benchmark_plan(Flight *flight, const World *world, const char *script, Error *error);

#endif
