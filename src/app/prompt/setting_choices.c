#include "app/prompt/setting_choices.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

void field_names_list(FieldNames *names, const FieldList *fields)
{
    static const char *const SUFFIXES[] = {"", ".x", ".y", ".z"};
    names->count = 0;
    for (size_t i = 0; i < fields->count; i++) {
        Field field = fields->items[i];
        if (!text_is_all_printable(field.name))
            continue;
        int axes = field.components == 2 || field.components == 3 ? field.components : 0;
        for (int k = 0; k <= axes && names->count < MAX_OFFERED_FIELDS; k++)
            snprintf(names->names[names->count++], FIELD_NAME_SIZE, "%.*s%s", FIELD_NAME_SIZE - 3,
                     field.name, SUFFIXES[k]);
    }
}

int setting_choice_count(const Setting *setting, const FieldNames *fields)
{
    if (setting->kind == SETTING_FLAG)
        return 2;
    return setting->choice_count + (setting->auto_offset != 0) +
           (fields && setting->choices == COLOR_BY_NAMES ? fields->count : 0);
}

const char *setting_choice(const Setting *setting, const FieldNames *fields, int index)
{
    if (setting->kind == SETTING_FLAG)
        return index ? "on" : "off";
    index -= setting->auto_offset != 0;
    if (index >= setting->choice_count)
        return fields->names[index - setting->choice_count];
    return index < 0 ? "auto" : setting->choices[index];
}
