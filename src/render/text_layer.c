#include "render/text_layer.h"

#include "cell/painter.h"
#include "cell/palette.h"
#include "cell/style.h"
#include "math/scalar.h"
#include "render/pen.h"

enum { LEAST_COLUMNS = 80, LEAST_ROWS = 32 };

int text_layer_cell_width(int width, int height)
{
    return int_max(FONT_WIDTH, int_min(width / LEAST_COLUMNS, height / (2 * LEAST_ROWS)));
}

bool text_layer_begin(Grid *layer, const Frame *frame, Error *error)
{
    int width = text_layer_cell_width(frame->width, frame->height);
    int columns = frame->width / width, rows = frame->height / (2 * width);
    if (columns == 0 || rows == 0) {
        layer->columns = layer->rows = 0;
        return true;
    }
    if (!grid_resize(layer, columns, rows, error))
        return false;
    grid_fill(layer, (Cell){.glyph = CELL_UNKNOWN});
    return true;
}

/* Letters are redrawn from their strokes. Blocks and symbols are resampled. */
static void paint_glyph(Frame *frame, uint32_t glyph, int left, int top, int width, Pixel ink)
{
    enum { SAMPLES = 3 };
    if (font_has(glyph) && width > FONT_WIDTH) {
        pen_character((Pen){frame, ink, pen_width_for_text(width)}, (char)glyph,
                      (Point2){left, top}, (Point2){width, 0});
        return;
    }
    GlyphBitmap bitmap;
    painter_rasterize(glyph, &bitmap);
    for (int y = 0; y < 2 * width; y++) {
        Pixel *row = frame_row(frame, top + y) + left;
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int i = 0; i < SAMPLES * SAMPLES; i++)
                sum +=
                    bitmap.coverage[(y * SAMPLES + i / SAMPLES) * FONT_WIDTH / (width * SAMPLES)]
                                   [(x * SAMPLES + i % SAMPLES) * FONT_WIDTH / (width * SAMPLES)];
            row[x] = painter_blend(ink, row[x], sum / (SAMPLES * SAMPLES));
        }
    }
}

static void paint_cell(Frame *frame, Cell cell, int left, int top, int width)
{
    for (int y = 0; y < 2 * width && cell.background != CELL_COLOR_DEFAULT; y++)
        for (int x = 0; x < width; x++)
            frame_row(frame, top + y)[left + x] = palette_resolve(cell.background, 0);
    Pixel ink = palette_resolve(cell.foreground, cell_text_color_on(frame_row(frame, top)[left]));
    paint_glyph(frame, cell.glyph, left, top, width, ink);
}

void text_layer_paint(const Grid *layer, Frame *frame)
{
    int width = text_layer_cell_width(frame->width, frame->height);
    int left = (frame->width - layer->columns * width) / 2,
        top = (frame->height - layer->rows * 2 * width) / 2;
    for (int row = 0; row < layer->rows; row++)
        for (int column = 0; column < layer->columns; column++)
            if (grid_row(layer, row)[column].glyph != CELL_UNKNOWN)
                paint_cell(frame, grid_row(layer, row)[column], left + column * width,
                           top + row * 2 * width, width);
}
