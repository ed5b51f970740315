/* The coordinate reference system of a LAS file, from its GeoTIFF keys or its well-known text. */
#ifndef IMPORT_LAS_CRS_H
#define IMPORT_LAS_CRS_H

#include "import/reader.h"

typedef struct {
    Coordinates coordinates;
    double height_unit; /* in metres; 1 unless the file says feet */
} LasCrs;

/* The file's header must be whole. Records that are cut short are ignored. */
LasCrs las_crs_read(const Reading *reading);

#endif
