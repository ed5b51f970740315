/* Building a mesh from a PLY file's vertices, faces and strips. */
#ifndef IMPORT_PLY_MESH_H
#define IMPORT_PLY_MESH_H

#include "import/common/origin.h"
#include "import/ply/edges.h"

typedef struct {
    Mesh mesh;      /* it has uvs only if the header names a texture */
    PlyEdges edges; /* over its vertices */
    Origin origin;
    uint32_t *textures; /* for each triangle, if the faces choose among the header's */
    bool is_splats;
} PlyMesh;

/* Free the zeroed `result` after a failure too. */
bool ply_mesh_read(Reading *reading, const PlyHeader *header, PlyMesh *result, Error *error);
void ply_mesh_free(PlyMesh *result);

#endif
