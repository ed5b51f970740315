/* Surfaces that are coloured by data: see color_scale.h. */
#ifndef RASTER_SHADING_KERNEL_SCALE_H
#define RASTER_SHADING_KERNEL_SCALE_H

#include "raster/shading/kernel_interpolate.h"
#include "scene/fields/color_scale.h"

/* Interpolates each sample's value, and then replaces its colour with that value's. It keeps a
 * colour that the mesh or its material has already. On a continuous scale it sets `brightness` too,
 * so that drawings without colour show the value. */
void KERNEL(kernel_scale_colors)(const Batch *batch, Interpolants *interpolants, Shading *shading);

/* Lighting that only dims a colour a little, so that it can still be found in the legend. A
 * triangle needs its `lambert`. */
void KERNEL(kernel_scale_light)(const FrameSetup *setup, const Batch *batch, Shading *shading);

#endif
