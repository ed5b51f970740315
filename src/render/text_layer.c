#include "render/text_layer.h"

#include "cell/painter.h"
#include "cell/palette.h"
#include "cell/style.h"
#include "math/scalar.h"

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
    for (Cell *cell = layer->cells; cell < grid_row(layer, rows); cell++)
        *cell = (Cell){.glyph = CELL_UNKNOWN};
    return true;
}

void text_layer_paint_glyph(Frame *frame, uint32_t glyph, int left, int top, int width, Pixel ink)
{
    GlyphBitmap bitmap;
    painter_rasterize(glyph, &bitmap);
    for (int y = int_max(0, -top); y < int_min(2 * width, frame->height - top); y++) {
        Pixel *row = frame_row(frame, top + y);
        for (int x = int_max(0, -left); x < int_min(width, frame->width - left); x++)
            row[left + x] =
                painter_blend(ink, row[left + x],
                              bitmap.coverage[y * FONT_WIDTH / width][x * FONT_WIDTH / width]);
    }
}

static Pixel resolve(CellColor color)
{
    return cell_color_is_rgb(color) ? color : palette_color(cell_color_palette_index(color));
}

static void paint_cell(Frame *frame, Cell cell, int left, int top, int width)
{
    for (int y = 0; y < 2 * width && cell.background != CELL_COLOR_DEFAULT; y++)
        for (int x = 0; x < width; x++)
            frame_row(frame, top + y)[left + x] = resolve(cell.background);
    int level = cell_background_is_light(frame_row(frame, top)[left]) ? 0 : 255;
    text_layer_paint_glyph(frame, cell.glyph, left, top, width,
                           cell.foreground == CELL_COLOR_DEFAULT ? pixel_rgb(level, level, level)
                                                                 : resolve(cell.foreground));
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
