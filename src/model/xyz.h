/* XYZ, CSV, TXT and PTS: point clouds as tables in text. */
#ifndef MODEL_XYZ_H
#define MODEL_XYZ_H

#include "model/reader.h"

extern const Reader XYZ_READER;

#endif
