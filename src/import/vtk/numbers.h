/* Reading the numbers of a VTK array in order, whatever its type and encoding. */
#ifndef IMPORT_VTK_NUMBERS_H
#define IMPORT_VTK_NUMBERS_H

#include "import/vtk/file.h"

enum { VTK_BATCH = VTK_MAX_COMPONENTS };

typedef struct {
    VtkFile *file;
    VtkArray array;
    const char *what;
    const char *at, *end; /* the text that is left, or all the binary numbers */
    char *unpacked;       /* holds those, unless the file does */
    size_t count, done;

    /* From vtk_numbers_next(): whole tuples, the first of which has the index `first`. */
    double batch[VTK_BATCH];
    size_t first, tuple_count;
} VtkNumbers;

/* As the count of tuples: all that the array has. */
#define VTK_ALL SIZE_MAX

/* Fails unless the array is long enough for so many tuples, so the caller may then allocate for
 * `count` numbers. `what` names it in errors. Call vtk_numbers_close() in any case. */
bool vtk_numbers_open(VtkNumbers *numbers, VtkFile *file, const VtkArray *array, size_t tuples,
                      const char *what, Error *error);
void vtk_numbers_close(VtkNumbers *numbers);

/* Zeroed room for what is read: `size` bytes for each tuple, with a mesh's padding. NULL on
 * failure. */
void *vtk_numbers_allocate(const VtkNumbers *numbers, size_t size, Error *error);

static inline bool vtk_numbers_are_left(const VtkNumbers *numbers)
{
    return numbers->done < numbers->count;
}

/* Reads the next batch. */
bool vtk_numbers_next(VtkNumbers *numbers, Error *error);

/* Counts, offsets or indices: whole numbers up to VTK_MAX_COUNT. A zeroed VtkIndices is empty. */
typedef struct {
    uint32_t *items; /* malloc'd */
    size_t count, capacity;
} VtkIndices;

/* Appends `count` numbers of the array, or VTK_ALL. */
bool vtk_indices_read(VtkIndices *indices, VtkFile *file, const VtkArray *array, size_t count,
                      const char *what, Error *error);
bool vtk_indices_append(VtkIndices *indices, const uint32_t *items, size_t count, Error *error);

static inline bool vtk_indices_add(VtkIndices *indices, size_t item, Error *error)
{
    return vtk_indices_append(indices, &(uint32_t){(uint32_t)item}, 1, error);
}

#endif
