#include "app/cli/setting_text.h"

#include <stdarg.h>
#include <stdio.h>

SettingText setting_text_printf(const char *format, ...)
{
    SettingText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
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
        return setting_text_printf("%s", *(const bool *)field ? "on" : "off");
    case SETTING_CHOICE:
        return setting_text_printf("%s", setting->choices[*(const unsigned *)field]);
    case SETTING_NUMBER: /* a number below its range was not given */
        return *(const double *)field < setting->min
                   ? (SettingText){""}
                   : setting_text_printf("%g", *(const double *)field);
    case SETTING_INTEGER:
        return setting_text_printf("%d", *(const int *)field);
    case SETTING_PATH:
        return setting_text_printf("%s",
                                   *(const char *const *)field ? *(const char *const *)field : "");
    case SETTING_PATTERNS:
        return patterns_text(field);
    case SETTING_CUSTOM:
        break;
    }
    return setting->write ? setting->write(options) : (SettingText){""};
}
