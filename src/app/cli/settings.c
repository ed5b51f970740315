#include "app/cli/settings.h"

#include "base/array.h"
#include "base/pool.h"
#include "base/text.h"
#include "scene/sky.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const LOD_NAMES[] = {[LOD_AUTO] = "auto", [LOD_OFF] = "off"};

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
    const char *rest = text_split(value, "xX", left, sizeof left);
    if (!rest)
        return error_set(error, "'%.60s' is not two numbers joined by x, as in 160x50", value);
    return text_parse_integer(left, 1, max_first, first, error) &&
           text_parse_integer(rest, 1, max_second, second, error);
}

static bool add_script_source(Options *options, ScriptSource source, Error *error)
{
    if (!ARRAY_RESERVE(options->flight.scripts, options->flight.script_capacity,
                       options->flight.script_count + 1))
        return error_out_of_memory(error);
    options->flight.scripts[options->flight.script_count++] = source;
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

/* "none", or a list in which name i stands for flag 1 << i. */
static bool parse_flags(const char *value, const char *const *names, int count, unsigned *flags,
                        Error *error)
{
    static const char SEPARATORS[] = ", ";
    *flags = 0;
    if (strcasecmp(value, "none") == 0)
        return true;
    value += strspn(value, SEPARATORS);
    do {
        char word[64];
        size_t length = strcspn(value, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", (int)length, value);
        int index;
        if (!text_parse_name(word, names, count, &index, error)) {
            Error list = *error;
            return error_set(error, "%s (or none by itself)", list.text);
        }
        *flags |= 1U << index;
        value += length + strspn(value + length, SEPARATORS);
    } while (*value);
    return true;
}

static bool parse_effects(Options *options, const char *value, Error *error)
{
    return parse_flags(value, EFFECT_NAMES, EFFECT_COUNT, &options->picture.effects, error);
}

static bool parse_overlays(Options *options, const char *value, Error *error)
{
    OverlayChoice *choice = &options->picture.overlays;
    bool ok = parse_flags(value, OVERLAY_NAMES, OVERLAY_COUNT, &choice->flags, error);
    choice->has_orbit_instruments = choice->flags & OVERLAY_INSTRUMENTS;
    return ok;
}

/* The # may be left out, as a shell would read it as a comment. */
static bool parse_background(Options *options, const char *value, Error *error)
{
    enum { DIGITS = 6 };
    options->picture.background = 0;
    if (strcasecmp(value, "none") == 0)
        return true;
    const char *digits = value + (value[0] == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != DIGITS || digits[DIGITS])
        return error_set(error, "'%.60s' is not none or a colour such as '#1a2b3c'", value);
    int rgb = (int)strtol(digits, NULL, 16);
    options->picture.background = pixel_rgb(rgb >> 16, rgb >> 8 & 255, rgb & 255);
    return true;
}

static bool parse_sun(Options *options, const char *value, Error *error)
{
    char azimuth[32];
    const char *rest = text_split(value, ",", azimuth, sizeof azimuth);
    if (!rest)
        return error_set(error, "'%.60s' is not AZIMUTH,ELEVATION in degrees, as in 240,15", value);
    return text_parse_number(azimuth, -3600, 3600, &options->input.sun_azimuth, error) &&
           text_parse_number(rest, -90, 90, &options->input.sun_elevation, error);
}

/* Which clips there are is known only once a model has loaded. */
static bool parse_animation(Options *options, const char *value, Error *error)
{
    options->input.animation = value;
    return value[0] || error_set(error, "give a clip's name or number, or none");
}

/* Which fields there are is known only once a model has loaded. */
static bool parse_color_by(Options *options, const char *value, Error *error)
{
    options->input.color_by = value;
    return value[0] || error_set(error, "give a field's name, or height, part, file or none");
}

static bool parse_range(Options *options, const char *value, Error *error)
{
    const double MOST = 1e300;
    ColoringStyle *style = &options->input.coloring;
    style->has_range = !is_auto(value);
    if (!style->has_range)
        return true;
    char low[64];
    const char *rest = text_split(value, ":", low, sizeof low);
    if (!rest)
        return error_set(error, "'%.60s' is not auto or MIN:MAX, as in -1:2.5", value);
    return text_parse_number(low, -MOST, MOST, &style->low, error) &&
           text_parse_number(rest, -MOST, MOST, &style->high, error) &&
           (style->low < style->high ||
            error_set(error, "in '%.60s', MIN is not less than MAX", value));
}

static bool parse_up(Options *options, const char *value, Error *error)
{
    return input_options_parse_up(&options->input, value, error);
}

static bool parse_section(Options *options, const char *value, Error *error)
{
    options->picture.section = (AxisSection){0};
    return strcasecmp(value, "none") == 0 || strcasecmp(value, "off") == 0 ||
           axis_section_parse(&options->picture.section, value, error);
}

static bool parse_size(Options *options, const char *value, Error *error)
{
    return parse_pair(value, RENDER_MAX_COLUMNS, RENDER_MAX_ROWS, &options->output.size.columns,
                      &options->output.size.rows, error);
}

static bool parse_resolution(Options *options, const char *value, Error *error)
{
    return parse_pair(value, RENDER_MAX_SAMPLES, RENDER_MAX_SAMPLES,
                      &options->output.resolution.width, &options->output.resolution.height, error);
}

static bool parse_record(Options *options, const char *value, Error *error)
{
    options->viewer.record = value;
    return (value[0] && strcmp(value, "-") != 0) || error_set(error, "name a file");
}

static bool parse_frames(Options *options, const char *value, Error *error)
{
    char first[32];
    const char *rest = text_split(value, ":", first, sizeof first);
    if (!rest)
        return error_set(error, "'%.60s' is not FIRST:LAST, as in 0:99", value);
    OutputOptions *output = &options->output;
    return text_parse_integer(first, 0, INT_MAX, &output->first_frame, error) &&
           text_parse_integer(rest, 0, INT_MAX, &output->last_frame, error) &&
           (output->first_frame <= output->last_frame ||
            error_set(error, "in '%.60s', LAST comes before FIRST", value));
}

/* A number, an optional k, M or G, and an optional unit. */
static bool parse_bandwidth(Options *options, const char *value, Error *error)
{
    static const char PREFIXES[] = "kmg";
    static const char *const UNITS[] = {"", "bit", "bit/s", "bps"};
    options->viewer.bandwidth = 0;
    if (is_auto(value))
        return true;
    char *rest;
    double number = strtod(value, &rest);
    rest += strspn(rest, " ");
    const char *prefix = *rest ? strchr(PREFIXES, tolower((unsigned char)*rest)) : NULL;
    options->viewer.bandwidth =
        prefix ? number * pow(1000, (double)(prefix - PREFIXES + 1)) : number;
    if (text_find_name(prefix ? rest + 1 : rest, UNITS, ARRAY_LENGTH(UNITS)) < 0 ||
        !(options->viewer.bandwidth >= OPTIONS_LEAST_BANDWIDTH &&
          isfinite(options->viewer.bandwidth)))
        return error_set(
            error,
            "'%.60s' is not auto or a rate in bits a second, such as 500k or 2M, of at least %d",
            value, OPTIONS_LEAST_BANDWIDTH);
    return true;
}

static bool parse_simd(Options *options, const char *value, Error *error)
{
    static const char *const NAMES[] = {[SIMD_BASELINE] = "baseline", [SIMD_AVX2] = "avx2"};
    int index;
    if (!parse_name_or_auto(value, NAMES, ARRAY_LENGTH(NAMES), &index, error))
        return false;
    options->simd = is_auto(value) ? simd_best() : (Simd)index;
    return simd_available(options->simd) ||
           error_set(error, "this machine cannot run %s; use auto", NAMES[options->simd]);
}

/* The offset of a member of Options. It does not compile unless the member has that type. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be parenthesized */
#define FIELD(type, member) _Generic(((Options *)0)->member, type : offsetof(Options, member))

#define FLAG(member) .kind = SETTING_FLAG, .offset = FIELD(bool, member)
#define CHOICE(member, names)                                                                      \
    .kind = SETTING_CHOICE, .offset = FIELD(unsigned, member), .choices = (names),                 \
    .choice_count = ARRAY_LENGTH(names)
#define NUMBER(member, low, high)                                                                  \
    .kind = SETTING_NUMBER, .offset = FIELD(double, member), .min = (low), .max = (high)
#define INTEGER(member, low, high)                                                                 \
    .kind = SETTING_INTEGER, .offset = FIELD(int, member), .min = (low), .max = (high)
#define PATH(member) .kind = SETTING_PATH, .offset = FIELD(const char *, member)
#define PATTERNS(member) .kind = SETTING_PATTERNS, .offset = FIELD(Patterns, member)
#define CUSTOM(function) .kind = SETTING_CUSTOM, .parse = (function)
#define GIVEN(member) .given_offset = FIELD(bool, member)
#define OR_AUTO(member) .auto_offset = FIELD(bool, member)

const Setting SETTINGS[SETTINGS_CAPACITY] = {
    {"scene", 0, "NAME", "pillars (default), classic, hills or mountains",
     CHOICE(input.scene, BUILTIN_NAMES), GIVEN(input.has_scene)},
    {"seed", 0, "N", "which mountains (default 1)", INTEGER(input.seed, 0, INT_MAX),
     GIVEN(input.has_seed), .scope = SET_LOADING},
    {"scale", 0, "N", "make the scene N times its size", NUMBER(input.scale, 0.001, 1000),
     GIVEN(input.has_scale), .scope = SET_LOADING},
    {"up", 0, "AXIS", "a model's up axis: x, y, z, -x, -y or -z", CUSTOM(parse_up),
     .choices = AXIS_NAMES, .choice_count = AXIS_COUNT, .offset = FIELD(unsigned, input.up),
     GIVEN(input.has_up), .scope = SET_LOADING},
    {"eye-height", 0, "N", "of the land camera, in the model's units",
     NUMBER(input.eye_height, 1e-9, 1e9), .scope = SET_LOADING},
    {"together", 0, NULL, "show the models as one scene, not one at a time", FLAG(input.together)},
    {"compare", 0, NULL, "show them side by side, with one camera", FLAG(input.compare)},
    {"sequence", 0, NULL, "show them as steps in time; a movie has a frame each",
     FLAG(input.sequence)},
    {"keep-camera", 0, NULL, "the camera stays in place from one model to the next",
     FLAG(viewer.keep_camera)},
    {"input-format", 0, "NAME", "points, heights, terrarium, kitti or nuscenes",
     CHOICE(input.format, INPUT_FORMAT_NAMES), .scope = SET_LOADING},
    {"cell-size", 0, "N", "of a height grid that does not say", NUMBER(input.cell_size, 1e-6, 1e6),
     .scope = SET_LOADING},
    {"exaggerate", 0, "N", "draw a height grid N times as tall",
     NUMBER(input.exaggeration, 0.001, 1000), .scope = SET_LOADING},
    {"drape", 0, "IMAGE", "lay an image over a height grid", PATH(input.drape),
     .scope = SET_LOADING},
    {"color-by", 0, "FIELD", "colour by a field, or by height, part, file or none",
     CUSTOM(parse_color_by), .offset = FIELD(const char *, input.color_by),
     .choices = COLOR_BY_NAMES, .choice_count = COLOR_BY_COUNT, .scope = SET_LOADING},
    {"range", 0, "MIN:MAX", "the values at the colour map's ends, or auto", CUSTOM(parse_range),
     .scope = SET_LOADING},
    {"colormap", 0, "NAME", "viridis, inferno, cividis, turbo, coolwarm or grey",
     CHOICE(input.coloring.colormap, COLORMAP_NAMES), GIVEN(input.coloring.has_colormap),
     .scope = SET_LOADING},
    {"animation", 0, "CLIP", "the clip to play: a name, a number from 0, or none",
     CUSTOM(parse_animation), .scope = SET_SUBJECT},
    {"hide", 0, "PATTERN", "hide the parts that match, as in 'wheel*|door'",
     PATTERNS(input.parts.hide), .scope = SET_SUBJECT},
    {"only", 0, "PATTERN", "show only the parts that match", PATTERNS(input.parts.only),
     .scope = SET_SUBJECT},
    {"section", 0, "AXIS=N", "cut away where x, y or z is over N, as in z=1.5",
     CUSTOM(parse_section), .scope = SET_PICTURE,
     .gliding = {FIELD(double, picture.section.value)}},
    {"watch", 0, NULL, "reload the model or script when it is saved", FLAG(viewer.watch)},
    {"camera", 0, "TYPE", "land, aircraft, orbit (a model's default) or plane",
     CHOICE(flight.camera, CAMERA_TYPE_NAMES), GIVEN(flight.has_camera)},
    {"chase", 0, NULL, "fly the plane, and see it from behind", FLAG(flight.chase)},
    {"rings", 0, NULL, "fly the plane through rings, against the clock", FLAG(flight.rings)},
    {"invert-pitch", 0, NULL, "make the Up key raise the nose", FLAG(viewer.invert_pitch)},
    {"eval", 'e', "COMMANDS", "fly these commands; may repeat", CUSTOM(add_eval)},
    {"script", 0, "FILE", "fly the commands in FILE; may repeat", CUSTOM(add_script)},
    {"demo", 0, NULL, "fly a tour of the scene or model, over and over", FLAG(flight.demo)},
    {"loop", 0, NULL, "play the script over and over", FLAG(viewer.loop)},
    {"idle", 0, "SECONDS", "after so long without input, start afresh",
     NUMBER(viewer.idle, 0.1, 1e6)},
    {"timeout", 0, "SECONDS", "after so long without input, quit",
     NUMBER(viewer.timeout, 0.1, 1e6)},
    {"captions", 0, NULL, "name each move of the tour", FLAG(flight.captions)},
    {"record", 0, "FILE", "save the flight in the viewer as a script", CUSTOM(parse_record)},
    {"glyphs", 0, "SET", "auto, ascii, half, blocks, wedges or braille",
     CHOICE(picture.glyphs, GLYPHS_NAMES), OR_AUTO(picture.glyphs_auto), .scope = SET_PICTURE},
    {"colors", 0, "DEPTH", "auto (default), none, 16, 256 or true",
     CHOICE(picture.colors, COLORS_NAMES), OR_AUTO(picture.colors_auto), .scope = SET_PICTURE},
    {"graphics", 0, "KIND", "real pixels: none (default), auto, kitty or sixel",
     CHOICE(picture.graphics, GRAPHICS_NAMES)},
    {"shading", 0, "MODE", "smooth (default), flat, unlit, wire, normals or depth",
     CHOICE(picture.shading, SHADING_NAMES), .scope = SET_PICTURE},
    {"projection", 0, "KIND", "perspective (default) or ortho",
     CHOICE(picture.projection, PROJECTION_NAMES), .scope = SET_PICTURE},
    {"point-size", 0, "N", "draw a cloud's points N times as large",
     NUMBER(picture.point_size, 0.1, 10), .scope = SET_PICTURE},
    {"effects", 0, "LIST", "none, or some of sky,grid,shadows,occlusion", CUSTOM(parse_effects),
     GIVEN(picture.has_effects), .scope = SET_PICTURE},
    {"overlays", 0, "LIST", "none, or instruments,legend,dimensions,flaws,edges",
     CUSTOM(parse_overlays), GIVEN(picture.overlays.is_chosen), .scope = SET_PICTURE},
    {"background", 0, "COLOR", "'#RRGGBB' or none (transparent), in place of the sky",
     CUSTOM(parse_background), GIVEN(picture.has_background), .scope = SET_PICTURE},
    {"sky", 0, "NAME", "the surroundings: studio, clear or cloudy", CHOICE(input.sky, SKY_NAMES),
     GIVEN(input.has_sky), .scope = SET_WORLD},
    {"sun", 0, "AZIM,ELEV", "degrees from north, and above the horizon: 240,15", CUSTOM(parse_sun),
     GIVEN(input.has_sun), .scope = SET_WORLD,
     .gliding = {FIELD(double, input.sun_azimuth), FIELD(double, input.sun_elevation)}},
    {"size", 's', "COLSxROWS", "size of headless text (default 80x24)", CUSTOM(parse_size),
     GIVEN(output.has_size)},
    {"resolution", 'r', "WxH", "size of an image (default 640x480)", CUSTOM(parse_resolution),
     GIVEN(output.has_resolution)},
    {"antialias", 0, "N", "N x N samples for each image pixel (default 2)",
     INTEGER(output.resolution.antialias, 1, RENDER_MAX_ANTIALIAS), GIVEN(output.has_antialias)},
    {"cells", 0, NULL, "png, gif and y4m look like a terminal of --size", FLAG(output.cells)},
    {"output", 'o', "FILE", "FILE or -; it may hold {name} {path} {index} {frame}",
     PATH(output.path)},
    {"format", 0, "NAME", "txt, ans, png, gif, cast or y4m (default: by FILE)",
     CHOICE(output.format, FORMAT_NAMES), GIVEN(output.has_format)},
    {"frames", 0, "FIRST:LAST", "export only these frames, counted from 0", CUSTOM(parse_frames),
     GIVEN(output.has_frames)},
    {"fps", 0, "N", "frames a second (default: at most 60; headless 30)", NUMBER(fps, 0.01, 1000)},
    {"bandwidth", 0, "RATE", "auto (default), or most bits a second: 500k, 2M",
     CUSTOM(parse_bandwidth)},
    {"kiosk", 0, NULL, "for public logins: no files, Ctrl-Z or lifting limits", FLAG(viewer.kiosk)},
    {"info", 0, NULL, "print facts about each model", FLAG(info)},
    {"json", 0, NULL, "with --info, print them as JSON", FLAG(json)},
    {"strict", 0, NULL, "fail on any warning; with --overlays flaws, on those", FLAG(strict)},
    {"print-camera", 0, NULL, "print the camera at the flight's end, as JSON", FLAG(print_camera)},
    {"bench", 0, NULL, "draw every frame and print the times, as JSON", FLAG(bench)},
    {"threads", 0, "N", "draw on N threads (default: to suit the machine)",
     INTEGER(threads, 1, POOL_MAX_THREADS)},
    {"simd", 0, "SET", "auto (default), baseline or avx2", CUSTOM(parse_simd)},
    {"lod", 0, "MODE", "auto or off: leave out detail too small to see",
     CHOICE(picture.lod, LOD_NAMES), GIVEN(picture.has_lod), .scope = SET_PICTURE},
    {"help", 'h', NULL, "print this help", FLAG(help)},
    {"version", 'V', NULL, "print the version", FLAG(version)},
};

const Setting *settings_find(const char *name)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (strcasecmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

bool setting_is_original(const Setting *setting)
{
    /* Never add to these: a new name could make one of their prefixes ambiguous. */
    static const char *const NAMES[] = {
        "scene",    "scale",        "up",           "eye-height", "together",  "section",
        "watch",    "camera",       "invert-pitch", "eval",       "script",    "demo",
        "captions", "record",       "glyphs",       "colors",     "graphics",  "shading",
        "effects",  "background",   "size",         "resolution", "antialias", "output",
        "format",   "frames",       "fps",          "bandwidth",  "kiosk",     "info",
        "json",     "print-camera", "bench",        "threads",    "simd",      "lod",
        "help",     "version"};
    return text_find_name(setting->name, NAMES, ARRAY_LENGTH(NAMES)) >= 0;
}

static void *field_at(Options *options, size_t offset)
{
    return (char *)options + offset;
}

bool setting_apply(const Setting *setting, Options *options, const char *value, Error *error)
{
    void *field = field_at(options, setting->offset);
    if (setting->given_offset)
        *(bool *)field_at(options, setting->given_offset) = true;
    if (setting->auto_offset)
        *(bool *)field_at(options, setting->auto_offset) = is_auto(value);
    switch (setting->kind) {
    case SETTING_FLAG:
        *(bool *)field = true;
        return true;
    case SETTING_CHOICE:
        return (setting->auto_offset ? parse_name_or_auto : text_parse_name)(
            value, setting->choices, setting->choice_count, field, error);
    case SETTING_NUMBER:
        return text_parse_number(value, setting->min, setting->max, field, error);
    case SETTING_INTEGER:
        return text_parse_integer(value, (int)setting->min, (int)setting->max, field, error);
    case SETTING_PATH:
        *(const char **)field = value;
        return value[0] || error_set(error, "the file name is empty");
    case SETTING_PATTERNS:
        return patterns_add(field, value, error);
    case SETTING_CUSTOM:
        break;
    }
    return setting->parse(options, value, error);
}

const Setting *settings_find_for_set(const char *name, Error *error)
{
    const Setting *setting = settings_find(name);
    if (setting && setting->scope != SET_NEVER)
        return setting;
    if (setting)
        error_set(error, "set: %s does not change the picture; give --%s on the command line",
                  setting->name, setting->name);
    else
        error_set(error, "set: unknown option '%.60s'; --help lists the options", name);
    return NULL;
}

const Setting *settings_assign(Options *options, const Assignment *set, Error *error)
{
    const Setting *setting = settings_find_for_set(set->name, error);
    if (!setting)
        return NULL;
    Options changed = *options;
    if (setting->kind == SETTING_PATTERNS)
        *(Patterns *)field_at(&changed, setting->offset) = (Patterns){0};
    bool is_path = setting->kind == SETTING_PATH && set->value[0];
    if (!setting_apply(setting, &changed, is_path ? set->path : set->value, error)) {
        error_prefix(error, "set %s: ", setting->name);
        return NULL;
    }

    *options = changed;
    return setting;
}
