/* What the mountains and a user's grid of heights have in common. */
#ifndef SCENES_TERRAIN_SCENE_H
#define SCENES_TERRAIN_SCENE_H

#include "scene/world.h"

/* Gives the world that terrain, with the sky, the haze and the water that suit one. */
void terrain_scene_set_up(World *world, Terrain terrain);

#endif
