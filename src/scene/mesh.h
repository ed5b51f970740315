/* Triangles over shared vertices. */
#ifndef SCENE_MESH_H
#define SCENE_MESH_H

#include "base/error.h"
#include "math/bounds.h"

#include <stddef.h>
#include <stdint.h>

/* Vector code reads four numbers at a time, so each of a mesh's arrays ends with this many spare
 * ones. */
enum { MESH_PADDING = 4 };

typedef enum {
    MESH_NORMALS = 1,
    MESH_UVS = 2,
} MeshAttribute;

/* A mesh owns its arrays. Every index is below `vertex_count`. A triangle's front is the side from
 * which its corners run clockwise. */
typedef struct {
    uint32_t vertex_count, triangle_count;
    float *positions;  /* x, y, z for each vertex */
    float *normals;    /* x, y, z for each vertex; without them, faces are flat */
    float *uvs;        /* u, v for each vertex, with (0, 0) at a texture's top left; optional */
    uint32_t *indices; /* three for each triangle */
} Mesh;

/* Zeroed arrays: positions, indices, and the MeshAttribute flags in `attributes`. */
bool mesh_allocate(Mesh *mesh, uint32_t vertex_count, uint32_t triangle_count, unsigned attributes,
                   Error *error);
void mesh_free(Mesh *mesh);

Bounds mesh_bounds(const Mesh *mesh);

static inline Vec3 mesh_position(const Mesh *mesh, uint32_t vertex)
{
    return vec3_from_floats(mesh->positions + 3 * (size_t)vertex);
}

static inline Vec3 mesh_corner(const Mesh *mesh, uint32_t triangle, int corner)
{
    return mesh_position(mesh, mesh->indices[3 * (size_t)triangle + (size_t)corner]);
}

/* Points out of the triangle's front. Its length is twice the triangle's area. */
static inline Vec3 mesh_face_normal(const Mesh *mesh, uint32_t triangle)
{
    Vec3 first = mesh_corner(mesh, triangle, 0);
    return vec3_cross(vec3_sub(mesh_corner(mesh, triangle, 1), first),
                      vec3_sub(mesh_corner(mesh, triangle, 2), first));
}

#endif
