/* Stepping through the records of a PLY file, whatever their encoding. */
#ifndef IMPORT_PLY_RECORDS_H
#define IMPORT_PLY_RECORDS_H

#include "import/ply/header.h"

typedef struct {
    double *items;
    size_t count, capacity;
} PlyList;

/* Set the first three fields, and zero the rest. */
typedef struct {
    Reading *reading;
    PlyEncoding encoding;
    const char *at;

    const PlyElement *element;
    size_t done;      /* how many of its records have been read */
    const char *kept; /* its bytes before this have been discarded */

    /* The last record read, and where it starts. */
    double values[PLY_ROLE_COUNT];
    PlyList corners, corner_uvs;
    const char *start;
    double *row;    /* if set to a malloc'd array, it takes each property's value, not `values` */
    double *unused; /* if set, it takes the value of each property without a role; borrowed */
} PlyRecords;

void ply_records_free(PlyRecords *records);

/* Goes to the first record of an element that starts at `at`. */
void ply_records_begin(PlyRecords *records, const PlyElement *element, const char *at);

/* Reads one of the element's records, and, unless into `row`, now and then reports progress. */
bool ply_records_next(PlyRecords *records, Error *error);

/* Skips the rest of them. */
bool ply_records_skip(PlyRecords *records, Error *error);

/* Says where the last record is, in the error that it caused. Returns false. */
bool ply_records_locate_error(const PlyRecords *records, Error *error);

/* A fast path for the commonest faces: binary, with a byte for the count, 32-bit indices, and
 * nothing else. Copies up to `most` records to `indices`, while they are triangles of vertices
 * below `vertex_count`, and returns how many. The element cannot be read again. */
size_t ply_records_copy_triangles(PlyRecords *records, uint32_t *indices, size_t most,
                                  uint32_t vertex_count);

/* The same for vertices: copies only their positions, relative to `origin`, if those are binary
 * floats. */
size_t ply_records_copy_positions(PlyRecords *records, float *positions, size_t most, Vec3 origin);

#endif
