/* VTK's legacy and XML files, as the surfaces of their cells. */
#ifndef IMPORT_VTK_VTK_H
#define IMPORT_VTK_VTK_H

#include "import/reader.h"

extern const Reader VTK_READER;

/* For parallel files and files of blocks, which only name others. */
extern const Reader VTK_INDEX_READER;

#endif
