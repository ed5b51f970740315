/* Shell commands that reproduce the views a user has marked. */
#ifndef APP_TOOLS_MARKS_H
#define APP_TOOLS_MARKS_H

#include "app/exhibit.h"
#include "app/viewer/display.h"

/* Appends a printable line that shows `sources` from `rig`, as `display` does now. */
void marks_add(Buffer *lines, const Display *display, Sources sources, const Rig *rig);

#endif
