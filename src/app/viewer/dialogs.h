/* Connects the prompt, the menu and the list of parts to the viewer. While one is open, it takes
 * all keys. */
#ifndef APP_VIEWER_DIALOGS_H
#define APP_VIEWER_DIALOGS_H

#include "app/viewer/controls.h"

void dialogs_open_prompt(Controls *controls, const char *text);
void dialogs_open_menu(Controls *controls);

/* False if there are no parts. */
bool dialogs_open_parts(Controls *controls);

/* False if the input is for the rest of the viewer. */
bool dialogs_handle_input(Controls *controls, InputEvent input, double now);

/* Brings the menu's values, and the parts that the others refer to, up to date. */
void dialogs_update(Controls *controls);

/* A TtyQuitTest. */
bool dialogs_is_quit(InputEvent input, bool *is_typing);

#endif
