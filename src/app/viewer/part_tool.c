#include "app/viewer/part_tool.h"

#include "app/document/shown_parts.h"
#include "app/tools/collision_tasks.h"
#include "app/viewer/controls.h"
#include "base/clock.h"
#include "base/random.h"

#include <stdlib.h>

/* In seconds. Cancelled tasks mostly stop at once; if not, the next update tries again. */
static const double TASK_WAIT = 0.5;

void part_memory_free(PartMemory *memory)
{
    free(memory->keys);
    part_patterns_free(&memory->patterns);
    *memory = (PartMemory){0};
}

/* One for each part. NULL if memory runs out. */
static uint64_t *make_keys(const Parts *parts)
{
    uint64_t *keys = calloc((size_t)parts->count + 1, sizeof *keys);
    for (int32_t i = 0; keys && i < parts->count; i++) {
        const NamedPart *part = &parts->items[i];
        Random hash = {part->parent == PART_NONE ? 0 : keys[part->parent]};
        for (const char *at = part->name; *at; at++)
            hash.state = random_bits(&hash) + (unsigned char)*at;
        keys[i] = random_bits(&hash);
    }
    return keys;
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static void remember(PartMemory *memory, const PartChoice *choice)
{
    free(memory->keys);
    uint64_t *keys = memory->keys = make_keys(&choice->parts);
    memory->is_set = keys != NULL;
    memory->hides_rest = choice->hides_rest;
    memory->count = 0;
    if (!keys)
        return;
    for (int32_t i = 0; i < choice->parts.count; i++)
        if (choice->is_hidden[i])
            keys[memory->count++] = keys[i];
    qsort(keys, memory->count, sizeof *keys, compare_keys);
}

static void recall(const PartMemory *memory, PartChoice *choice)
{
    uint64_t *keys = make_keys(&choice->parts);
    bool *is_hidden = calloc((size_t)choice->parts.count + 1, sizeof *is_hidden);
    if (keys && is_hidden) {
        for (int32_t i = 0; i < choice->parts.count; i++)
            is_hidden[i] =
                bsearch(&keys[i], memory->keys, memory->count, sizeof *keys, compare_keys);
        part_choice_set(choice, is_hidden, memory->hides_rest, &(Error){0});
    }
    free(keys);
    free(is_hidden);
}

void part_tool_follow_document(Controls *controls, bool is_reloaded)
{
    Document *document = playlist_document(controls->playlist);
    /* Turning a model starts its camera again, but it is the same file. */
    bool is_turned =
        document && document->shared->is_typed && document->name == controls->part_memory.name;
    if (!is_reloaded && !is_turned)
        part_memory_free(&controls->part_memory);
    if (controls->part_memory.is_set && document && document->parts.parts.count > 0)
        recall(&controls->part_memory, &document->parts);
}

bool part_tool_connect(Controls *controls)
{
    const Document *document = playlist_document(controls->playlist);
    Hud *hud = &controls->display->hud;
    PartList *list = &hud->part_list;
    bool has_parts = document && document->parts.parts.count > 0;
    hud->prompt.rules.parts = list->parts = has_parts ? &document->parts.parts : NULL;
    list->is_hidden = has_parts ? document->parts.is_hidden : NULL;
    if (!has_parts || list->selected >= list->parts->count)
        list->selected = 0;
    return has_parts;
}

/* The camera keeps its direction, and puts the part in the middle of the picture. */
static bool frame_part(Controls *controls, const Document *document, int32_t part, Error *error)
{
    Bounds box = shown_parts_box(document, part);
    if (bounds_is_empty(box))
        return error_set(error, "it is hidden: Space shows it");
    if (!(bounds_radius(box) > 0))
        box = bounds_grown(box, bounds_radius(document->world.bounds) / 100);
    playback_pause(&controls->tools->playback, &document->world);
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    display_set_framing(controls->display, &controls->controller->state);
    controller_frame(controls->controller, box);
    controls->has_jumped = true;
    return true;
}

bool part_tool_handle_input(Controls *controls, InputEvent input)
{
    PartList *list = &controls->display->hud.part_list;
    if (!part_tool_connect(controls))
        return false;
    Document *document = playlist_document(controls->playlist);
    PartChoice *choice = &document->parts;
    PartListAction action = part_list_handle_input(list, input);
    if (action == PART_LIST_TOGGLES)
        part_choice_toggle(choice, list->selected, &list->mistake);
    else if (action == PART_LIST_ISOLATES || action == PART_LIST_SHOWS_ALL)
        part_choice_isolate(choice, action == PART_LIST_ISOLATES ? list->selected : PART_NONE);
    else if (action == PART_LIST_FRAMES)
        frame_part(controls, document, list->selected, &list->mistake);
    if (choice->is_stale) { /* the patterns no longer say what is shown */
        player_pause(controls);
        choice->filter = controls->input.parts = (PartFilter){0};
        controls->part_memory.is_edited = true;
    }
    return action != PART_LIST_CLOSES;
}

void part_tool_follow_filter(Controls *controls)
{
    Document *document = playlist_document(controls->playlist);
    Error refusal;
    if (!document)
        return;
    if (part_choice_follow(&document->parts, &controls->input.parts, &refusal)) {
        controls->part_memory.is_edited = false;
    } else {
        controls->input.parts = document->parts.filter;
        display_notify(controls->display, clock_now(), "%s", refusal.text);
    }
}

PartFilter part_tool_filter(const Controls *controls)
{
    const PartMemory *memory = &controls->part_memory;
    return memory->is_edited ? part_patterns_filter(&memory->patterns) : controls->input.parts;
}

/* Patterns that come only near the choice could hide everything, and so fail in the replay. */
static void describe_for_recording(Controls *controls, const PartChoice *choice)
{
    PartMemory *memory = &controls->part_memory;
    if (!controls->options->viewer.record || !memory->is_edited ||
        part_patterns_describe(&memory->patterns, choice))
        return;
    part_patterns_free(&memory->patterns);
    controls->display->hud.part_list.mistake =
        (Error){"no pattern names just these, so the recording shows all parts"};
}

/* The other panes hide their parts of the same names. */
static bool update_other_panes(const PartMemory *memory, Document *document, Error *error)
{
    for (int i = 1; i < document_pane_count(document); i++) {
        Document *pane = document_pane(document, i);
        if (memory->is_set && pane->parts.parts.count > 0)
            recall(memory, &pane->parts);
        if (!shown_parts_update(pane, false, error))
            return false;
    }
    return true;
}

bool part_tool_update(Controls *controls, bool *has_changed, Error *error)
{
    Document *document = playlist_document(controls->playlist);
    *has_changed = false;
    if (!document)
        return true;
    PartChoice *choice = &document->parts;
    if (!part_filters_are_same(&choice->filter, &controls->input.parts))
        part_tool_follow_filter(controls);
    if (!choice->is_stale)
        return true;
    tasks_cancel_all(&controls->playlist->tasks);
    tasks_update(&controls->playlist->tasks, NULL, TASK_WAIT);
    if (document->holders > 0)
        return true;
    *has_changed = true;
    remember(&controls->part_memory, choice);
    controls->part_memory.name = document->name;
    describe_for_recording(controls, choice);
    bool reframes = !controls->controller->is_playing && !input_options_is_series(&controls->input);
    return update_other_panes(&controls->part_memory, document, error) &&
           shown_parts_update(document, reframes, error);
}
