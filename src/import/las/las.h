/* LAS: point clouds from airborne and ground surveys. */
#ifndef IMPORT_LAS_H
#define IMPORT_LAS_H

#include "import/reader.h"

extern const Reader LAS_READER;

#endif
