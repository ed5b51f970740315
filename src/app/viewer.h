/* The interactive run. */
#ifndef APP_VIEWER_H
#define APP_VIEWER_H

#include "app/options.h"
#include "app/studio.h"
#include "flight/flight.h"

/* Flies through `scene` on the terminal until the user quits, starting with `flight`. However it
 * ends, the terminal is given back first. After a signal such as SIGTERM it does not return: the
 * process ends by that signal. */
bool viewer_run(const Options *options, const Scene *scene, const Flight *flight, Studio *studio,
                Error *error);

#endif
