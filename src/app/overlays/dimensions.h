/* A document's bounding box and its size, in the model's own axes and unit. */
#ifndef APP_OVERLAYS_DIMENSIONS_H
#define APP_OVERLAYS_DIMENSIONS_H

#include "app/document/document.h"
#include "render/annotations.h"

typedef struct {
    char text[32];
} LengthText;

/* As "12.5 mm". `unit` is as in Document. A unit that has no name is converted to metres. */
LengthText dimensions_length(double length, double unit);

typedef struct {
    char text[112];
} SizeText;

/* As "x 60 mm, y 31 mm, z 48 mm". */
SizeText dimensions_size(const Document *document);

/* The sides of the box that face the camera, and a length along each axis. */
void dimensions_annotate_cells(Annotations *annotations, const Document *document,
                               const CameraState *state, Projection projection);

/* Pixels have room for dimension lines beside the box's outline. An axis that points at the eye
 * gets none. */
void dimensions_annotate_image(Annotations *annotations, const Document *document,
                               const CameraState *state, Projection projection);

#endif
