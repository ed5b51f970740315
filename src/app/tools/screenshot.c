#include "app/tools/screenshot.h"

#include "base/clock.h"
#include "base/output.h"
#include "encode/png.h"
#include "math/scalar.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGER_SIDE = 1280, NAME_SIZE = 32, MAX_NUMBER = 99999, NEW_FILE_MODE = 0666 };

/* In the shape of the picture on the screen, unless --resolution gives one. */
static ImageSize choose_size(const Display *display, const OutputOptions *output)
{
    ImageSize size = output->resolution;
    if (!output->has_resolution) {
        double aspect = display_aspect(display);
        size.width = int_max(1, (int)round(LONGER_SIDE * fmin(1, aspect)));
        size.height = int_max(1, (int)round(LONGER_SIDE / fmax(1, aspect)));
    }
    return size;
}

static bool save_as_new(const Buffer *bytes, char name[NAME_SIZE], Error *error)
{
    Output output = {.name = name};
    int number = 0;
    do {
        snprintf(name, NAME_SIZE, "termflight-%03d.png", ++number);
        output.descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    } while (output.descriptor < 0 && errno == EEXIST && number < MAX_NUMBER);
    if (output.descriptor < 0)
        return error_set(error, "%s: %s", name, strerror(errno));
    if (output_write(&output, bytes, error) && output_finish(&output, error))
        return true;
    output_abandon(&output);
    unlink(name);
    return false;
}

typedef struct {
    Display *display;
    const Options *options;
    RenderView view;
    CameraState state;
    PictureOptions picture;
    OverlaySubject subject;
    ImageSize size;
    Buffer png;
} Screenshot;

/* With a renderer of its own, since the viewer's goes on drawing. */
static bool draw(void *context, Progress *progress, Error *error)
{
    Screenshot *screenshot = context;
    Renderer *renderer =
        renderer_create(screenshot->options->threads, screenshot->options->simd, error);
    if (!renderer)
        return false;
    RenderView view = screenshot->view;
    view.state = &screenshot->state;
    view.progress = progress;
    screenshot->subject.picture = &screenshot->picture;
    Compositor compositor = {0};
    const Frame *frame = compositor_draw_image(&compositor, renderer, &screenshot->subject, view,
                                               screenshot->size, error);
    bool ok = frame && png_encode(&screenshot->png, frame, error);
    compositor_free(&compositor);
    renderer_destroy(renderer);
    return ok;
}

/* On the viewer's thread, so that quitting never leaves half a file. */
static void save(void *context, TaskOutcome outcome, const Error *drawing_error)
{
    Screenshot *screenshot = context;
    Error error = *drawing_error;
    char name[NAME_SIZE];
    if (outcome == TASK_DONE && save_as_new(&screenshot->png, name, &error))
        display_notify(screenshot->display, clock_now(), "saved %s", name);
    else if (outcome != TASK_CANCELLED)
        display_notify(screenshot->display, clock_now(), "not saved: %s", error.text);
    buffer_free(&screenshot->png);
}

static const TaskKind SCREENSHOT = {"saving a screenshot", draw, save};

void screenshot_take(Tasks *tasks, Display *display, const Options *options, Document *document,
                     const CameraState *state)
{
    if (tasks_cancel(tasks, &SCREENSHOT)) {
        display_notify(display, clock_now(), "not saved: cancelled");
        return;
    }
    Screenshot screenshot = {.display = display,
                             .options = options,
                             .view = document_view(document, NULL, display->settings),
                             .state = *state,
                             .picture = display->choices,
                             .subject = display_overlay_subject(display, state->camera.type),
                             .size = choose_size(display, &options->output)};
    screenshot.view.caption = display->caption;
    screenshot.subject.document = document;
    screenshot.subject.shown &= ~(unsigned)OVERLAY_INSTRUMENTS;
    tasks_add(tasks, &SCREENSHOT, document, &screenshot, sizeof screenshot);
}
