/* Draws the shadow map, and keeps it from frame to frame for as long as it is valid. */
#ifndef RASTER_SHADOW_PASS_H
#define RASTER_SHADOW_PASS_H

#include "raster/bands.h"
#include "raster/shading/shadow_map.h"

/* What the shadow map was drawn for. */
typedef struct {
    uint64_t revision; /* 0 if it is not whole */
    double seconds;    /* of the pose; NAN if it lacks the moving items */
    bool is_exact;
    float lod_tolerance;
} ShadowContents;

/* Set the first four, and zero the rest. */
typedef struct {
    Pool *pool;
    VisibilityKernel *visibility;
    FrameSetup *setup; /* these two are scratch space, which the picture then reuses */
    Bands *bands;
    ShadowMap map;
    ShadowContents contents;
} ShadowPass;

/* Makes `map` suit the list and the picture. A moving frame cannot wait for an exact map of a large
 * model, and uses a coarse one until a still needs the other. */
bool shadow_pass_update(ShadowPass *pass, const DrawList *list, const RasterRequest *picture,
                        Error *error);

/* The next update draws the map again. */
void shadow_pass_forget(ShadowPass *pass);

#endif
