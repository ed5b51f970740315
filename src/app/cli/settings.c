#include "app/cli/settings.h"

#include "app/cli/setting_values.h"
#include "base/array.h"
#include "base/pool.h"
#include "base/text.h"
#include "scene/sky.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

static const char *const LOD_NAMES[] = {[LOD_AUTO] = "auto", [LOD_OFF] = "off"};

/* The offset of a member of Options. It does not compile unless the member has that type. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be parenthesized */
#define FIELD(type, member) _Generic(((Options *)0)->member, type : offsetof(Options, member))

#define END_OF(member) (offsetof(Options, member) + sizeof(((Options *)0)->member))
#define VALUE(type, member) .offset = FIELD(type, member), .size = sizeof(type)

#define FLAG(member) .kind = SETTING_FLAG, VALUE(bool, member)
#define CHOICE(member, names)                                                                      \
    .kind = SETTING_CHOICE, VALUE(unsigned, member), .choices = (names),                           \
    .choice_count = ARRAY_LENGTH(names)
#define NUMBER(member, low, high)                                                                  \
    .kind = SETTING_NUMBER, VALUE(double, member), .min = (low), .max = (high)
#define INTEGER(member, low, high)                                                                 \
    .kind = SETTING_INTEGER, VALUE(int, member), .min = (low), .max = (high)
#define PATH(member) .kind = SETTING_PATH, VALUE(const char *, member)
#define PATTERNS(member) .kind = SETTING_PATTERNS, VALUE(Patterns, member)
#define PARSED(name) .kind = SETTING_CUSTOM, .parse = setting_parse_##name
#define CUSTOM(name, member) CUSTOM_SPAN(name, member, member)
/* The value takes up the neighbouring members from `first` to `last`. */
#define CUSTOM_SPAN(name, first, last)                                                             \
    PARSED(name), .write = setting_write_##name, .offset = offsetof(Options, first),               \
                  .size = END_OF(last) - offsetof(Options, first)
#define GIVEN(member) .given_offset = FIELD(bool, member)
#define OR_AUTO(member) .auto_offset = FIELD(bool, member)

const Setting SETTINGS[SETTINGS_CAPACITY] = {
    {"scene", 0, "NAME", "pillars (default), classic, hills or mountains",
     CHOICE(input.scene, BUILTIN_NAMES), GIVEN(input.has_scene), .heading = "What to show"},
    {"seed", 0, "N", "which mountains (default 1)", INTEGER(input.seed, 0, INT_MAX),
     GIVEN(input.has_seed), .scope = SET_LOADING},
    {"scale", 0, "N", "make the scene N times its size", NUMBER(input.scale, 0.001, 1000),
     GIVEN(input.has_scale), .scope = SET_LOADING},
    {"up", 0, "AXIS", "a model's up axis: x, y, z, -x, -y or -z",
     CUSTOM_SPAN(up, input.up, input.upright), .choices = AXIS_NAMES, .choice_count = AXIS_COUNT,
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
     CUSTOM(color_by, input.color_by), .choices = COLOR_BY_NAMES, .choice_count = COLOR_BY_COUNT,
     .scope = SET_LOADING},
    {"range", 0, "MIN:MAX", "the values at the colour map's ends, or auto",
     CUSTOM_SPAN(range, input.coloring.low, input.coloring.has_range), .scope = SET_LOADING},
    {"colormap", 0, "NAME", "viridis, inferno, cividis, turbo, coolwarm or grey",
     CHOICE(input.coloring.colormap, COLORMAP_NAMES), GIVEN(input.coloring.has_colormap),
     .scope = SET_LOADING},
    {"animation", 0, "CLIP", "the clip to play: a name, a number from 0, or none",
     CUSTOM(animation, input.animation), .scope = SET_SUBJECT},
    {"hide", 0, "PATTERN", "hide the parts that match, as in 'wheel*|door'",
     PATTERNS(input.parts.hide), .scope = SET_SUBJECT},
    {"only", 0, "PATTERN", "show only the parts that match", PATTERNS(input.parts.only),
     .scope = SET_SUBJECT},
    {"section", 0, "AXIS=N", "cut away where x, y or z is over N, as in z=1.5",
     CUSTOM(section, picture.section), .scope = SET_PICTURE,
     .gliding = {FIELD(double, picture.section.value)}},
    {"watch", 0, NULL, "reload the model or script when it is saved", FLAG(viewer.watch)},
    {"camera", 0, "TYPE", "land, aircraft, orbit (a model's default) or plane",
     CHOICE(flight.camera, CAMERA_TYPE_NAMES), GIVEN(flight.has_camera), .heading = "The flight"},
    {"chase", 0, NULL, "fly the plane, and see it from behind", FLAG(flight.chase)},
    {"rings", 0, NULL, "fly the plane through rings, against the clock", FLAG(flight.rings)},
    {"invert-pitch", 0, NULL, "make the Up key raise the nose", FLAG(viewer.invert_pitch)},
    {"eval", 'e', "COMMANDS", "fly these commands; may repeat", PARSED(eval)},
    {"script", 0, "FILE", "fly the commands in FILE; may repeat", PARSED(script)},
    {"demo", 0, NULL, "fly a tour of the scene or model, over and over", FLAG(flight.demo)},
    {"loop", 0, NULL, "play the script over and over", FLAG(viewer.loop)},
    {"idle", 0, "SECONDS", "after so long without input, start afresh",
     NUMBER(viewer.idle, 0.1, 1e6)},
    {"timeout", 0, "SECONDS", "after so long without input, quit",
     NUMBER(viewer.timeout, 0.1, 1e6)},
    {"captions", 0, NULL, "name each move of the tour", FLAG(flight.captions)},
    {"record", 0, "FILE", "save the flight in the viewer as a script", PARSED(record)},
    {"glyphs", 0, "SET", "auto, ascii, half, blocks, wedges or braille",
     CHOICE(picture.glyphs, GLYPHS_NAMES), OR_AUTO(picture.glyphs_auto), .scope = SET_PICTURE,
     .heading = "The picture"},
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
    {"effects", 0, "LIST", "none, or some of sky,grid,shadows,occlusion",
     CUSTOM(effects, picture.effects), GIVEN(picture.has_effects), .scope = SET_PICTURE},
    {"overlays", 0, "LIST", "none, or instruments,legend,dimensions,flaws,edges",
     CUSTOM(overlays, picture.overlays), GIVEN(picture.overlays.is_chosen), .scope = SET_PICTURE},
    {"background", 0, "COLOR", "'#RRGGBB' or none (transparent), in place of the sky",
     CUSTOM(background, picture.background), GIVEN(picture.has_background), .scope = SET_PICTURE},
    {"sky", 0, "NAME", "the surroundings: studio, clear or cloudy", CHOICE(input.sky, SKY_NAMES),
     GIVEN(input.has_sky), .scope = SET_WORLD},
    {"sun", 0, "AZIM,ELEV", "degrees from north, and above the horizon: 240,15",
     CUSTOM_SPAN(sun, input.sun_azimuth, input.sun_elevation), GIVEN(input.has_sun),
     .scope = SET_WORLD,
     .gliding = {FIELD(double, input.sun_azimuth), FIELD(double, input.sun_elevation)}},
    {"size", 's', "COLSxROWS", "size of headless text (default 80x24)", PARSED(size),
     GIVEN(output.has_size), .heading = "Output"},
    {"resolution", 'r', "WxH", "size of an image (default 640x480)", PARSED(resolution),
     GIVEN(output.has_resolution)},
    {"antialias", 0, "N", "N x N samples for each image pixel (default 2)",
     INTEGER(output.resolution.antialias, 1, RENDER_MAX_ANTIALIAS), GIVEN(output.has_antialias)},
    {"cells", 0, NULL, "png, gif and y4m look like a terminal of --size", FLAG(output.cells)},
    {"output", 'o', "FILE", "FILE or -; it may hold {name} {path} {index} {frame}",
     PATH(output.path)},
    {"format", 0, "NAME", "txt, ans, png, gif, cast or y4m (default: by FILE)",
     CHOICE(output.format, FORMAT_NAMES), GIVEN(output.has_format)},
    {"frames", 0, "FIRST:LAST", "export only these frames, counted from 0", PARSED(frames),
     GIVEN(output.has_frames)},
    {"fps", 0, "N", "frames a second (default: at most 60; headless 30)", NUMBER(fps, 0.01, 1000)},
    {"bandwidth", 0, "RATE", "auto (default), or most bits a second: 500k, 2M",
     CUSTOM(bandwidth, viewer.bandwidth), .heading = "Remote logins"},
    {"kiosk", 0, NULL, "for public logins: keys cannot write files or suspend", FLAG(viewer.kiosk)},
    {"info", 0, NULL, "print facts about each model", FLAG(info), .heading = "Reports"},
    {"json", 0, NULL, "with --info, print them as JSON", FLAG(json)},
    {"strict", 0, NULL, "fail on warnings and, with --overlays flaws, on flaws", FLAG(strict)},
    {"print-camera", 0, NULL, "print the camera at the flight's end, as JSON", FLAG(print_camera)},
    {"bench", 0, NULL, "draw every frame and print the times, as JSON", FLAG(bench)},
    {"threads", 0, "N", "draw on N threads (default: to suit the machine)",
     INTEGER(threads, 1, POOL_MAX_THREADS), .heading = "Speed"},
    {"simd", 0, "SET", "auto (default), baseline or avx2", PARSED(simd)},
    {"lod", 0, "MODE", "auto or off: leave out detail too small to see",
     CHOICE(picture.lod, LOD_NAMES), GIVEN(picture.has_lod), .scope = SET_PICTURE},
    {"help", 'h', NULL, "print this help", FLAG(help), .heading = "Help"},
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
        *(bool *)field_at(options, setting->auto_offset) = setting_is_auto(value);
    switch (setting->kind) {
    case SETTING_FLAG:
        *(bool *)field = true;
        return true;
    case SETTING_CHOICE:
        return (setting->auto_offset ? setting_parse_name_or_auto : text_parse_name)(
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

static void copy_field(Options *to, const Options *from, size_t offset, size_t size)
{
    memcpy(field_at(to, offset), (const char *)from + offset, size);
}

void setting_copy(const Setting *setting, Options *to, const Options *from)
{
    copy_field(to, from, setting->offset, setting->size);
    if (setting->given_offset)
        copy_field(to, from, setting->given_offset, sizeof(bool));
    if (setting->auto_offset)
        copy_field(to, from, setting->auto_offset, sizeof(bool));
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
