#include "app/hud/prompt_view.h"

#include "app/hud/box.h"
#include "math/scalar.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 6, LEAST_COLUMNS = 36, MAX_COLUMNS = 96, GAP = 2 };

static void write_name(Box box, int column, int row, const Prompt *prompt, int index)
{
    const char *name = prompt->completions.names[index].text;
    if (index == prompt->selected) {
        bool has_color = box.canvas.style.colors != COLORS_NONE;
        column = box_write_selected(box, column, row, has_color ? " " : "[");
        box_write_selected(box, box_write_selected(box, column, row, name), row,
                           has_color ? " " : "]");
    } else {
        box_write(box, column + 1, row, name, strchr(name, '/') ? HUD_HEADING : HUD_BRIGHT);
    }
}

/* Row by row, on the page that has the selected name. */
static void draw_completions(HudCanvas canvas, const Prompt *prompt, const char *title)
{
    const Completions *found = &prompt->completions;
    const char *help = found->setting ? found->setting->help : "";
    int pitch = 0, top = help[0] != '\0';
    for (int i = 0; i < found->count; i++)
        pitch = int_max(pitch, cluster_measure(found->names[i].text) + GAP);
    int room = int_min(canvas.picture->columns - BOX_EXTRA_COLUMNS, MAX_COLUMNS);
    int across = int_clamp(room / int_max(pitch, 1), 1, int_max(found->count, 1));
    int rows = int_min((found->count + across - 1) / across,
                       int_clamp(canvas.picture->rows / 2 - top, 1, MAX_ROWS));
    int columns = int_max(int_max(across * pitch, cluster_measure(help) + 1), LEAST_COLUMNS);
    Box box = box_draw(canvas, BOX_BOTTOM_LEFT, columns, top + rows, title);
    if (top && box.rows > 0)
        box_write(box, 1, 0, help, HUD_FAINT);

    int page = across * int_max(box.rows - top, 0);
    int first = page > 0 ? int_max(prompt->selected, 0) / page * page : 0;
    int shown = int_min(page, found->count - first);
    for (int i = 0; i < shown; i++)
        write_name(box, i % across * pitch, top + i / across, prompt, first + i);

    char more[32];
    snprintf(more, sizeof more, "complete (%d more)", found->total - shown);
    int column = found->count > 0
                     ? box_write_key(box, 0, "Tab", shown < found->total ? more : "complete")
                     : 0;
    box_write_key(box, box_write_key(box, column, "Enter", "run"), "Esc", "close");
}

void prompt_view_draw(HudCanvas canvas, const Prompt *prompt)
{
    const Completions *found = &prompt->completions;
    char title[128] = "Commands";
    if (found->setting)
        snprintf(title, sizeof title, "set %s %s", found->setting->name,
                 found->setting->value_name ? found->setting->value_name : "on|off");
    else if (found->command.keyword)
        snprintf(title, sizeof title, "%s%s%s", found->command.keyword,
                 found->command.usage[0] ? " " : "", found->command.usage);

    if (prompt->mistake.text[0])
        box_draw_message(canvas, BOX_BOTTOM_LEFT, "Error", prompt->mistake.text, HUD_WARNING);
    else if (found->count > 0 || found->command.keyword)
        draw_completions(canvas, prompt, title);
}

/* A newline ends a command, as the semicolon that stands for it does. */
static void append_character(StatusRow *row, RowStyle style, const LineEditor *line, size_t at,
                             int columns)
{
    size_t length = line_editor_next(line, at) - at;
    const char *text = length == 0 ? " " : line->text[at] == '\n' ? ";" : line->text + at;
    status_row_append(row, style, text, length ? length : 1, columns - row->columns);
}

void prompt_view_write_line(StatusRow *row, const LineEditor *line, int columns)
{
    enum { MARGINS = 6 }; /* the badge, a space and the widest cursor */
    size_t start = line->cursor;
    for (int used = MARGINS; start > 0;) {
        size_t previous = line_editor_previous(line, start);
        used += status_row_measure(line->text + previous, start - previous);
        if (used > columns)
            break;
        start = previous;
    }
    status_row_clear(row);
    status_row_append(row, ROW_MODE, " : ", 3, columns);
    status_row_append(row, ROW_PLAIN, start > 0 ? "<" : " ", 1, columns - row->columns);
    for (size_t at = start; line->text[at] && row->columns < columns;
         at = line_editor_next(line, at))
        append_character(row, at == line->cursor ? ROW_CURSOR : ROW_PLAIN, line, at, columns);
    if (!line->text[line->cursor])
        append_character(row, ROW_CURSOR, line, line->cursor, columns);
}
