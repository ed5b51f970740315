#include "app/cli/setting_values.h"

#include "app/cli/setting_text.h"
#include "base/array.h"
#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool setting_is_auto(const char *value)
{
    return strcasecmp(value, "auto") == 0;
}

bool setting_parse_name_or_auto(const char *value, const char *const *names, int count, int *index,
                                Error *error)
{
    *index = 0;
    if (setting_is_auto(value) || text_parse_name(value, names, count, index, error))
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

bool setting_parse_eval(Options *options, const char *value, Error *error)
{
    return add_script_source(options, (ScriptSource){value, false}, error);
}

bool setting_parse_script(Options *options, const char *value, Error *error)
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

static SettingText flags_text(unsigned flags, const char *const *names, int count)
{
    SettingText list = {""};
    for (int i = 0; i < count; i++)
        if (flags & 1U << i)
            list = setting_text_printf("%s%s%s", list.text, list.text[0] ? "," : "", names[i]);
    return list.text[0] ? list : (SettingText){"none"};
}

bool setting_parse_effects(Options *options, const char *value, Error *error)
{
    return parse_flags(value, EFFECT_NAMES, EFFECT_COUNT, &options->picture.effects, error);
}

SettingText setting_write_effects(const Options *options)
{
    return flags_text(options->picture.effects, EFFECT_NAMES, EFFECT_COUNT);
}

bool setting_parse_overlays(Options *options, const char *value, Error *error)
{
    OverlayChoice *choice = &options->picture.overlays;
    bool ok = parse_flags(value, OVERLAY_NAMES, OVERLAY_COUNT, &choice->flags, error);
    choice->has_orbit_instruments = choice->flags & OVERLAY_INSTRUMENTS;
    return ok;
}

SettingText setting_write_overlays(const Options *options)
{
    return flags_text(picture_options_overlays(&options->picture, options->flight.camera, true),
                      OVERLAY_NAMES, OVERLAY_COUNT);
}

/* The # may be left out, as a shell would read it as a comment. */
bool setting_parse_background(Options *options, const char *value, Error *error)
{
    enum { DIGITS = 6 };
    options->picture.background = 0;
    if (strcasecmp(value, "none") == 0)
        return true;
    const char *digits = value + (value[0] == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != DIGITS || digits[DIGITS])
        return error_set(error, "'%.60s' is not none or a colour such as '#1a2b3c'", value);
    options->picture.background = pixel_from_hex((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

SettingText setting_write_background(const Options *options)
{
    Pixel color = options->picture.background;
    return color == 0 ? (SettingText){"none"}
                      : setting_text_printf("%02x%02x%02x", pixel_channel(color, PIXEL_RED),
                                            pixel_channel(color, PIXEL_GREEN),
                                            pixel_channel(color, PIXEL_BLUE));
}

bool setting_parse_sun(Options *options, const char *value, Error *error)
{
    char azimuth[32];
    const char *rest = text_split(value, ",", azimuth, sizeof azimuth);
    if (!rest)
        return error_set(error, "'%.60s' is not AZIMUTH,ELEVATION in degrees, as in 240,15", value);
    return text_parse_number(azimuth, -3600, 3600, &options->input.sun_azimuth, error) &&
           text_parse_number(rest, -90, 90, &options->input.sun_elevation, error);
}

SettingText setting_write_sun(const Options *options)
{
    return setting_text_printf("%g,%g", options->input.sun_azimuth, options->input.sun_elevation);
}

/* Which clips there are is known only once a model has loaded. */
bool setting_parse_animation(Options *options, const char *value, Error *error)
{
    options->input.animation = value;
    return value[0] || error_set(error, "give a clip's name or number, or none");
}

SettingText setting_write_animation(const Options *options)
{
    return setting_text_printf("%s", options->input.animation ? options->input.animation : "");
}

/* Which fields there are is known only once a model has loaded. */
bool setting_parse_color_by(Options *options, const char *value, Error *error)
{
    options->input.color_by = value;
    return value[0] || error_set(error, "give a field's name, or height, part, file or none");
}

SettingText setting_write_color_by(const Options *options)
{
    return setting_text_printf("%s", options->input.color_by ? options->input.color_by : "none");
}

bool setting_parse_range(Options *options, const char *value, Error *error)
{
    const double MOST = 1e300;
    ColoringStyle *style = &options->input.coloring;
    style->has_range = !setting_is_auto(value);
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

SettingText setting_write_range(const Options *options)
{
    ColoringStyle style = options->input.coloring;
    return style.has_range ? setting_text_printf("%.15g:%.15g", style.low, style.high)
                           : (SettingText){"auto"};
}

bool setting_parse_up(Options *options, const char *value, Error *error)
{
    return input_options_parse_up(&options->input, value, error);
}

SettingText setting_write_up(const Options *options)
{
    return setting_text_printf("%s", input_options_up_name(&options->input));
}

bool setting_parse_section(Options *options, const char *value, Error *error)
{
    options->picture.section = (AxisSection){0};
    return strcasecmp(value, "none") == 0 || strcasecmp(value, "off") == 0 ||
           axis_section_parse(&options->picture.section, value, error);
}

SettingText setting_write_section(const Options *options)
{
    AxisSection section = options->picture.section;
    return setting_text_printf("%s", section.is_on ? axis_section_text(section).text : "none");
}

bool setting_parse_size(Options *options, const char *value, Error *error)
{
    return parse_pair(value, RENDER_MAX_COLUMNS, RENDER_MAX_ROWS, &options->output.size.columns,
                      &options->output.size.rows, error);
}

bool setting_parse_resolution(Options *options, const char *value, Error *error)
{
    return parse_pair(value, RENDER_MAX_SAMPLES, RENDER_MAX_SAMPLES,
                      &options->output.resolution.width, &options->output.resolution.height, error);
}

bool setting_parse_record(Options *options, const char *value, Error *error)
{
    options->viewer.record = value;
    return (value[0] && strcmp(value, "-") != 0) || error_set(error, "name a file");
}

bool setting_parse_frames(Options *options, const char *value, Error *error)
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
bool setting_parse_bandwidth(Options *options, const char *value, Error *error)
{
    static const char PREFIXES[] = "kmg";
    static const char *const UNITS[] = {"", "bit", "bit/s", "bps"};
    options->viewer.bandwidth = 0;
    if (setting_is_auto(value))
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

SettingText setting_write_bandwidth(const Options *options)
{
    double rate = options->viewer.bandwidth;
    return rate == 0     ? (SettingText){"auto"}
           : rate >= 1e6 ? setting_text_printf("%gM", rate / 1e6)
                         : setting_text_printf("%gk", rate / 1e3);
}

bool setting_parse_simd(Options *options, const char *value, Error *error)
{
    static const char *const NAMES[] = {[SIMD_BASELINE] = "baseline", [SIMD_AVX2] = "avx2"};
    int index;
    if (!setting_parse_name_or_auto(value, NAMES, ARRAY_LENGTH(NAMES), &index, error))
        return false;
    options->simd = setting_is_auto(value) ? simd_best() : (Simd)index;
    return simd_available(options->simd) ||
           error_set(error, "this machine cannot run %s; use auto", NAMES[options->simd]);
}
