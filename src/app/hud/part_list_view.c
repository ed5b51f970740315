#include "app/hud/part_list_view.h"

#include "app/hud/box.h"
#include "base/text.h"
#include "math/scalar.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_COLUMNS = 26, MOST_COLUMNS = 48, MOST_ROWS = 30, MOST_INDENT = 4, NAME_COLUMN = 5 };

/* Names that are alike differ at their ends, so a long one loses its middle. */
static void shorten(char text[NODE_MAX_NAME + 1], const char *name, int columns)
{
    static const char GAP[] = "..";
    text_copy_printable(text, NODE_MAX_NAME + 1, name);
    int length = cluster_measure(text), kept = columns - (int)strlen(GAP);
    if (length <= columns || kept < 2)
        return;
    int head = kept * 2 / 3;
    char *head_end = text + (cluster_skip(text, head) - text);
    const char *tail = cluster_tail(text, kept - head);
    memmove(head_end + strlen(GAP), tail, strlen(tail) + 1);
    memcpy(head_end, GAP, sizeof GAP - 1);
}

static void write_row(Box box, int row, const PartList *list, int32_t index, int indent)
{
    static const char *const MARKS[] = {
        [PART_SHOWN] = "[x]", [PART_PARTLY_SHOWN] = "[-]", [PART_HIDDEN] = "[ ]"};
    PartVisibility visibility = parts_visibility(list->parts, list->is_hidden, index);
    bool is_selected = index == list->selected, is_hidden = visibility == PART_HIDDEN;
    char name[NODE_MAX_NAME + 1];
    shorten(name, list->parts->items[index].name, box.columns - NAME_COLUMN - indent);
    box_write(box, 0, row, is_selected ? ">" : "", HUD_ACCENT);
    box_write(box, 1 + indent, row, MARKS[visibility], is_hidden ? HUD_DIM : HUD_HEADING);
    if (is_selected)
        box_write_selected(box, NAME_COLUMN + indent, row, name);
    else
        box_write(box, NAME_COLUMN + indent, row, name, is_hidden ? HUD_DIM : HUD_BRIGHT);
}

void part_list_view_draw(HudCanvas canvas, const PartList *list)
{
    const NamedPart *parts = list->parts->items;
    int count = list->parts->count;
    char title[48];
    snprintf(title, sizeof title, "Parts (%d of %d)", list->selected + 1, count);
    int columns = int_clamp(canvas.picture->columns * 3 / 10, LEAST_COLUMNS, MOST_COLUMNS);
    Box box = box_draw(canvas, BOX_BOTTOM_LEFT, columns, int_min(count, MOST_ROWS), title);
    int first = int_clamp(list->selected - box.rows / 2, 0, count - box.rows);
    /* Indents count from the outermost row that shows, or in a deep tree from near the selection.
     */
    int outermost = parts[list->selected].depth;
    for (int row = 0; row < box.rows; row++)
        outermost = int_min(outermost, parts[first + row].depth);
    outermost = int_max(outermost, parts[list->selected].depth - (MOST_INDENT - 1));
    for (int row = 0; row < box.rows; row++)
        write_row(box, row, list, first + row,
                  int_clamp(parts[first + row].depth - outermost, 0, MOST_INDENT));
}

static void append(StatusRow *row, RowStyle style, const char *text, int columns)
{
    status_row_append(row, style, text, strlen(text), columns - row->columns);
}

void part_list_view_write_line(StatusRow *row, const PartList *list, int columns)
{
    static const char KEYS[] =
        "Space hide, show  i isolate  a show all  f frame  / find  Esc close";
    bool has_mistake = list->mistake.text[0];
    status_row_clear(row);
    append(row, has_mistake ? ROW_SIGN : ROW_MODE, list->is_searching ? " find " : " parts ",
           columns);
    append(row, ROW_PLAIN, " ", columns);
    if (list->is_searching) {
        append(row, ROW_PLAIN, list->search.text, columns);
        append(row, ROW_PLAIN, has_mistake ? "_  (no such name)" : "_  (Down: next, Enter: done)",
               columns);
    } else {
        append(row, ROW_PLAIN, has_mistake ? list->mistake.text : KEYS, columns);
    }
}
