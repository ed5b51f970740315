/* The state of the menu, and what keys do to it. It has a row for each setting that can be set, and
 * turns a choice into a line of script. It runs nothing and draws nothing. */
#ifndef APP_PROMPT_MENU_H
#define APP_PROMPT_MENU_H

#include "app/cli/setting_text.h"
#include "app/prompt/setting_choices.h"
#include "term/event.h"

typedef struct {
    const Setting *setting;
    SettingText value;        /* the caller keeps these two up to date */
    const FieldNames *fields; /* may be NULL */
} MenuRow;

typedef struct {
    MenuRow rows[SETTINGS_CAPACITY]; /* the scene, the camera, the picture and then the rest */
    int count, selected;
    Error mistake; /* shown until the next key; empty if there is none */
} Menu;

typedef enum {
    MENU_GOES_ON,
    MENU_CANCELLED,
    MENU_TRIES,   /* run the line, and stay open */
    MENU_CHOOSES, /* run the line, and close */
    MENU_ASKS,    /* the value has to be typed: open the prompt with the line */
} MenuAction;

typedef struct {
    MenuAction action;
    char line[64 + 2 * sizeof(SettingText)];
} MenuResult;

void menu_start(Menu *menu, SettingFilter *can_set);

MenuResult menu_handle_input(Menu *menu, InputEvent input);

/* The index of the row's value among its setting's choices, or -1. */
int menu_row_choice(const MenuRow *row);

#endif
