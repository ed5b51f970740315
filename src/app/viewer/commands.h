/* Script commands in the live viewer, for the prompt and the menu. */
#ifndef APP_VIEWER_COMMANDS_H
#define APP_VIEWER_COMMANDS_H

#include "app/cli/setting_text.h"
#include "app/viewer/controls.h"

/* Runs a line of script. Camera commands start from where the camera is. `scene` and `open` load
 * behind the viewer, and a failure to load comes later, as a notice. A flag is set by "on" or
 * "off". With --kiosk it opens no file, and raises no limit of the command line.
 * An error is printable, and names no line. */
bool commands_run(Controls *controls, const char *line, double now, Error *error);

/* A message without the "NAME:LINE: " that a typed line has. */
const char *commands_without_place(const char *message);

/* Whether `set` takes it in the viewer. */
bool commands_can_set(const Setting *setting);

/* Its value now, whether the command line, a key, a script or the scene chose it. Empty if it has
 * none, as "scene" has while a model is shown. */
SettingText commands_setting_text(const Controls *controls, const Setting *setting);

/* Runs `set up` with the next axis or, for splats, the next guess at their ground. After the last
 * guess they are as they were at first. */
bool commands_turn_upright(Controls *controls, double now, Error *error);

#endif
