#include "app/conflicts.h"

#include "app/targets.h"
#include "encode/gif.h"

#include <string.h>

static bool check_together(const Options *options, Error *error)
{
    ImageSize image = options->resolution;
    if (image.width * image.antialias > STUDIO_MAX_SAMPLES ||
        image.height * image.antialias > STUDIO_MAX_SAMPLES)
        return error_set(error, "--resolution times --antialias (%d) may be at most %d a side",
                         image.antialias, STUDIO_MAX_SAMPLES);
    if (options->format == FORMAT_TXT && options->colors != COLORS_NONE)
        return error_set(error, "--colors: the txt format has no colours; use ans");
    if (options->format == FORMAT_TXT && options_name_graphics(options))
        return error_set(error, "--graphics: the txt format has no images; use ans");
    if (options->bench && options->output)
        return error_set(error, "--bench discards its frames; leave out --output");
    if (options->bench && options->has_size && options->has_resolution)
        return error_set(error, "--bench takes --size or --resolution, not both");
    if (options->print_camera && options_write_standard_output(options))
        return error_set(error, "--print-camera needs standard output; give --output a file");
    return true;
}

static bool check_models(const Options *options, Error *error)
{
    const char *for_model = options->has_up     ? "up"
                            : options->together ? "together"
                            : options->watch    ? "watch"
                                                : NULL;
    if (options->model_count == 0)
        return !for_model || error_set(error, "--%s needs a model; name a file", for_model);
    if (options->has_scene || options->has_scale)
        return error_set(error, "--%s is for the built-in scenes; leave it out, or '%.200s'",
                         options->has_scene ? "scene" : "scale", options->models[0]);
    if (options->model_count > 1 && !options->together && options->output &&
        !options_write_standard_output(options) && !targets_use(options, TARGETS_NAME))
        return error_set(
            error, "--output names one file for %zu models; put {name} in it, or give --together",
            options->model_count);
    return true;
}

static bool check_export(const Options *options, Error *error)
{
    bool moves = options_format_moves(options), is_numbered = targets_use(options, TARGETS_FRAME);
    bool to_file = options->output && !options_write_standard_output(options);
    if (moves && is_numbered)
        return error_set(error, "--output: {frame} numbers stills; use png, txt or ans");
    if (moves && !to_file && options->model_count > 1 && !options->together)
        return error_set(error, "standard output holds one movie; give --output with {name}");
    if (options->format == FORMAT_CAST && options_name_graphics(options))
        return error_set(error, "--graphics: the cast format has no images; use gif");
    if (options->format == FORMAT_GIF && options->fps > GIF_MAX_FPS)
        return error_set(error, "--fps: a GIF plays at most %d frames a second", GIF_MAX_FPS);
    if (options->has_frames && !options->output)
        return error_set(error, "--frames is for exports; give --output");
    if (options->first_frame < options->last_frame && to_file && !moves && !is_numbered)
        return error_set(error, "--frames: a still holds one frame; put {frame} in --output");
    return targets_check(options, error);
}

static bool check_info(const Options *options, Error *error)
{
    if (!options->info)
        return !options->json || error_set(error, "--json goes with --info");
    if (options->model_count == 0)
        return error_set(error, "--info needs a model; name a file");
    if (options->output || options->bench || options->print_camera || options->together)
        return error_set(error, "--info only describes each file; leave out --output, --bench, "
                                "--print-camera and --together");
    return true;
}

static bool check_standard_input(const Options *options, Error *error)
{
    size_t models = options_count_piped_models(options), scripts = 0;
    for (size_t i = 0; i < options->script_count; i++)
        scripts += options->scripts[i].is_file && strcmp(options->scripts[i].argument, "-") == 0;
    if (models > 0 && scripts > 0)
        return error_set(error, "standard input cannot be both a model and a script");
    if (models > 1 || scripts > 1)
        return error_set(error, "standard input can be read only once; give '-' once");
    if (models > 0 && options->watch)
        return error_set(error, "--watch cannot watch standard input; name a file");
    return true;
}

bool conflicts_check(const Options *options, Error *error)
{
    return check_together(options, error) && check_info(options, error) &&
           check_models(options, error) && check_standard_input(options, error) &&
           check_export(options, error);
}
