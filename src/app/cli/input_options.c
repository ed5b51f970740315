#include "app/cli/input_options.h"

#include "base/pool.h"
#include "base/text.h"
#include "scene/measure/splat_subject.h"

#include <string.h>
#include <strings.h>

const char *const COLOR_BY_NAMES[COLOR_BY_COUNT] = {"none", "height", "part", "file"};

LoadOptions input_options_loading(const InputOptions *input, int threads, Progress *progress)
{
    return (LoadOptions){.progress = progress,
                         .threads = pool_choose_size(threads),
                         .format = input->format,
                         .cell_size = input->cell_size,
                         .field = input_options_colors_by_data(input) ? input->color_by : NULL,
                         .skips_field_ranges = true};
}

static const char *const GROUND_NAMES[SPLAT_UP_GUESSES] = {"ground1", "ground2", "ground3",
                                                           "ground4", "ground5", "ground6"};

bool input_options_parse_up(InputOptions *input, const char *value, Error *error)
{
    int axis = AXIS_Y;
    input->upright = 1 + text_find_name(value, GROUND_NAMES, SPLAT_UP_GUESSES);
    if (input->upright == 0 && !text_parse_name(value, AXIS_NAMES, AXIS_COUNT, &axis, error)) {
        Error list = *error;
        return error_set(error, "%s (or for splats, ground1 to ground6)", list.text);
    }
    input->up = (Axis)axis;
    return true;
}

const char *input_options_up_name(const InputOptions *input)
{
    return input->upright > 0 ? GROUND_NAMES[input->upright - 1] : AXIS_NAMES[input->up];
}

size_t input_options_count_piped(const InputOptions *input)
{
    size_t count = 0;
    for (size_t i = 0; i < input->model_count; i++)
        count += strcmp(input->models[i], "-") == 0;
    return count;
}

bool input_options_colors_by_data(const InputOptions *input)
{
    return input->color_by && strcasecmp(input->color_by, COLOR_BY_NAMES[COLOR_BY_NONE]) != 0;
}

bool input_options_names_clip(const InputOptions *input)
{
    return input->animation && strcasecmp(input->animation, "none") != 0;
}

const char *input_options_short_name(const InputOptions *input, const char *path)
{
    if (input->model_count > 1)
        return path + input->common_folder;
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

bool input_options_is_series(const InputOptions *input)
{
    return input->sequence || input->compare;
}

bool input_options_is_paged(const InputOptions *input)
{
    return input->model_count > 1 && !input->together && !input_options_is_series(input);
}
