/* From a 3MF package's root part, through its items and their components, to instances. */
#ifndef MODEL_THREEMF_BUILD_H
#define MODEL_THREEMF_BUILD_H

#include "model/reader.h"

/* Only in a build with libzip and expat. */
bool threemf_build(Reading *reading, Error *error);

#endif
