/* What differs between a perspective and an orthographic view, for vectors: see viewport.h. */
#ifndef RASTER_SETUP_KERNEL_PROJECTION_H
#define RASTER_SETUP_KERNEL_PROJECTION_H

#include "math/triples.h"
#include "raster/setup/viewport.h"

/* As viewport_depth(). */
LANES_INLINE Floats depths_from_w(const Viewport *viewport, Floats w)
{
    float per_focus = viewport->per_focus;
    return viewport_is_ortho(viewport) ? (viewport->far - w) * per_focus * per_focus + per_focus
                                       : 1 / w;
}

LANES_INLINE Floats depths_to_w(const Viewport *viewport, Floats inv_w)
{
    float focus = viewport->focus;
    return viewport_is_ortho(viewport) ? viewport->far - (inv_w * focus - 1) * focus : 1 / inv_w;
}

/* What lengths across the view are multiplied by, at these depths. */
LANES_INLINE Floats depths_to_scale(const Viewport *viewport, Floats inv_w)
{
    return viewport_is_ortho(viewport) ? floats_all(viewport->per_focus) : inv_w;
}

LANES_INLINE Triples rays_through(const Rays *rays, Floats x, Floats y)
{
    Triples row = triples_advance(triples_all(rays->first), triples_all(rays->per_y), y);
    return triples_advance(row, triples_all(rays->per_x), x);
}

/* The direction in which sample (x, y) looks. */
LANES_INLINE Triples rays_direction(const Viewport *viewport, const Rays *rays, Floats x, Floats y)
{
    return viewport_is_ortho(viewport) ? triples_all(rays->ahead) : rays_through(rays, x, y);
}

/* From the eye to what sample (x, y) shows, multiplied by depths_to_scale(). */
LANES_INLINE Triples rays_to_surface(const Viewport *viewport, const Rays *rays, Floats x, Floats y,
                                     Floats inv_w)
{
    Triples ray = rays_through(rays, x, y);
    if (!viewport_is_ortho(viewport))
        return ray;
    return triples_advance(ray, triples_all(rays->ahead),
                           viewport->far * viewport->per_focus - inv_w * viewport->focus);
}

#endif
