#include "app/cli/patterns.h"

#include "base/path.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

bool patterns_add(Patterns *patterns, const char *value, Error *error)
{
    if (!value[strspn(value, "|")])
        return error_set(error, "give a part's name, a pattern such as 'wheel*', or none");
    if (strcmp(value, "none") == 0)
        patterns->count = 0;
    else if (patterns->count < PATTERNS_MAX_VALUES)
        patterns->values[patterns->count++] = value;
    else
        return error_set(error, "it is given more than %d times; join patterns with |",
                         PATTERNS_MAX_VALUES);
    return true;
}

void patterns_join(const Patterns *patterns, char *text, size_t size)
{
    size_t length = 0;
    text[0] = '\0';
    for (int i = 0; i < patterns->count && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, "%s%s", i > 0 ? "|" : "",
                                   patterns->values[i]);
}

void patterns_append_name(Buffer *value, const char *name)
{
    buffer_append_text(value, value->length > 0 ? "|" : strcmp(name, "none") == 0 ? "\\" : "");
    for (; *name; name++)
        buffer_printf(value, strchr("*?[\\|", *name) ? "\\%c" : "%c", *name);
}

bool pattern_take(const char **value, char pattern[PATTERN_SIZE])
{
    const char *start = *value + strspn(*value, "|"), *end = start;
    for (; *end && *end != '|'; end++)
        end += end[0] == '\\' && end[1];
    snprintf(pattern, PATTERN_SIZE, "%.*s", (int)(end - start), start);
    *value = end;
    return end > start;
}

static bool matches_whole(const char *pattern, const char *name)
{
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

bool pattern_matches(const char *pattern, const char *name)
{
    const char *last = path_file_name(name);
    return matches_whole(pattern, name) || (last != name && matches_whole(pattern, last));
}

static bool are_same(const Patterns *a, const Patterns *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->values[i] == b->values[i];
    return same;
}

bool part_filters_are_same(const PartFilter *a, const PartFilter *b)
{
    return are_same(&a->hide, &b->hide) && are_same(&a->only, &b->only);
}
