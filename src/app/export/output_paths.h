/* The files that a headless run writes: --output, with its fields filled in. */
#ifndef APP_EXPORT_OUTPUT_PATHS_H
#define APP_EXPORT_OUTPUT_PATHS_H

#include "app/cli/options.h"
#include "base/file_set.h"

#include <limits.h>

enum { OUTPUT_MIN_FRAME_DIGITS = 4 }; /* {frame} has at least this many */

typedef struct {
    char path[PATH_MAX]; /* "-" is standard output */
} OutputPath;

/* Refuses two models that would share an output. */
bool output_paths_check(const Options *options, Error *error);

/* Adds the files that the run's outputs would replace. Unless --frames limits it, {frame} stands
 * for any number. */
bool output_paths_find_existing(const Options *options, FileSet *existing, Error *error);

/* Names the output for the command line's model of that index, or for its built-in scene. For a
 * pattern, makes the folders that are missing. */
bool output_paths_prepare(OutputPath *target, const Options *options, size_t model,
                          const char *frame, Error *error);

#endif
