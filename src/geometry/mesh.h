/* Triangles or line segments over shared vertices, or a point cloud. */
#ifndef GEOMETRY_MESH_H
#define GEOMETRY_MESH_H

#include "base/error.h"
#include "base/pixel.h"
#include "geometry/lod/meshlet.h"

#include <stddef.h>
#include <stdint.h>

/* Vector code reads four numbers at a time, so each of a mesh's arrays ends with this many spare
 * ones. */
enum { MESH_PADDING = 4 };

typedef enum {
    MESH_NORMALS = 1,
    MESH_UVS = 2,
    MESH_COLORS = 4,
    MESH_FACE_COLORS = 8,
    MESH_SECOND_UVS = 16,
} MeshAttribute;

typedef enum { PRIMITIVE_TRIANGLES, PRIMITIVE_POINTS, PRIMITIVE_LINES } PrimitiveKind;

/* A mesh owns its arrays, which are malloc'd. Every index is within the array that it is for. A
 * triangle's normal is (second - first) x (third - first): in the left-handed world, its corners
 * run clockwise when seen from the front. */
typedef struct Mesh {
    PrimitiveKind kind;
    uint32_t vertex_count;
    uint32_t triangle_count, line_count; /* 0, unless it is of that kind */
    float *positions;                    /* x, y, z for each vertex */
    uint32_t *indices;                   /* three for each triangle, or two for each line */

    /* The rest are optional. */
    float *normals; /* x, y, z, of any length; where they are zero, faces are flat */
    float *uvs;     /* u, v, with (0, 0) at a texture's top left */
    uint32_t *normal_indices, *uv_indices; /* in place of `indices`, for those two */
    float *second_uvs;                     /* for some of a material's maps; indexed as `uvs` are */
    Pixel *colors, *face_colors; /* for each vertex, or triangle or line; not premultiplied */
    float *values, *face_values; /* of a field, likewise, less `value_offset`; NaN if missing */
    double value_offset;
    struct Deformation *deformation; /* its skinning weights and morph targets */
    struct SplatSet *splats;         /* finished; the points are their centres */

    /* Set when it is added to an asset. */
    Bounds bounds; /* of the vertices that are drawn */
    MeshletSet meshlets;
} Mesh;

/* Its triangles, points or lines. */
static inline uint32_t mesh_primitive_count(const Mesh *mesh)
{
    return mesh->kind == PRIMITIVE_POINTS ? mesh->vertex_count
                                          : mesh->triangle_count + mesh->line_count;
}

static inline int mesh_corners_per_primitive(const Mesh *mesh)
{
    return mesh->kind == PRIMITIVE_TRIANGLES ? 3 : mesh->kind == PRIMITIVE_LINES ? 2 : 1;
}

/* The length of `indices`. */
static inline size_t mesh_index_count(const Mesh *mesh)
{
    return 3 * (size_t)mesh->triangle_count + 2 * (size_t)mesh->line_count;
}

/* The length of `face_colors`. */
static inline uint32_t mesh_face_count(const Mesh *mesh)
{
    return mesh->triangle_count + mesh->line_count;
}

/* One array of `count` zeroed 32-bit numbers, with its padding. NULL if memory runs out. */
void *mesh_allocate_numbers(size_t count);

/* Zeroed arrays: positions, indices, and the MeshAttribute flags in `attributes`. With no
 * triangles it is a point cloud. On failure the mesh is empty. */
bool mesh_allocate(Mesh *mesh, uint32_t vertex_count, uint32_t triangle_count, unsigned attributes,
                   Error *error);

/* The same for line segments, whose only attributes are MESH_COLORS and MESH_FACE_COLORS. */
bool mesh_allocate_lines(Mesh *mesh, uint32_t vertex_count, uint32_t line_count,
                         unsigned attributes, Error *error);
void mesh_free(Mesh *mesh);

/* Of all its vertices, even those that no triangle uses. */
Bounds mesh_bounds(const Mesh *mesh);

static inline Vec3 mesh_position(const Mesh *mesh, uint32_t vertex)
{
    return vec3_from_floats(mesh->positions + 3 * (size_t)vertex);
}

static inline Vec3 mesh_corner(const Mesh *mesh, uint32_t triangle, int corner)
{
    return mesh_position(mesh, mesh->indices[3 * (size_t)triangle + (size_t)corner]);
}

/* The corners of all its primitives in one sequence: a point has one, a line two and a triangle
 * three. */
static inline uint64_t mesh_corner_count(const Mesh *mesh)
{
    return mesh->kind == PRIMITIVE_POINTS ? mesh->vertex_count : mesh_index_count(mesh);
}

static inline Vec3 mesh_corner_at(const Mesh *mesh, uint64_t corner)
{
    return mesh_position(mesh,
                         mesh->kind == PRIMITIVE_POINTS ? (uint32_t)corner : mesh->indices[corner]);
}

/* Points out of the triangle's front. Its length is twice the triangle's area. */
static inline Vec3 mesh_face_normal(const Mesh *mesh, uint32_t triangle)
{
    return vec3_triangle_normal(mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                                mesh_corner(mesh, triangle, 2));
}

#endif
