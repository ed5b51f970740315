/* The rarer formats, which assimp reads in the helper. */
#ifndef MODEL_ASSIMP_H
#define MODEL_ASSIMP_H

#include "model/reader.h"

extern const Reader ASSIMP_READER;

#endif
