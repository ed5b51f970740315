/* The endless mountains. */
#ifndef SCENES_MOUNTAINS_H
#define SCENES_MOUNTAINS_H

#include "scene/world.h"

/* The same seed always gives the same mountains. */
void mountains_build(World *world, uint32_t seed, double scale);

#endif
