/* Text that is not one character in one column: a wide character, or one with combining marks.
 *
 * Such a cluster is interned, and its cell's glyph is a number above Unicode's, so cells stay small
 * and compare as others do. A wide one takes two cells: its head, and then its tail. */
#ifndef CELL_CLUSTER_H
#define CELL_CLUSTER_H

#include "cell/grid.h"

enum { CLUSTER_MAX_CODES = 5 }; /* as many as a cell of ncurses holds */
enum { CLUSTER_TAG = 1 << 24, CLUSTER_WIDE = 1 << 25, CLUSTER_TAIL = 1 << 26 };

typedef struct {
    uint32_t codes[CLUSTER_MAX_CODES + 1]; /* a character, its marks, and zeros */
} Cluster;

/* Reads a character and its marks from UTF-8 that is not at its end, and returns what follows. What
 * is not printable becomes '?', and white space a space. */
const char *cluster_read(const char *text, Cluster *cluster);

/* The columns that the clusters of a text take. */
int cluster_measure(const char *text);

/* What follows the longest start of `text` that fits in so many columns. */
const char *cluster_skip(const char *text, int columns);

/* The longest end of `text` that fits in so many columns. */
const char *cluster_tail(const char *text, int columns);

/* Gives the glyphs of its one or two cells, from any thread, and returns how many. Once thousands
 * of different clusters have filled the table, a new one is one '?'. With `only_ascii` it is its
 * first character if that is ASCII, and otherwise one '?' too. */
int cluster_glyphs(const Cluster *cluster, bool only_ascii, uint32_t glyphs[2]);

/* Writes as much of `text` as fits in so many cells, in the colours of `colors`. Returns how many
 * cells it has taken. */
int cluster_write(Cell *cells, int columns, const char *text, Cell colors, bool only_ascii);

/* What any glyph stands for. */
Cluster cluster_of(uint32_t glyph);

/* Whether the cell at `column` of a row is a head, and the next is its tail. A half that has lost
 * the other, to something drawn over it, is shown as a space. */
static inline bool cluster_starts_pair(const Cell *row, int column, int columns)
{
    return column >= 0 && column + 1 < columns && !(row[column].glyph & CLUSTER_TAIL) &&
           row[column + 1].glyph == (row[column].glyph | CLUSTER_TAIL);
}

#endif
