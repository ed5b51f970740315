/* How a picture is cut into bands, and the memory that each thread draws them in. */
#ifndef RASTER_BANDS_H
#define RASTER_BANDS_H

#include "raster/band.h"

/* One thread's memory. */
typedef struct {
    float *inv_w, *transparent_inv_w;
    int32_t *ids, *transparent_ids, *crossings, *blocks;
    Pixel *colors;
    size_t inv_w_capacity, id_capacity, crossing_capacity, block_capacity, color_capacity;
    size_t transparent_inv_w_capacity, transparent_id_capacity;
} Workspace;

/* A zeroed Bands is ready for use. */
typedef struct {
    int count;
    int rows; /* of samples in each, but perhaps the last */
    size_t stride;
    Workspace workspaces[POOL_MAX_THREADS];
} Bands;

/* Allocates only when the picture or the draw list has grown. */
bool bands_lay_out(Bands *bands, const FrameSetup *setup, int threads, Error *error);
void bands_free(Bands *bands);

/* Runs `task` once for each band that has been laid out. Fails if the frame has been cancelled. */
bool bands_run(const Bands *bands, const FrameSetup *setup, Pool *pool, PoolTask *task,
               void *context, Error *error);

/* The opaque layer of one band, in the memory of the pool's thread `worker`. */
Band bands_at(const Bands *bands, const FrameSetup *setup, int index, int worker);

/* Empty layers for any one band, in the same memory. */
TransparentLayers bands_transparent_layers(const Bands *bands, int worker);

#endif
