/* Meshes of simple shapes. The square and the cylinder are centred on the origin, with normals.
 *
 * The caller frees the mesh. On failure it is empty. */
#ifndef GEOMETRY_GENERATE_H
#define GEOMETRY_GENERATE_H

#include "geometry/mesh.h"
#include "math/point2.h"

/* Two triangles at y = 0, facing up. A texture covers it once, with its top toward +z. */
bool generate_square(Mesh *mesh, double half_side, Error *error);

/* A horizontal square with a square hole, in rings that double in size so that no triangle is a
 * long sliver. A texture repeats on it, lying as on a generate_square() that fills the hole. */
bool generate_surround(Mesh *mesh, double hole_half_side, uint32_t rings, Error *error);

typedef struct {
    double radius, length;
    uint32_t slices; /* around it */
    uint32_t stacks; /* along it */
} Cylinder;

/* Capped, about the z axis. */
bool generate_cylinder(Mesh *mesh, Cylinder cylinder, Error *error);

typedef struct {
    const Point2 *points;
    uint32_t count;
} Outline;

/* A convex, anticlockwise outline, extruded from z = -0.5 to 0.5. Its faces are flat. */
bool generate_prism(Mesh *mesh, Outline outline, Error *error);

/* A surface of revolution: an outline turned about the y axis. Where it rises, the surface faces
 * outward. The MeshAttribute flags in `attributes` give zeroed arrays, for the caller to fill in.
 */
bool generate_lathe(Mesh *mesh, Outline outline, uint32_t slices, unsigned attributes,
                    Error *error);

#endif
