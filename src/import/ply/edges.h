/* A PLY file's edge element, whose records are lines from `vertex1` to `vertex2`. */
#ifndef IMPORT_PLY_EDGES_H
#define IMPORT_PLY_EDGES_H

#include "import/ply/records.h"

/* A zeroed PlyEdges is empty. */
typedef struct {
    uint32_t *ends; /* two for each */
    Pixel *colors;  /* or NULL */
    uint32_t count;
} PlyEdges;

/* Reads the element that `records` has begun. Edges whose vertices are not there are left out, with
 * a warning. */
bool ply_edges_read(PlyRecords *records, uint32_t vertex_count, PlyEdges *edges, Error *error);
void ply_edges_free(PlyEdges *edges);

#endif
