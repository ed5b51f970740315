/* Saves VTK files with a field of points, for the readers to be timed on. Each has `count` cells,
 * rounded down to whole layers. Numbers go out as they lie in memory, which must be little-endian.
 */
#ifndef BENCH_VTK_FILES_H
#define BENCH_VTK_FILES_H

#include "base/error.h"

#include <stdint.h>

/* A bar of tetrahedra, as legacy text or as compressed XML. */
bool vtk_files_save_legacy(const char *path, uint32_t count, Error *error);
bool vtk_files_save_vtu(const char *path, uint32_t count, Error *error);

/* A sheet of quads, as compressed XML. */
bool vtk_files_save_vtp(const char *path, uint32_t count, Error *error);

#endif
