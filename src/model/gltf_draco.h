/* KHR_draco_mesh_compression. assimp does the decoding, but is shown only the geometry, in a GLB
 * made for it. Nodes and materials stay with our own reader. */
#ifndef MODEL_GLTF_DRACO_H
#define MODEL_GLTF_DRACO_H

#include "model/gltf_buffers.h"

typedef struct {
    const json_t *primitive;
    char uv_name[32];
    Mesh mesh;
} GltfDracoPart;

/* With `buffers` set and the rest zeroed, it is empty. */
typedef struct {
    GltfBuffers *buffers;
    GltfDracoPart *parts;
    size_t count, capacity;
    bool is_decoded;
} GltfDraco;

bool gltf_draco_holds(const json_t *primitive);

/* Lists a compressed primitive. `uv_name` is the attribute to take as uvs, or "". */
bool gltf_draco_add(GltfDraco *draco, const json_t *primitive, const char *uv_name, Error *error);

/* Hands over the mesh of a listed primitive. The first call decodes them all. */
bool gltf_draco_take(GltfDraco *draco, size_t index, Mesh *mesh, Error *error);

void gltf_draco_free(GltfDraco *draco);

#endif
