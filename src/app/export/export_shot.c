#include "app/export/export_shot.h"

#include "app/document/smoothing.h"
#include "app/report.h"
#include "base/clock.h"
#include "cell/cell_encoder.h"
#include "math/scalar.h"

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
static bool smooth(Document *document, const ExportJob *job, bool draws_flight, Error *error)
{
    Viewpoint viewpoints[MAX_VIEWPOINTS + 1];
    int frames = draws_flight ? flight_frame_count(&document->flight, export_fps(job)) : 0;
    int count = int_min(frames, MAX_VIEWPOINTS);
    for (int i = 0; i <= count; i++) {
        double seconds = i < count ? flight_duration(&document->flight) * i / count : INFINITY;
        CameraState view = flight_state_at(&document->flight, seconds).view;
        double height = 2 * angle_sin(view.fov / 2) / angle_cos(view.fov / 2);
        viewpoints[i] = (Viewpoint){view.camera.position, height / sample_rows(job->options)};
    }
    return smoothing_apply_where_visible(&document->world, viewpoints, (size_t)count + 1, error);
}

/* Adds the normals and meshlets that are worth their time. Meshlets are so only for many frames. */
static bool refine(Document *document, const ExportJob *job, Error *error)
{
    const Options *options = job->options;
    bool draws_flight = options->bench || options_export_frames(options);
    if (document->stage == DOCUMENT_COMPLETE || (!draws_flight && !export_saves_picture(options)))
        return true;
    return (smooth(document, job, draws_flight, error) &&
            (!draws_flight || world_build_meshlets(&document->world, error))) ||
           error_prefix(error, "%s: ", document->name);
}

/* A GIF visits its shots twice, and reports on them once. */
static void report_on(ExportJob *job, size_t shot, Document *document)
{
    if (job->is_reported[shot])
        return;
    job->is_reported[shot] = true;
    report_list_flight_warnings(&document->warnings, &document->flight);
    report_lines(&document->warnings);
}

bool export_begin(ExportJob *job, Error *error)
{
    job->document = job->first;
    job->options = job->show->options;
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
    bool ok =
        show_open_shot(job->show, shot, &job->later, export_aspect(job->options), NULL, error);
    report_on(job, shot, &job->later);
    ok = ok && refine(&job->later, job, error);
    job->loading_seconds += clock_now() - start;
    return ok;
}

bool export_seek(ExportJob *job, double seconds, double clip_seconds, Error *error)
{
    size_t shot = show_shot_at(job->show, seconds);
    if ((shot != job->shot && !cut_to(job, shot, error)) ||
        !show_seek(job->show, shot, job->document, seconds, &job->frame, error))
        return false;
    job->options = &job->frame.options;
    job->shot_seconds = seconds - job->show->shots[shot].start;
    const OutputOptions *output = &job->options->output;
    if (output->format == FORMAT_TXT && (output->has_format || output_options_names_file(output)))
        job->frame.options.picture.colors = COLORS_NONE; /* whatever the script has set */
    world_pose(&job->document->world, fmax(clip_seconds - job->show->shots[shot].start, 0));
    return true;
}

bool export_seek_end(ExportJob *job, Error *error)
{
    return export_seek(job, job->show->duration, job->show->duration, error);
}

void export_end(ExportJob *job)
{
    document_free(&job->later);
    compositor_free(&job->compositor);
    buffer_free(&job->bytes);
}
