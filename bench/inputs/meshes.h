/* Meshes of any size, to measure with. */
#ifndef BENCH_MESHES_H
#define BENCH_MESHES_H

#include "geometry/mesh.h"

/* A closed, bumpy ball about the origin, of radius 0.85 to 1.15, with smooth normals. Its triangles
 * face outward and are of much the same size, and neighbours lie near each other in memory. */
bool meshes_bumpy(Mesh *mesh, uint32_t about_triangles, Error *error);

/* Only the vertices of such a ball, without normals. */
bool meshes_bumpy_cloud(Mesh *mesh, uint32_t about_points, Error *error);

/* Gives each vertex a colour, in smooth bands across all three axes. On failure it frees the mesh.
 */
bool meshes_color(Mesh *mesh, Error *error);

/* The triangles of a box. Bits 2, 1 and 0 of a corner's index are its x, y and z. */
extern const uint32_t MESHES_BOX[12][3];

#endif
