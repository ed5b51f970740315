/* The peer for text: libchafa at its default effort, as by `chafa --symbols block+space -c full`.
 */
#ifndef BENCH_CHAFA_PEER_H
#define BENCH_CHAFA_PEER_H

#include "base/pixel.h"

typedef struct ChafaCanvas ChafaPeer;

ChafaPeer *chafa_peer_create(int columns, int rows);
void chafa_peer_destroy(ChafaPeer *peer);

/* Turns the pixels into text, and discards it. */
void chafa_peer_print(ChafaPeer *peer, const Pixel *pixels, int width, int height);

#endif
