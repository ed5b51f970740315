/* VTK's XML syntax, for each kind of dataset, and for files that only name others. */
#ifndef IMPORT_VTK_XML_H
#define IMPORT_VTK_XML_H

#include "import/vtk/file.h"

/* Adds the file's pieces, or its links. Needs expat. */
bool vtk_parse_xml(VtkFile *file, Error *error);

#endif
