/* PLY, the Stanford polygon format: meshes, clouds, and Gaussian splats as coloured points. */
#ifndef MODEL_PLY_H
#define MODEL_PLY_H

#include "model/reader.h"

extern const Reader PLY_READER;

#endif
