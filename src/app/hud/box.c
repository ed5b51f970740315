#include "app/hud/box.h"

#include "base/text_width.h"
#include "math/scalar.h"

#include <string.h>

enum { MESSAGE_WIDTH = 76 };

enum { SIDE, EDGE, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT };

/* A font that has only half blocks has no round corners either. */
static const wchar_t *frame_glyphs(HudCanvas canvas)
{
    return hud_canvas_is_ascii(canvas)          ? L"|-++++"
           : canvas.style.glyphs == GLYPHS_HALF ? L"│─┌┐└┘"
                                                : L"│─╭╮╰╯";
}

static void put(Box box, int column, int row, wchar_t glyph, HudColor color, HudColor background)
{
    const Grid *picture = box.canvas.picture;
    column += box.left;
    row += box.top;
    if (picture && column >= 0 && column < picture->columns && row >= 0 && row < picture->rows)
        grid_row(picture, row)[column] = hud_canvas_cell(box.canvas, glyph, color, background);
}

static void draw_frame_row(Box box, int row, wchar_t left, wchar_t middle, wchar_t right)
{
    for (int column = -1; column <= box.columns; column++)
        put(box, column, row, middle, HUD_FRAME, HUD_BACKGROUND);
    put(box, -2, row, left, HUD_FRAME, HUD_BACKGROUND);
    put(box, box.columns + 1, row, right, HUD_FRAME, HUD_BACKGROUND);
}

Box box_draw(HudCanvas canvas, BoxPlace place, int columns, int rows, const char *title)
{
    int most_columns = canvas.picture->columns - BOX_EXTRA_COLUMNS,
        most_rows = canvas.picture->rows - BOX_EXTRA_ROWS;
    columns = int_max(columns, title[0] ? cluster_measure(title) + 2 : 0);
    Box box = {canvas, .columns = int_max(int_min(columns, most_columns), 0),
               .rows = int_max(int_min(rows, most_rows), 0)};
    box.left =
        BOX_EXTRA_COLUMNS / 2 + (place == BOX_BOTTOM_LEFT ? 0 : (most_columns - box.columns) / 2);
    box.top = BOX_EXTRA_ROWS / 2 + (most_rows - box.rows) / (place == BOX_CENTER ? 2 : 1);

    const wchar_t *glyphs = frame_glyphs(canvas);
    draw_frame_row(box, -1, glyphs[TOP_LEFT], glyphs[EDGE], glyphs[TOP_RIGHT]);
    for (int row = 0; row < box.rows; row++)
        draw_frame_row(box, row, glyphs[SIDE], ' ', glyphs[SIDE]);
    draw_frame_row(box, box.rows, glyphs[BOTTOM_LEFT], glyphs[EDGE], glyphs[BOTTOM_RIGHT]);
    if (title[0]) {
        box_write(box, 0, -1, " ", HUD_BRIGHT);
        box_write(box, box_write(box, 1, -1, title, HUD_BRIGHT), -1, " ", HUD_BRIGHT);
    }
    return box;
}

/* Writes the text up to `end`. */
static int write_part(Box box, int column, int row, const char *text, const char *end,
                      HudColor color, HudColor background)
{
    bool only_ascii = hud_canvas_is_ascii(box.canvas) || box.canvas.style.only_ascii;
    while (text < end) {
        Cluster cluster;
        uint32_t glyphs[2];
        text = cluster_read(text, &cluster);
        for (int i = 0, width = cluster_glyphs(&cluster, only_ascii, glyphs); i < width;
             i++, column++)
            if (column >= 0 && column < box.columns && row >= -1 && row <= box.rows)
                put(box, column, row, (wchar_t)glyphs[i], color, background);
    }
    return column;
}

int box_write(Box box, int column, int row, const char *text, HudColor color)
{
    return write_part(box, column, row, text, text + strlen(text), color, HUD_BACKGROUND);
}

int box_write_selected(Box box, int column, int row, const char *text)
{
    return write_part(box, column, row, text, text + strlen(text), HUD_BRIGHT, HUD_SELECTION);
}

void box_rule(Box box, int column, int end, int row)
{
    for (; column < int_min(end, box.columns); column++)
        put(box, column, row, frame_glyphs(box.canvas)[EDGE], HUD_FRAME, HUD_BACKGROUND);
}

int box_write_key(Box box, int column, const char *key, const char *label)
{
    int key_end = column + 1 + cluster_measure(key), end = key_end + 1 + cluster_measure(label) + 1;
    if (end > box.columns)
        return column;
    for (int at = column; at < end; at++)
        box_write(box, at, box.rows, " ", HUD_FAINT);
    box_write(box, column + 1, box.rows, key, HUD_ACCENT);
    box_write(box, key_end + 1, box.rows, label, HUD_FAINT);
    return end;
}

/* The end of the longest start of `text` that fits: at a space, where there is one. It takes at
 * least one character. */
static const char *line_end(const char *text, int columns)
{
    const char *end = cluster_skip(text, int_max(columns, 2)), *space = end;
    while (space > text && *space != ' ')
        space--;
    return *end && space > text ? space : end;
}

/* Breaks `text` into lines between words, and returns how many. A Box with no rows only counts. */
static int write_wrapped(Box box, const char *text, HudColor color)
{
    int row = 0;
    for (; *text; row++) {
        const char *end = line_end(text, box.columns);
        if (row < box.rows)
            write_part(box, 0, row, text, end, color, HUD_BACKGROUND);
        text = end + (*end == ' ');
    }
    return row;
}

void box_draw_message(HudCanvas canvas, BoxPlace place, const char *title, const char *text,
                      HudColor color)
{
    int columns = int_min(int_min(cluster_measure(text), MESSAGE_WIDTH),
                          canvas.picture->columns - BOX_EXTRA_COLUMNS);
    int rows = write_wrapped((Box){.columns = columns}, text, color);
    write_wrapped(box_draw(canvas, place, columns, rows, title), text, color);
}
