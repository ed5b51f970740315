#include "app/cli/output_options.h"

#include <string.h>

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"txt", "ans", "png", "gif", "cast", "y4m"};

bool output_options_names_file(const OutputOptions *output)
{
    return output->path && strcmp(output->path, "-") != 0;
}

bool output_options_has_field(const OutputOptions *output, const char *field)
{
    return output->path && strstr(output->path, field);
}

bool output_options_is_movie(const OutputOptions *output)
{
    Format format = output->format;
    return format == FORMAT_GIF || format == FORMAT_CAST || format == FORMAT_Y4M;
}

bool output_options_is_binary(const OutputOptions *output)
{
    Format format = output->format;
    return format == FORMAT_PNG || format == FORMAT_GIF || format == FORMAT_Y4M;
}

bool output_options_names_model(const OutputOptions *output)
{
    return output_options_has_field(output, OUTPUT_FIELD_NAME) ||
           output_options_has_field(output, OUTPUT_FIELD_PATH) ||
           output_options_has_field(output, OUTPUT_FIELD_INDEX);
}
