/* The words of the viewer's status line. */
#ifndef APP_STATUS_H
#define APP_STATUS_H

#include "base/buffer.h"
#include "camera/camera.h"

typedef struct {
    const Camera *camera;
    double frame_rate;
    bool invert_pitch;
} Status;

/* Replaces the contents of `line` with a string of at most `columns` characters. It starts with the
 * camera's type, and leaves out whole any later part that does not fit. */
void status_write(Buffer *line, Status status, int columns);

#endif
