/* Sets up a tilted capture of Gaussian splats so that its ground is level. */
#ifndef APP_DOCUMENT_UPRIGHT_H
#define APP_DOCUMENT_UPRIGHT_H

#include "import/model.h"
#include "scene/world.h"

/* As studio_set_up(), with that guess of splat_subject_up(). The model must have splats. */
bool upright_set_up(World *world, Model *model, int guess, Error *error);

/* As studio_set_up(), but level by the model's cameras, unless its up axis nearly is. */
bool upright_set_up_by_cameras(World *world, Model *model, Error *error);

#endif
