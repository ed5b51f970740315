#include "app/document/part_patterns.h"

#include "flight/script/script.h"

/* Names the outermost parts, from `first` to before `end`, that are wholly hidden. */
static void list_hidden(Buffer *value, const PartChoice *choice, int32_t first, int32_t end)
{
    const Parts *parts = &choice->parts;
    for (int32_t i = first; i < end;) {
        bool is_listed = parts_visibility(parts, choice->is_hidden, i) == PART_HIDDEN;
        if (is_listed)
            patterns_append_name(value, parts->items[i].name);
        i = is_listed ? parts->items[i].end : i + 1;
    }
}

/* Names the outermost parts that are shown, and what is hidden within them. */
static void list_shown(PartPatterns *patterns, const PartChoice *choice)
{
    const Parts *parts = &choice->parts;
    for (int32_t i = 0; i < parts->count;) {
        const NamedPart *part = &parts->items[i];
        bool is_listed = part->has_geometry
                             ? !choice->is_hidden[i]
                             : parts_visibility(parts, choice->is_hidden, i) == PART_SHOWN;
        if (is_listed) {
            patterns_append_name(&patterns->only, part->name);
            list_hidden(&patterns->hide, choice, i + 1, part->end);
        }
        i = is_listed ? part->end : i + 1;
    }
}

/* Ends a value with its NUL. False if a script cannot hold it. */
static bool end_value(Buffer *value)
{
    bool fits = value->length <= SCRIPT_MAX_TEXT;
    if (value->length > 0)
        buffer_append(value, "", 1);
    return fits && !value->failed;
}

static bool describe(PartPatterns *patterns, const PartChoice *choice, bool with_only)
{
    part_patterns_free(patterns);
    if (with_only)
        list_shown(patterns, choice);
    else
        list_hidden(&patterns->hide, choice, 0, choice->parts.count);
    bool hide_fits = end_value(&patterns->hide), only_fits = end_value(&patterns->only);
    PartFilter filter = part_patterns_filter(patterns);
    return hide_fits && only_fits && part_choice_agrees(choice, &filter);
}

bool part_patterns_describe(PartPatterns *patterns, const PartChoice *choice)
{
    if (describe(patterns, choice, choice->hides_rest))
        return true;
    PartPatterns other = {0};
    bool is_exact = describe(&other, choice, !choice->hides_rest);
    part_patterns_free(is_exact ? patterns : &other);
    if (is_exact)
        *patterns = other;
    return is_exact;
}

static Patterns patterns_of(const Buffer *value)
{
    return value->length > 0 && !value->failed ? (Patterns){{value->bytes}, 1} : (Patterns){0};
}

PartFilter part_patterns_filter(const PartPatterns *patterns)
{
    return (PartFilter){patterns_of(&patterns->hide), patterns_of(&patterns->only)};
}

void part_patterns_free(PartPatterns *patterns)
{
    buffer_free(&patterns->hide);
    buffer_free(&patterns->only);
}
