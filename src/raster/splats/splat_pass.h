/* Draws Gaussian splats: chooses clusters, projects their splats, sorts those by depth, and blends
 * them front to back over each band, wherever they are in front of its depth buffer. */
#ifndef RASTER_SPLATS_SPLAT_PASS_H
#define RASTER_SPLATS_SPLAT_PASS_H

#include "geometry/splats.h"
#include "raster/band.h"

/* A splat on the screen. Its alpha at an offset (dx, dy) is
 * opacity * 2^(xx * dx^2 + xy * dx * dy + yy * dy^2). */
typedef struct {
    float x, y, xx, xy, yy, inv_w;
    uint16_t color[3], opacity; /* 1 is SPLAT_UNIT */
} ScreenSplat;

enum { SPLAT_UNIT = 16384, SPLAT_DEPTH_KEYS = 1 << 16 };

/* Blending works on blocks of samples. */
enum { SPLAT_BLOCK_WIDTH = 4, SPLAT_BLOCK_HEIGHT = 2, SPLAT_BLOCK_SAMPLES = 8 };

/* A small splat is at most this many blocks wide and high. */
enum { SPLAT_SMALL_SIDE = 4 };

/* The samples that a splat may cover. All four are included. */
typedef struct {
    int16_t left, right, top, bottom;
} SplatRectangle;

typedef struct {
    uint32_t index;
    SplatRectangle rectangle;
} SortedSplat;

/* A cluster that is to be drawn. Its splats have the places from `first` on in the pass's arrays.
 */
typedef struct {
    uint32_t draw, index;
    int level;
    uint32_t first, count; /* the second is of those in view, once they are projected */
} ChosenCluster;

typedef struct {
    float color[3][SPLAT_BLOCK_SAMPLES]; /* 1 is SPLAT_UNIT */
    float transmittance[SPLAT_BLOCK_SAMPLES];
    float hidden_inv_w[SPLAT_BLOCK_SAMPLES]; /* the depth buffer's */
    float mean_inv_w[SPLAT_BLOCK_SAMPLES];   /* premultiplied, as the colour is */
} SplatBlock;

/* One thread's memory. */
typedef struct {
    SplatBlock *blocks;
    uint64_t *open;   /* a bit for each block not yet opaque, then SPLAT_SMALL_SIDE empty rows */
    uint32_t *counts; /* for each depth key */
    size_t block_capacity, open_capacity, count_capacity;
} SplatWorkspace;

/* A zeroed SplatPass is ready for use. */
typedef struct {
    const FrameSetup *setup;
    Simd simd;
    int threads;
    bool was_over_budget;
    float near;
    float key_offset;      /* makes an orthographic view's w positive */
    uint32_t nearest_bits; /* a key is the bits of that sum, less these, shifted right */
    int key_shift;

    DrawCallList draws;
    ChosenCluster *clusters;
    size_t cluster_count, cluster_capacity, place_count;

    ScreenSplat *splats;
    SplatRectangle *rectangles;
    uint16_t *keys;
    SortedSplat *sorted; /* nearest first */
    size_t sorted_count, splat_capacity, rectangle_capacity, key_capacity, sorted_capacity;
    SplatWorkspace workspaces[POOL_MAX_THREADS];
} SplatPass;

/* All but blending. No band will have more than `band_rows`. */
bool splat_pass_prepare(SplatPass *pass, const FrameSetup *setup, int band_rows, Pool *pool,
                        Simd simd, Error *error);

/* After the band's opaque layer has been shaded. */
void splat_pass_blend(const SplatPass *pass, const Band *band, int worker, Frame *frame);

void splat_pass_free(SplatPass *pass);

static inline size_t splat_open_words(int width)
{
    return (size_t)(width / SPLAT_BLOCK_WIDTH) / 64 + 1;
}

typedef void ProjectSplatsKernel(const SplatPass *pass, ChosenCluster *cluster);
typedef void BlendSplatsKernel(const SplatPass *pass, const Band *band, const SplatWorkspace *space,
                               Frame *frame);
ProjectSplatsKernel kernel_project_splats_baseline, kernel_project_splats_avx2;
BlendSplatsKernel kernel_blend_splats_baseline, kernel_blend_splats_avx2;

#endif
