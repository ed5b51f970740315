/* The texture on the colonnade's floor. */
#ifndef SCENE_SAND_H
#define SCENE_SAND_H

#include "scene/texture.h"

/* Desert sand with soft patches and wind ripples. It tiles. The caller frees it. */
Texture *sand_texture(Error *error);

#endif
