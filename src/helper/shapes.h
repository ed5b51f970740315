/* assimp's meshes, materials and images, as records. */
#ifndef HELPER_SHAPES_H
#define HELPER_SHAPES_H

#include "base/buffer.h"

#include <assimp/scene.h>

/* One shape for each mesh, in order, and before them the images that they use. glTF's colours are
 * linear, and it names its alpha modes. */
bool shapes_report(const struct aiScene *scene, bool is_gltf, Buffer *reply, Error *error);

#endif
