/* LAZ and COPC: LAS whose points are compressed. LASzip unpacks them, in the helper. */
#ifndef IMPORT_LAZ_H
#define IMPORT_LAZ_H

#include "import/reader.h"

typedef bool LasReader(Reading *reading, Error *error);

/* Calls `read` for the LAS file that this one unpacks to. */
bool laz_read(Reading *reading, LasReader *read, Error *error);

#endif
