/* The skies that a user can choose, and the light that each gives at any height of the sun. */
#ifndef SCENE_SKY_H
#define SCENE_SKY_H

#include "scene/environment.h"

/* As users type them. */
extern const char *const SKY_NAMES[SKY_COUNT];

/* Toward a sun that stands so many degrees clockwise from north (+z), and up from the horizon. */
Vec3 sky_sun_direction(double azimuth, double elevation);

/* The reverse. The azimuth is from -180 to 180. */
void sky_sun_angles(Vec3 to_sun, double *azimuth, double *elevation);

/* Sets the environment's `sky_settings`, and from them its light and its sky. */
void sky_apply(Environment *environment, SkySettings settings);

#endif
