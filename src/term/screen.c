#include "term/screen.h"

#include "cell/cluster.h"
#include "encode/ansi.h"
#include "encode/sgr_writer.h"
#include "math/scalar.h"
#include "term/modes.h"

#include <curses.h>
#include <string.h>

enum { CURSES_DEFAULT_COLOR = -1, DIM_COLORS = 8 };

/* Of a frame apart from its picture: its begin and end, the status request and the status row. */
enum { FRAMING_BYTES = 60 };

/* ncurses sets both colours at each change of either, which makes a frame this much longer. */
static const double CURSES_COLOR_OVERHEAD = 0.8;

/* A pair of colours as ncurses takes them. */
typedef struct {
    SgrWriter sgr;
    attr_t attributes;
    int pair;
} CursesStyle;

void screen_free(Screen *screen)
{
    grid_free(&screen->shown);
    buffer_free(&screen->bytes);
    lossy_encoder_free(&screen->encoder);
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

static int curses_color(CellColor color)
{
    return color == CELL_COLOR_DEFAULT ? CURSES_DEFAULT_COLOR : cell_color_palette_index(color);
}

static CursesStyle curses_style(SgrWriter sgr, const Caps *caps)
{
    int foreground = curses_color(sgr.foreground), background = curses_color(sgr.background);
    CursesStyle style = {.sgr = sgr, .attributes = A_NORMAL};
    if (caps->palette_size == DIM_COLORS) {
        style.attributes = foreground >= DIM_COLORS ? A_BOLD : A_NORMAL;
        foreground %= DIM_COLORS;
        background %= DIM_COLORS;
    }
    if (foreground != CURSES_DEFAULT_COLOR || background != CURSES_DEFAULT_COLOR)
        style.pair = int_max(alloc_pair(foreground, background), 0);
    return style;
}

static void draw_glyph(int row, int column, uint32_t glyph, CursesStyle style)
{
    Cluster cluster = cluster_of(glyph);
    wchar_t text[CLUSTER_MAX_CODES + 1];
    for (int i = 0; i <= CLUSTER_MAX_CODES; i++)
        text[i] = (wchar_t)cluster.codes[i];
    cchar_t character;
    setcchar(&character, text, style.attributes, 0, &style.pair);
    mvadd_wchnstr(row, column, &character, 1);
}

static void draw_with_curses(const Grid *picture, const Caps *caps)
{
    CursesStyle style = {0};
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++) {
            Cell cell = grid_row(picture, row)[column];
            if (cell.glyph == CELL_UNKNOWN)
                continue;
            if (cell.foreground != style.sgr.foreground || cell.background != style.sgr.background)
                style = curses_style(
                    (SgrWriter){.foreground = cell.foreground, .background = cell.background},
                    caps);
            bool is_pair = cluster_starts_pair(grid_row(picture, row), column, picture->columns);
            draw_glyph(row, column, cell.glyph & CLUSTER_WIDE && !is_pair ? ' ' : cell.glyph,
                       style);
            column += is_pair;
        }
    }
}

static void draw_status(const Screen *screen, const StatusRow *status, Colors colors)
{
    TtySize size = tty_size(screen->tty);
    if (size.rows >= 2)
        status_row_draw(status, size.rows - 1, size.columns, colors, tty_caps(screen->tty));
}

/* Moves the cursor to where it stays between frames. To scroll rows that are next to the cursor,
 * ncurses saves it, and some terminals keep the shell's cursor in the same slot. The status row
 * never scrolls. */
static void park_cursor(const Screen *screen)
{
    move(screen->curses_draws ? tty_size(screen->tty).rows - 1 : 0, 0);
}

static bool reset_screen(Screen *screen, const Grid *picture, bool curses_draws, Error *error)
{
    if (!grid_resize(&screen->shown, picture->columns, picture->rows, error))
        return false;
    ansi_forget(&screen->shown);
    clear();
    screen->curses_draws = curses_draws;
    screen->is_known = true;
    return true;
}

static bool same_size(const Grid *a, const Grid *b)
{
    return a->columns == b->columns && a->rows == b->rows;
}

/* Text in front of an image is the cells that have a background. */
static void forget_text(Grid *shown, RowRange rows)
{
    for (Cell *cell = grid_row(shown, rows.first); cell < grid_row(shown, rows.end); cell++)
        if (cell->background != CELL_COLOR_DEFAULT)
            cell->glyph = CELL_UNKNOWN;
}

/* An insertion in a picture narrower than the window would push cells out past its edge. */
static bool may_move_cells(const Screen *screen)
{
    TtySize size = tty_size(screen->tty);
    return tty_caps(screen->tty)->can_move_cells && size.is_full_width &&
           screen->shown.columns == size.columns;
}

static void encode_within_budget(Screen *screen, ScreenFrame frame)
{
    LossyRequest request = {.wanted = frame.picture,
                            .picture = frame.under_hud,
                            .style = frame.style,
                            .budget = frame.budget - FRAMING_BYTES,
                            .may_move = may_move_cells(screen)};
    lossy_encode(&screen->encoder, &screen->bytes, &screen->shown, request);
}

/* Brings `shown` up to date, and leaves in `bytes` what we have to write ourselves. The encoder
 * runs even if ncurses draws, which does not say how much it writes. */
static ScreenResult encode_picture(Screen *screen, ScreenFrame frame)
{
    Buffer *bytes = &screen->bytes;
    buffer_clear(bytes);
    ScreenResult result = {.is_whole = true};
    if (frame.under_hud)
        encode_within_budget(screen, frame);
    else
        result.is_whole = ansi_encode_part(bytes, &screen->shown, frame.picture, frame.max_bytes);
    if (frame.images) {
        buffer_append(bytes, frame.images->bytes, frame.images->length);
        bytes->failed |= frame.images->failed;
        forget_text(&screen->shown, frame.erased);
        ansi_encode_update(bytes, &screen->shown, frame.picture);
        result.is_whole &= !frame.has_more_images;
    }
    result.bytes = bytes->length + FRAMING_BYTES;

    if (screen->curses_draws) {
        if (frame.style.colors != COLORS_NONE)
            result.bytes += (size_t)((double)bytes->length * CURSES_COLOR_OVERHEAD);
        bytes->length = 0;
    }
    /* ncurses never learns of our bytes, so they leave the cursor where it is parked, with
     * plain colours. */
    if (bytes->length > 0)
        buffer_append_text(bytes, "\033[H");
    return result;
}

bool screen_show(Screen *screen, ScreenFrame frame, ScreenResult *result, Error *error)
{
    const Caps *caps = tty_caps(screen->tty);
    bool curses_draws =
        !frame.images && !rd_encoder_suits(frame.style) && caps_curses_can_draw(caps, frame.style);
    bool can_update = screen->is_known && curses_draws == screen->curses_draws &&
                      same_size(&screen->shown, frame.picture);
    if (!can_update && !reset_screen(screen, frame.picture, curses_draws, error))
        return false;

    Buffer *bytes = &screen->bytes;
    *result = encode_picture(screen, frame);
    if (caps->synchronized)
        buffer_append_text(bytes, MODES_END_FRAME);
    if (frame.wants_answer)
        buffer_append_text(bytes, SCREEN_STATUS_REQUEST);
    if (bytes->failed)
        return error_out_of_memory(error);

    if (curses_draws)
        draw_with_curses(&screen->shown, caps);
    draw_status(screen, frame.status, frame.style.colors);
    park_cursor(screen);
    if (caps->synchronized &&
        !tty_write(screen->tty, MODES_BEGIN_FRAME, strlen(MODES_BEGIN_FRAME), error))
        return false;
    tty_refresh(screen->tty);
    return tty_write(screen->tty, bytes->bytes, bytes->length, error);
}

void screen_show_status(Screen *screen, const StatusRow *status, Colors colors)
{
    draw_status(screen, status, colors);
    park_cursor(screen);
    tty_refresh(screen->tty);
}
