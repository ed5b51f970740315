/* glTF's meshes. Each primitive becomes one submesh, when a node first uses its mesh. */
#ifndef IMPORT_GLTF_MESH_H
#define IMPORT_GLTF_MESH_H

#include "import/gltf/draco.h"
#include "import/gltf/geometry.h"
#include "import/gltf/material.h"

typedef struct {
    /* From the JSON alone, so that limits can be checked before any data is read. */
    size_t declared_submeshes;
    double declared_primitives; /* triangles and points */
    size_t target_count;        /* of morph targets */

    size_t first_draco; /* of its compressed primitives, in the GltfDraco */
    bool is_read;
    size_t first_submesh, submesh_count;
} GltfMesh;

typedef struct {
    GltfBuffers *buffers;
    GltfMesh *items;
    size_t count;

    GltfGeometry geometry;
    GltfTextures textures;
    GltfDraco draco;
} GltfMeshes;

/* Call gltf_meshes_free() after a failure too. */
bool gltf_meshes_init(GltfMeshes *meshes, GltfBuffers *buffers, Error *error);
void gltf_meshes_free(GltfMeshes *meshes);

/* Gives `node` the mesh's submeshes, which are read and added to the model on first use. */
bool gltf_meshes_attach(GltfMeshes *meshes, size_t index, Node *node, Error *error);

/* Gives the asset's last node, which has that mesh, its morph weights: those of the file's `node`,
 * which may be NULL, or else the mesh's. */
bool gltf_meshes_set_weights(GltfMeshes *meshes, size_t index, const json_t *node, Error *error);

#endif
