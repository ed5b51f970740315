#include "app/cli/setting_text.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static SettingText formatted(const char *format, ...) PRINTF_LIKE(1);

static SettingText formatted(const char *format, ...)
{
    SettingText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static SettingText flags_text(unsigned flags, const char *const *names, int count)
{
    SettingText list = {""};
    for (int i = 0; i < count; i++)
        if (flags & 1U << i)
            list = formatted("%s%s%s", list.text, list.text[0] ? "," : "", names[i]);
    return list.text[0] ? list : (SettingText){"none"};
}

static SettingText effects_text(const Options *options)
{
    return flags_text(options->picture.effects, EFFECT_NAMES, EFFECT_COUNT);
}

static SettingText overlays_text(const Options *options)
{
    return flags_text(picture_options_overlays(&options->picture, options->flight.camera, true),
                      OVERLAY_NAMES, OVERLAY_COUNT);
}

static SettingText background_text(const Options *options)
{
    Pixel color = options->picture.background;
    return color == 0
               ? (SettingText){"none"}
               : formatted("%02x%02x%02x", pixel_channel(color, PIXEL_RED),
                           pixel_channel(color, PIXEL_GREEN), pixel_channel(color, PIXEL_BLUE));
}

static SettingText sun_text(const Options *options)
{
    return formatted("%g,%g", options->input.sun_azimuth, options->input.sun_elevation);
}

static SettingText animation_text(const Options *options)
{
    return formatted("%s", options->input.animation ? options->input.animation : "");
}

static SettingText color_by_text(const Options *options)
{
    return formatted("%s", options->input.color_by ? options->input.color_by : "none");
}

static SettingText range_text(const Options *options)
{
    ColoringStyle style = options->input.coloring;
    return style.has_range ? formatted("%.15g:%.15g", style.low, style.high)
                           : (SettingText){"auto"};
}

static SettingText up_text(const Options *options)
{
    return formatted("%s", input_options_up_name(&options->input));
}

static SettingText section_text(const Options *options)
{
    AxisSection section = options->picture.section;
    return formatted("%s", section.is_on ? axis_section_text(section).text : "none");
}

static SettingText bandwidth_text(const Options *options)
{
    double rate = options->viewer.bandwidth;
    return rate == 0     ? (SettingText){"auto"}
           : rate >= 1e6 ? formatted("%gM", rate / 1e6)
                         : formatted("%gk", rate / 1e3);
}

static SettingText custom_text(const Setting *setting, const Options *options)
{
    static const struct {
        const char *name;
        SettingText (*write)(const Options *);
    } WRITERS[] = {{"effects", effects_text},
                   {"overlays", overlays_text},
                   {"background", background_text},
                   {"sun", sun_text},
                   {"animation", animation_text},
                   {"section", section_text},
                   {"color-by", color_by_text},
                   {"range", range_text},
                   {"up", up_text},
                   {"bandwidth", bandwidth_text}};
    for (size_t i = 0; i < ARRAY_LENGTH(WRITERS); i++)
        if (strcmp(WRITERS[i].name, setting->name) == 0)
            return WRITERS[i].write(options);
    return (SettingText){""};
}

static SettingText patterns_text(const Patterns *patterns)
{
    SettingText result;
    patterns_join(patterns, result.text, sizeof result.text);
    return result;
}

static const void *field_at(const Options *options, size_t offset)
{
    return (const char *)options + offset;
}

SettingText setting_text(const Setting *setting, const Options *options)
{
    const void *field = field_at(options, setting->offset);
    if (setting->auto_offset && *(const bool *)field_at(options, setting->auto_offset))
        return (SettingText){"auto"};
    if (setting->given_offset && !*(const bool *)field_at(options, setting->given_offset))
        return (SettingText){""};
    switch (setting->kind) {
    case SETTING_FLAG:
        return formatted("%s", *(const bool *)field ? "on" : "off");
    case SETTING_CHOICE:
        return formatted("%s", setting->choices[*(const unsigned *)field]);
    case SETTING_NUMBER: /* a number below its range was not given */
        return *(const double *)field < setting->min ? (SettingText){""}
                                                     : formatted("%g", *(const double *)field);
    case SETTING_INTEGER:
        return formatted("%d", *(const int *)field);
    case SETTING_PATH:
        return formatted("%s", *(const char *const *)field ? *(const char *const *)field : "");
    case SETTING_PATTERNS:
        return patterns_text(field);
    case SETTING_CUSTOM:
        break;
    }
    return custom_text(setting, options);
}
