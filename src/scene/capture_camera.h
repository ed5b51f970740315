/* A camera that took one of the photographs from which a model was reconstructed. */
#ifndef SCENE_CAPTURE_CAMERA_H
#define SCENE_CAPTURE_CAMERA_H

#include "math/vec3.h"

#include <stddef.h>

/* In its asset's coordinates. */
typedef struct {
    Vec3 position, look, up;        /* the two directions are perpendicular, and of length 1 */
    double half_width, half_height; /* of its image, at a distance of 1 */
    size_t name;                    /* the offset of the image's name in the asset's `names` */
} CaptureCamera;

#endif
