/* Large models with the awkward shapes that real data has. Each is as model_load() would return it
 * from a file without normals, and is the same in every run. On failure there is nothing to free.
 */
#ifndef BENCH_SHAPE_MODELS_H
#define BENCH_SHAPE_MODELS_H

#include "import/model.h"

/* Pipes along all three axes, made of long, thin triangles as in CAD. */
bool shape_pipes(Model *model, uint32_t about_triangles, Error *error);

/* Storeys of furnished rooms, nearly all hidden. */
bool shape_building(Model *model, uint32_t about_triangles, Error *error);

/* A field of copies of one ball of 200 triangles. */
bool shape_instances(Model *model, uint32_t count, Error *error);

/* A bumpy ball with a colour at each vertex, or with its triangles in random order. */
bool shape_colored(Model *model, uint32_t about_triangles, Error *error);
bool shape_shuffled(Model *model, uint32_t about_triangles, Error *error);

#endif
