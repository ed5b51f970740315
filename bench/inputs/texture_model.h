/* A model whose textures are far larger than any view of it needs. */
#ifndef BENCH_TEXTURE_MODEL_H
#define BENCH_TEXTURE_MODEL_H

#include "base/error.h"

enum { TEXTURE_MODEL_BOXES = 24, TEXTURE_MODEL_SIDE = 4096 };

/* Saves a GLB file of boxes, each with a JPEG of its own. Numbers go out as they lie in memory,
 * which must be little-endian. Only with HAVE_JPEG. */
bool texture_model_save(const char *path, Error *error);

#endif
