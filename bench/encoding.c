#include "encoding.h"

#include "benchmark.h"

#include "base/clock.h"
#include "encode/ansi.h"
#include "encode/rd_encoder.h"
#include "scenes/builtin.h"

#include <stdio.h>

enum { COLUMNS = 120, ROWS = 40, BITS_A_SECOND = 1000 * 1000, FPS = 30, FRAMES = 90, ROUNDS = 3 };

static const CellStyle STYLE = {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE};

typedef struct {
    double fit_seconds, encode_seconds, bytes;
} Cost;

typedef struct {
    World world;
    Flight flight;
    Renderer *renderer;
    RdEncoder *encoder;
    Grid shown;
    Buffer text;
    float lambda;
    Cost least[FRAMES]; /* of each frame so far; zero before the first round */
} Run;

static bool send_frame(Run *run, int frame, double budget, Cost *cost, Error *error)
{
    CameraState state = flight_state_at(&run->flight, (double)frame / FPS).view;
    RenderView view = render_view_of(&run->world, &state);
    view.is_moving = true;
    view.settings.lod_tolerance = LOD_CELL_TOLERANCE;
    double fit_before = renderer_times(run->renderer).fit;
    const Grid *grid =
        renderer_draw_cells(run->renderer, view, (TextSize){COLUMNS, ROWS, 0.5}, STYLE, error);
    if (!grid)
        return false;
    RdRequest request = {.wanted = grid,
                         .glyphs = STYLE.glyphs,
                         .budget = budget,
                         .lambda = run->lambda,
                         .may_move = true};
    buffer_clear(&run->text);
    double start = clock_now();
    run->lambda = rd_encode(run->encoder, &run->text, &run->shown, request).lambda;
    *cost = (Cost){renderer_times(run->renderer).fit - fit_before, clock_now() - start,
                   (double)run->text.length};
    return !run->text.failed || error_out_of_memory(error);
}

/* It starts from an exact picture, as after a rest. */
static bool run_round(Run *run, Error *error)
{
    Cost cost;
    ansi_forget(&run->shown);
    run->lambda = 0;
    if (!send_frame(run, 0, INFINITY, &cost, error))
        return false;
    for (int i = 0; i < FRAMES; i++) {
        if (!send_frame(run, i + 1, BITS_A_SECOND / 8.0 / FPS, &cost, error))
            return false;
        Cost least = run->least[i].fit_seconds > 0 ? run->least[i] : cost;
        run->least[i] = (Cost){fmin(least.fit_seconds, cost.fit_seconds),
                               fmin(least.encode_seconds, cost.encode_seconds), cost.bytes};
    }
    return true;
}

static bool time_and_print(Run *run, const char *name, const World *pillars, Error *error)
{
    const Benchmark unit = benchmark_unit(pillars, 2);
    double unit_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double milliseconds;
        if (!run_round(run, error) || !benchmark_cells_in_turn(&unit, 1, &milliseconds, error))
            return false;
        unit_ms = fmin(unit_ms, milliseconds);
    }
    double fit_ms = 0, encode_ms = 0, bytes = 0;
    for (int i = 0; i < FRAMES; i++) {
        fit_ms += run->least[i].fit_seconds * 1000 / FRAMES;
        encode_ms += run->least[i].encode_seconds * 1000 / FRAMES;
        bytes += run->least[i].bytes / FRAMES;
    }
    printf("| `%s` | %.0f | %.2f | %.2f | %.2f | %.2f |\n", name, bytes, fit_ms, encode_ms, unit_ms,
           (fit_ms + encode_ms) / unit_ms);
    return true;
}

static bool print_row(Builtin scene, const char *script, const World *pillars, Error *error)
{
    Run run = {0};
    if (!builtin_scene(&run.world, scene, 1, error))
        return false;
    run.renderer = renderer_create(1, simd_best(), error);
    run.encoder = run.renderer ? rd_encoder_create(error) : NULL;
    bool ok = run.encoder && grid_resize(&run.shown, COLUMNS, ROWS, error) &&
              benchmark_plan(&run.flight, &run.world, script, error) &&
              time_and_print(&run, BUILTIN_NAMES[scene], pillars, error);
    buffer_free(&run.text);
    grid_free(&run.shown);
    rd_encoder_destroy(run.encoder);
    renderer_destroy(run.renderer);
    flight_free(&run.flight);
    world_free(&run.world);
    return ok;
}

bool encoding_print_table(Error *error)
{
    World pillars;
    if (!builtin_scene(&pillars, BUILTIN_PILLARS, 1, error))
        return false;
    puts("\n| Scene | Bytes a frame | Fitting, ms | Encoding, ms | A 200x50 frame of `pillars`, ms "
         "| Frames of `pillars` |\n|---|---|---|---|---|---|");
    bool ok = print_row(BUILTIN_PILLARS, "position 0 0 0; yaw 170 over 3", &pillars, error) &&
              print_row(BUILTIN_HILLS,
                        "camera aircraft; position 0 4 -50; walk 10 roll 20 over 1.5;"
                        "walk 10 yaw 25 roll -20 over 1.5",
                        &pillars, error);
    world_free(&pillars);
    return ok;
}
