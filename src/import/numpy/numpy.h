/* NumPy's .npy and .npz files: points, meshes and grids of heights. */
#ifndef IMPORT_NUMPY_NUMPY_H
#define IMPORT_NUMPY_NUMPY_H

#include "import/reader.h"

extern const Reader NUMPY_READER;

#endif
