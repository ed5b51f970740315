/* The command line, in groups, so that each part of the program is given only its own. */
#ifndef APP_CLI_OPTIONS_H
#define APP_CLI_OPTIONS_H

#include "app/cli/input_options.h"
#include "app/cli/output_options.h"
#include "app/cli/picture_options.h"
#include "base/buffer.h"
#include "base/path_list.h"

enum { OPTIONS_LEAST_BANDWIDTH = 9600 };

/* One --eval or --script. */
typedef struct {
    const char *argument;
    bool is_file;
} ScriptSource;

typedef struct {
    ScriptSource *scripts; /* in the order given */
    size_t script_count, script_capacity;
    CameraType camera;
    bool has_camera;
    bool demo, captions;
    bool chase, rings; /* each makes the camera a plane */
} FlightOptions;

/* Options that only the viewer uses. */
typedef struct {
    const char *record;   /* NULL if not given */
    double bandwidth;     /* in bits a second; 0: auto */
    double idle, timeout; /* in seconds without input; 0: never */
    bool watch, invert_pitch, kiosk, loop, keep_camera;
} ViewerOptions;

/* Strings point into argv, or `model_paths`. */
typedef struct {
    InputOptions input;
    FlightOptions flight;
    PictureOptions picture;
    OutputOptions output;
    ViewerOptions viewer;
    PathList model_paths; /* the operands, with each folder's models in its place */

    double fps;  /* 0: the default */
    int threads; /* 0: to suit the machine */
    Simd simd;
    bool info, json, print_camera, bench, strict, help, version;
} Options;

/* Any failure is a usage error. Call options_free() either way. */
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

/* The one that is asked for, or else the one that suits the scene or the models. */
CameraType options_first_camera(const Options *options);

/* Flaws are warnings only for those who ask to see them. `picture` is as it now stands. */
static inline bool options_fail_on_flaws(const Options *options, const PictureOptions *picture)
{
    return options->strict && picture->overlays.flags & OVERLAY_FLAWS;
}

/* Whether a headless run saves frames over time, and not only the flight's end. */
bool options_export_frames(const Options *options);

/* Whether a headless run saves an image, and not character cells. */
bool options_want_pixels(const Options *options);

/* Appends the text of --help. */
void options_help(Buffer *help);

#endif
