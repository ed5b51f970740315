/* The vertices, and the triangles or lines, of one glTF primitive. */
#ifndef IMPORT_GLTF_GEOMETRY_H
#define IMPORT_GLTF_GEOMETRY_H

#include "import/gltf/accessor.h"
#include "import/gltf/color.h"

typedef enum {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
} GltfMode;

/* The attributes to take as a mesh's `uvs` and `second_uvs`. Either may be "". */
typedef struct {
    char of[2][32];
} GltfUvNames;

/* An accessor that is absent has no `start`. */
typedef struct {
    const json_t *object;
    GltfMode mode;
    GltfAccessor indices, positions, normals, uvs, second_uvs, colors;
    GltfAccessor joints[MESH_MAX_INFLUENCE_SETS], weights[MESH_MAX_INFLUENCE_SETS];
} GltfPrimitive;

/* What is kept from one primitive to the next. */
typedef struct {
    GltfBuffers *buffers;
    GltfColorTable color_table;

    /* Primitives often share one long accessor, so each takes only the vertices that it uses. */
    uint32_t *remap; /* for each in the accessor, one more than its index in `used`, or 0 */
    uint32_t *used;
    size_t capacity; /* of both */
} GltfGeometry;

void gltf_geometry_init(GltfGeometry *geometry, GltfBuffers *buffers);
void gltf_geometry_free(GltfGeometry *geometry);

/* Lines come out as their points. After a
 * failure the mesh is empty, and the GltfGeometry can only be freed. */
bool gltf_geometry_read(GltfGeometry *geometry, const json_t *primitive, GltfMode mode,
                        const GltfUvNames *uv_names, Mesh *mesh, Error *error);

/* Like gltf_geometry_read(), for accessors that are open already. None is shorter than the
 * positions. */
bool gltf_geometry_build(GltfGeometry *geometry, const GltfPrimitive *primitive, Mesh *mesh,
                         Error *error);

/* Opens the accessor that a primitive's `attributes` call `name`, if there is one. */
bool gltf_geometry_open_attribute(GltfBuffers *buffers, const json_t *attributes, const char *name,
                                  int min_width, int max_width, uint32_t min_count,
                                  GltfAccessor *accessor, Error *error);

#endif
