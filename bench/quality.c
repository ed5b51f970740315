#include "quality.h"

#include "benchmark.h"
#include "cell/painter.h"
#include "image_metrics.h"

enum { VIEWS = 4 };

static const ImageSize PIXEL_REFERENCE = {400, 200, 8};
static const ImageSize CELL_REFERENCE = {(BENCHMARK_COLUMNS * FONT_WIDTH),
                                         (BENCHMARK_ROWS * FONT_HEIGHT), 2};

/* A renderer's frame lasts only until its next, so the reference has a renderer of its own. */
typedef struct {
    bool is_text;
    Renderer *reference, *trial;
    Painter painter;
    Frame painted;
    double baseline, fast; /* sums of squared errors */
} Comparison;

static const Frame *draw_trial(Comparison *comparison, RenderView view, Error *error)
{
    if (!comparison->is_text)
        return renderer_draw_image(comparison->trial, view,
                                   (ImageSize){PIXEL_REFERENCE.width, PIXEL_REFERENCE.height, 1},
                                   error);
    const Grid *grid = benchmark_draw_cells(comparison->trial, view, error);
    bool ok = grid && painter_paint(&comparison->painter, grid, pixel_rgb(0, 0, 0),
                                    &comparison->painted, error);
    return ok ? &comparison->painted : NULL;
}

static bool add_error(double *sum, Comparison *comparison, RenderView view, const Frame *reference,
                      Error *error)
{
    const Frame *frame = draw_trial(comparison, view, error);
    if (frame)
        *sum += image_squared_error(frame, reference);
    return frame != NULL;
}

static bool compare_view(Comparison *comparison, QualityTest test, RenderView exact, Error *error)
{
    RenderView baseline = exact, fast = exact;
    baseline.is_moving = test != QUALITY_CELL_MOTION;
    fast.is_moving = true;
    fast.settings.lod_tolerance = comparison->is_text ? LOD_CELL_TOLERANCE : LOD_IMAGE_TOLERANCE;
    const Frame *reference =
        renderer_draw_image(comparison->reference, exact,
                            comparison->is_text ? CELL_REFERENCE : PIXEL_REFERENCE, error);
    return reference && add_error(&comparison->baseline, comparison, baseline, reference, error) &&
           add_error(&comparison->fast, comparison, fast, reference, error);
}

bool quality_measure(QualityTest test, const World *world, const char *script, Quality *quality,
                     Error *error)
{
    Comparison comparison = {.is_text = test != QUALITY_PIXEL_LOD,
                             .reference = renderer_create(0, simd_best(), error),
                             .trial = renderer_create(0, simd_best(), error)};
    Flight flight = {0};
    bool ok =
        comparison.reference && comparison.trial && benchmark_plan(&flight, world, script, error);
    for (int view = 0; ok && view < VIEWS; view++) {
        CameraState state = flight_state_at(&flight, flight_duration(&flight) * view / VIEWS).view;
        ok = compare_view(&comparison, test, render_view_of(world, &state), error);
    }
    if (ok)
        *quality =
            (Quality){image_psnr(comparison.baseline / VIEWS), image_psnr(comparison.fast / VIEWS)};
    flight_free(&flight);
    frame_free(&comparison.painted);
    renderer_destroy(comparison.reference);
    renderer_destroy(comparison.trial);
    return ok;
}
