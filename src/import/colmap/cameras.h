/* The files `cameras`, which has the lenses, and `images`, which has a pose for each photograph. */
#ifndef IMPORT_COLMAP_CAMERAS_H
#define IMPORT_COLMAP_CAMERAS_H

#include "import/reader.h"

enum { COLMAP_MAX_IMAGES = 1000 * 1000 };

/* Gives the asset a camera for each image, in the natural order of their names. If either file is
 * not beside the one that is being read, it only warns. */
bool colmap_read_cameras(Reading *reading, Error *error);

#endif
