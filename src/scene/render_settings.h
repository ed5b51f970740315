/* The choices that a user has over the way a world is drawn. */
#ifndef SCENE_RENDER_SETTINGS_H
#define SCENE_RENDER_SETTINGS_H

#include "base/pixel.h"
#include "math/vec3.h"

#include <stdbool.h>

typedef enum {
    EFFECT_SKY = 1,
    EFFECT_GRID = 2,
    EFFECT_SHADOWS = 4,
    EFFECT_OCCLUSION = 8,
} Effect;

enum { EFFECT_COUNT = 4 };

typedef enum {
    SHADING_SMOOTH,
    SHADING_FLAT,    /* each face has its own normal */
    SHADING_UNLIT,   /* the surface's own colour */
    SHADING_WIRE,    /* the edges that can be seen */
    SHADING_NORMALS, /* x, y and z as red, green and blue */
    SHADING_DEPTH,   /* nearer is brighter */
    SHADING_COUNT
} ShadingMode;

typedef enum { PROJECTION_PERSPECTIVE, PROJECTION_ORTHO, PROJECTION_COUNT } Projection;

/* As users type them. Effect 1 << i is named by entry i. */
extern const char *const EFFECT_NAMES[EFFECT_COUNT];
extern const char *const SHADING_NAMES[SHADING_COUNT];
extern const char *const PROJECTION_NAMES[PROJECTION_COUNT];

/* A plane that cuts away all but the ground where dot(point, normal) > offset, in the world. */
typedef struct {
    bool is_on;
    Vec3 normal; /* of unit length */
    double offset;
} Section;

typedef struct {
    unsigned effects; /* Effect flags */
    ShadingMode shading;
    Projection projection; /* for whatever makes the rasterizer's matrices */
    float point_scale;     /* multiplies the size of a cloud's points; 0 counts as 1 */
    Pixel background;      /* where there is no sky; 0 is transparent */
    Section section;
    bool with_edges;      /* the renderer inks the feature edges */
    bool leaves_cut_open; /* the section has no cap, so back faces are culled as usual */
    float lod_tolerance;  /* details of a mesh that are smaller than this many samples may be left
                             out */
    float budget_scale;   /* with a tolerance, multiplies the budget of work; 0 counts as 1 */
    bool shades_coarsely; /* smooth surfaces may be shaded less often than they are sampled */
} RenderSettings;

#endif
