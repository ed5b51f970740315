/* VTK's legacy syntax: lines of keywords, each followed by its numbers, as text or big-endian. */
#ifndef IMPORT_VTK_LEGACY_H
#define IMPORT_VTK_LEGACY_H

#include "import/vtk/file.h"

bool vtk_is_legacy(const char *bytes);

/* Adds the file's one piece. */
bool vtk_parse_legacy(VtkFile *file, Error *error);

#endif
