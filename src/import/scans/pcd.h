/* PCD: the Point Cloud Library's files. */
#ifndef IMPORT_PCD_H
#define IMPORT_PCD_H

#include "import/reader.h"

extern const Reader PCD_READER;

#endif
