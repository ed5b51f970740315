/* All that is worked out once for a frame, and that the kernels then only read.
 *
 * "Screen space" is homogeneous: (x / w, y / w) is a place in subpixels from the middle of the
 * picture, with y downward, and w is the distance along the view direction. */
#ifndef RASTER_PLAN_H
#define RASTER_PLAN_H

#include "raster/raster.h"

/* Vertices are snapped to 1/256 of the distance between samples. */
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };

/* The ray through sample (x, y) runs from `eye` along first + x * per_x + y * per_y. One such step
 * takes it one unit farther along the view direction. */
typedef struct {
    float eye[3];
    float first[3], per_x[3], per_y[3];
} Rays;

/* The solid layer is drawn first. Then the nearest see-through surface in front of it is blended
 * over it. */
typedef enum { LAYER_SOLID, LAYER_SEE_THROUGH } Layer;

/* An instance that is in sight, in one layer. Each of its triangles or points has an id: `first_id`
 * plus its index. */
typedef struct {
    const Shape *shape;
    size_t instance;
    int32_t first_id, end_id;
    bool keeps_clockwise, keeps_anticlockwise; /* as seen on the screen */
    Layer layer;
    bool is_cut;            /* by the section plane */
    float cutoff;           /* it has holes where alpha is below this */
    float samples_per_unit; /* of the mesh, at a distance of 1 */
    bool is_coarse;         /* it may be drawn from coarser copies */
    bool has_pattern;       /* of colours, which shows a coarser copy even where it is smooth */

    float to_screen[4][3];
    Rays rays; /* in the mesh's own coordinates */
    float normal_to_world[3][3];
} Draw;

/* The diameter of a cluster's points, in samples at a distance of 1. Fewer points must be larger.
 */
static inline float draw_point_size(const Draw *draw, const Cluster *cluster)
{
    float own = draw->shape->material.point_size, closing = cluster->grain * 1.2F;
    return (own > closing ? own : closing) * draw->samples_per_unit;
}

/* A cluster that is in sight, and the samples that it may reach. */
typedef struct {
    const Cluster *cluster;
    uint32_t draw;
    float nearest;                    /* its greatest nearness */
    int16_t left, top, right, bottom; /* `right` and `bottom` are the first past it */
} Patch;

/* The section plane, as a sample's ray meets it: see kernel_section.h. */
typedef struct {
    float first, per_x, per_y; /* the parts of the rays along its normal */
    float from_eye;            /* along that normal */
    const Draw *cap;           /* stands for the cut face; NULL without a section */
} SectionPlan;

/* A zeroed Plan is ready for use. */
typedef struct {
    const Scene *scene;
    const RasterRequest *request;
    Look look;                          /* from plan_usable_look() */
    const struct ShadowMap *shadow_map; /* with EFFECT_SHADOWS */
    int width, height;                  /* in samples */
    float near, far;
    float scene_front, scene_depth; /* of the scene's bounds, along the view direction */
    Mat4 world_to_screen;
    Rays rays; /* in the world */
    SectionPlan section;
    float to_light[3];
    float least_point, most_point; /* diameters, in samples */
    bool has_see_through;
    int left, right;   /* the columns that any patch may reach */
    double patch_rows; /* the patches' heights, added up */

    Draw *draws; /* in order of id */
    Patch *patches;
    size_t draw_count, patch_count;
    size_t draw_capacity, patch_capacity;
} Plan;

/* `look` without the effects that its shading, or this scene, has no use for. */
Look plan_usable_look(Look look, const Scene *scene);

/* The plan points to `scene` and `request` from then on. */
bool plan_frame(Plan *plan, const Scene *scene, const RasterRequest *request, Error *error);
void plan_free(Plan *plan);

/* The draw that the triangle `id` belongs to. */
const Draw *plan_find_draw(const Plan *plan, int32_t id);

#endif
