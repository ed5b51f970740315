/* Gathers a reader's points, storing them relative to an origin that keeps their precision. */
#ifndef IMPORT_CLOUD_H
#define IMPORT_CLOUD_H

#include "import/common/origin.h"
#include "import/reader.h"

/* Zero it, then set `has_colors` and, if the file says, `coordinates`. */
typedef struct {
    bool has_colors;
    Coordinates coordinates;
    Mesh mesh;
    size_t position_capacity, color_capacity;
    Origin origin;
} Cloud;

/* Refuses to go past the limit. */
bool cloud_add(Cloud *cloud, Vec3 point, Pixel color, Error *error);

/* Hands the points to the model if `ok`, with their values from fields.h, and else frees them. */
bool cloud_finish(Cloud *cloud, bool ok, Model *model, Error *error);

/* From red, green and blue that run from 0 to `full`. */
Pixel cloud_color(const double channels[3], double full);

#endif
