/* A wireframe's lines, and a model's own, as ASCII strokes. */
#ifndef CELL_ASCII_ASCII_WIRES_H
#define CELL_ASCII_ASCII_WIRES_H

#include "base/frame.h"

/* The glyph for the lines through a cell, or 0 if there are none. */
uint32_t ascii_wires_glyph(const Frame *frame, int column, int row);

#endif
