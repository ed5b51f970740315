/* Draws the viewer's frames so that a slow one can be interrupted.
 *
 * The frame is drawn on a Job while the caller's thread asks a monitor whether to go on. The job
 * has ended when the call returns, so between calls the world and the renderer may change freely.
 */
#ifndef APP_DISPLAY_FRAME_JOB_H
#define APP_DISPLAY_FRAME_JOB_H

#include "render/renderer.h"

typedef struct FrameJob FrameJob;

/* Called every few milliseconds. It must change nothing that the view points to. False cancels the
 * frame. */
typedef bool FrameJobMonitor(void *context, const FrameJob *job);

/* Set the first three, and zero the rest. */
struct FrameJob {
    Renderer *renderer;
    FrameJobMonitor *monitor;
    void *context;

    /* Of the frame that is being drawn, or else of the last. */
    bool is_moving;
    double seconds;

    bool was_cancelled; /* the last frame that has ended */
    bool expects_quick; /* moving frames, since the last was; clear it for another world */
};

/* As renderer_draw_image() and renderer_draw_cells(). A cancelled frame gives NULL, and no error.
 */
Frame *frame_job_draw_image(FrameJob *job, RenderView view, ImageSize size, Error *error);
Grid *frame_job_draw_cells(FrameJob *job, RenderView view, TextSize size, CellStyle style,
                           Error *error);

#endif
