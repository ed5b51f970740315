#include "app/export/export_job.h"

#include "app/export/export_shot.h"
#include "app/report.h"
#include "cell/font.h"
#include "render/subtitle.h"

enum { DEFAULT_FPS = 30 };

double export_fps(const ExportJob *job)
{
    return job->options->fps > 0 ? job->options->fps : DEFAULT_FPS;
}

/* The length of the clip, if one loop of it is what is exported; otherwise 0. */
static double loop_seconds(const ExportJob *job)
{
    size_t clip = world_chosen_clip(&job->first->world);
    if (clip == WORLD_NO_CLIP || job->show->duration > 0)
        return 0;
    return world_clip(&job->first->world, clip)->seconds;
}

static double loop_frames(const ExportJob *job)
{
    return fmax(1, round(loop_seconds(job) * export_fps(job)));
}

bool export_frame_count(const ExportJob *job, int *count, Error *error)
{
    if (job->show->options->input.sequence) {
        *count = (int)job->show->options->input.model_count;
        return true;
    }
    double loop = loop_seconds(job);
    if (loop > SCRIPT_MAX_SECONDS) {
        error_set(
            error,
            "the clip lasts over the limit of %d seconds; export a part, with -e 'wait SECONDS'",
            SCRIPT_MAX_SECONDS);
        return false;
    }
    *count =
        (int)(loop > 0 ? loop_frames(job) : fmax(1, round(job->show->duration * export_fps(job))));
    return true;
}

/* A loop is stretched to a whole number of frames, so that the step from its last frame to its
 * first is like any other. One that fits but for rounding keeps the flight's times exactly. */
static double clip_time(const ExportJob *job, int frame)
{
    const double ROUNDING = 1e-3; /* in frames */
    double loop = loop_seconds(job), frames = loop_frames(job), fps = export_fps(job);
    bool is_stretched = loop > 0 && fabs(loop * fps - frames) > ROUNDING;
    return is_stretched ? loop * frame / frames : frame / fps;
}

bool export_seek_frame(ExportJob *job, int frame, Error *error)
{
    if (job->show->options->input.sequence)
        return export_seek_step(job, (size_t)frame, frame / export_fps(job), error);
    return export_seek(job, frame / export_fps(job), clip_time(job, frame), error);
}

RenderView export_view(const ExportJob *job, const FlightState *state)
{
    const World *world = &job->document->world;
    RenderView view = document_view(job->document, &state->view,
                                    picture_options_settings(&job->options->picture, world));
    view.caption = state->caption;
    if (job->options->picture.has_lod && job->options->picture.lod == LOD_AUTO && !job->is_still)
        view.settings.lod_tolerance = LOD_IMAGE_TOLERANCE;
    return view;
}

CellStyle export_style(const PictureOptions *picture, bool with_color)
{
    CellStyle style = {.glyphs = picture->glyphs, .colors = picture->colors};
    style.light_background = cell_background_is_light(picture->background);
    if (picture->colors_auto)
        style.colors = with_color ? COLORS_TRUE : COLORS_NONE;
    if (picture->glyphs_auto)
        style.glyphs = style.colors == COLORS_NONE ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    return style;
}

ImageSize export_image_size(const OutputOptions *output)
{
    if (!output->cells)
        return output->resolution;
    return (ImageSize){output->size.columns * FONT_WIDTH, output->size.rows * FONT_HEIGHT, 1};
}

static void warn_of_font(ExportJob *job, const char *caption)
{
    if (job->has_warned_of_font || !caption || subtitle_is_in_font(caption))
        return;
    job->has_warned_of_font = true;
    report_warning("the font of images has only ASCII; a caption's other characters are boxes");
}

static OverlaySubject overlay_subject(const ExportJob *job, const FlightState *state)
{
    const PictureOptions *picture = &job->options->picture;
    OverlaySubject subject = {.shown =
                                  picture_options_overlays(picture, state->view.camera.type, false),
                              .document = job->document,
                              .picture = picture};
    if (subject.shown & OVERLAY_INSTRUMENTS)
        subject.readings = readings_of_flight(job->document, job->shot_seconds);
    return subject;
}

/* Call it after drawing, which finds them. */
static void warn_of_flaws(ExportJob *job)
{
    if (!options_fail_on_flaws(job->options, &job->options->picture) ||
        job->reported[job->shot].flaws)
        return;
    for (int i = 0; i < document_pane_count(job->document); i++) {
        MeshStats stats = mesh_stats_of_flaws(&job->compositor.flaws[i]);
        report_flaws(document_pane(job->document, i)->name, &stats);
        job->reported[job->shot].flaws |= mesh_stats_has_flaws(&stats);
    }
}

static Frame *paint_cells(ExportJob *job, const FlightState *state, Error *error)
{
    const PictureOptions *picture = &job->options->picture;
    Pixel background = picture->has_background ? picture->background : pixel_rgb(0, 0, 0);
    const Grid *grid = export_draw_cells(job, state, error);
    return grid ? renderer_paint_cells(job->renderer, grid, background, error) : NULL;
}

Frame *export_draw_image(ExportJob *job, const FlightState *state, Error *error)
{
    warn_of_font(job, state->caption);
    if (job->options->output.cells)
        return paint_cells(job, state, error);
    OverlaySubject subject = overlay_subject(job, state);
    Frame *frame =
        compositor_draw_image(&job->compositor, job->renderer, &subject, export_view(job, state),
                              job->options->output.resolution, error);
    warn_of_flaws(job);
    return frame;
}

Grid *export_draw_cells(ExportJob *job, const FlightState *state, Error *error)
{
    const Options *options = job->options;
    CellStyle style = export_style(&options->picture, options->output.format != FORMAT_TXT);
    style.fine = true;
    RenderView view = export_view(job, state);
    view.is_moving = options->output.format == FORMAT_CAST;
    OverlaySubject subject = overlay_subject(job, state);
    Grid *grid = compositor_draw_cells(&job->compositor, job->renderer, &subject, view,
                                       options->output.size, style, error);
    warn_of_flaws(job);
    return grid;
}
