#include "app/prompt/menu.h"

#include "base/text.h"
#include "flight/script/quoting.h"
#include "math/scalar.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_ROWS = 8 };

typedef enum { RANK_SCENE, RANK_CAMERA, RANK_PICTURE, RANK_CHOSEN, RANK_TYPED, RANK_COUNT } Rank;

static bool lies_in(const Setting *setting, size_t offset, size_t size)
{
    return setting->offset >= offset && setting->offset < offset + size;
}

static Rank rank_of(const Setting *setting)
{
    if (setting_choice_count(setting, NULL) == 0)
        return RANK_TYPED;
    if (setting->offset == offsetof(Options, input.scene))
        return RANK_SCENE;
    if (lies_in(setting, offsetof(Options, flight), sizeof(FlightOptions)))
        return RANK_CAMERA;
    return lies_in(setting, offsetof(Options, picture), sizeof(PictureOptions)) ? RANK_PICTURE
                                                                                : RANK_CHOSEN;
}

void menu_start(Menu *menu, SettingFilter *can_set)
{
    *menu = (Menu){0};
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        for (const Setting *setting = SETTINGS; setting->name; setting++)
            if (can_set(setting) && rank_of(setting) == rank)
                menu->rows[menu->count++].setting = setting;
}

int menu_row_choice(const MenuRow *row)
{
    for (int i = 0; i < setting_choice_count(row->setting, row->fields); i++)
        if (strcmp(setting_choice(row->setting, row->fields, i), row->value.text) == 0)
            return i;
    return -1;
}

static MenuResult result_with(MenuAction action, const MenuRow *row, const char *value)
{
    MenuResult result = {.action = action};
    Buffer quoted = {0};
    if (quoting_is_needed(value))
        quoting_append(&quoted, value);
    else
        buffer_append_text(&quoted, value);
    buffer_append(&quoted, "", 1);
    snprintf(result.line, sizeof result.line, "set %.50s %s", row->setting->name,
             quoted.failed ? "" : quoted.bytes);
    buffer_free(&quoted);
    text_make_printable(result.line);
    return result;
}

static MenuResult step_choice(const MenuRow *row, int step)
{
    int count = setting_choice_count(row->setting, row->fields), from = menu_row_choice(row);
    int index = ((from < 0 && step < 0 ? 0 : from) + step + count) % count;
    return result_with(MENU_TRIES, row, setting_choice(row->setting, row->fields, index));
}

/* The next choice that starts with the character. */
static MenuResult choose_by_initial(const MenuRow *row, Key key)
{
    int count = setting_choice_count(row->setting, row->fields), from = menu_row_choice(row);
    for (int i = 1; i <= count && key > ' ' && key <= '~'; i++) {
        const char *choice = setting_choice(row->setting, row->fields, (from + i) % count);
        if (choice[0] == tolower(key))
            return result_with(MENU_CHOOSES, row, choice);
    }
    return (MenuResult){.action = MENU_GOES_ON};
}

static int row_after(const Menu *menu, InputEvent input)
{
    int step = input.key == INPUT_TAB ? (input.shift ? -1 : 1)
                                      : (input.key == INPUT_DOWN) - (input.key == INPUT_UP);
    if (step != 0)
        return (menu->selected + step + menu->count) % menu->count;
    step = PAGE_ROWS * ((input.key == INPUT_PAGE_DOWN) - (input.key == INPUT_PAGE_UP)) +
           menu->count * ((input.key == INPUT_END) - (input.key == INPUT_HOME));
    return int_clamp(menu->selected + step, 0, menu->count - 1);
}

MenuResult menu_handle_input(Menu *menu, InputEvent input)
{
    if (!event_is_typed(input))
        return (MenuResult){.action = MENU_GOES_ON};
    menu->mistake = (Error){0};
    menu->selected = row_after(menu, input);
    const MenuRow *row = &menu->rows[menu->selected];
    Key key = input.key;
    bool is_typed = setting_choice_count(row->setting, row->fields) == 0;
    if (key == ':')
        return (MenuResult){.action = MENU_ASKS};
    if (is_typed && (key == INPUT_ENTER || key == INPUT_RIGHT))
        return result_with(MENU_ASKS, row, row->value.text);
    if (key == INPUT_ESCAPE || key == INPUT_CTRL('C') || key == INPUT_ENTER || key == '9')
        return (MenuResult){.action = MENU_CANCELLED};
    if (!is_typed && (key == INPUT_LEFT || key == INPUT_RIGHT || key == ' '))
        return step_choice(row, key == INPUT_LEFT ? -1 : 1);
    return choose_by_initial(row, key);
}
