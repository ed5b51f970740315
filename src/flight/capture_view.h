/* Looking through the cameras that captured a model: see scene/capture_camera.h. */
#ifndef FLIGHT_CAPTURE_VIEW_H
#define FLIGHT_CAPTURE_VIEW_H

#include "flight/camera_commands.h"

typedef struct {
    Pose pose;
    double fov;       /* vertical, in radians: the least that shows the whole photograph */
    const char *name; /* the photograph's; it is the file's text, and lasts as long as the world */
} CaptureView;

/* Of the model that is on show. */
size_t capture_view_count(const World *world);

/* For a picture `aspect` times as wide as it is high. */
CaptureView capture_view(const World *world, size_t index, double aspect);

/* By the photograph's name, or by a number from 0. */
bool capture_view_find(const World *world, const char *word, size_t *index, Error *error);

#endif
