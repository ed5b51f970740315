/* A setting's value as text: the reverse of setting_apply(). */
#ifndef APP_CLI_SETTING_TEXT_H
#define APP_CLI_SETTING_TEXT_H

#include "app/cli/settings.h"

/* A flag is "on" or "off". Empty for a setting that has not been given, or none that can be
 * written. It may hold users' text. */
SettingText setting_text(const Setting *setting, const Options *options);

SettingText setting_text_printf(const char *format, ...) PRINTF_LIKE(1);

#endif
