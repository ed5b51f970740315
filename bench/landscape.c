#include "landscape.h"

#include "benchmark.h"

#include "encode/ansi.h"
#include "flight/camera_commands.h"
#include "scenes/builtin.h"
#include "terrain/ground.h"

#include <stdio.h>
#include <sys/resource.h>

enum { FPS = 30, TIMED_FRAMES = 300 };

static const double SPEED = 80, CLEARANCE = 100, LONG_STEP = 250;

typedef struct {
    World world;
    Renderer *renderer;
    Grid shown;
    Buffer text;
} Run;

/* Straight on from the start, at a steady height over the ground. */
static bool draw_at(Run *run, double distance, Error *error)
{
    CameraState state = camera_state_start(&run->world, 2);
    Vec3 ahead = vec3_normalize(vec3_horizontal(state.camera.look));
    Vec3 at = vec3_advance(state.camera.position, ahead, distance);
    at.y = ground_height_at(&run->world.environment.terrain, at.x, at.z) + CLEARANCE;
    state.camera.position = at;
    RenderView view = render_view_of(&run->world, &state);
    view.is_moving = true;
    view.settings.lod_tolerance = LOD_CELL_TOLERANCE;
    const Grid *grid = benchmark_draw_cells(run->renderer, view, error);
    if (grid) {
        buffer_clear(&run->text);
        ansi_encode_update(&run->text, &run->shown, grid);
    }
    return grid != NULL;
}

/* In long steps, which make as many tiles as short ones would. Sets the peak memory in MiB. */
static bool fly_far(Run *run, double from, double to, double *memory, Error *error)
{
    for (int i = 0; from + i * LONG_STEP < to; i++)
        if (!draw_at(run, from + i * LONG_STEP, error))
            return false;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *memory = (double)usage.ru_maxrss / 1024;
    return true;
}

static bool time_and_print(Run *run, uint32_t seed, double unit_ms, Error *error)
{
    double start = benchmark_cpu_milliseconds(), memory[2];
    if (!builtin_scene_seeded(&run->world, BUILTIN_MOUNTAINS, 1, seed, error) ||
        !draw_at(run, 0, error))
        return false;
    double first_ms = benchmark_cpu_milliseconds() - start;
    for (int i = 1; i <= TIMED_FRAMES; i++)
        if (!draw_at(run, i * SPEED / FPS, error))
            return false;
    double frame_ms = (benchmark_cpu_milliseconds() - start - first_ms) / TIMED_FRAMES;
    printf("| %u | %.1f | %.1f | %.0f | %.0f |", seed, frame_ms, frame_ms / unit_ms, first_ms,
           first_ms / unit_ms);
    if (seed != BUILTIN_DEFAULT_SEED)
        return puts(" | |") >= 0;
    if (!fly_far(run, 0, 20000, &memory[0], error) ||
        !fly_far(run, 20000, 200000, &memory[1], error))
        return false;
    printf(" %.0f | %.0f |\n", memory[0], memory[1]);
    return true;
}

static bool print_row(uint32_t seed, const World *pillars, Error *error)
{
    const Benchmark unit = benchmark_unit(pillars, 3);
    double unit_ms;
    Run run = {.world = world_empty(), .renderer = renderer_create(1, simd_best(), error)};
    bool ok = run.renderer && grid_resize(&run.shown, BENCHMARK_COLUMNS, BENCHMARK_ROWS, error) &&
              benchmark_cells_in_turn(&unit, 1, &unit_ms, error);
    if (ok)
        ansi_forget(&run.shown);
    ok = ok && time_and_print(&run, seed, unit_ms, error);
    buffer_free(&run.text);
    grid_free(&run.shown);
    renderer_destroy(run.renderer);
    world_free(&run.world);
    return ok;
}

bool landscape_print_table(Error *error)
{
    World pillars;
    if (!builtin_scene(&pillars, BUILTIN_PILLARS, 1, error))
        return false;
    puts("\n| Seed | A frame, ms | Frames of `pillars` | The first, ms | Frames of `pillars` "
         "| MiB after 20 km | After 200 km |\n|---|---|---|---|---|---|---|");
    bool ok = true;
    for (uint32_t seed = 1; seed <= 3 && ok; seed++)
        ok = print_row(seed, &pillars, error);
    world_free(&pillars);
    return ok;
}
