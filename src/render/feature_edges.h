/* Feature edges: silhouettes, boundaries, creases and the borders between parts.
 *
 * They are found in image space, as discontinuities in a G-buffer of flat faces that is finer than
 * the picture (Saito and Takahashi, "Comprehensible Rendering of 3-D Shapes", 1990). So hidden
 * edges and the diagonals of flat faces never appear, and poses and sections need no extra work. */
#ifndef RENDER_FEATURE_EDGES_H
#define RENDER_FEATURE_EDGES_H

#include "raster/raster.h"

/* The G-buffer has so many texels to a pixel of the picture, and a line is so many thick. */
typedef struct {
    int across, down, thickness;
} EdgeSampling;

/* A zeroed FeatureEdges is ready for use. */
typedef struct {
    Frame surfaces;
    uint8_t *mask; /* for each texel, whether a line covers it */
    size_t mask_capacity;
} FeatureEdges;

EdgeSampling feature_edges_image_sampling(int width, int height, int antialias);

/* The request with which to draw `surfaces`, for a picture that is drawn with `picture`. */
RasterRequest feature_edges_request(RasterRequest picture, EdgeSampling sampling);

/* Finds the edges in `surfaces`, as that request drew them, and inks them on the picture. */
bool feature_edges_draw(FeatureEdges *edges, const DrawList *list, const RasterRequest *request,
                        EdgeSampling sampling, Frame *picture, Error *error);

void feature_edges_free(FeatureEdges *edges);

#endif
