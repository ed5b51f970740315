#include "render/subtitle.h"

#include "base/text_width.h"
#include "cell/cluster.h"
#include "cell/painter.h"
#include "math/scalar.h"

#include <string.h>

enum { MAX_COLUMNS = 160, MAX_LINES = 12, MIN_COLUMNS = 4 };

static const Pixel TEXT_COLOR = 0xFFFFFFFF, PANEL_COLOR = 0xFF261E1C;

typedef struct {
    uint32_t glyphs[MAX_COLUMNS]; /* one for each column */
    int length;
} Line;

typedef struct {
    Line lines[MAX_LINES];
    int count, width; /* of the longest */
    bool is_cut;
} Layout;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\n");
}

static void append(Line *line, Cluster cluster, bool only_ascii)
{
    uint32_t glyphs[2];
    int width = cluster_glyphs(&cluster, only_ascii, glyphs);
    for (int i = 0; i < width; i++)
        line->glyphs[line->length++] = glyphs[i];
}

/* Takes as many words as fit, or as much as fits of the first. Returns the rest. */
static const char *fill_line(Line *line, const char *text, int columns, bool only_ascii)
{
    const char *last_break = NULL;
    int length_at_break = 0;
    line->length = 0;
    while (*text && *text != '\n') {
        Cluster cluster;
        const char *next = cluster_read(text, &cluster);
        if (line->length > 0 && (*text == ' ' || *text == '\t')) {
            last_break = text;
            length_at_break = line->length;
        }
        if (line->length + text_width(cluster.codes[0]) > columns) {
            line->length = last_break ? length_at_break : line->length;
            text = last_break ? last_break : text;
            break;
        }
        append(line, cluster, only_ascii);
        text = next;
    }
    while (line->length > 0 && line->glyphs[line->length - 1] == ' ')
        line->length--;
    return text;
}

static void end_in_dots(Line *line, int columns)
{
    enum { DOTS = 3 };
    if (line->length > columns - DOTS) {
        line->length = columns - DOTS;
        line->length -= (line->glyphs[line->length] & CLUSTER_TAIL) != 0;
    }
    for (int i = 0; i < DOTS; i++)
        line->glyphs[line->length++] = '.';
}

/* Greedy word wrap. */
static void lay_out(Layout *layout, const char *text, int columns, int rows, bool only_ascii)
{
    columns = int_min(columns, MAX_COLUMNS);
    rows = columns < MIN_COLUMNS ? 0 : int_min(rows, MAX_LINES);
    layout->count = layout->width = 0;
    for (text = skip_blanks(text); *text && layout->count < rows;) {
        Line *line = &layout->lines[layout->count++];
        text = skip_blanks(fill_line(line, text, columns, only_ascii));
        if (*text && layout->count == rows)
            end_in_dots(line, columns);
        layout->width = int_max(layout->width, line->length);
    }
    layout->is_cut = *text != '\0';
}

static void draw_glyph(Frame *frame, uint32_t glyph, int left, int top, int scale)
{
    GlyphBitmap bitmap;
    painter_rasterize(glyph, &bitmap);
    for (int y = 0; y < FONT_HEIGHT * scale; y++)
        for (int x = 0; x < FONT_WIDTH * scale; x++)
            frame_row(frame, top + y)[left + x] =
                painter_blend(TEXT_COLOR, PANEL_COLOR, bitmap.coverage[y / scale][x / scale]);
}

/* Returns the font's magnification: what suits the picture, or less if the text then fits. */
static int lay_out_image(Layout *layout, const Frame *frame, const char *text)
{
    enum { HEIGHT_PER_SCALE = 240, MARGIN = 2 };
    int scale = int_max((frame->height + HEIGHT_PER_SCALE / 2) / HEIGHT_PER_SCALE, 1);
    for (;; scale--) {
        lay_out(layout, text, frame->width / (FONT_WIDTH * scale) - 2 * MARGIN,
                frame->height / (FONT_HEIGHT * scale) / 2 - 1, false);
        if (!layout->is_cut || scale == 1)
            return scale;
    }
}

void subtitle_draw_image(Frame *frame, const char *text)
{
    Layout layout;
    int scale = lay_out_image(&layout, frame, text);
    if (layout.count == 0)
        return;
    int advance = FONT_WIDTH * scale, leading = FONT_HEIGHT * scale, padding = 2 * scale;
    int width = (layout.width + 2) * advance, bottom = frame->height - leading * 3 / 4,
        top = bottom - layout.count * leading;
    for (int y = top - padding; y < bottom + padding; y++)
        for (int x = 0; x < width; x++)
            frame_row(frame, y)[(frame->width - width) / 2 + x] = PANEL_COLOR;
    for (int row = 0; row < layout.count; row++) {
        const Line *line = &layout.lines[row];
        int left = (frame->width - line->length * advance) / 2;
        for (int i = 0; i < line->length; i++)
            draw_glyph(frame, line->glyphs[i], left + i * advance, top + row * leading, scale);
    }
}

Cell subtitle_blank(CellStyle style)
{
    const Cell blanks[COLORS_COUNT] = {
        [COLORS_NONE] = {' ', CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT},
        [COLORS_16] = {' ', cell_color_from_palette(15), cell_color_from_palette(0)},
        [COLORS_256] = {' ', cell_color_from_palette(231), cell_color_from_palette(234)},
        [COLORS_TRUE] = {' ', TEXT_COLOR, PANEL_COLOR}};
    return blanks[style.colors];
}

void subtitle_draw_title(Grid *grid, CellStyle style, PaneBox box, const char *text)
{
    enum { MIN_ROWS = 3 };
    int room = int_min(box.width - 2, MAX_COLUMNS);
    if (room < MIN_COLUMNS || box.height < MIN_ROWS)
        return;
    Cell blank = subtitle_blank(style), *cells = grid_row(grid, box.top) + box.left;
    int length =
        cluster_write(cells + 1, room, cluster_measure(text) > room ? "..." : "", blank, true);
    length += cluster_write(cells + 1 + length, room - length, cluster_tail(text, room - length),
                            blank, style.only_ascii);
    cells[0] = cells[1 + length] = blank;
}

void subtitle_draw_cells(Grid *grid, CellStyle style, const char *text)
{
    enum { MARGIN = 2, MIN_ROWS = 6 };
    Layout layout;
    lay_out(&layout, text, grid->columns - 2 * MARGIN,
            grid->rows < MIN_ROWS ? 0 : grid->rows / 2 - 1, style.only_ascii);
    for (int row = 0; row < layout.count; row++) {
        const Line *line = &layout.lines[row];
        Cell *cells = grid_row(grid, grid->rows - 1 - layout.count + row) +
                      (grid->columns - layout.width) / 2;
        for (int i = -MARGIN; i < layout.width + MARGIN; i++)
            cells[i] = subtitle_blank(style);
        for (int i = 0; i < line->length; i++)
            cells[(layout.width - line->length) / 2 + i].glyph = line->glyphs[i];
    }
}

bool subtitle_is_in_font(const char *text)
{
    while (*text) {
        Cluster cluster;
        GlyphBitmap bitmap;
        text = cluster_read(text, &cluster);
        if (cluster.codes[1] != 0 || !painter_rasterize(cluster.codes[0], &bitmap))
            return false;
    }
    return true;
}
