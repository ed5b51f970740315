#include "model/threemf_slicer.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct Volume {
    VolumeKind kind;
    uint32_t object, first, last;
} Volume;

typedef struct {
    HiddenVolumes *hidden;
    Volume volume; /* the one being read */
} Settings;

static bool hide(Settings *settings, Error *error)
{
    HiddenVolumes *hidden = settings->hidden;
    if (!ARRAY_RESERVE(hidden->items, hidden->capacity, hidden->count + 1))
        return error_out_of_memory(error);
    hidden->items[hidden->count++] = settings->volume;
    return true;
}

static bool on_setting(void *context, const Element *element, Error *error)
{
    Settings *settings = context;
    Volume *volume = &settings->volume;
    if (element_starts(element, "object"))
        return element_index(element, "id", &volume->object, error);
    if (element_starts(element, "part") && element_text(element, "subtype") &&
        !element_has(element, "subtype", "normal_part")) {
        volume->kind = VOLUME_OF_COMPONENTS;
        return element_index(element, "id", &volume->first, error) &&
               element_index(element, "id", &volume->last, error) && hide(settings, error);
    }
    if (element_starts(element, "volume")) {
        volume->kind = VOLUME_OF_TRIANGLES;
        return element_index(element, "firstid", &volume->first, error) &&
               element_index(element, "lastid", &volume->last, error);
    }
    if (element_starts(element, "metadata") && element_has(element, "key", "volume_type") &&
        !element_has(element, "value", "ModelPart"))
        return hide(settings, error);
    return true;
}

/* Volumes that overlap are equal. */
static int compare_extents(const void *first, const void *second)
{
    const Volume *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    return (a->first > b->last) - (a->last < b->first);
}

/* qsort() needs a true order, even of volumes that overlap or run backwards. */
static int compare_starts(const void *first, const void *second)
{
    Volume a = *(const Volume *)first, b = *(const Volume *)second;
    a.last = a.first;
    b.last = b.first;
    return compare_extents(&a, &b);
}

bool slicer_read(Package *package, HiddenVolumes *hidden, Error *error)
{
    static const char *const NAMES[] = {"Metadata/model_settings.config",
                                        "Metadata/Slic3r_PE_model.config"};
    for (size_t i = 0, part; i < ARRAY_LENGTH(NAMES); i++) {
        Settings settings = {.hidden = hidden};
        if (package_find(package, NAMES[i], &part) &&
            !package_parse(package, part, on_setting, &settings, error)) {
            slicer_free(hidden);
            return false;
        }
    }
    if (hidden->count > 0)
        qsort(hidden->items, hidden->count, sizeof(Volume), compare_starts);
    return true;
}

void slicer_free(HiddenVolumes *hidden)
{
    free(hidden->items);
    *hidden = (HiddenVolumes){0};
}

bool slicer_hides(const HiddenVolumes *hidden, VolumeKind kind, uint32_t object, uint32_t member)
{
    Volume key = {kind, object, member, member};
    return hidden->count > 0 &&
           bsearch(&key, hidden->items, hidden->count, sizeof key, compare_extents);
}
