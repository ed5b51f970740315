#include "cell/shapes.h"

#include <stdlib.h>

/* A glyph as Unicode describes it: `covers` tells whether it inks the point (x, y), where both run
 * from 0 to 1 across the cell and down it. */
typedef struct {
    uint32_t glyph, inverse;
    bool (*covers)(int variant, double x, double y);
    int variant;
} Outline;

enum { PROBES = 6 }; /* along each side of a pixel, to find how much of it a glyph covers */

uint32_t shapes_quadrant_glyph(unsigned quarters)
{
    static const uint16_t GLYPHS[16] = {' ',    0x2598, 0x259D, 0x2580,          0x2596, 0x258C,
                                        0x259E, 0x259B, 0x2597, 0x259A,          0x2590, 0x259C,
                                        0x2584, 0x2599, 0x259F, GLYPH_FULL_BLOCK};
    return GLYPHS[quarters];
}

static bool quadrants_cover(int quarters, double x, double y)
{
    return quarters >> ((y > 0.5) * 2 + (x > 0.5)) & 1;
}

static bool lower_eighths_cover(int eighths, double x, double y)
{
    (void)x;
    return 1 - y < eighths / 8.0;
}

static bool left_eighths_cover(int eighths, double x, double y)
{
    (void)y;
    return x < eighths / 8.0;
}

static int probe_pixel(const ShapeSet *set, Outline outline, int x, int y)
{
    int hits = 0;
    for (int row = 0; row < PROBES; row++)
        for (int column = 0; column < PROBES; column++)
            hits += outline.covers(outline.variant, (x + (column + 0.5) / PROBES) / set->width,
                                   (y + (row + 0.5) / PROBES) / set->height);
    return hits;
}

static void add_shape(ShapeSet *set, Outline outline)
{
    /* With a blank border: pixel (x, y) is inked[y + 1][x + 1]. */
    int inked[SHAPE_MAX_SIDE + 2][SHAPE_MAX_SIDE + 2] = {0};
    GlyphShape shape = {.glyph = outline.glyph, .inverse = outline.inverse};
    int wrong_probes = 0, pixels = set->width * set->height;
    for (int y = 0; y < set->height; y++) {
        for (int x = 0; x < set->width; x++) {
            int hits = probe_pixel(set, outline, x, y), ink = 2 * hits > PROBES * PROBES;
            inked[y + 1][x + 1] = ink;
            shape.area += ink;
            wrong_probes += abs(hits - ink * PROBES * PROBES);
        }
    }
    if (shape.area == 0 || shape.area == pixels || 10 * wrong_probes > pixels * PROBES * PROBES)
        return;

    /* A table entry counts wherever the glyph's outline has a corner. */
    for (int y = 1; y <= set->height; y++) {
        for (int x = 1; x <= set->width; x++) {
            int factor = inked[y][x] - inked[y][x + 1] - inked[y + 1][x] + inked[y + 1][x + 1];
            if (factor != 0)
                shape.terms[shape.term_count++] =
                    (ShapeTerm){(uint8_t)(y * SHAPE_TABLE_SIDE + x), (int8_t)factor};
        }
    }
    set->shapes[set->count++] = shape;
}

static void add_quadrants(ShapeSet *set, unsigned quarters)
{
    add_shape(set, (Outline){shapes_quadrant_glyph(quarters), shapes_quadrant_glyph(15 - quarters),
                             quadrants_cover, (int)quarters});
}

static void add_eighths(ShapeSet *set)
{
    for (int eighths = 1; eighths < 8; eighths++) {
        if (eighths == 4)
            continue; /* the halves are among the quadrants */
        add_shape(set, (Outline){0x2580 + (uint32_t)eighths, 0, lower_eighths_cover, eighths});
        add_shape(set, (Outline){0x2590 - (uint32_t)eighths, 0, left_eighths_cover, eighths});
    }
}

void shapes_build(ShapeSet *set, Glyphs glyphs, int width, int height, bool only_with_inverse)
{
    enum { UPPER_HALF = 3 };
    set->width = width;
    set->height = height;
    set->count = 0;
    for (unsigned quarters = 1; quarters < 8; quarters++)
        if (glyphs != GLYPHS_HALF || quarters == UPPER_HALF)
            add_quadrants(set, quarters);
    if (glyphs != GLYPHS_HALF && !only_with_inverse)
        add_eighths(set);
}
