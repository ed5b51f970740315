/* The values that the prompt and the menu offer for a setting. */
#ifndef APP_PROMPT_SETTING_CHOICES_H
#define APP_PROMPT_SETTING_CHOICES_H

#include "app/cli/settings.h"

typedef bool SettingFilter(const Setting *setting);

enum { MAX_OFFERED_FIELDS = 100 };

/* The fields of what is on show, which are choices for color-by. */
typedef struct {
    char names[MAX_OFFERED_FIELDS][FIELD_NAME_SIZE];
    int count;
} FieldNames;

/* Those that can be typed, and the components of vectors in space. */
void field_names_list(FieldNames *names, const FieldList *fields);

/* 0 for a setting whose value has to be typed. `fields` may be NULL. */
int setting_choice_count(const Setting *setting, const FieldNames *fields);

const char *setting_choice(const Setting *setting, const FieldNames *fields, int index);

#endif
