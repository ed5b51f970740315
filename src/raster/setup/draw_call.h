/* A draw call: one item of the draw list, set up for one frame. */
#ifndef RASTER_SETUP_DRAW_CALL_H
#define RASTER_SETUP_DRAW_CALL_H

#include "raster/setup/viewport.h"

/* The opaque layer is drawn first. Then the transparent surfaces in front of it are blended over
 * it, from back to front. */
typedef enum { LAYER_OPAQUE, LAYER_TRANSPARENT } Layer;

/* An item that is in the frustum, in one layer. Each of its triangles or points has an id:
 * `first_id` plus its index. */
typedef struct {
    const Mesh *mesh;
    const MeshletSet *meshlets; /* the mesh's own or, for a simplified mesh, its original's */
    const Material *material;
    unsigned flags; /* ItemFlag */
    size_t instance;
    int32_t first_id, end_id;
    bool keeps_clockwise, keeps_anticlockwise; /* back-face culling, by winding on the screen */
    Layer layer;
    bool is_cut;            /* by the section plane */
    float cutoff;           /* of the alpha test: samples with less alpha are discarded */
    float samples_per_unit; /* of the mesh, at a distance of 1 */
    float point_size;       /* a point's diameter, in the mesh's units */
    bool has_varying_color; /* its colour and alpha vary over its surface */
    bool has_maps;          /* besides the base colour's */

    float to_screen[4][3];
    Rays rays;   /* in the mesh's own coordinates */
    float focus; /* the viewport's */
    float normal_to_world[3][3];
    float to_height_step[4]; /* from a position and 1 to its place on a SCALE_HEIGHT */
} DrawCall;

/* In order of id. */
typedef struct {
    DrawCall *items;
    size_t count, capacity;
    bool has_transparent;
} DrawCallList;

/* For the list's item at index `instance`. Leaves the ids, the layer and the cutoff to
 * draw_calls_add(). False if its transform is singular, so that it cannot be drawn. */
bool draw_call_set_up(DrawCall *draw, const Viewport *viewport, const RenderSettings *settings,
                      const DrawItem *item, size_t instance);

/* Has it draw its mesh's preview. */
void draw_call_use_preview(DrawCall *draw);

/* The list has room for it. Returns its index. */
uint32_t draw_calls_add(DrawCallList *list, DrawCall draw, Layer layer, float cutoff);

/* The draw call that the triangle or point `id` belongs to, of which there must be one. */
const DrawCall *draw_calls_find(const DrawCallList *list, int32_t id);

/* Whether a sample that one of its triangles covers may still be discarded, by the alpha test or
 * the section plane, or else belongs in a transparent layer. */
static inline bool draw_call_discards(const DrawCall *draw)
{
    return draw->cutoff > 0 || draw->is_cut || draw->layer == LAYER_TRANSPARENT;
}

/* The diameter of a meshlet's points, in samples at a distance of 1. A coarser level of detail has
 * fewer and larger points. */
static inline float draw_call_point_size(const DrawCall *draw, const Meshlet *meshlet)
{
    const float CELLS_ACROSS = 1.2F; /* enough to close the gaps in a coarse level */
    float own = draw->point_size, coarse = meshlet->cell_size * CELLS_ACROSS;
    return (own > coarse ? own : coarse) * draw->samples_per_unit;
}

#endif
