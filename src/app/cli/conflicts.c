#include "app/cli/conflicts.h"

#include "app/cli/script_sources.h"
#include "app/export/output_paths.h"
#include "encode/gif.h"
#include "render/panes.h"

#include <string.h>

static bool check_output(const Options *options, Error *error)
{
    const OutputOptions *output = &options->output;
    ImageSize image = output->resolution;
    if (image.width * image.antialias > RENDER_MAX_SAMPLES ||
        image.height * image.antialias > RENDER_MAX_SAMPLES)
        return error_set(error, "--resolution times --antialias (%d) may be at most %d a side",
                         image.antialias, RENDER_MAX_SAMPLES);
    if (output->format == FORMAT_TXT && options->picture.colors != COLORS_NONE)
        return error_set(error, "--colors: the txt format has no colours; use ans");
    if (output->format == FORMAT_TXT && picture_options_names_protocol(&options->picture))
        return error_set(error, "--graphics: the txt format has no images; use ans");
    if (options->bench && output->path)
        return error_set(error, "--bench discards its frames; leave out --output");
    if (options->bench && output->has_size && output->has_resolution)
        return error_set(error, "--bench takes --size or --resolution, not both");
    if (options->print_camera && output->path && !output_options_names_file(output))
        return error_set(error, "--print-camera needs standard output; give --output a file");
    return true;
}

static bool check_cells(const Options *options, Error *error)
{
    const OutputOptions *output = &options->output;
    if (!output->cells)
        return true;
    if (options->bench || !output_options_is_binary(output))
        return error_set(error,
                         "--cells is for saving png, gif and y4m; give --output such a file");
    if (output->has_resolution)
        return error_set(
            error,
            "--cells takes its size from --size, at 8x16 pixels a cell; leave out --resolution");
    if (output->has_antialias)
        return error_set(error,
                         "--cells samples as a terminal's picture does; leave out --antialias");
    if (picture_options_names_protocol(&options->picture))
        return error_set(error, "--cells shows characters, and --graphics pixels; leave out one");
    return true;
}

/* The name of an option that is given and needs a model, or NULL. */
static const char *find_model_option(const Options *options)
{
    const InputOptions *input = &options->input;
    return input->has_up                                                           ? "up"
           : input->format != INPUT_FORMAT_AUTO                                    ? "input-format"
           : input->cell_size > 0                                                  ? "cell-size"
           : input->exaggeration > 0                                               ? "exaggerate"
           : input->drape                                                          ? "drape"
           : input_options_colors_by_data(input)                                   ? "color-by"
           : input->parts.hide.count > 0                                           ? "hide"
           : input->parts.only.count > 0                                           ? "only"
           : input->together                                                       ? "together"
           : input->sequence                                                       ? "sequence"
           : input->compare                                                        ? "compare"
           : input_options_names_clip(input)                                       ? "animation"
           : options->viewer.watch && !script_sources_first_file(&options->flight) ? "watch"
                                                                                   : NULL;
}

static bool check_models(const Options *options, Error *error)
{
    const InputOptions *input = &options->input;
    const char *needs_model = find_model_option(options);
    if (input->has_seed && input->scene != BUILTIN_MOUNTAINS && options->flight.script_count == 0)
        return error_set(error, "--seed goes with --scene mountains");
    if (input->scene == BUILTIN_CLASSIC && (input->has_sky || input->has_sun))
        return error_set(error, "--%s: the classic scene keeps its own light; use pillars",
                         input->has_sky ? "sky" : "sun");
    if (input->model_count == 0)
        return !needs_model || error_set(error, "--%s needs a model; name a file", needs_model);
    if (input->has_scene || input->has_scale)
        return error_set(error,
                         "--%s is for the built-in scenes, and '%.200s' is a model; leave out one",
                         input->has_scene ? "scene" : "scale", input->models[0]);
    if (input_options_is_paged(input) && output_options_names_file(&options->output) &&
        !output_options_names_model(&options->output))
        return error_set(
            error,
            "--output names one file for %zu models; put {name}, {path} or {index} in it, or give "
            "--together",
            input->model_count);
    return true;
}

/* In a script, `set color-by` may follow. */
static bool check_coloring(const Options *options, Error *error)
{
    ColoringStyle style = options->input.coloring;
    return !(style.has_range || style.has_colormap) || options->input.color_by ||
           options->flight.script_count > 0 ||
           error_set(error, "--%s goes with --color-by", style.has_range ? "range" : "colormap");
}

static bool check_sequence(const Options *options, Error *error)
{
    const OutputOptions *output = &options->output;
    if (options->viewer.watch)
        return error_set(error, "--sequence has a fixed list of files; leave out --watch");
    if (input_options_names_clip(&options->input))
        return error_set(error, "--sequence has the files for its time; leave out --animation");
    if (input_options_count_piped(&options->input) > 0)
        return error_set(error, "--sequence reads its files twice, so none can be standard input");
    bool has_room = !output_options_names_file(output) || output_options_is_movie(output) ||
                    output_options_names_model(output) || output->has_frames ||
                    output_options_has_field(output, OUTPUT_FIELD_FRAME);
    return has_room || options->input.model_count == 1 ||
           error_set(error, "--sequence: a still holds one file; put {index} in --output, or "
                            "save a movie");
}

static bool check_arrangement(const Options *options, Error *error)
{
    const InputOptions *input = &options->input;
    if (input->together + input->sequence + input->compare > 1)
        return error_set(error, "--%s and --%s each arrange the files their own way; leave out one",
                         input->sequence ? "sequence" : "compare",
                         input->together ? "together" : "compare");
    if (options->info && (input->sequence || input->compare))
        return error_set(error, "--info only describes each file; leave out --%s",
                         input->sequence ? "sequence" : "compare");
    if (input->compare && (input->model_count < 2 || input->model_count > PANES_MAX))
        return error_set(error, "--compare takes from 2 to %d models, not %zu", PANES_MAX,
                         input->model_count);
    return !input->sequence || check_sequence(options, error);
}

static bool check_plane(const FlightOptions *flight, Error *error)
{
    return flight->camera == CAMERA_PLANE || !(flight->chase || flight->rings) ||
           error_set(error, "--%s goes with --camera plane", flight->chase ? "chase" : "rings");
}

static bool check_loop(const Options *options, Error *error)
{
    return !options->viewer.loop || options->flight.script_count > 0 || options->flight.demo ||
           options->input.sequence ||
           error_set(error, "--loop needs a script; name one, or give --demo");
}

static bool check_export(const Options *options, Error *error)
{
    const OutputOptions *output = &options->output;
    bool is_movie = output_options_is_movie(output),
         is_numbered = output_options_has_field(output, OUTPUT_FIELD_FRAME);
    bool to_file = output_options_names_file(output);
    if (is_movie && is_numbered)
        return error_set(error, "--output: {frame} numbers stills; use png, txt or ans");
    if (is_movie && !to_file && input_options_is_paged(&options->input))
        return error_set(error, "standard output holds one movie; give --output with {name}");
    if (output->format == FORMAT_CAST && picture_options_names_protocol(&options->picture))
        return error_set(error, "--graphics: the cast format has no images; use gif");
    if (output->format == FORMAT_GIF && options->fps > GIF_MAX_FPS)
        return error_set(error, "--fps: a GIF plays at most %d frames a second", GIF_MAX_FPS);
    if (output->has_frames && !output->path)
        return error_set(error, "--frames is for exports; give --output");
    if (output->first_frame < output->last_frame && to_file && !is_movie && !is_numbered &&
        !(options->input.sequence && output_options_names_model(output)))
        return error_set(error, "--frames: a still holds one frame; put {frame} in --output");
    return output_paths_check(options, error);
}

static bool check_info(const Options *options, Error *error)
{
    if (!options->info)
        return !options->json || error_set(error, "--json goes with --info");
    if (options->input.model_count == 0)
        return error_set(error, "--info needs a model; name a file");
    if (options->output.path || options->bench || options->print_camera || options->input.together)
        return error_set(error, "--info only describes each file; leave out --output, --bench, "
                                "--print-camera and --together");
    return true;
}

static bool check_standard_input(const Options *options, Error *error)
{
    const FlightOptions *flight = &options->flight;
    size_t models = input_options_count_piped(&options->input), scripts = 0;
    for (size_t i = 0; i < flight->script_count; i++)
        scripts += flight->scripts[i].is_file && strcmp(flight->scripts[i].argument, "-") == 0;
    if (models > 0 && scripts > 0)
        return error_set(error, "standard input cannot be both a model and a script");
    if (models > 1 || scripts > 1)
        return error_set(error, "standard input can be read only once; give '-' once");
    if (models > 0 && options->viewer.watch)
        return error_set(error, "--watch cannot watch standard input; name a file");
    return true;
}

bool conflicts_check(const Options *options, Error *error)
{
    return check_cells(options, error) && check_output(options, error) &&
           check_info(options, error) && check_models(options, error) &&
           check_coloring(options, error) && check_arrangement(options, error) &&
           check_plane(&options->flight, error) && check_standard_input(options, error) &&
           check_loop(options, error) && check_export(options, error);
}

bool conflicts_check_script(const Options *options, const Script *script, Error *error)
{
    for (size_t i = 0; options->input.sequence && i < script->count; i++) {
        if (command_cuts(&script->commands[i])) {
            error_set(error, "--sequence shows only its own files; leave out 'scene' and 'open'");
            return script_locate_error(script->commands[i].place, error);
        }
    }
    return true;
}
