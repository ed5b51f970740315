#include "term/screen.h"

#include "encode/ansi.h"
#include "encode/pen.h"
#include "math/scalar.h"

#include <curses.h>

enum { CURSES_DEFAULT_COLOR = -1, DIM_COLORS = 8 };

/* A pair of inks as ncurses takes them. */
typedef struct {
    Pen pen;
    attr_t attributes;
    int pair;
} Brush;

void screen_free(Screen *screen)
{
    grid_free(&screen->shown);
    buffer_free(&screen->bytes);
}

TtySize screen_picture_size(const Screen *screen)
{
    TtySize size = tty_size(screen->tty);
    size.rows = int_max(size.rows - 1, 1);
    return size;
}

void screen_forget(Screen *screen)
{
    screen->is_known = false;
}

static int curses_color(Ink ink)
{
    return ink == INK_DEFAULT ? CURSES_DEFAULT_COLOR : ink_palette_index(ink);
}

static Brush mix_brush(Pen pen, const Caps *caps)
{
    int foreground = curses_color(pen.foreground), background = curses_color(pen.background);
    Brush brush = {.pen = pen, .attributes = A_NORMAL};
    if (caps->palette_size == DIM_COLORS) {
        brush.attributes = foreground >= DIM_COLORS ? A_BOLD : A_NORMAL;
        foreground %= DIM_COLORS;
        background %= DIM_COLORS;
    }
    if (foreground != CURSES_DEFAULT_COLOR || background != CURSES_DEFAULT_COLOR)
        brush.pair = int_max(alloc_pair(foreground, background), 0);
    return brush;
}

static void draw_with_curses(const Grid *picture, const Caps *caps)
{
    Brush brush = {0};
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++) {
            Cell cell = grid_row(picture, row)[column];
            if (cell.foreground != brush.pen.foreground || cell.background != brush.pen.background)
                brush = mix_brush((Pen){cell.foreground, cell.background}, caps);
            cchar_t character;
            setcchar(&character, (wchar_t[]){(wchar_t)cell.glyph, 0}, brush.attributes, 0,
                     &brush.pair);
            mvadd_wchnstr(row, column, &character, 1);
        }
    }
}

/* ncurses never learns of these bytes, so they leave the cursor where each refresh does: at the top
 * left, with plain colours. Saving and restoring it would not do, since some terminals keep the
 * shell's cursor in the same slot. */
static bool draw_with_encoder(Screen *screen, const Grid *picture, Error *error)
{
    Buffer *bytes = &screen->bytes;
    buffer_clear(bytes);
    ansi_encode_update(bytes, &screen->shown, picture);
    if (bytes->length > 0)
        buffer_append_text(bytes, "\033[H");
    if (bytes->failed)
        return error_out_of_memory(error);
    return tty_write(screen->tty, bytes->bytes, bytes->length, error);
}

static void draw_status(const char *status, TtySize size)
{
    if (size.rows < 2)
        return;
    mvhline(size.rows - 1, 0, ' ' | A_REVERSE, size.columns);
    attron(A_REVERSE);
    mvaddnstr(size.rows - 1, 0, status, size.columns);
    attroff(A_REVERSE);
}

static bool start_afresh(Screen *screen, const Grid *picture, bool curses_draws, Error *error)
{
    if (!curses_draws) {
        if (!grid_resize(&screen->shown, picture->columns, picture->rows, error))
            return false;
        ansi_forget(&screen->shown);
    }
    clear();
    screen->curses_draws = curses_draws;
    screen->is_known = true;
    return true;
}

static bool same_size(const Grid *a, const Grid *b)
{
    return a->columns == b->columns && a->rows == b->rows;
}

bool screen_show(Screen *screen, const Grid *picture, CellStyle style, const char *status,
                 Error *error)
{
    const Caps *caps = tty_caps(screen->tty);
    bool curses_draws = caps_suit_curses(caps, style);
    bool can_update = screen->is_known && curses_draws == screen->curses_draws &&
                      (curses_draws || same_size(&screen->shown, picture));
    if (!can_update && !start_afresh(screen, picture, curses_draws, error))
        return false;

    if (curses_draws)
        draw_with_curses(picture, caps);
    draw_status(status, tty_size(screen->tty));
    move(0, 0);
    refresh();
    return curses_draws || draw_with_encoder(screen, picture, error);
}
