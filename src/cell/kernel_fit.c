/* A least-squares fit, with one cell in each lane.
 *
 * The best two colours for a glyph are the means under it and beside it. If it covers the share f
 * of a cell's n pixels, whose colours sum to T, and those under it to S, then it lowers the squared
 * error of a flat cell by |S - f T|^2 / (n f (1 - f)). The glyph with the greatest gain wins. */
#include "base/lanes.h"
#include "cell/fit.h"

enum { NO_SHAPE = -1 };

typedef WidePixels SumTable[SHAPE_TABLE_SIDE * SHAPE_TABLE_SIDE];

/* Row 0 and column 0 must be zero already. */
LANES_INLINE void sum_pixels(const Fit *fit, int row, Ints columns, int width, SumTable table)
{
    uint32_t cells[LANES];
    ints_store(cells, columns);
    for (int y = 0; y < fit->shapes->height; y++) {
        const Pixel *pixels = frame_row(fit->frame, row * fit->shapes->height + y);
        const WidePixels *above = table + (ptrdiff_t)y * SHAPE_TABLE_SIDE + 1;
        WidePixels *here = table + (ptrdiff_t)(y + 1) * SHAPE_TABLE_SIDE + 1, along_row = {0};
#pragma GCC unroll 2
        for (int x = 0; x < width; x += 4) {
            Records four = lanes_gather(pixels + x, (size_t)width, cells);
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                along_row = pixels_add(along_row, pixels_widen((Ints)four.field[i]));
                here[x + i] = pixels_add(above[x + i], along_row);
            }
        }
    }
}

LANES_INLINE WidePixels sum_under(const GlyphShape *shape, const SumTable table)
{
    WidePixels sum = {0};
    for (int i = 0; i < shape->term_count; i++) {
        /* The 16-bit sums may wrap around on the way, and still end right. */
        uint16_t factor = (uint16_t)shape->terms[i].factor;
        sum.red_blue += table[shape->terms[i].entry].red_blue * factor;
        sum.green_alpha += table[shape->terms[i].entry].green_alpha * factor;
    }
    return sum;
}

typedef struct {
    Ints shape;
    Floats gain, area;
    WidePixels sum;
} Choices;

LANES_INLINE Choices choose_shapes(const Fit *fit, const SumTable table, WidePixels total)
{
    float pixels = (float)(fit->shapes->width * fit->shapes->height);
    Choices best = {.shape = ints_all(NO_SHAPE),
                    .gain = floats_all(fit->least_gain * pixels),
                    .area = floats_all(0)};
    for (int i = 0; i < fit->shapes->count; i++) {
        const GlyphShape *shape = &fit->shapes->shapes[i];
        WidePixels sum = sum_under(shape, table);
        float share = (float)shape->area / pixels;
        Floats gain = {0};
#pragma GCC unroll 4
        for (int channel = PIXEL_RED; channel <= PIXEL_ALPHA; channel++) {
            Floats excess = pixels_channel(sum, channel) - share * pixels_channel(total, channel);
            gain += excess * excess;
        }
        gain *= 1 / ((float)shape->area * (1 - share));

        Ints better = gain > best.gain;
        best.gain = floats_max(gain, best.gain);
        best.shape = ints_select(better, ints_all(i), best.shape);
        best.area = floats_select(better, floats_all((float)shape->area), best.area);
        best.sum.red_blue =
            (Halves)ints_select(better, (Ints)sum.red_blue, (Ints)best.sum.red_blue);
        best.sum.green_alpha =
            (Halves)ints_select(better, (Ints)sum.green_alpha, (Ints)best.sum.green_alpha);
    }
    return best;
}

void KERNEL(kernel_fit)(const Fit *fit, int row)
{
    const ShapeSet *set = fit->shapes;
    int columns = fit->grid->columns;
    Cell *cells = grid_row(fit->grid, row);
    SumTable table = {0};
    for (int first = 0; first < columns; first += LANES) {
        sum_pixels(fit, row, ints_min(lanes_index() + first, ints_all(columns - 1)), set->width,
                   table);
        WidePixels total = table[set->height * SHAPE_TABLE_SIDE + set->width];
        Choices best = choose_shapes(fit, table, total);

        WidePixels rest = {total.red_blue - best.sum.red_blue,
                           total.green_alpha - best.sum.green_alpha};
        Ints background = pixels_scale(rest, 1 / ((float)(set->width * set->height) - best.area));
        Ints foreground = pixels_scale(best.sum, 1 / floats_max(best.area, floats_all(1)));
        foreground = ints_select(best.shape == NO_SHAPE, background, foreground);
        for (int lane = 0; lane < LANES && first + lane < columns; lane++) {
            uint32_t glyph =
                best.shape[lane] == NO_SHAPE ? ' ' : set->shapes[best.shape[lane]].glyph;
            cells[first + lane] = (Cell){glyph, (Ink)foreground[lane], (Ink)background[lane]};
        }
    }
}
