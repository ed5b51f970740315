/* The peer: Mesa's llvmpipe, drawing one of our worlds through OpenGL, at its fastest. */
#ifndef BENCH_LLVMPIPE_H
#define BENCH_LLVMPIPE_H

#include "scene/world.h"

typedef struct Llvmpipe Llvmpipe;

/* Heeded only before a process's first llvmpipe_create(). */
void llvmpipe_choose_threads(int threads);

/* Uploads the world, which must outlive the result. Only one may exist at a time. It has lighting,
 * vertex colours and textures, but no sky, grid or shadows. */
Llvmpipe *llvmpipe_create(const World *world, int width, int height, bool light_each_pixel,
                          Error *error);
void llvmpipe_destroy(Llvmpipe *peer);

/* Returns the finished pixels, top row first. */
const Pixel *llvmpipe_draw(Llvmpipe *peer, const Mat4 *view, const Mat4 *projection);

#endif
