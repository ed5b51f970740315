/* What surrounds the things in a world: the light, the sky, the floor's grid and the clip planes.
 */
#ifndef SCENE_ENVIRONMENT_H
#define SCENE_ENVIRONMENT_H

#include "math/bounds.h"
#include "scene/material.h"
#include "scene/terrain.h"

typedef enum {
    LIGHTING_PHYSICAL,    /* metal-roughness, in linear light, and then a tone curve */
    LIGHTING_BLINN_PHONG, /* Direct3D's fixed function, on the colours as they are stored */
} LightingModel;

/* One distant light, and the light from all around. Colours are linear, and 1 lights a white
 * surface to white. */
typedef struct {
    LightingModel model;
    Vec3 direction; /* in which the light travels; of unit length */
    Color diffuse;
    Color ambient_above, ambient_below; /* on a matte surface that faces up, and down */
    float fill; /* white light from the eye, on all but the ground: it gives shade its form */

    Color zenith, horizon, nadir; /* what a mirror shows in those directions */
    float softboxes;              /* how bright it shows a studio's lights to be */

    float specular; /* only for Blinn-Phong */
} Light;

/* The background, and the haze that fades into it. Colours are as displayed. */
typedef struct {
    Color zenith, horizon, nadir;
    Color sunward; /* the horizon's colour under the sun */
    Color sun;     /* black for none */
    bool has_clouds;
    Color cloud_lit, cloud_shaded;
    double haze_distance; /* at which things have faded half way to the horizon's colour */
    float mist;           /* in a terrain's valleys: its optical depth for a metre, at the water */
} Sky;

/* Lines on the ground, parallel to x and z. One of each passes through `center`. */
typedef struct {
    Vec3 center;
    double spacing;
    int reach;        /* the number of lines on each side of the middle one */
    float line_width; /* as a share of the spacing */
    Color color;      /* in place of the texture's; the material's multiplies it */
    bool is_faint;    /* under a cloud, whose points are no thicker than its lines */
} FloorGrid;

typedef enum { SKY_STUDIO, SKY_CLEAR, SKY_CLOUDY, SKY_COUNT } SkyKind;

/* What the light and the sky follow from: see sky.h. */
typedef struct {
    SkyKind kind;
    Vec3 to_sun;          /* of unit length */
    Color ground;         /* its usual colour, which tints the light from below */
    double haze_distance; /* outdoors */
} SkySettings;

/* The level surface that mirrors the world: a terrain's lakes, or materials that are water. */
typedef struct {
    double level;
    double ripple_length; /* 0 if there is no water */
} Water;

typedef struct {
    Terrain terrain;
    Water water;
    double ground_grain; /* the size of the mottling on ground that is near the eye, or 0 */
    SkySettings sky_settings;
    Light light;
    float exposure_boost; /* all but the ground gets this many times its light again */
    Sky sky;
    FloorGrid grid;
    Bounds shadow_casters; /* what the shadow map covers; if it has no size, the subject */
    double near, far;      /* the nearest and farthest distances drawn */
    double min_near; /* if not 0, the near plane comes in this far as the eye nears the subject */
} Environment;

#endif
