/* The 3D Manufacturing Format: its core, the production extension, and colour groups. */
#ifndef MODEL_THREEMF_H
#define MODEL_THREEMF_H

#include "model/reader.h"

extern const Reader THREEMF_READER;

#endif
