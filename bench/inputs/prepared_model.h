/* A model as the viewer holds it once it is ready: in the studio, with normals and meshlets. */
#ifndef BENCH_PREPARED_MODEL_H
#define BENCH_PREPARED_MODEL_H

#include "import/model.h"
#include "scene/world.h"

typedef struct {
    World world;                            /* free it with world_free() */
    double normal_seconds, meshlet_seconds; /* the CPU time that making them took */
} PreparedModel;

/* Frees the model, which is finished, as from model_load(). On failure there is nothing to free. */
bool prepared_model_of(PreparedModel *prepared, Model *model, Error *error);

typedef bool WorldChange(World *world, Error *error);

/* The same with a change, which may be NULL, to the world as soon as it is made. */
bool prepared_model_changed(PreparedModel *prepared, Model *model, WorldChange *change,
                            Error *error);

/* Makes a finished model of the mesh, which it takes over, as the PLY reader would. On failure the
 * model is empty. */
bool prepared_model_import(Model *model, Mesh *mesh, Error *error);

#endif
