/* Reads and writes the values that have a syntax of their own, for the rows of SETTING_CUSTOM. */
#ifndef APP_CLI_SETTING_VALUES_H
#define APP_CLI_SETTING_VALUES_H

#include "app/cli/settings.h"

bool setting_is_auto(const char *value);

/* As text_parse_name(), but "auto" is a choice too, which gives index 0. */
bool setting_parse_name_or_auto(const char *value, const char *const *names, int count, int *index,
                                Error *error);

SettingParser setting_parse_up, setting_parse_color_by, setting_parse_range,
    setting_parse_animation, setting_parse_section, setting_parse_effects, setting_parse_overlays,
    setting_parse_background, setting_parse_sun, setting_parse_bandwidth;
SettingWriter setting_write_up, setting_write_color_by, setting_write_range,
    setting_write_animation, setting_write_section, setting_write_effects, setting_write_overlays,
    setting_write_background, setting_write_sun, setting_write_bandwidth;

/* Only the command line gives these, so they are never written. */
SettingParser setting_parse_eval, setting_parse_script, setting_parse_record, setting_parse_size,
    setting_parse_resolution, setting_parse_frames, setting_parse_simd;

#endif
