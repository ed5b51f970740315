/* STL, binary and text: loose triangles. The file's normals are often wrong, and are not read. */
#ifndef MODEL_STL_H
#define MODEL_STL_H

#include "model/reader.h"

extern const Reader STL_READER;

#endif
