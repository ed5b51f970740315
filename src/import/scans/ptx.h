/* Leica PTX: laser scans in text, each with a transform to the site's coordinates. */
#ifndef IMPORT_PTX_H
#define IMPORT_PTX_H

#include "import/reader.h"

extern const Reader PTX_READER;

#endif
