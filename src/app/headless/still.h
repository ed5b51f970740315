/* One picture, saved as text or as an image. */
#ifndef APP_HEADLESS_STILL_H
#define APP_HEADLESS_STILL_H

#include "app/headless/take.h"

/* `frame` is what {frame} stands for in the output's name. */
bool still_save(Take *take, const Rig *rig, const char *frame, Error *error);

#endif
