#include "app/cli/input_options.h"

#include "base/pool.h"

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

bool input_options_is_paged(const InputOptions *input)
{
    return input->model_count > 1 && !input->together && !input->sequence && !input->compare;
}
