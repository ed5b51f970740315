/* What the command line asks a headless run to write, and where. */
#ifndef APP_CLI_OUTPUT_OPTIONS_H
#define APP_CLI_OUTPUT_OPTIONS_H

#include "render/renderer.h"

typedef enum {
    FORMAT_TXT,
    FORMAT_ANS,
    FORMAT_PNG,
    FORMAT_GIF,
    FORMAT_CAST,
    FORMAT_Y4M,
    FORMAT_COUNT
} Format;

extern const char *const FORMAT_NAMES[FORMAT_COUNT];

/* The placeholders that --output may contain. */
#define OUTPUT_FIELD_NAME "{name}"
#define OUTPUT_FIELD_PATH "{path}"
#define OUTPUT_FIELD_INDEX "{index}"
#define OUTPUT_FIELD_FRAME "{frame}"

typedef struct {
    const char *path; /* NULL if not given; "-" is standard output */
    TextSize size;
    ImageSize resolution;
    Format format; /* as named, or else by the output's extension, or else text */
    int first_frame, last_frame;
    bool cells; /* an image shows the character cells of `size` */
    bool has_size, has_resolution, has_antialias, has_format, has_frames;
} OutputOptions;

/* Whether --output is given, and is not "-". */
bool output_options_names_file(const OutputOptions *output);

/* Whether --output contains `field`. */
bool output_options_has_field(const OutputOptions *output, const char *field);

/* Whether the format holds many frames in one file. */
bool output_options_is_movie(const OutputOptions *output);
bool output_options_is_binary(const OutputOptions *output);

/* Whether --output has a field that differs from one model to the next. */
bool output_options_names_model(const OutputOptions *output);

#endif
