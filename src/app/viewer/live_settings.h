/* Reads and changes the table's settings while the viewer runs. */
#ifndef APP_VIEWER_LIVE_SETTINGS_H
#define APP_VIEWER_LIVE_SETTINGS_H

#include "app/viewer/controls.h"

/* What the command line, scripts and keys have chosen. */
Options live_settings_chosen(const Controls *controls);

/* The same, with what the scene supplies where nothing was chosen. */
Options live_settings_read(const Controls *controls);

/* What a typed line starts from: those that were chosen, but the command line's value for each
 * setting that it sets to "default". Its settings must be good. */
Options live_settings_base(const Controls *controls, const Script *line);

/* Makes `animation` name the clip that a key has chosen. */
void live_settings_note_clip(Controls *controls);

/* Whether it is one that only the live viewer can set, such as the bandwidth. */
bool live_settings_is_viewers(const Setting *setting);

/* An error names the setting, and changes nothing. */
bool live_settings_set_viewers(Controls *controls, const Setting *setting, const char *value,
                               double now, Error *error);

typedef struct {
    bool has[SETTINGS_CAPACITY]; /* by their rows */
} SettingMask;

/* Adds the settings that differ between the two times. At a negative time, none has been set. */
void live_settings_mark_cues(SettingMask *mask, const Cues *cues, double from, double to);

/* Takes the `changed` settings from `scripted`, up to that scope. The others stay as the user may
 * have chosen them. No frame may be being drawn. */
bool live_settings_follow(Controls *controls, const Options *scripted, const SettingMask *changed,
                          SettingScope scope, double now, Error *error);

#endif
