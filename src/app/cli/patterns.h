/* The patterns of --hide and --only. Each value is one or more fnmatch() patterns, with | between
 * them. */
#ifndef APP_CLI_PATTERNS_H
#define APP_CLI_PATTERNS_H

#include "base/buffer.h"

#include <stddef.h>

enum { PATTERNS_MAX_VALUES = 64, PATTERN_SIZE = 1024 };

/* A zeroed Patterns is empty. */
typedef struct {
    const char *values[PATTERNS_MAX_VALUES];
    int count;
} Patterns;

/* Which parts are shown: those of `only`, or all if it is empty, less those of `hide`. */
typedef struct {
    Patterns hide, only;
} PartFilter;

/* The value must outlive the list. "none" empties it. */
bool patterns_add(Patterns *patterns, const char *value, Error *error);

/* As one value that means the same, cut to `size` bytes. */
void patterns_join(const Patterns *patterns, char *text, size_t size);

/* Adds a pattern that matches just that name to a value. */
void patterns_append_name(Buffer *value, const char *name);

/* Copies the first pattern of `*value`, and steps over it. False if none is left. */
bool pattern_take(const char **value, char pattern[PATTERN_SIZE]);

/* A name always matches itself, whatever characters it has. A path also matches by its last
 * component. */
bool pattern_matches(const char *pattern, const char *name);

/* Whether they hold the same pointers. It reads no text. */
bool part_filters_are_same(const PartFilter *a, const PartFilter *b);

static inline bool part_filter_is_empty(const PartFilter *filter)
{
    return filter->hide.count == 0 && filter->only.count == 0;
}

#endif
