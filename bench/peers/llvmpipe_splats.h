/* Gaussian splats in OpenGL, as web viewers draw them: sorted by depth in every frame, projected by
 * a vertex shader, and blended as quads from back to front. It has no spherical harmonics. */
#ifndef BENCH_LLVMPIPE_SPLATS_H
#define BENCH_LLVMPIPE_SPLATS_H

#include "geometry/splats.h"
#include "math/mat4.h"

typedef struct LlvmpipeSplats LlvmpipeSplats;

/* In the current context, where they stay bound: it can draw nothing else. NULL on failure. */
LlvmpipeSplats *llvmpipe_splats_create(const SplatSet *set);
void llvmpipe_splats_destroy(LlvmpipeSplats *splats);

void llvmpipe_splats_draw(LlvmpipeSplats *splats, Mat4 to_clip);

#endif
