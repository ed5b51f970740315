/* The arrays of NumPy's .npy format, versions 1 to 3: a header in Python's syntax, then numbers. */
#ifndef IMPORT_NUMPY_ARRAY_H
#define IMPORT_NUMPY_ARRAY_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { NPY_MAX_AXES = 8, NPY_MAX_ARRAYS = 1024, NPY_MAX_HEADER = 1 << 20, NPY_NAME_SIZE = 64 };

typedef enum {
    NPY_FLOAT,
    NPY_SIGNED,
    NPY_UNSIGNED, /* or boolean */
    NPY_OTHER,    /* text, dates, complex numbers and long doubles */
    NPY_PICKLED,  /* Python objects, or a part of an array that has some */
} NpyKind;

/* Each member of a structured array is an array of its own, whose axes follow those of the whole.
 */
typedef struct {
    char name[NPY_NAME_SIZE];
    NpyKind kind;
    size_t item_size;
    bool is_big_endian;
    int rank; /* axes of length 1 are left out */
    size_t shape[NPY_MAX_AXES], strides[NPY_MAX_AXES];
    size_t count;  /* of its numbers */
    size_t offset; /* of the first, in its .npy file */
    size_t end;    /* the size that the file must have */
    size_t file;   /* which .npy file of an archive that is */
    bool is_member;
    bool is_used; /* the reader has given it a meaning */
} NpyArray;

/* A zeroed NpyList is empty. Free its `items`. */
typedef struct {
    NpyArray *items;
    size_t count, capacity;
} NpyList;

bool npy_has_signature(const char *bytes, size_t size);

/* Where the header ends, by the first 12 bytes. */
size_t npy_header_end(const char *bytes);

/* Appends the arrays that a file's header describes. A zero byte follows the `size` bytes. */
bool npy_read_header(NpyList *list, const char *bytes, size_t size, const char *name, size_t file,
                     Error *error);

/* As Python prints it: "(100, 3)". */
typedef struct {
    char text[24 * NPY_MAX_AXES];
} NpyShapeText;

NpyShapeText npy_shape_text(const NpyArray *array);

enum { NPY_NO_AXIS = -1 };

/* An array of numbers as a table. The columns run along one axis, and the rows along all the
 * others, the last fastest. */
typedef struct {
    const NpyArray *array;
    const char *file; /* the bytes of its .npy file */
    int column_axis;  /* NPY_NO_AXIS for a single column */
    size_t rows, columns;
} NpyTable;

NpyTable npy_table(const NpyArray *array, const char *file, int column_axis);

/* Of the number's bytes, in the machine's order. */
uint64_t npy_bits(const NpyTable *table, size_t row, size_t column);
double npy_value(const NpyTable *table, size_t row, size_t column);

#endif
