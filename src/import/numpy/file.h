/* The named arrays of a .npy file, or of a .npz archive of them, which are unpacked on demand. */
#ifndef IMPORT_NUMPY_FILE_H
#define IMPORT_NUMPY_FILE_H

#include "import/io/archive.h"
#include "import/numpy/array.h"

/* Set `reading`, and zero the rest. */
typedef struct {
    Reading *reading;
    NpyList arrays;
    Archive archive;
    Buffer *parts; /* NULL unless it is an archive */
} NpyFile;

/* Lists the arrays. The caller calls npy_file_close() in any case. */
bool npy_file_open(NpyFile *file, Error *error);
void npy_file_close(NpyFile *file);

/* Makes the numbers of an array readable, as npy_table() arranges them. */
bool npy_file_load(NpyFile *file, const NpyArray *array, int column_axis, NpyTable *table,
                   Error *error);

/* Frees what was unpacked for that array alone. */
void npy_file_release(NpyFile *file, const NpyArray *array);

#endif
