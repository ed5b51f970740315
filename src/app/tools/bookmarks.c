#include "app/tools/bookmarks.h"

#include "app/cli/setting_text.h"
#include "app/document/part_patterns.h"
#include "base/text.h"
#include "flight/script/recorder.h"

#include <string.h>

/* In single quotes or, where that would send the terminal control characters, in $'...'. */
static void add_quoted(Buffer *line, const char *word)
{
    bool is_plain = text_is_all_printable(word);
    buffer_append_text(line, is_plain ? " '" : " $'");
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        if (!is_plain && (*at < ' ' || *at > '~' || strchr("'\\!", *at)))
            buffer_printf(line, "\\%03o", *at);
        else if (*at == '\'')
            buffer_append_text(line, "'\\''");
        else
            buffer_append(line, at, 1);
    }
    buffer_append_text(line, "'");
}

static void add_patterns(Buffer *line, const char *option, Patterns patterns)
{
    for (int i = 0; i < patterns.count; i++) {
        buffer_printf(line, " --%s", option);
        add_quoted(line, patterns.values[i]);
    }
}

static void add_parts(Buffer *line, const PartChoice *choice)
{
    PartPatterns patterns = {0};
    part_patterns_describe(&patterns, choice);
    PartFilter filter = part_patterns_filter(&patterns);
    add_patterns(line, "only", filter.only);
    add_patterns(line, "hide", filter.hide);
    part_patterns_free(&patterns);
}

static void add_value(Buffer *line, const char *value)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz0123456789+,-./:=_";
    if (value[strspn(value, PLAIN)])
        add_quoted(line, value);
    else
        buffer_printf(line, " %s", value);
}

/* After a cut, the options may still hold those of a scene or a model that is gone. */
static InputOptions input_that_applies(InputOptions input, Sources sources)
{
    if (sources.count > 0) {
        input.has_scene = input.has_scale = input.has_seed = false;
        return input;
    }
    bool has_sky = input.scene != BUILTIN_CLASSIC;
    return (InputOptions){.scene = input.scene,
                          .has_scene = input.has_scene || input.scene != BUILTIN_PILLARS,
                          .scale = input.scale,
                          .has_scale = input.has_scale,
                          .seed = input.seed,
                          .has_seed = input.has_seed,
                          .eye_height = input.eye_height,
                          .sky = input.sky,
                          .has_sky = input.has_sky && has_sky,
                          .sun_azimuth = input.sun_azimuth,
                          .sun_elevation = input.sun_elevation,
                          .has_sun = input.has_sun && has_sky};
}

/* Each setting that is not at its default. Parts and the clip are taken from the document. */
static void add_settings(Buffer *line, const Options *options)
{
    const Options defaults = {.picture = {.glyphs_auto = true, .colors_auto = true}};
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        SettingText value = setting_text(setting, options);
        if (setting->scope == SET_SUBJECT ||
            strcmp(value.text, setting_text(setting, &defaults).text) == 0)
            continue;
        const void *field = (const char *)options + setting->offset;
        buffer_printf(line, " --%s", setting->name);
        if (setting->kind == SETTING_NUMBER) /* its text is rounded, and a path's cut short */
            buffer_printf(line, " %.15g", *(const double *)field);
        else if (setting->kind != SETTING_FLAG)
            add_value(line,
                      setting->kind == SETTING_PATH ? *(const char *const *)field : value.text);
    }
}

void bookmarks_add(Buffer *lines, const InputOptions *input, const PictureOptions *picture,
                   Sources sources, const Document *document, const CameraState *state)
{
    const World *world = &document->world;
    buffer_append_text(lines, "termflight");
    Options options = {.input = input_that_applies(*input, sources),
                       .picture = *picture,
                       .flight.camera = state->camera.type};
    options.input.sequence = false; /* `sources` is one step */
    add_settings(lines, &options);
    add_parts(lines, &document->parts);
    size_t clip = world_chosen_clip(world);
    if (clip != WORLD_NO_CLIP)
        buffer_printf(lines, " --animation %zu", clip);
    else if (world_clip_count(world) > 0)
        buffer_append_text(lines, " --animation none");
    buffer_append_text(lines, " -e '");
    recorder_describe(lines, world, state);
    if (world_shown(world)->seconds > 0)
        buffer_printf(lines, "; wait %.6f", world_shown(world)->seconds);
    buffer_append_text(lines, "'");
    bool needs_double_dash = false;
    for (size_t i = 0; i < sources.count; i++)
        needs_double_dash |= sources.paths[i][0] == '-';
    if (needs_double_dash)
        buffer_append_text(lines, " --");
    for (size_t i = 0; i < sources.count; i++)
        add_quoted(lines, sources.paths[i]);
    buffer_append_text(lines, "\n");
}
