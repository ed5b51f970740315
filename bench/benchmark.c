#include "benchmark.h"

#include "image_metrics.h"
#include "peers/chafa_peer.h"
#include "peers/llvmpipe.h"

#include "encode/ansi.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* CPU time is the whole process's, so that work on a library's own threads counts. */
static double seconds_now(const Benchmark *benchmark)
{
    struct timespec now;
    clock_gettime(benchmark->threads ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

typedef struct {
    const Benchmark *benchmark;
    Flight flight;
    Renderer *renderer;
    Llvmpipe *peer;
    const Frame *our_picture;
    const Pixel *their_picture;
    ChafaPeer *chafa;
    Grid shown;
    Buffer our_text;
} Run;

typedef bool DrawFrame(Run *run, const CameraState *state, Error *error);

static RenderView moving_view(const Run *run, const CameraState *state)
{
    RenderView view = render_view_of(run->benchmark->world, state);
    view.is_moving = true;
    view.settings.lod_tolerance = run->benchmark->lod_tolerance;
    return view;
}

static bool draw_ours(Run *run, const CameraState *state, Error *error)
{
    const Benchmark *benchmark = run->benchmark;
    run->our_picture =
        renderer_draw_image(run->renderer, moving_view(run, state),
                            (ImageSize){benchmark->width, benchmark->height, 1}, error);
    return run->our_picture != NULL;
}

static bool draw_theirs(Run *run, const CameraState *state, Error *error)
{
    (void)error;
    const Benchmark *benchmark = run->benchmark;
    Mat4 view = camera_view_matrix(&state->camera);
    Mat4 projection = render_view_projection(render_view_of(benchmark->world, state),
                                             (double)benchmark->width / benchmark->height);
    run->their_picture = llvmpipe_draw(run->peer, &view, &projection);
    return true;
}

const Grid *benchmark_draw_cells(Renderer *renderer, RenderView view, Error *error)
{
    return renderer_draw_cells(renderer, view, (TextSize){BENCHMARK_COLUMNS, BENCHMARK_ROWS, 0.5},
                               (CellStyle){.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE}, error);
}

/* As the viewer does while the camera moves, on a link fast enough for exact frames. */
static bool print_ours(Run *run, const CameraState *state, Error *error)
{
    const Grid *grid = benchmark_draw_cells(run->renderer, moving_view(run, state), error);
    if (!grid)
        return false;
    buffer_clear(&run->our_text);
    ansi_encode_update(&run->our_text, &run->shown, grid);
    return !run->our_text.failed || error_out_of_memory(error);
}

static bool print_theirs(Run *run, const CameraState *state, Error *error)
{
    if (!draw_theirs(run, state, error))
        return false;
    chafa_peer_print(run->chafa, run->their_picture, run->benchmark->width, run->benchmark->height);
    return true;
}

/* Each frame's best time so far, in seconds; 0 before the first round. */
typedef struct {
    double seconds[BENCHMARK_MAX_FRAMES];
} Times;

static bool run_round(Run *run, DrawFrame *draw_frame, Times *best, Error *error)
{
    for (int frame = 0; frame < run->benchmark->frames; frame++) {
        double time = flight_duration(&run->flight) * frame / run->benchmark->frames;
        CameraState state = flight_state_at(&run->flight, time).view;
        double start = seconds_now(run->benchmark);
        if (run->benchmark->posed)
            world_pose(run->benchmark->posed, time);
        if (!draw_frame(run, &state, error))
            return false;
        double seconds = seconds_now(run->benchmark) - start;
        if (best->seconds[frame] == 0 || seconds < best->seconds[frame])
            best->seconds[frame] = seconds;
    }
    return true;
}

static double mean_milliseconds(const Times *times, int frames)
{
    double sum = 0;
    for (int frame = 0; frame < frames; frame++)
        sum += times->seconds[frame];
    return sum * 1000 / frames;
}

bool benchmark_plan(Flight *flight, const World *world, const char *script, Error *error)
{
    double aspect = 0.5 * BENCHMARK_COLUMNS / BENCHMARK_ROWS;
    Script parsed = {0};
    bool ok = script_parse(&parsed, "the flight", script, strlen(script), error) &&
              flight_plan(flight, world, &parsed,
                          (FlightState){.view = camera_state_start(world, aspect)}, error);
    script_free(&parsed);
    return ok;
}

static bool open_run(Run *run, const Benchmark *benchmark, Error *error)
{
    int threads = benchmark->threads ? benchmark->threads : 1;
    llvmpipe_choose_threads(threads);
    *run = (Run){.benchmark = benchmark, .renderer = renderer_create(threads, simd_best(), error)};
    if (!run->renderer || !grid_resize(&run->shown, BENCHMARK_COLUMNS, BENCHMARK_ROWS, error))
        return false;
    ansi_forget(&run->shown);
    return benchmark_plan(&run->flight, benchmark->world, benchmark->script, error);
}

static void close_run(Run *run)
{
    buffer_free(&run->our_text);
    grid_free(&run->shown);
    flight_free(&run->flight);
    renderer_destroy(run->renderer);
}

bool benchmark_pixels(const Benchmark *benchmark, BenchmarkResult *result, Error *error)
{
    Run run;
    *result = (BenchmarkResult){.ours = INFINITY, .theirs = INFINITY};
    bool ok = open_run(&run, benchmark, error);
    /* llvmpipe gets the faster of lighting each vertex and lighting each pixel. */
    for (int each_pixel = 0; ok && each_pixel < 2; each_pixel++) {
        run.peer = llvmpipe_create(benchmark->world, benchmark->width, benchmark->height,
                                   each_pixel, error);
        ok = run.peer != NULL;
        Times our_times = {0}, their_times = {0};
        for (int round = 0; ok && round < benchmark->rounds; round++)
            ok = run_round(&run, draw_ours, &our_times, error) &&
                 run_round(&run, draw_theirs, &their_times, error);
        result->ours = fmin(result->ours, mean_milliseconds(&our_times, benchmark->frames));
        double theirs = mean_milliseconds(&their_times, benchmark->frames);
        if (ok && theirs < result->theirs) {
            result->theirs = theirs;
            result->coverage =
                image_coverage(run.our_picture, benchmark->world->settings.background);
            result->difference = image_difference(run.our_picture, run.their_picture);
        }
        llvmpipe_destroy(run.peer);
    }
    close_run(&run);
    return ok;
}

bool benchmark_alone(const Benchmark *benchmark, BenchmarkResult *result, Error *error)
{
    Run run;
    Times times = {0};
    bool ok = open_run(&run, benchmark, error);
    for (int round = 0; ok && round < benchmark->rounds; round++)
        ok = run_round(&run, draw_ours, &times, error);
    if (ok)
        *result = (BenchmarkResult){
            .ours = mean_milliseconds(&times, benchmark->frames),
            .coverage = image_coverage(run.our_picture, benchmark->world->settings.background)};
    close_run(&run);
    return ok;
}

bool benchmark_cells(const Benchmark *benchmark, BenchmarkResult *result, Error *error)
{
    Run run;
    bool ok = open_run(&run, benchmark, error);
    if (ok) {
        run.peer =
            llvmpipe_create(benchmark->world, benchmark->width, benchmark->height, false, error);
        ok = run.peer != NULL;
    }
    run.chafa = chafa_peer_create(BENCHMARK_COLUMNS, BENCHMARK_ROWS);
    Times our_times = {0}, their_times = {0};
    for (int round = 0; ok && round < benchmark->rounds; round++)
        ok = run_round(&run, print_ours, &our_times, error) &&
             run_round(&run, print_theirs, &their_times, error);
    chafa_peer_destroy(run.chafa);
    llvmpipe_destroy(run.peer);
    close_run(&run);
    *result = (BenchmarkResult){.ours = mean_milliseconds(&our_times, benchmark->frames),
                                .theirs = mean_milliseconds(&their_times, benchmark->frames)};
    return ok;
}

bool benchmark_cells_in_turn(const Benchmark *benchmarks, int count, double *milliseconds,
                             Error *error)
{
    struct {
        Run run;
        Times times;
    } *entries = calloc((size_t)count, sizeof *entries);
    if (!entries)
        return error_out_of_memory(error);
    bool ok = true;
    int rounds = 0;
    for (int i = 0; ok && i < count; i++) {
        ok = open_run(&entries[i].run, &benchmarks[i], error);
        rounds = int_max(rounds, benchmarks[i].rounds);
    }
    for (int round = 0; round < rounds; round++)
        for (int i = 0; ok && i < count; i++)
            if (round < benchmarks[i].rounds)
                ok = run_round(&entries[i].run, print_ours, &entries[i].times, error);
    for (int i = 0; i < count; i++) {
        milliseconds[i] = mean_milliseconds(&entries[i].times, benchmarks[i].frames);
        close_run(&entries[i].run);
    }
    free(entries);
    return ok;
}

double benchmark_cpu_milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}
