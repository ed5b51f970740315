#include "app/export/export_shot.h"

#include "app/document/smoothing.h"
#include "app/report.h"
#include "base/clock.h"
#include "cell/cell_encoder.h"
#include "math/scalar.h"

#include <stdlib.h>

/* Smoothing is decided from at most this many frames, spread evenly over the whole flight. */
enum { MAX_VIEWPOINTS = 256 };

static bool draws_image(const Options *options)
{
    const OutputOptions *output = &options->output;
    return (options_want_pixels(options) && !output->cells) ||
           (output->has_resolution && !output->has_size && !output->path);
}

double export_aspect(const Options *options)
{
    const OutputOptions *output = &options->output;
    if (draws_image(options))
        return (double)output->resolution.width / output->resolution.height;
    return output->size.columns * output->size.cell_aspect / output->size.rows;
}

bool export_saves_picture(const Options *options)
{
    return options->output.path || (!options->bench && !options->print_camera);
}

/* Of the picture that the options describe, from top to bottom. */
static int sample_rows(const Options *options)
{
    const OutputOptions *output = &options->output;
    if (draws_image(options))
        return output->resolution.height * output->resolution.antialias;
    CellStyle style = export_style(&options->picture, output->format != FORMAT_TXT);
    style.fine = true;
    CellSampling sampling = cell_encoder_sampling(style);
    return output->size.rows * sampling.height * sampling.samples_y;
}

/* Takes no account of --frames, so that the parts of a flight agree. */
static bool smooth(Document *document, const Flight *flight, const ExportJob *job,
                   bool draws_flight, Error *error)
{
    Viewpoint viewpoints[MAX_VIEWPOINTS + 1];
    int frames = draws_flight ? flight_frame_count(flight, export_fps(job)) : 0;
    int count = int_min(frames, MAX_VIEWPOINTS);
    for (int i = 0; i <= count; i++) {
        double seconds = i < count ? flight_duration(flight) * i / count : INFINITY;
        CameraState view = flight_state_at(flight, seconds).view;
        double height = 2 * angle_sin(view.fov / 2) / angle_cos(view.fov / 2);
        viewpoints[i] = (Viewpoint){view.camera.position, height / sample_rows(job->options)};
    }
    const Track *sets = job->show->cues.settings;
    bool may_show_more = sets[settings_find("hide") - SETTINGS].count +
                             sets[settings_find("only") - SETTINGS].count >
                         0;
    return smoothing_apply_where_visible(&document->world, viewpoints, (size_t)count + 1, error) &&
           (!may_show_more || smoothing_apply_to_hidden(&document->world, error));
}

/* Adds the normals and meshlets that are worth their time. Meshlets are so only for many frames. */
static bool refine(Document *document, const ExportJob *job, Error *error)
{
    const Options *options = job->options;
    bool draws_flight = options->bench || options_export_frames(options);
    if (document->stage == DOCUMENT_COMPLETE || (!draws_flight && !export_saves_picture(options)))
        return true;
    bool has_many_frames = draws_flight && !options->input.sequence;
    for (int i = 0; i < document_pane_count(document); i++) {
        Document *pane = document_pane(document, i);
        if (!smooth(pane, &document->flight, job, draws_flight, error) ||
            (has_many_frames && !world_build_meshlets(&pane->world, error)))
            return error_prefix(error, "%s: ", pane->name);
    }
    return true;
}

/* A GIF visits its shots twice, and reports on them once. */
static void report_on(ExportJob *job, size_t shot, Document *document)
{
    if (job->reported[shot].warnings)
        return;
    job->reported[shot].warnings = true;
    if (shot == 0 || !job->options->input.sequence)
        report_list_flight_warnings(&document->warnings, &document->flight);
    report_lines(&document->warnings);
}

bool export_begin(ExportJob *job, Error *error)
{
    job->document = job->first;
    job->options = job->show->options;
    const InputOptions *input = &job->options->input;
    job->reported =
        calloc(input->sequence ? input->model_count : job->show->shot_count, sizeof *job->reported);
    if (!job->reported)
        return error_out_of_memory(error);
    report_on(job, 0, job->first);
    return refine(job->first, job, error);
}

static bool cut_to(ExportJob *job, size_t shot, Error *error)
{
    double start = clock_now();
    document_free(&job->later);
    job->shot = shot;
    job->document = shot == 0 ? job->first : &job->later;
    if (shot == 0)
        return true;
    job->options = job->show->options;
    bool ok = (job->options->input.sequence ? show_open_step : show_open_shot)(
        job->show, shot, &job->later, export_aspect(job->options), NULL, error);
    report_on(job, shot, &job->later);
    ok = ok && refine(&job->later, job, error);
    job->loading_seconds += clock_now() - start;
    return ok;
}

/* In the document that is loaded. */
static bool seek(ExportJob *job, size_t shot, double seconds, double clip_seconds, Error *error)
{
    if (!show_seek(job->show, shot, job->document, seconds, &job->frame, error))
        return false;
    job->options = &job->frame.options;
    job->shot_seconds = seconds - job->show->shots[shot].start;
    const OutputOptions *output = &job->options->output;
    if (output->format == FORMAT_TXT && (output->has_format || output_options_names_file(output)))
        job->frame.options.picture.colors = COLORS_NONE; /* whatever the script has set */
    document_pose(job->document, fmax(clip_seconds - job->show->shots[shot].start, 0));
    return true;
}

bool export_seek(ExportJob *job, double seconds, double clip_seconds, Error *error)
{
    size_t shot = show_shot_at(job->show, seconds);
    return (shot == job->shot || cut_to(job, shot, error)) &&
           seek(job, shot, seconds, clip_seconds, error);
}

/* The camera flies the first step's flight, as the others' may meet other obstacles. */
bool export_seek_step(ExportJob *job, size_t step, double seconds, Error *error)
{
    if ((step != job->shot && !cut_to(job, step, error)) || !seek(job, 0, seconds, 0, error))
        return false;
    job->frame.state.view = flight_state_at(&job->first->flight, seconds).view;
    job->model = step;
    return true;
}

bool export_seek_end(ExportJob *job, Error *error)
{
    return export_seek(job, job->show->duration, job->show->duration, error);
}

void export_end(ExportJob *job)
{
    document_free(&job->later);
    free(job->reported);
    compositor_free(&job->compositor);
    buffer_free(&job->bytes);
}
