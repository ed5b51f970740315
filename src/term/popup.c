#include "term/popup.h"

#include "math/scalar.h"

#include <curses.h>
#include <string.h>

/* Between the edge of the box and its text, and between columns of text. */
enum { MARGIN_ROWS = 1, MARGIN_COLUMNS = 2, GUTTER = 2 };

typedef struct {
    int lines_per_column, column_width;
    int rows, columns; /* of the whole box, before it is cut to fit */
} Layout;

static int divide_up(int count, int by)
{
    return (count + by - 1) / by;
}

static Layout lay_out(const PopupText *text, TtySize room)
{
    int widest = 0;
    for (int i = 0; i < text->line_count; i++)
        widest = int_max(widest, (int)strlen(text->lines[i]));

    int line_count = int_max(text->line_count, 1);
    int needed = divide_up(line_count, int_max(room.rows - 2 * MARGIN_ROWS, 1));
    int possible = (room.columns - 2 * MARGIN_COLUMNS + GUTTER) / (widest + GUTTER);
    int text_columns = int_max(int_min(needed, possible), 1);

    Layout layout = {.lines_per_column = int_min(divide_up(line_count, text_columns),
                                                 int_max(room.rows - 2 * MARGIN_ROWS, 1)),
                     .column_width = widest + GUTTER};
    layout.rows = layout.lines_per_column + 2 * MARGIN_ROWS;
    layout.columns = text_columns * layout.column_width - GUTTER + 2 * MARGIN_COLUMNS;
    layout.columns = int_max(layout.columns, (int)strlen(text->title) + 2 * MARGIN_COLUMNS);
    return layout;
}

/* Plain characters rather than the alternate character set, which cells cannot hold. */
static void draw_border(WINDOW *window, const Caps *caps)
{
    const wchar_t *glyphs = caps->utf8 && !caps->narrow_locale ? L"│─┌┐└┘" : L"|-++++";
    enum { SIDE, EDGE, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, PART_COUNT };
    cchar_t parts[PART_COUNT];
    for (int i = 0; i < PART_COUNT; i++)
        setcchar(&parts[i], (wchar_t[]){glyphs[i], 0}, A_NORMAL, 0, NULL);
    wborder_set(window, &parts[SIDE], &parts[SIDE], &parts[EDGE], &parts[EDGE], &parts[TOP_LEFT],
                &parts[TOP_RIGHT], &parts[BOTTOM_LEFT], &parts[BOTTOM_RIGHT]);
}

static void draw_box(WINDOW *window, const PopupText *text, Layout layout, const Caps *caps)
{
    for (int i = 0; i < text->line_count; i++) {
        int column = MARGIN_COLUMNS + i / layout.lines_per_column * layout.column_width;
        if (column < layout.columns - MARGIN_COLUMNS)
            mvwaddstr(window, MARGIN_ROWS + i % layout.lines_per_column, column, text->lines[i]);
    }
    draw_border(window, caps);
    mvwprintw(window, 0, MARGIN_COLUMNS - 1, " %s ", text->title);
}

static Cell read_cell(WINDOW *window, int row, int column)
{
    cchar_t character;
    wchar_t glyphs[CCHARW_MAX + 1] = L" ";
    attr_t attributes;
    short pair;
    if (mvwin_wch(window, row, column, &character) == OK)
        getcchar(&character, glyphs, &attributes, &pair, NULL);
    return (Cell){(uint32_t)glyphs[0], INK_DEFAULT, INK_DEFAULT};
}

bool popup_build(Grid *popup, const PopupText *text, TtySize room, const Caps *caps, Error *error)
{
    Layout layout = lay_out(text, room);
    if (!grid_resize(popup, int_min(layout.columns, room.columns), int_min(layout.rows, room.rows),
                     error))
        return false;
    WINDOW *window = newpad(layout.rows, layout.columns);
    if (!window)
        return error_out_of_memory(error);

    draw_box(window, text, layout, caps);
    for (int row = 0; row < popup->rows; row++)
        for (int column = 0; column < popup->columns; column++)
            grid_row(popup, row)[column] = read_cell(window, row, column);
    delwin(window);
    return true;
}

void popup_stamp(const Grid *popup, Grid *picture)
{
    int top = (picture->rows - popup->rows) / 2, left = (picture->columns - popup->columns) / 2;
    for (int row = 0; row < popup->rows; row++)
        memcpy(grid_row(picture, top + row) + left, grid_row(popup, row),
               (size_t)popup->columns * sizeof(Cell));
}
