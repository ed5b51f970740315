#include "app/display/frame_job.h"

#include "base/clock.h"
#include "base/job.h"

/* In seconds. No key waits long for a quick frame. */
static const double MONITOR_PERIOD = 0.005, QUICK_FRAME = 0.03;

typedef struct {
    Renderer *renderer;
    RenderView view;
    bool is_image;
    ImageSize image_size;
    TextSize text_size;
    CellStyle style;

    Frame *image;
    Grid *cells;
} Drawing;

static bool draw(void *context, Progress *progress, Error *error)
{
    Drawing *drawing = context;
    RenderView view = drawing->view;
    view.progress = progress;
    if (drawing->is_image)
        drawing->image = renderer_draw_image(drawing->renderer, view, drawing->image_size, error);
    else
        drawing->cells =
            renderer_draw_cells(drawing->renderer, view, drawing->text_size, drawing->style, error);
    return drawing->image || drawing->cells;
}

static void run(FrameJob *job, Drawing *drawing, Error *error)
{
    double start = clock_now();
    job->is_moving = drawing->view.is_moving;
    drawing->renderer = job->renderer;

    /* Under a budget of work, a quick frame is followed by another, which needs no thread. */
    bool is_quick =
        job->is_moving && job->expects_quick && drawing->view.settings.lod_tolerance > 0;
    Job thread = {0};
    if (is_quick || !job_start(&thread, draw, drawing, &(Error){0}))
        thread.ok = draw(drawing, NULL, &thread.error);
    while (thread.is_running && !job_wait(&thread, MONITOR_PERIOD)) {
        job->seconds = clock_now() - start;
        if (!progress_is_cancelled(&thread.progress) && !job->monitor(job->context, job))
            job_cancel(&thread);
    }

    job->seconds = clock_now() - start;
    job->was_cancelled = !thread.ok && progress_is_cancelled(&thread.progress);
    if (job->is_moving)
        job->expects_quick = thread.ok && job->seconds < QUICK_FRAME;
    if (!thread.ok && !job->was_cancelled)
        *error = thread.error;
}

Frame *frame_job_draw_image(FrameJob *job, RenderView view, ImageSize size, Error *error)
{
    Drawing drawing = {.view = view, .is_image = true, .image_size = size};
    run(job, &drawing, error);
    return drawing.image;
}

Grid *frame_job_draw_cells(FrameJob *job, RenderView view, TextSize size, CellStyle style,
                           Error *error)
{
    Drawing drawing = {.view = view, .text_size = size, .style = style};
    run(job, &drawing, error);
    return drawing.cells;
}
