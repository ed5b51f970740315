/* The rasterizer: a draw list and two matrices in, pixels out. Read reference.c first: it is the
 * plain version of this.
 *
 * Shading is deferred through a visibility buffer (Burns and Hunt, "The Visibility Buffer: A
 * Cache-Friendly Approach to Deferred Shading", 2013):
 *   setup/       culls meshlets that are outside the frustum or back-facing;
 *   visibility/  stores the depth and the id of the nearest triangle at each sample;
 *   shading/     shades each sample, or each smooth block of them, once, from that id;
 *   post/        averages samples into pixels, and applies ambient occlusion (SSAO).
 * The work is split into bands of rows, which fit the cache and which threads share. The picture
 * does not depend on the bands, the threads or the instruction set. shadow_pass.h comes first.
 *
 * Files named kernel_* are SIMD code, built once for each instruction set (base/lanes.h). */
#ifndef RASTER_RASTER_H
#define RASTER_RASTER_H

#include "base/frame.h"
#include "base/pool.h"
#include "base/simd.h"
#include "scene/draw_list.h"
#include "scene/render_settings.h"
#include "scene/texture_cache.h"

enum { RASTER_MAX_SIDE = 16384 }; /* in samples */

typedef struct Raster Raster;

typedef enum { ITEMS_ALL, ITEMS_STILL, ITEMS_MOVING } ItemChoice;

/* Powers of two, in samples. */
typedef struct {
    int width, height;
} PointBlock;

typedef struct {
    Mat4 view;       /* rotates and translates, without scaling */
    Mat4 projection; /* as from projection_matrix() or projection_ortho_matrix() */
    double focus;    /* that the second was given; 0 for a perspective */
    RenderSettings settings;
    int width, height;        /* in pixels */
    int samples_x, samples_y; /* in each pixel: from 1 to 8 */
    float line_width;         /* in pixels down; 0 suits an image */
    float least_point_size;   /* in samples, for a picture that cannot show finer detail; or 0 */
    PointBlock point_block;   /* unless zero, a point of that size fills the block that it is in */
    bool with_gbuffer;        /* see Frame */
    bool without_terrain_shadows; /* they are in its tiles, so `settings` does not decide */
    bool is_shadow_map;       /* for the rasterizer's own use: leaves out what casts no shadow */
    ItemChoice items;         /* likewise: a shadow map takes those of a pose in two passes */
    const Progress *progress; /* or NULL; once it is cancelled, drawing fails within milliseconds */
    TextureCache *textures;   /* for the fine levels of large textures; or NULL */
    const Frame *reflection;  /* what water mirrors, upside down and of any size; or NULL */
} RasterRequest;

/* In the world. */
static inline Vec3 raster_request_eye(const RasterRequest *request)
{
    Mat4 to_world = mat4_identity();
    mat4_invert(&request->view, &to_world);
    return mat4_row(&to_world, 3);
}

/* 1 / tan(fov / 2) */
static inline double raster_request_zoom(const RasterRequest *request)
{
    return request->projection.m[1][1] * (request->focus > 0 ? request->focus : 1);
}

/* The pool must outlive the rasterizer, and `simd` must be available. */
Raster *raster_create(Pool *pool, Simd simd, Error *error);
void raster_destroy(Raster *raster);

/* Any coordinates are safe, NaN too. Allocates only when the frame or the draw list has grown. */
bool raster_draw(Raster *raster, const DrawList *list, const RasterRequest *request, Frame *frame,
                 Error *error);

/* The next frame with shadows draws the shadow map again. */
void raster_forget_shadow_map(Raster *raster);

/* Whether the last frame gave up detail to meet the budget of work. */
bool raster_was_over_budget(const Raster *raster);

#endif
