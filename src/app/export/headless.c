#include "app/export/headless.h"

#include "app/export/bench.h"
#include "app/export/export_shot.h"
#include "app/export/json.h"
#include "app/export/movie.h"
#include "app/export/still.h"
#include "app/report.h"
#include "base/output.h"

#include <signal.h>
#include <unistd.h>

static bool print_camera(ExportJob *job, Error *error)
{
    if (!export_seek_end(job, error))
        return false;
    const FlightState *state = &job->frame.state;
    const ModelSpace *space = &job->document->world.space;
    const Camera in_model_space = camera_to_model_space(state->view.camera, space),
                 *camera = &in_model_space;
    Mat4 view = mat4_multiply(space->to_world, camera_view_matrix(&state->view.camera));
    Mat4 projection = render_view_projection(
        export_view(job, state),
        panes_aspect(document_pane_count(job->document), export_aspect(job->options)));

    buffer_clear(&job->bytes);
    Json json = json_begin(&job->bytes);
    json_text(&json, "type", CAMERA_TYPE_NAMES[camera->type]);
    json_vec3(&json, "position", camera->position);
    json_vec3(&json, "right", camera->right);
    json_vec3(&json, "up", camera->up);
    json_vec3(&json, "look", camera->look);
    json_mat4(&json, "view", &view);
    json_mat4(&json, "projection", &projection);
    json_end(&json);
    return output_save("-", &job->bytes, error);
}

static bool save(ExportJob *job, Error *error)
{
    const OutputOptions *output = &job->options->output;
    if (output_options_is_binary(output) && (!output_options_names_file(output)) &&
        isatty(STDOUT_FILENO))
        return error_set(error,
                         "this format would garble the terminal; redirect it, or name a file");
    if (options_export_frames(job->options))
        return movie_save(job, error);
    job->is_still = true;
    bool ok = export_seek_end(job, error) && still_save(job, &job->frame.state, "", error);
    job->is_still = false;
    return ok;
}

static bool export_show(const Show *show, Document *first, size_t index, Renderer *renderer,
                        Error *error)
{
    const Options *options = show->options;
    ExportJob job = {.show = show, .first = first, .renderer = renderer, .model = index};
    bool ok = export_begin(&job, error) && (!export_saves_picture(options) || save(&job, error)) &&
              (!options->print_camera || print_camera(&job, error)) &&
              (!options->bench || bench_run(&job, error));
    export_end(&job);
    return ok;
}

/* A common mistake, but not an error: a script may give one set of options for several formats. */
static void warn_of_wrong_size(const Options *options)
{
    const OutputOptions *output = &options->output;
    if (!export_saves_picture(options) || output->cells ||
        output->has_size == output->has_resolution)
        return;
    if (options_want_pixels(options) && output->has_size)
        report_warning(
            "--size is for text; give an image's size with --resolution, or add --cells");
    else if (!options_want_pixels(options) && output->has_resolution)
        report_warning("--resolution is for images; give the size of text with --size");
}

static void warn_of_ignored_options(const Options *options)
{
    const PictureOptions *picture = &options->picture;
    if (output_options_is_binary(&options->output) && !options->output.cells &&
        !(picture->glyphs_auto && picture->colors_auto))
        report_warning(
            "--glyphs and --colors are for text, and leave an image as it is without --cells");
    if (options->flight.captions && !options->flight.demo)
        report_warning("--captions names the moves of a tour; give --demo");
}

bool headless_run(const FileList *files, Renderer *renderer, Error *error)
{
    /* A closed pipe or a file size limit then fails a write, and we can clean up and say why. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    warn_of_wrong_size(files->options);
    warn_of_ignored_options(files->options);

    bool ok = true, all_opened = true;
    for (size_t i = 0; ok && i < file_list_count(files); i++) {
        Show show;
        Document first;
        if (show_plan(&show, files, i, &first, export_aspect(files->options), NULL, error) &&
            !first.omission.text[0]) {
            ok = export_show(&show, &first, i, renderer, error);
        } else {
            report_lines(&first.warnings);
            all_opened = report_and_continue(error);
        }
        document_free(&first);
        show_free(&show);
    }
    return ok && all_opened;
}
