#include "app/export/bench.h"

#include "app/export/json.h"
#include "base/clock.h"
#include "base/output.h"
#include "encode/ansi.h"
#include "encode/lossy_encoder.h"

/* The terminal that the benchmark encodes updates for. Nothing is sent. */
typedef struct {
    Grid shown;
    LossyEncoder encoder;
    double encode_seconds, bytes_sent;
    RenderTimes before; /* the renderer's totals before the first frame */
} SimulatedScreen;

/* Under --bandwidth each frame has an equal share of it. None is dropped, as each is to be timed.
 */
static void encode(ExportJob *job, SimulatedScreen *screen, const Grid *grid, CellStyle style)
{
    double bandwidth = job->options->viewer.bandwidth;
    if (bandwidth == 0)
        ansi_encode_update(&job->bytes, &screen->shown, grid);
    else
        lossy_encode(&screen->encoder, &job->bytes, &screen->shown,
                     (LossyRequest){grid, NULL, style, bandwidth / 8 / export_fps(job), true});
}

/* Does the viewer's work for one moving frame, except writing it. */
static bool bench_cells(ExportJob *job, RenderView view, SimulatedScreen *screen, Error *error)
{
    CellStyle style = export_style(&job->options->picture, true);
    view.is_moving = true;
    const Grid *grid =
        renderer_draw_cells(job->renderer, view, job->options->output.size, style, error);
    if (!grid)
        return false;
    if (!screen->shown.cells) {
        if (!grid_resize(&screen->shown, grid->columns, grid->rows, error))
            return false;
        ansi_forget(&screen->shown);
    }
    double start = clock_now();
    buffer_clear(&job->bytes);
    encode(job, screen, grid, style);
    screen->encode_seconds += clock_now() - start;
    screen->bytes_sent += (double)job->bytes.length;
    return !job->bytes.failed || error_out_of_memory(error);
}

static bool bench_frame(ExportJob *job, SimulatedScreen *screen, Error *error)
{
    const OutputOptions *output = &job->options->output;
    RenderView view = export_view(job, &job->frame.state);
    return output->has_resolution
               ? renderer_draw_image(job->renderer, view, output->resolution, error) != NULL
               : bench_cells(job, view, screen, error);
}

static double mean_milliseconds(double seconds, int frames)
{
    return round(seconds * 1e7 / frames) / 1e4;
}

static bool print_times(ExportJob *job, int frames, double seconds, const SimulatedScreen *screen,
                        Error *error)
{
    RenderTimes times = renderer_times(job->renderer);
    buffer_clear(&job->bytes);
    Json json = json_begin(&job->bytes);
    json_number(&json, "frames", frames);
    json_number(&json, "ms_per_frame", mean_milliseconds(seconds, frames));
    json_number(&json, "draw_ms", mean_milliseconds(times.draw - screen->before.draw, frames));
    json_number(&json, "fit_ms", mean_milliseconds(times.fit - screen->before.fit, frames));
    json_number(&json, "encode_ms", mean_milliseconds(screen->encode_seconds, frames));
    json_number(&json, "bytes_per_frame", round(screen->bytes_sent / frames));
    json_end(&json);
    return output_save("-", &job->bytes, error);
}

bool bench_run(ExportJob *job, Error *error)
{
    int frames;
    if (!export_frame_count(job, &frames, error))
        return false;
    SimulatedScreen screen = {.before = renderer_times(job->renderer)};
    bool ok = true;
    double start = clock_now() - job->loading_seconds;
    for (int frame = 0; ok && frame < frames; frame++)
        ok = export_seek_frame(job, frame, error) && bench_frame(job, &screen, error);
    ok = ok && print_times(job, frames, clock_now() - job->loading_seconds - start, &screen, error);
    lossy_encoder_free(&screen.encoder);
    grid_free(&screen.shown);
    return ok;
}
