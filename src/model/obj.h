/* Wavefront OBJ. */
#ifndef MODEL_OBJ_H
#define MODEL_OBJ_H

#include "model/reader.h"

extern const Reader OBJ_READER;

#endif
