/* Meshes of simple shapes. The square and the cylinder are centred on the origin, with normals. */
#ifndef SCENE_SOLIDS_H
#define SCENE_SOLIDS_H

#include "scene/mesh.h"

/* Two triangles at y = 0, facing up. A texture covers it once, with its top toward +z. */
bool solids_square(Mesh *mesh, double half_side, Error *error);

/* A level square with a square hole, in rings that double in size so that no triangle is a long
 * sliver. A texture repeats on it, lying as on a solids_square() that fills the hole. */
bool solids_surround(Mesh *mesh, double hole_half_side, uint32_t rings, Error *error);

typedef struct {
    double radius, length;
    uint32_t slices; /* around it */
    uint32_t stacks; /* along it */
} Cylinder;

/* Capped, about the z axis. */
bool solids_cylinder(Mesh *mesh, Cylinder cylinder, Error *error);

typedef struct {
    double x, y;
} Point2;

typedef struct {
    const Point2 *points;
    uint32_t count;
} Outline;

/* A convex outline, which runs anticlockwise, drawn out from z = -0.5 to 0.5. Its faces are flat.
 */
bool solids_prism(Mesh *mesh, Outline outline, Error *error);

/* An outline turned about the y axis. Where it rises, the surface faces outward. The MeshAttribute
 * flags in `attributes` give zeroed arrays, for the caller to fill in. */
bool solids_lathe(Mesh *mesh, Outline outline, uint32_t slices, unsigned attributes, Error *error);

#endif
