/* glTF 2.0, as JSON or GLB. */
#ifndef MODEL_GLTF_H
#define MODEL_GLTF_H

#include "model/reader.h"

extern const Reader GLTF_READER;

#endif
