/* The shapes of the mosaic glyphs, in the form that the fit needs. */
#ifndef CELL_SHAPES_H
#define CELL_SHAPES_H

#include "cell/style.h"

#include <stdint.h>

enum {
    SHAPE_MAX_SIDE = 8, /* of a cell, in pixels */
    SHAPE_TABLE_SIDE = SHAPE_MAX_SIDE + 1,
    SHAPE_MAX_TERMS = 20,
    SHAPE_SET_CAPACITY = 72,
    GLYPH_FULL_BLOCK = 0x2588,
};

/* In a cell's summed-area table, entry y * SHAPE_TABLE_SIDE + x is the sum of the pixels above row
 * y and left of column x. The sum under any glyph is a few such entries, added or subtracted. */
typedef struct {
    uint8_t entry;
    int8_t factor;
} ShapeTerm;

typedef struct {
    uint32_t glyph;
    uint32_t inverse; /* the glyph that covers the rest of the cell, or 0 if fonts lack it */
    int area;         /* in pixels */
    int term_count;
    ShapeTerm terms[SHAPE_MAX_TERMS];
} GlyphShape;

/* One of each pair of inverse glyphs, as exchanging the colours gives the other. */
typedef struct {
    int width, height; /* of a cell, in pixels */
    int count;
    GlyphShape shapes[SHAPE_SET_CAPACITY];
} ShapeSet;

/* Leaves out the glyphs that cells of this many pixels cannot tell apart. */
void shapes_build(ShapeSet *set, Glyphs glyphs, int width, int height, bool only_with_inverse);

/* Bit 0 is the top left quarter, 1 the top right, 2 the bottom left, 3 the bottom right. */
uint32_t shapes_quadrant_glyph(unsigned quarters);

#endif
