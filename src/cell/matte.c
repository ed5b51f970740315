#include "cell/matte.h"

#include "math/scalar.h"

enum {
    OPAQUE = 255,
    HALF_OPAQUE = 128,
    LEAST_LINE_ALPHA = 80, /* a line thinner than its glyph still shows */
};

static int alpha_of(Pixel pixel)
{
    return pixel_channel(pixel, PIXEL_ALPHA);
}

/* The colour without the black that premultiplying mixed in. Alpha is not 0. */
static Pixel made_opaque(Pixel pixel)
{
    int alpha = alpha_of(pixel), level[3];
    for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
        level[channel] =
            int_clamp((pixel_channel(pixel, channel) * OPAQUE + alpha / 2) / alpha, 0, 255);
    return pixel_rgb(level[PIXEL_RED], level[PIXEL_GREEN], level[PIXEL_BLUE]);
}

static Cell cut_cell(const ShapeSet *shapes, Cell cell)
{
    int front = alpha_of(cell.foreground), back = alpha_of(cell.background);
    if (front > HALF_OPAQUE && back > HALF_OPAQUE)
        return (Cell){cell.glyph, made_opaque(cell.foreground), made_opaque(cell.background)};
    if (front > HALF_OPAQUE || front - back >= LEAST_LINE_ALPHA)
        return (Cell){cell.glyph, made_opaque(cell.foreground), INK_DEFAULT};
    if (back > HALF_OPAQUE || back - front >= LEAST_LINE_ALPHA)
        return (Cell){shapes_inverse(shapes, cell.glyph), made_opaque(cell.background),
                      INK_DEFAULT};
    return (Cell){' ', INK_DEFAULT, INK_DEFAULT};
}

void matte_cut(const ShapeSet *shapes, Cell *cells, int count)
{
    for (int i = 0; i < count; i++)
        if (alpha_of(cells[i].foreground & cells[i].background) != OPAQUE)
            cells[i] = cut_cell(shapes, cells[i]);
}
