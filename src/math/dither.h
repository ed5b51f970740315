/* Ordered dither, which unlike a random one holds still from frame to frame. */
#ifndef MATH_DITHER_H
#define MATH_DITHER_H

enum { DITHER_SIDE = 4, DITHER_RANKS = DITHER_SIDE * DITHER_SIDE };

/* Bayer's matrix, tiled: from 0 to DITHER_RANKS - 1. Neither x nor y is negative. */
static inline int dither_rank(int x, int y)
{
    static const unsigned char RANKS[DITHER_SIDE][DITHER_SIDE] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return RANKS[y % DITHER_SIDE][x % DITHER_SIDE];
}

#endif
