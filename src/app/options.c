#include "app/options.h"

#include "app/conflicts.h"
#include "app/targets.h"
#include "base/array.h"
#include "base/pool.h"
#include "base/text.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FPS = 1000, HELP_COLUMN = 26 };

static const double MIN_FPS = 0.01, MIN_SCALE = 0.001, MAX_SCALE = 1000;
static const double MIN_EYE_HEIGHT = 1e-9, MAX_EYE_HEIGHT = 1e9;
static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"txt", "ans", "png", "gif", "cast", "y4m"};

static bool is_auto(const char *value)
{
    return strcasecmp(value, "auto") == 0;
}

/* As text_parse_name(), but "auto" is a choice too, which gives index 0. */
static bool parse_name_or_auto(const char *value, const char *const *names, int count, int *index,
                               Error *error)
{
    *index = 0;
    if (is_auto(value) || text_parse_name(value, names, count, index, error))
        return true;
    Error list = *error;
    return error_set(error, "%s (or auto)", list.text);
}

/* Two whole numbers with an x between them. */
static bool parse_pair(const char *value, int max_first, int max_second, int *first, int *second,
                       Error *error)
{
    char left[32];
    size_t length = strcspn(value, "xX");
    if (length == 0 || length >= sizeof left || !value[length] || !value[length + 1])
        return error_set(error, "'%.60s' is not two numbers joined by x, as in 160x50", value);
    snprintf(left, sizeof left, "%.*s", (int)length, value);
    return text_parse_integer(left, 1, max_first, first, error) &&
           text_parse_integer(value + length + 1, 1, max_second, second, error);
}

static bool set_scene(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, BUILTIN_NAMES, BUILTIN_COUNT, &index, error))
        return false;
    options->scene = (Builtin)index;
    options->has_scene = true;
    return true;
}

static bool set_scale(Options *options, const char *value, Error *error)
{
    options->has_scale = true;
    return text_parse_number(value, MIN_SCALE, MAX_SCALE, &options->scale, error);
}

static bool set_eye_height(Options *options, const char *value, Error *error)
{
    return text_parse_number(value, MIN_EYE_HEIGHT, MAX_EYE_HEIGHT, &options->eye_height, error);
}

static bool set_up(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, AXIS_NAMES, AXIS_COUNT, &index, error))
        return false;
    options->up = (Axis)index;
    options->has_up = true;
    return true;
}

static bool set_camera(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, CAMERA_TYPE_NAMES, CAMERA_TYPE_COUNT, &index, error))
        return false;
    options->camera = (CameraType)index;
    options->has_camera = true;
    return true;
}

static bool add_script_source(Options *options, ScriptSource source, Error *error)
{
    if (!ARRAY_RESERVE(options->scripts, options->script_capacity, options->script_count + 1))
        return error_out_of_memory(error);
    options->scripts[options->script_count++] = source;
    return true;
}

static bool add_eval(Options *options, const char *value, Error *error)
{
    return add_script_source(options, (ScriptSource){value, false}, error);
}

static bool add_script(Options *options, const char *value, Error *error)
{
    if (!value[0])
        return error_set(error, "the file name is empty");
    return add_script_source(options, (ScriptSource){value, true}, error);
}

static bool set_glyphs(Options *options, const char *value, Error *error)
{
    int index;
    if (!parse_name_or_auto(value, GLYPHS_NAMES, GLYPHS_COUNT, &index, error))
        return false;
    options->glyphs = (Glyphs)index;
    options->glyphs_auto = is_auto(value);
    return true;
}

static bool set_colors(Options *options, const char *value, Error *error)
{
    int index;
    if (!parse_name_or_auto(value, COLORS_NAMES, COLORS_COUNT, &index, error))
        return false;
    options->colors = (Colors)index;
    options->colors_auto = is_auto(value);
    return true;
}

static bool set_shading(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, SHADING_NAMES, SHADING_COUNT, &index, error))
        return false;
    options->look.shading = (ShadingMode)index;
    options->has_shading = true;
    return true;
}

static bool set_effects(Options *options, const char *value, Error *error)
{
    static const char SEPARATORS[] = ", ";
    options->look.effects = 0;
    options->has_effects = true;
    if (strcasecmp(value, "none") == 0)
        return true;
    value += strspn(value, SEPARATORS);
    do {
        char word[64];
        size_t length = strcspn(value, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", (int)length, value);
        int index;
        if (!text_parse_name(word, EFFECT_NAMES, EFFECT_COUNT, &index, error)) {
            Error list = *error;
            return error_set(error, "%s (or none by itself)", list.text);
        }
        options->look.effects |= 1U << index;
        value += length + strspn(value + length, SEPARATORS);
    } while (*value);
    return true;
}

/* The # may be left out, as a shell would take it for a comment. */
static bool set_background(Options *options, const char *value, Error *error)
{
    enum { DIGITS = 6 };
    options->look.background = 0;
    options->has_background = true;
    if (strcasecmp(value, "none") == 0)
        return true;
    const char *digits = value + (value[0] == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != DIGITS || digits[DIGITS])
        return error_set(error, "'%.60s' is not none or a colour such as '#1a2b3c'", value);
    int rgb = (int)strtol(digits, NULL, 16);
    options->look.background = pixel_rgb(rgb >> 16, rgb >> 8 & 255, rgb & 255);
    return true;
}

static bool set_section(Options *options, const char *value, Error *error)
{
    return cut_parse(&options->cut, value, error);
}

static bool set_graphics(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, GRAPHICS_NAMES, GRAPHICS_COUNT, &index, error))
        return false;
    options->graphics = (Graphics)index;
    return true;
}

static bool set_size(Options *options, const char *value, Error *error)
{
    options->has_size = true;
    return parse_pair(value, STUDIO_MAX_COLUMNS, STUDIO_MAX_ROWS, &options->size.columns,
                      &options->size.rows, error);
}

static bool set_resolution(Options *options, const char *value, Error *error)
{
    options->has_resolution = true;
    return parse_pair(value, STUDIO_MAX_SAMPLES, STUDIO_MAX_SAMPLES, &options->resolution.width,
                      &options->resolution.height, error);
}

static bool set_antialias(Options *options, const char *value, Error *error)
{
    return text_parse_integer(value, 1, STUDIO_MAX_ANTIALIAS, &options->resolution.antialias,
                              error);
}

static bool set_output(Options *options, const char *value, Error *error)
{
    options->output = value;
    return value[0] || error_set(error, "the file name is empty");
}

static bool set_record(Options *options, const char *value, Error *error)
{
    options->record = value;
    return (value[0] && strcmp(value, "-") != 0) || error_set(error, "name a file");
}

static bool set_format(Options *options, const char *value, Error *error)
{
    int index;
    if (!text_parse_name(value, FORMAT_NAMES, FORMAT_COUNT, &index, error))
        return false;
    options->format = (Format)index;
    options->has_format = true;
    return true;
}

static bool set_frames(Options *options, const char *value, Error *error)
{
    char first[32];
    size_t length = strcspn(value, ":");
    if (length == 0 || length >= sizeof first || !value[length] || !value[length + 1])
        return error_set(error, "'%.60s' is not FIRST:LAST, as in 0:99", value);
    snprintf(first, sizeof first, "%.*s", (int)length, value);
    options->has_frames = true;
    return text_parse_integer(first, 0, INT_MAX, &options->first_frame, error) &&
           text_parse_integer(value + length + 1, options->first_frame, INT_MAX,
                              &options->last_frame, error);
}

static bool set_fps(Options *options, const char *value, Error *error)
{
    return text_parse_number(value, MIN_FPS, MAX_FPS, &options->fps, error);
}

/* A number, then k, M or G if wanted, then perhaps the unit as people write it. */
static bool set_bandwidth(Options *options, const char *value, Error *error)
{
    static const char PREFIXES[] = "kmg";
    static const char *const UNITS[] = {"", "bit", "bit/s", "bps"};
    options->bandwidth = 0;
    if (is_auto(value))
        return true;
    char *rest;
    double number = strtod(value, &rest);
    rest += strspn(rest, " ");
    const char *prefix = *rest ? strchr(PREFIXES, tolower((unsigned char)*rest)) : NULL;
    options->bandwidth = prefix ? number * pow(1000, (double)(prefix - PREFIXES + 1)) : number;
    if (text_find_name(prefix ? rest + 1 : rest, UNITS, ARRAY_LENGTH(UNITS)) < 0 ||
        !(options->bandwidth >= OPTIONS_LEAST_BANDWIDTH && isfinite(options->bandwidth)))
        return error_set(
            error,
            "'%.60s' is not auto or a rate in bits a second, such as 500k or 2M, of at least %d",
            value, OPTIONS_LEAST_BANDWIDTH);
    return true;
}

static bool set_threads(Options *options, const char *value, Error *error)
{
    return text_parse_integer(value, 1, POOL_MAX_THREADS, &options->threads, error);
}

static bool set_simd(Options *options, const char *value, Error *error)
{
    static const char *const NAMES[] = {[SIMD_BASELINE] = "baseline", [SIMD_AVX2] = "avx2"};
    int index;
    if (!parse_name_or_auto(value, NAMES, ARRAY_LENGTH(NAMES), &index, error))
        return false;
    options->simd = is_auto(value) ? simd_best() : (Simd)index;
    return simd_available(options->simd) ||
           error_set(error, "this machine cannot run %s; use auto", NAMES[options->simd]);
}

static bool set_lod(Options *options, const char *value, Error *error)
{
    static const char *const NAMES[] = {"auto", "off"};
    int index = 0;
    bool ok = text_parse_name(value, NAMES, ARRAY_LENGTH(NAMES), &index, error);
    options->lod = index == 0 ? LOD_AUTO : LOD_OFF;
    return ok;
}

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in --help; NULL for a flag */
    const char *help;
    bool (*set)(Options *, const char *value, Error *);
    size_t flag; /* with no value: the offset of the bool that it turns on */
} Option;

#define FLAG(member) .flag = offsetof(Options, member)

static const Option OPTIONS[] = {
    {"scene", 0, "NAME", "pillars (default), classic or hills", .set = set_scene},
    {"scale", 0, "N", "make the scene N times its size", .set = set_scale},
    {"up", 0, "AXIS", "a model's up axis: x, y, z, -x, -y or -z", .set = set_up},
    {"eye-height", 0, "N", "of the land camera, in the model's units", .set = set_eye_height},
    {"together", 0, NULL, "show the models as one scene, not one at a time", FLAG(together)},
    {"section", 0, "AXIS=N", "cut away where x, y or z is over N, as in z=1.5", .set = set_section},
    {"watch", 0, NULL, "reload the model when it changes on disk", FLAG(watch)},
    {"camera", 0, "TYPE", "land, aircraft or orbit (the default on a model)", .set = set_camera},
    {"invert-pitch", 0, NULL, "make the Up key raise the nose", FLAG(invert_pitch)},
    {"eval", 'e', "COMMANDS", "fly these commands; may repeat", .set = add_eval},
    {"script", 0, "FILE", "fly the commands in FILE; may repeat", .set = add_script},
    {"demo", 0, NULL, "fly a tour of the scene or model, over and over", FLAG(demo)},
    {"captions", 0, NULL, "name each move of the tour", FLAG(captions)},
    {"record", 0, "FILE", "save the flight in the viewer as a script", .set = set_record},
    {"glyphs", 0, "SET", "auto, ascii, half, blocks, wedges or braille", .set = set_glyphs},
    {"colors", 0, "DEPTH", "auto (default), none, 16, 256 or true", .set = set_colors},
    {"graphics", 0, "KIND", "real pixels: none (default), auto, kitty or sixel",
     .set = set_graphics},
    {"shading", 0, "MODE", "smooth (default), flat, unlit, wire, normals or depth",
     .set = set_shading},
    {"effects", 0, "LIST", "none, or some of sky,grid,shadows,occlusion", .set = set_effects},
    {"background", 0, "COLOR", "'#RRGGBB' or none (transparent), in place of the sky",
     .set = set_background},
    {"size", 's', "COLSxROWS", "size of headless text (default 80x24)", .set = set_size},
    {"resolution", 'r', "WxH", "size of an image (default 640x480)", .set = set_resolution},
    {"antialias", 0, "N", "N x N samples for each image pixel (default 2)", .set = set_antialias},
    {"output", 'o', "FILE", "save to FILE or -; it may hold {name} and {frame}", .set = set_output},
    {"format", 0, "NAME", "txt, ans, png, gif, cast or y4m (default: by FILE)", .set = set_format},
    {"frames", 0, "FIRST:LAST", "export only these frames, counted from 0", .set = set_frames},
    {"fps", 0, "N", "frames a second (default: at most 60; headless 30)", .set = set_fps},
    {"bandwidth", 0, "RATE", "auto (default), or most bits a second: 500k, 2M",
     .set = set_bandwidth},
    {"kiosk", 0, NULL, "for public logins: keys cannot suspend or write files", FLAG(kiosk)},
    {"info", 0, NULL, "print facts about each model", FLAG(info)},
    {"json", 0, NULL, "with --info, print them as JSON", FLAG(json)},
    {"print-camera", 0, NULL, "print the camera at the flight's end, as JSON", FLAG(print_camera)},
    {"bench", 0, NULL, "draw every frame and print the times, as JSON", FLAG(bench)},
    {"threads", 0, "N", "draw on N threads (default: to suit the machine)", .set = set_threads},
    {"simd", 0, "SET", "auto (default), baseline or avx2", .set = set_simd},
    {"lod", 0, "MODE", "auto or off: leave out detail too small to see", .set = set_lod},
    {"help", 'h', NULL, "print this help", FLAG(help)},
    {"version", 'V', NULL, "print the version", FLAG(version)},
};

enum { OPTION_COUNT = ARRAY_LENGTH(OPTIONS) };

/* What getopt_long() returns for a row. */
static int option_code(int row)
{
    return OPTIONS[row].letter ? OPTIONS[row].letter : UCHAR_MAX + 1 + row;
}

static const Option *find_option(int code)
{
    for (int row = 0; row < OPTION_COUNT; row++)
        if (option_code(row) == code)
            return &OPTIONS[row];
    return NULL;
}

/* Says why getopt_long() refused `argument`. */
static bool explain_refusal(const char *argument, Error *error)
{
    const Option *option = find_option(optopt);
    if (option && option->value)
        return error_set(error, "--%s needs a value: --%s %s", option->name, option->name,
                         option->value);
    if (option)
        return error_set(error, "--%s takes no value", option->name);
    if (optopt)
        return error_set(error, "unknown option '-%c'; try --help", optopt);
    return error_set(error, "unknown option '%.200s'; try --help", argument);
}

static bool read_arguments(Options *options, int argc, char **argv, Error *error)
{
    struct option names[OPTION_COUNT + 1] = {0};
    char letters[2 * OPTION_COUNT + 2] = ":", *letters_end = letters + 1;
    for (int row = 0; row < OPTION_COUNT; row++) {
        const Option *option = &OPTIONS[row];
        names[row] = (struct option){option->name, option->value ? required_argument : no_argument,
                                     NULL, option_code(row)};
        if (option->letter)
            *letters_end++ = option->letter;
        if (option->letter && option->value)
            *letters_end++ = ':';
    }

    optind = 0; /* starts getopt afresh */
    for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        const Option *option = find_option(code);
        if (!option)
            return explain_refusal(argv[optind - 1], error);
        if (!option->value)
            *(bool *)((char *)options + option->flag) = true;
        else if (!option->set(options, optarg, error))
            return error_prefix(error, "--%s: ", option->name);
    }
    options->models = argv + optind;
    options->model_count = optind < argc ? (size_t)(argc - optind) : 0;
    if (options->model_count > 0 && !options->has_camera)
        options->camera = CAMERA_ORBIT;
    return true;
}

static bool choose_format(Options *options, Error *error)
{
    if (options->has_format)
        return true;
    if (!options->output || options_write_standard_output(options)) {
        bool is_plain = options->colors == COLORS_NONE && !options_name_graphics(options);
        options->format = is_plain ? FORMAT_TXT : FORMAT_ANS;
        return true;
    }
    const char *dot = strrchr(options->output, '.');
    int index = dot ? text_find_name(dot + 1, FORMAT_NAMES, FORMAT_COUNT) : -1;
    if (index < 0)
        return error_set(error,
                         "--output: cannot tell the format of '%.200s'; end it in .txt, "
                         ".ans, .png, .gif, .cast or .y4m, or give --format",
                         options->output);
    options->format = (Format)index;
    return true;
}

bool options_parse(Options *options, int argc, char **argv, Error *error)
{
    *options = (Options){.scene = BUILTIN_PILLARS,
                         .scale = 1,
                         .camera = CAMERA_LAND,
                         .glyphs_auto = true,
                         .colors_auto = true,
                         .size = {.columns = 80, .rows = 24, .cell_aspect = 0.5},
                         .resolution = {.width = 640, .height = 480, .antialias = 2},
                         .simd = simd_best()};
    if (!read_arguments(options, argc, argv, error))
        return false;
    return options->help || options->version ||
           (choose_format(options, error) && conflicts_check(options, error));
}

size_t options_count_piped_models(const Options *options)
{
    size_t count = 0;
    for (size_t i = 0; i < options->model_count; i++)
        count += strcmp(options->models[i], "-") == 0;
    return count;
}

bool options_write_standard_output(const Options *options)
{
    return options->output && strcmp(options->output, "-") == 0;
}

bool options_format_moves(const Options *options)
{
    return options->format == FORMAT_GIF || options->format == FORMAT_CAST ||
           options->format == FORMAT_Y4M;
}

bool options_format_is_binary(const Options *options)
{
    return options->format == FORMAT_PNG || options->format == FORMAT_GIF ||
           options->format == FORMAT_Y4M;
}

bool options_want_pixels(const Options *options)
{
    return options_format_is_binary(options) || options_name_graphics(options);
}

bool options_export_flight(const Options *options)
{
    return options_format_moves(options) || options->has_frames ||
           targets_use(options, TARGETS_FRAME);
}

bool options_name_graphics(const Options *options)
{
    return options->graphics == GRAPHICS_KITTY || options->graphics == GRAPHICS_SIXEL;
}

void options_free(Options *options)
{
    free(options->scripts);
    *options = (Options){0};
}

Look options_look(const Options *options, const Scene *scene)
{
    Look look = scene->look;
    look.section = cut_section(options->cut, scene);
    if (options->has_shading)
        look.shading = options->look.shading;
    if (options->has_background) {
        look.background = options->look.background;
        look.effects &= ~(unsigned)EFFECT_SKY; /* which would hide it */
        if (scene->ground_is_optional)
            look.effects &= ~(unsigned)EFFECT_GRID;
    }
    if (options->has_effects)
        look.effects = options->look.effects;
    return look;
}

void options_help(Buffer *help)
{
    buffer_append_text(
        help, "Usage: termflight [OPTION]... [MODEL]...\n"
              "Fly through a 3D scene or model in the terminal. Press ? there for the keys.\n"
              "Into a pipe or a file, draw one frame.\n\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        char letter[] = {'-', option->letter, ',', '\0'}, usage[64];
        snprintf(usage, sizeof usage, "  %3s --%s %s", option->letter ? letter : "", option->name,
                 option->value ? option->value : "");
        buffer_printf(help, "%-*s %s\n", HELP_COLUMN, usage, option->help);
    }
    buffer_append_text(
        help, "\nFlight commands end at a newline or ';'. Angles are in degrees.\n"
              "  walk N   strafe N   fly N   pitch A   yaw A   roll A\n"
              "  camera TYPE   position X Y Z   look-at X Y Z   fov A   wait SECONDS\n"
              "  solid on|off   whether later moves meet walls and follow the ground\n"
              "  view front|back|left|right|top|bottom|iso   pose X Y Z  LX LY LZ  UX UY UZ\n"
              "A pose, or moves made together, may come at once or 'over SECONDS':\n"
              "  termflight -e 'camera aircraft; walk 8 yaw 90 over 2'\n"
              "  termflight -e 'position -16 9 -26; look-at 0 0 0' -o view.png\n\n"
              "Exit status: 0 done, 1 a file or the terminal failed, 2 wrong usage.\n");
}
