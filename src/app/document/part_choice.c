#include "app/document/part_choice.h"

#include "scene/draw_list.h"

#include <stdlib.h>
#include <string.h>

bool part_choice_init(PartChoice *choice, const Asset *asset, Error *error)
{
    *choice = (PartChoice){0};
    if (!parts_find(&choice->parts, asset, error))
        return false;
    choice->has_rest = asset->grid != NULL;
    for (size_t i = 0; i < asset->node_count; i++)
        choice->has_rest |=
            choice->parts.of_node[i] == PART_NONE && asset_node_draws(asset, &asset->nodes[i]);
    choice->is_hidden = calloc((size_t)choice->parts.count + 1, sizeof(bool));
    return choice->is_hidden || error_out_of_memory(error);
}

void part_choice_free(PartChoice *choice)
{
    parts_free(&choice->parts);
    free(choice->is_hidden);
    *choice = (PartChoice){0};
}

/* A whole value may be a name that has a | in it. */
static bool is_a_name(const Parts *parts, const char *value)
{
    for (int32_t i = 0; i < parts->count; i++)
        if (strcmp(parts->items[i].name, value) == 0)
            return true;
    return false;
}

static bool refuse_pattern(const Parts *parts, const char *pattern, Error *error)
{
    enum { MOST_BYTES = 160 };
    if (parts->count == 0)
        return error_set(error, "no part matches '%.60s': it has no named parts", pattern);
    error_set(error, "no part matches '%.60s'; it has %.60s", pattern, parts->items[0].name);
    for (int32_t i = 1; i < parts->count; i++) {
        Error list = *error;
        if (strlen(list.text) > MOST_BYTES)
            return error_set(error, "%s and %d more (see --info)", list.text, parts->count - i);
        error_set(error, "%s, %.60s", list.text, parts->items[i].name);
    }
    return false;
}

/* Gives `state` to the parts that match, and to their descendants. `states` may be NULL. Returns
 * whether any match. */
static bool mark_matches(const Parts *parts, const char *pattern, bool *states, bool state)
{
    bool has_match = false;
    for (int32_t i = 0; i < parts->count;) {
        if (!pattern_matches(pattern, parts->items[i].name)) {
            i++;
            continue;
        }
        has_match = true;
        for (int32_t end = parts->items[i].end; i < end; i++)
            if (states)
                states[i] = state;
    }
    return has_match;
}

/* The same for each pattern. Fails if any has no match, but still marks all the others'. */
static bool mark_all(const Parts *parts, const Patterns *patterns, bool *states, bool state,
                     Error *error)
{
    bool ok = true;
    for (int i = 0; i < patterns->count; i++) {
        const char *rest = patterns->values[i];
        if (is_a_name(parts, rest)) {
            mark_matches(parts, rest, states, state);
            continue;
        }
        for (char pattern[PATTERN_SIZE]; pattern_take(&rest, pattern);)
            if (!mark_matches(parts, pattern, states, state) && ok)
                ok = refuse_pattern(parts, pattern, error);
    }
    return ok;
}

bool part_choice_check(const PartChoice *choice, const PartFilter *filter, Error *error)
{
    return mark_all(&choice->parts, &filter->only, NULL, false, error) &&
           mark_all(&choice->parts, &filter->hide, NULL, true, error);
}

bool part_choice_set(PartChoice *choice, const bool *is_hidden, bool hides_rest, Error *error)
{
    size_t count = (size_t)choice->parts.count;
    bool shows_any = choice->has_rest && !hides_rest;
    for (size_t i = 0; i < count; i++)
        shows_any |= choice->parts.items[i].has_geometry && !is_hidden[i];
    if (!shows_any)
        return error_set(error, "that would hide everything");
    choice->is_stale |= (choice->has_rest && hides_rest != choice->hides_rest) ||
                        memcmp(choice->is_hidden, is_hidden, count * sizeof(bool)) != 0;
    memcpy(choice->is_hidden, is_hidden, count * sizeof(bool));
    choice->hides_rest = hides_rest;
    return true;
}

/* Whether the filter hides each part, for the caller to free. NULL if memory runs out. */
static bool *find_hidden(const Parts *parts, const PartFilter *filter)
{
    bool *is_hidden = malloc(((size_t)parts->count + 1) * sizeof(bool));
    if (!is_hidden)
        return NULL;
    for (int32_t i = 0; i < parts->count; i++)
        is_hidden[i] = filter->only.count > 0;
    mark_all(parts, &filter->only, is_hidden, false, &(Error){0});
    mark_all(parts, &filter->hide, is_hidden, true, &(Error){0});
    return is_hidden;
}

bool part_choice_agrees(const PartChoice *choice, const PartFilter *filter)
{
    bool *is_hidden = find_hidden(&choice->parts, filter);
    bool agrees =
        is_hidden && (!choice->has_rest || choice->hides_rest == (filter->only.count > 0));
    for (int32_t i = 0; agrees && i < choice->parts.count; i++)
        agrees = !choice->parts.items[i].has_geometry || is_hidden[i] == choice->is_hidden[i];
    free(is_hidden);
    return agrees;
}

bool part_choice_follow(PartChoice *choice, const PartFilter *filter, Error *error)
{
    if (!choice->is_hidden)
        return true;
    bool *is_hidden = find_hidden(&choice->parts, filter);
    if (!is_hidden)
        return error_out_of_memory(error);
    bool ok = part_choice_set(choice, is_hidden, filter->only.count > 0, error);
    if (ok)
        choice->filter = *filter;
    free(is_hidden);
    return ok;
}

bool part_choice_toggle(PartChoice *choice, int32_t part, Error *error)
{
    size_t size = (size_t)choice->parts.count * sizeof(bool);
    bool *is_hidden = malloc(size);
    if (!is_hidden)
        return error_out_of_memory(error);
    memcpy(is_hidden, choice->is_hidden, size);
    bool hides = parts_visibility(&choice->parts, is_hidden, part) == PART_SHOWN;
    for (int32_t i = part; i < choice->parts.items[part].end; i++)
        is_hidden[i] = hides;
    bool ok = part_choice_set(choice, is_hidden, choice->hides_rest, error);
    free(is_hidden);
    return ok;
}

void part_choice_isolate(PartChoice *choice, int32_t part)
{
    choice->hides_rest = part != PART_NONE;
    for (int32_t i = 0; i < choice->parts.count; i++)
        choice->is_hidden[i] = part != PART_NONE && !parts_is_within(&choice->parts, i, part);
    choice->is_stale = true;
}

void part_choice_apply(PartChoice *choice, Asset *asset)
{
    for (size_t i = 0; i < asset->node_count; i++) {
        int32_t part = choice->parts.of_node[i];
        asset_hide_node(asset, &asset->nodes[i],
                        part == PART_NONE ? choice->hides_rest : choice->is_hidden[part]);
    }
    choice->is_stale = false;
}

bool part_choice_apply_and_measure(PartChoice *choice, Asset *asset, Error *error)
{
    if (!choice->is_stale)
        return true;
    part_choice_apply(choice, asset);
    DrawList list = {0};
    Mat4 identity = mat4_identity();
    bool ok = draw_list_add_asset(&list, asset, &identity, error);
    asset->bounds = draw_list_measure(&list);
    asset->bulk = bounds_overlap(asset->bounds, asset->bulk);
    draw_list_free(&list);
    return ok;
}
