/* Saves a mesh's positions and triangles, for the readers to be timed on. */
#ifndef BENCH_MESH_FILE_H
#define BENCH_MESH_FILE_H

#include "geometry/mesh.h"

/* PLY and STL are binary. Numbers go out as they lie in memory, which must be little-endian. */
typedef enum { MESH_FILE_PLY, MESH_FILE_STL, MESH_FILE_OBJ, MESH_FILE_COUNT } MeshFile;

extern const char *const MESH_FILE_EXTENSIONS[MESH_FILE_COUNT];

bool mesh_file_save(const Mesh *mesh, MeshFile format, const char *path, Error *error);

#endif
