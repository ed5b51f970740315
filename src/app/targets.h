/* The files that a headless run writes: --output, with {name} and {frame} filled in. */
#ifndef APP_TARGETS_H
#define APP_TARGETS_H

#include "app/options.h"

#include <limits.h>

typedef struct {
    char path[PATH_MAX]; /* "-" is standard output */
} Target;

/* Refuses two models that would share an output, and an output that is one of the inputs. */
bool targets_check(const Options *options, Error *error);

/* Names the output for the model at `source`, or for the built-in scene if that is NULL. For a
 * pattern, makes the folders that are missing. */
bool targets_prepare(Target *target, const Options *options, const char *source, const char *frame,
                     Error *error);

#endif
