#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/error.h"
#include "math/bounds.h"

typedef struct {
    Bounds bounds;    /* of what there is to look at */
    Vec3 home;        /* where a flight starts */
    double near, far; /* the nearest and farthest distances drawn */
} Scene;

void scene_free(Scene *scene);

#endif
