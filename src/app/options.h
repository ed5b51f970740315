/* The command line. One table drives parsing and --help. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "app/cut.h"
#include "base/buffer.h"
#include "scene/builtin.h"
#include "scene/stage.h"
#include "studio/studio.h"
#include "term/graphics.h"

typedef enum {
    FORMAT_TXT,
    FORMAT_ANS,
    FORMAT_PNG,
    FORMAT_GIF,
    FORMAT_CAST,
    FORMAT_Y4M,
    FORMAT_COUNT
} Format;

enum { OPTIONS_LEAST_BANDWIDTH = 9600 };

/* By default, only the viewer leaves out detail, and only in motion. */
typedef enum { LOD_DEFAULT, LOD_AUTO, LOD_OFF } Lod;

/* One --eval or --script. */
typedef struct {
    const char *argument;
    bool is_file;
} ScriptSource;

/* Strings point into argv. */
typedef struct {
    double scale;
    Builtin scene;
    bool has_scene, has_scale;
    double eye_height; /* 0: the scene's own */

    char **models; /* their paths */
    size_t model_count;
    Axis up;
    bool has_up;
    bool together, watch;

    CameraType camera;
    bool has_camera;
    bool invert_pitch, demo, captions;
    ScriptSource *scripts; /* in the order given */
    size_t script_count, script_capacity;

    Glyphs glyphs;
    Colors colors;
    bool glyphs_auto, colors_auto; /* the user left the choice to us */
    Graphics graphics;

    Look look; /* only the parts that were given: see options_look() */
    bool has_shading, has_effects, has_background;
    Cut cut;

    TextSize size;
    ImageSize resolution;
    bool has_size, has_resolution;

    const char *output; /* NULL if not given; "-" is standard output */
    Format format;      /* as named, or else by the output's extension, or else text */
    bool has_format;
    int first_frame, last_frame;
    bool has_frames;
    double fps; /* 0: the default */

    const char *record; /* NULL if not given */
    bool kiosk;

    double bandwidth; /* in bits a second; 0: auto */

    int threads; /* 0: to suit the machine */
    Simd simd;
    Lod lod;

    bool info, json, print_camera, bench, help, version;
} Options;

/* Any failure is wrong usage. Call options_free() either way. */
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

/* The scene's own look, with what the options change. */
Look options_look(const Options *options, const Scene *scene);

/* How many of the models are "-". */
size_t options_count_piped_models(const Options *options);

/* Whether --output is "-". */
bool options_write_standard_output(const Options *options);

/* Whether the format holds many frames in one file. */
bool options_format_moves(const Options *options);
bool options_format_is_binary(const Options *options);

/* Whether a headless run saves pixels, and not cells. */
bool options_want_pixels(const Options *options);

/* Whether it saves the flight's frames, and not only its end. */
bool options_export_flight(const Options *options);

/* Whether --graphics names a protocol. Headless, auto has no terminal to ask, and means none. */
bool options_name_graphics(const Options *options);

/* Appends the text of --help. */
void options_help(Buffer *help);

#endif
