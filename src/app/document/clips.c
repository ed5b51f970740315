#include "app/document/clips.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

ClipLabel clips_label(const World *world, size_t index)
{
    const char *name = world_clip(world, index)->name;
    ClipLabel label;
    if (name[0])
        text_copy_printable(label.text, sizeof label.text, name);
    else
        snprintf(label.text, sizeof label.text, "clip %zu", index);
    return label;
}

size_t clips_find_name(const World *world, const char *name)
{
    for (size_t i = 0; i < world_clip_count(world); i++)
        if (strcmp(world_clip(world, i)->name, name) == 0)
            return i;
    return WORLD_NO_CLIP;
}

/* As many as an error has room for. */
static bool list_clips(const World *world, const char *word, Error *error)
{
    enum { MAX_LENGTH = 500 };
    size_t count = world_clip_count(world), listed = 0;
    Buffer list = {0};
    for (; listed < count && list.length < MAX_LENGTH; listed++) {
        const char *name = world_clip(world, listed)->name;
        buffer_printf(&list, "%s%zu", listed > 0 ? ", " : "", listed);
        if (name[0])
            buffer_printf(&list, " '%.100s'", name);
    }
    if (listed < count)
        buffer_printf(&list, " and %zu more (see --info)", count - listed);
    if (list.failed)
        error_out_of_memory(error);
    else
        error_set(error, "no animation '%.60s'; it has %s%.*s", word,
                  count == 1 ? "only number " : "", (int)list.length, list.bytes);
    buffer_free(&list);
    return false;
}

bool clips_find(const World *world, const char *word, size_t *index, Error *error)
{
    int count = (int)world_clip_count(world), number;
    if (count == 0)
        return error_set(error, "no animation '%.60s'; it has none", word);
    bool is_number = text_parse_integer(word, 0, count - 1, &number, &(Error){0});
    *index = is_number ? (size_t)number : clips_find_name(world, word);
    return *index != WORLD_NO_CLIP || list_clips(world, word, error);
}

const Clip *clips_find_in(const Animation *animation, const char *word)
{
    int number;
    if (text_parse_integer(word, 0, (int)animation->clip_count - 1, &number, &(Error){0}))
        return &animation->clips[number];
    for (size_t i = 0; i < animation->clip_count; i++)
        if (strcmp(animation->clips[i].name, word) == 0)
            return &animation->clips[i];
    return NULL;
}

bool clips_find_anywhere(const World *world, const char *word, size_t *index, Error *error)
{
    if (clips_find(world, word, index, error))
        return true;
    *index = WORLD_NO_CLIP;
    for (size_t i = 0; i < world->movers.count; i++)
        if (clips_find_in(&world->movers.items[i].asset.animation, word))
            return true;
    return world->movers.count > 0 &&
           error_set(error, "no model in the shot has an animation '%.60s'; --info lists them",
                     word);
}
