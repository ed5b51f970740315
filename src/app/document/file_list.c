#include "app/document/file_list.h"

#include "base/input.h"

size_t file_list_count(const FileList *files)
{
    const InputOptions *input = &files->options->input;
    return input_options_is_paged(input) ? input->model_count : 1;
}

Sources file_list_sources(const FileList *files, size_t index)
{
    const InputOptions *input = &files->options->input;
    bool is_alone = input->sequence || input_options_is_paged(input);
    return (Sources){input->models + index, is_alone ? 1 : input->model_count};
}

LoadOptions file_list_loading(const FileList *files, Progress *progress)
{
    return input_options_loading(&files->options->input, files->options->threads, progress);
}

const char *file_list_name(const FileList *files, size_t index)
{
    Sources sources = file_list_sources(files, index);
    return sources.count > 0 ? input_name(sources.paths[0]) : NULL;
}

bool file_list_plays_clip(const FileList *files)
{
    const Options *options = files->options;
    if (options->input.sequence)
        return false;
    return options->input.animation ? input_options_names_clip(&options->input)
                                    : files->is_for_viewer || options->flight.demo;
}
