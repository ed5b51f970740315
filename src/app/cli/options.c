#include "app/cli/options.h"

#include "app/cli/conflicts.h"
#include "app/cli/settings.h"
#include "base/text.h"
#include "import/folder_search.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HELP_COLUMN = 26, OPERAND_CODE = 1 };

/* What getopt_long() returns for a row. */
static int option_code(int row)
{
    return SETTINGS[row].letter ? SETTINGS[row].letter : UCHAR_MAX + 1 + row;
}

static const Setting *find_option(int code)
{
    for (int row = 0; SETTINGS[row].name; row++)
        if (option_code(row) == code)
            return &SETTINGS[row];
    return NULL;
}

/* Says why getopt_long() rejected `argument`. */
static bool explain_getopt_error(const char *argument, Error *error)
{
    const Setting *option = find_option(optopt);
    if (option && option->value_name)
        return error_set(error, "--%s needs a value: --%s %s", option->name, option->name,
                         option->value_name);
    if (option)
        return error_set(error, "--%s takes no value", option->name);
    if (optopt)
        return error_set(error, "unknown option '-%c'; try --help", optopt);
    size_t length = strcspn(argument, "=") - strlen("--");
    for (option = SETTINGS; option->name; option++)
        if (strncmp(option->name, argument + strlen("--"), length) == 0)
            return error_set(error, "'%.200s' could be --%s or another option; spell it out",
                             argument, option->name);
    return error_set(error, "unknown option '%.200s'; try --help", argument);
}

/* The table of settings, as getopt_long() takes it. */
typedef struct {
    struct option names[SETTINGS_CAPACITY], original_names[SETTINGS_CAPACITY];
    char letters[2 * SETTINGS_CAPACITY + 3];
} GetoptTables;

static void fill_getopt_tables(GetoptTables *tables)
{
    *tables = (GetoptTables){.letters = "-:"}; /* the - gives operands in their turn */
    char *letters_end = tables->letters + 2;
    for (int row = 0, originals = 0; SETTINGS[row].name; row++) {
        const Setting *option = &SETTINGS[row];
        tables->names[row] =
            (struct option){option->name, option->value_name ? required_argument : no_argument,
                            NULL, option_code(row)};
        if (setting_is_original(option))
            tables->original_names[originals++] = tables->names[row];
        if (option->letter)
            *letters_end++ = option->letter;
        if (option->letter && option->value_name)
            *letters_end++ = ':';
    }
}

/* A name that is ambiguous is read again among the original options alone, so that a new option
 * never takes a shortened name away from them. */
static int next_option(const GetoptTables *tables, int argc, char **argv)
{
    int code = getopt_long(argc, argv, tables->letters, tables->names, NULL);
    if (code != '?' || optopt != 0)
        return code;
    optind--;
    return getopt_long(argc, argv, tables->letters, tables->original_names, NULL);
}

/* The models are gathered at the start of argv, over arguments that have been read. */
static bool add_operand(Options *options, char *operand, Error *error)
{
    const char *dot = strrchr(operand, '.');
    if (dot && strcasecmp(dot, ".flight") == 0)
        return setting_apply(settings_find("script"), options, operand, error);
    options->input.models[options->input.model_count++] = operand;
    return true;
}

CameraType options_first_camera(const Options *options)
{
    if (options->flight.has_camera)
        return options->flight.camera;
    if (options->flight.chase || options->flight.rings)
        return CAMERA_PLANE;
    if (options->input.model_count > 0)
        return CAMERA_ORBIT;
    return options->input.scene == BUILTIN_MOUNTAINS ? CAMERA_AIRCRAFT : CAMERA_LAND;
}

static bool read_arguments(Options *options, int argc, char **argv, Error *error)
{
    GetoptTables tables;
    fill_getopt_tables(&tables);
    optind = 0; /* resets getopt */
    options->input.models = argv + (argc > 0);
    for (int code; (code = next_option(&tables, argc, argv)) != -1;) {
        if (code == OPERAND_CODE) {
            if (!add_operand(options, optarg, error))
                return false;
            continue;
        }
        const Setting *option = find_option(code);
        if (!option)
            return explain_getopt_error(argv[optind - 1], error);
        if (!setting_apply(option, options, optarg, error))
            return error_prefix(error, "--%s: ", option->name);
    }
    for (int i = optind; i < argc; i++) /* after "--" */
        if (!add_operand(options, argv[i], error))
            return false;
    options->flight.camera = options_first_camera(options);
    return true;
}

/* A folder stays if it is watched, or if it has no models: loading it then says so. */
static bool expand_folders(Options *options, Error *error)
{
    InputOptions *input = &options->input;
    PathList *list = &options->model_paths;
    for (size_t i = 0; i < input->model_count; i++) {
        const char *operand = input->models[i];
        size_t before = list->count;
        bool expands = !options->viewer.watch && folder_search_applies(operand);
        if ((expands && !folder_search_list(list, operand, error)) ||
            (list->count == before && !path_list_add(list, operand, error)))
            return false;
    }
    if (input->sequence)
        path_list_sort(list);
    input->models = list->count > 0 ? list->paths : input->models;
    input->model_count = list->count;
    input->common_folder = path_list_common_folder(list);
    return true;
}

static bool join_colored_files(Options *options, Error *error)
{
    InputOptions *input = &options->input;
    if (!input->color_by || strcasecmp(input->color_by, COLOR_BY_NAMES[COLOR_BY_FILE]) != 0)
        return true;
    if (input->sequence || input->compare)
        return error_set(error, "--color-by file shows the files together; leave out --%s",
                         input->sequence ? "sequence" : "compare");
    input->together |= !options->info;
    return true;
}

static bool choose_format(Options *options, Error *error)
{
    OutputOptions *output = &options->output;
    if (output->has_format)
        return true;
    if (!output_options_names_file(output)) {
        bool is_plain = options->picture.colors == COLORS_NONE &&
                        !picture_options_names_protocol(&options->picture);
        output->format = is_plain ? FORMAT_TXT : FORMAT_ANS;
        return true;
    }
    const char *dot = strrchr(output->path, '.');
    int index = dot ? text_find_name(dot + 1, FORMAT_NAMES, FORMAT_COUNT) : -1;
    if (index < 0)
        return error_set(error,
                         "--output: cannot tell the format of '%.200s'; end it in .txt, "
                         ".ans, .png, .gif, .cast or .y4m (video, for ffmpeg), or give --format",
                         output->path);
    output->format = (Format)index;
    return true;
}

bool options_parse(Options *options, int argc, char **argv, Error *error)
{
    *options = (Options){.input = {.scene = BUILTIN_PILLARS, .scale = 1},
                         .flight = {.camera = CAMERA_LAND},
                         .picture = {.glyphs_auto = true, .colors_auto = true},
                         .output = {.size = {.columns = 80, .rows = 24, .cell_aspect = 0.5},
                                    .resolution = {.width = 640, .height = 480, .antialias = 2}},
                         .simd = simd_best()};
    if (!read_arguments(options, argc, argv, error))
        return false;
    return options->help || options->version ||
           (choose_format(options, error) && expand_folders(options, error) &&
            join_colored_files(options, error) && conflicts_check(options, error));
}

bool options_export_frames(const Options *options)
{
    const OutputOptions *output = &options->output;
    return options->input.sequence || output_options_is_movie(output) || output->has_frames ||
           output_options_has_field(output, OUTPUT_FIELD_FRAME);
}

bool options_want_pixels(const Options *options)
{
    return output_options_is_binary(&options->output) ||
           picture_options_names_protocol(&options->picture);
}

void options_free(Options *options)
{
    free(options->flight.scripts);
    path_list_free(&options->model_paths);
    *options = (Options){0};
}

void options_help(Buffer *help)
{
    buffer_append_text(
        help, "Usage: termflight [OPTION]... [MODEL | FOLDER | SCRIPT.flight]...\n"
              "Fly through a 3D scene or model in the terminal. Press ? there for the keys.\n"
              "Into a pipe or a file, draw one frame. A MODEL is STL, OBJ, PLY, glTF, 3MF,\n"
              "a point cloud, Gaussian splats, VTK, NumPy, a height grid or a rarer format.\n"
              "'man termflight' has more.\n");
    for (const Setting *option = SETTINGS; option->name; option++) {
        if (option->heading)
            buffer_printf(help, "\n%s:\n", option->heading);
        char letter[] = {'-', option->letter, ',', '\0'}, usage[64];
        snprintf(usage, sizeof usage, "  %3s --%s %s", option->letter ? letter : "", option->name,
                 option->value_name ? option->value_name : "");
        buffer_printf(help, "%-*s %s\n", HELP_COLUMN, usage, option->help);
    }
    buffer_append_text(
        help, "\nFlight commands end at a newline or ';'. Angles are in degrees.\n"
              "  walk N   strafe N   fly N   pitch A   yaw A   roll A\n"
              "  camera TYPE   position X Y Z   look-at X Y Z   fov A   wait SECONDS\n"
              "  solid on|off   whether later moves meet walls and follow the ground\n"
              "  speed N   chase on|off   rings on|off   for the plane\n"
              "  view front|back|left|right|top|bottom|iso   pose X Y Z  LX LY LZ  UX UY UZ\n"
              "  view camera IMAGE|NUMBER   through a camera of a COLMAP model\n"
              "  pose X Y Z at X Y Z   tour   scene NAME   open FILE   caption \"TEXT\"\n"
              "  model FILE [as NAME] [at X Y|ground Z] [turn A] [size S]\n"
              "  move NAME [at X Y Z] [turn A] [size S]   set OPTION VALUE\n"
              "Most take 'over SECONDS'. With & after that, the next command starts at once:\n"
              "  termflight -e 'set sun 270,5 over 8 &; fov 30 over 4; tour'\n"
              "  termflight -e 'camera aircraft; walk 8 yaw 90 over 2'\n"
              "  termflight -e 'position -16 9 -26; look-at 0 0 0' -o view.png\n\n"
              "Exit status: 0 done, 1 a file or the terminal failed, 2 wrong usage.\n");
}
