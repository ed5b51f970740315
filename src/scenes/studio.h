/* The studio: shows a user's model upright, lit, and on a floor to its scale. */
#ifndef SCENES_STUDIO_H
#define SCENES_STUDIO_H

#include "scene/world.h"

/* Makes `world` of `model`, which it takes over. That is in its own right-handed coordinates, has
 * its bounds, and is not empty. This is the one place where they become the world's: `up` becomes
 * y, the model's front faces -z, and the middle of its box is the origin. Lengths stay. The
 * conversion is kept in `world->space`.
 *
 * A cloud without colours gets them by height. Fails on a model too large or too small to draw.
 * Call world_free() either way. */
bool studio_set_up(World *world, Asset *model, Axis up, Error *error);

/* From a model's axes to the world's, where the unit vector `up` is to become y. */
Mat4 studio_turn_for(Vec3 up);

/* As studio_set_up(), for any `up`. `subject` is the box to frame, after that turn. */
bool studio_set_up_tilted(World *world, Asset *model, Vec3 up, Bounds subject, Error *error);

/* Makes a studio's floor, haze and far plane suit a subject with other bounds, in the world. Then
 * call world_update(). */
void studio_fit_floor(World *world, Bounds bounds);

#endif
