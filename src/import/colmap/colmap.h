/* COLMAP's sparse models, binary or text: coloured points, and the cameras that saw them. */
#ifndef IMPORT_COLMAP_COLMAP_H
#define IMPORT_COLMAP_COLMAP_H

#include "import/reader.h"

/* It is known by its file's name, and not by the content: see folder.h. */
extern const Reader COLMAP_READER;

#endif
