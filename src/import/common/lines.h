/* Lines over the vertices that a file also has for its faces or points. */
#ifndef IMPORT_LINES_H
#define IMPORT_LINES_H

#include "import/model.h"

/* All of a file's vertices, and its lines. Nothing here is taken over. */
typedef struct {
    const float *positions;
    const Pixel *colors; /* or NULL */
    const float *values; /* or NULL; as a mesh has them */
    double value_offset;
    uint32_t vertex_count;
    Vec3 origin;
    const uint32_t *ends;     /* two for each line, each below `vertex_count` */
    const Pixel *line_colors; /* or NULL; they take the place of `colors` */
    uint32_t line_count;
} LineSource;

/* Adds a mesh of the lines, with only the vertices that they use. */
bool lines_add(Model *model, const LineSource *source, Error *error);

/* Adds a cloud of the other vertices, if there are any. */
bool lines_add_loose_points(Model *model, const LineSource *source, Error *error);

#endif
