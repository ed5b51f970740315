#include "app/hud/menu_view.h"

#include "app/hud/box.h"
#include "math/scalar.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 62, VALUE_COLUMN = 15, LEAST_ROWS = 4, MOST_ROWS = 16 };

static int choices_width(const MenuRow *row)
{
    int width = 0;
    for (int i = 0; i < setting_choice_count(row->setting, row->fields); i++)
        width += cluster_measure(setting_choice(row->setting, row->fields, i)) + 2;
    return width;
}

/* Between brackets where there is no colour to set it off. */
static int write_value(Box box, int column, int row, const char *value, bool is_selected)
{
    bool has_color = box.canvas.style.colors != COLORS_NONE;
    char text[sizeof(SettingText) + 2];
    snprintf(text, sizeof text, has_color ? " %s " : "[%s]", value);
    return is_selected ? box_write_selected(box, column, row, text)
                       : box_write(box, column, row, text, HUD_HEADING);
}

static void write_choices(Box box, int row, const MenuRow *setting, bool is_selected)
{
    int current = menu_row_choice(setting), column = VALUE_COLUMN;
    for (int i = 0; i < setting_choice_count(setting->setting, setting->fields); i++) {
        const char *choice = setting_choice(setting->setting, setting->fields, i);
        if (i == current) {
            column = write_value(box, column, row, choice, is_selected);
        } else {
            int end = box_write(box, column + 1, row, choice, is_selected ? HUD_BRIGHT : HUD_DIM);
            if (is_selected) /* the letter that chooses it */
                box_write(box, column + 1, row, (char[]){choice[0], '\0'}, HUD_ACCENT);
            column = end + 1;
        }
    }
}

static void write_row(Box box, int row, const MenuRow *setting, bool is_selected)
{
    box_write(box, 0, row, is_selected ? ">" : "", HUD_ACCENT);
    box_write(box, 2, row, setting->setting->name, is_selected ? HUD_ACCENT : HUD_BRIGHT);
    int width = choices_width(setting);
    if (width > 0 && VALUE_COLUMN + width <= box.columns)
        write_choices(box, row, setting, is_selected);
    else
        write_value(box, VALUE_COLUMN, row, setting->value.text[0] ? setting->value.text : "-",
                    is_selected);
}

void menu_view_draw(HudCanvas canvas, const Menu *menu)
{
    char title[32];
    snprintf(title, sizeof title, "Menu (%d of %d)", menu->selected + 1, menu->count);
    int rows = int_min(int_clamp(canvas.picture->rows * 2 / 5, LEAST_ROWS, MOST_ROWS), menu->count);
    Box box = box_draw(canvas, BOX_BOTTOM, COLUMNS, rows, title);
    int first = int_clamp(menu->selected - box.rows / 2, 0, menu->count - box.rows);
    for (int row = 0; row < box.rows; row++)
        write_row(box, row, &menu->rows[first + row], first + row == menu->selected);

    bool is_typed = setting_choice_count(menu->rows[menu->selected].setting, NULL) == 0;
    int column = box_write_key(box, 0, "Esc", "close");
    column = is_typed ? box_write_key(box, column, "Enter", "edit")
                      : box_write_key(box, box_write_key(box, column, "arrows", "change"), "letter",
                                      "pick");
    box_write_key(box, column, ":", "type a command");
}

void menu_view_write_line(StatusRow *row, const Menu *menu, const char *notice, int columns)
{
    const char *badge = menu->mistake.text[0] ? " error " : " menu ";
    const char *text = menu->mistake.text[0] ? menu->mistake.text
                       : notice[0]           ? notice
                                             : menu->rows[menu->selected].setting->help;
    status_row_clear(row);
    status_row_append(row, menu->mistake.text[0] ? ROW_SIGN : ROW_MODE, badge, strlen(badge),
                      columns);
    status_row_append(row, ROW_PLAIN, " ", 1, columns - row->columns);
    status_row_append(row, ROW_PLAIN, text, strlen(text), columns - row->columns);
}
