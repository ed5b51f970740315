#include "render/feature_edges.h"

#include "base/array.h"
#include "cell/painter.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>

static const Pixel INK = 0xFF141010;

/* Faces that differ by more than 28 degrees meet in a crease: a hexagon's do, as do a chamfer's. */
static const double CREASE_COSINE = 0.883;

typedef struct {
    const DrawList *list;
    float texel_angle; /* a texel's size over its distance */
    float per_focus;   /* which in an orthographic view is the focus; otherwise 0 */
} Detector;

EdgeSampling feature_edges_image_sampling(int width, int height, int antialias)
{
    const double MAX_TEXELS = 9e6, LEAST_THICKNESS = 1.3, ROWS_PER_THICKNESS = 550;
    int side = antialias > 1 ? antialias + 1 : 1;
    while (side > 1 && ((double)width * height * side * side > MAX_TEXELS ||
                        int_max(width, height) * side > RASTER_MAX_SIDE))
        side--;
    double thickness = fmax(LEAST_THICKNESS, int_min(width, height) / ROWS_PER_THICKNESS);
    return (EdgeSampling){side, side, (int)(side * thickness + 0.5)};
}

RasterRequest feature_edges_request(RasterRequest picture, EdgeSampling sampling)
{
    RasterRequest request = picture;
    request.width *= sampling.across;
    request.height *= sampling.down;
    request.samples_x = request.samples_y = 1;
    request.with_gbuffer = true;
    request.settings.effects = 0;
    request.settings.shading = SHADING_FLAT;
    request.textures = NULL;
    return request;
}

/* NULL for what is not in the list: a section's cap, or a terrain and its trees. */
static const DrawItem *item_of(const Detector *detector, const GBufferTexel *texel)
{
    return texel->object < detector->list->count ? &detector->list->items[texel->object] : NULL;
}

/* Points and lines have no edges, and give none to what lies behind them. */
static bool is_face(const Detector *detector, const GBufferTexel *texel)
{
    const DrawItem *item = item_of(detector, texel);
    return texel->subject == SUBJECT_OBJECT &&
           (item ? item->mesh->kind == PRIMITIVE_TRIANGLES : texel->pattern == PATTERN_NONE);
}

static const Node *part_of(const Detector *detector, const GBufferTexel *texel)
{
    const DrawItem *item = item_of(detector, texel);
    return item ? item->node : NULL;
}

static bool normals_differ(const GBufferTexel *a, const GBufferTexel *b)
{
    int cosine =
        a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2];
    return cosine < CREASE_COSINE * GBUFFER_NORMAL_SCALE * GBUFFER_NORMAL_SCALE;
}

/* One odd texel is a sliver of a triangle, and would leave a speck. */
static bool is_crease(const GBufferTexel *const row[4])
{
    return normals_differ(row[1], row[2]) && normals_differ(row[0], row[2]) &&
           normals_differ(row[1], row[3]);
}

/* Depth is linear across a face, so where two faces join, its step lies between their slopes. */
static bool is_depth_step(const Detector *detector, const GBufferTexel *const row[4])
{
    float step = row[2]->inv_w - row[1]->inv_w, before = row[1]->inv_w - row[0]->inv_w,
          after = row[3]->inv_w - row[2]->inv_w;
    float texel =
        detector->texel_angle * (detector->per_focus > 0 ? detector->per_focus : row[1]->inv_w);
    if (fabsf(step) <= texel)
        return false;
    float slack = texel + fminf(fabsf(before), fabsf(after)) / 2;
    return step < fminf(before, after) - slack || step > fmaxf(before, after) + slack;
}

/* Between the middle two of four texels in a row. */
static bool is_edge(const Detector *detector, const GBufferTexel *const row[4])
{
    const GBufferTexel *a = row[1], *b = row[2];
    if (a->subject != b->subject || a->object != b->object) {
        if (!is_face(detector, a) || !is_face(detector, b))
            return (a->subject != SUBJECT_OBJECT && is_face(detector, b)) ||
                   (b->subject != SUBJECT_OBJECT && is_face(detector, a));
        if (part_of(detector, a) != part_of(detector, b))
            return true;
    }
    return (is_crease(row) || is_depth_step(detector, row)) && is_face(detector, a);
}

/* Between a texel and the next, `stride` on. It is at `index` of the `count` in that direction. */
static bool has_edge_after(const Detector *detector, const GBufferTexel *texel, size_t stride,
                           int index, int count)
{
    if (index + 1 == count ||
        (texel->subject != SUBJECT_OBJECT && texel[stride].subject != SUBJECT_OBJECT))
        return false;
    const GBufferTexel *before = index > 0 ? texel - stride : texel,
                       *after = texel + (index + 2 < count ? 2 : 1) * stride;
    return is_edge(detector, (const GBufferTexel *const[]){before, texel, texel + stride, after});
}

/* A disc around the texel's bottom right corner. */
static void stamp(FeatureEdges *edges, int x, int y, int thickness)
{
    int width = edges->surfaces.width, left = x - (thickness - 1) / 2,
        top = y - (thickness - 1) / 2;
    for (int row = int_max(0, -top); row < int_min(thickness, edges->surfaces.height - top);
         row++) {
        for (int column = int_max(0, -left); column < int_min(thickness, width - left); column++) {
            int across = 2 * column + 1 - thickness, down = 2 * row + 1 - thickness;
            if (across * across + down * down <= thickness * thickness)
                edges->mask[(size_t)(top + row) * (size_t)width + (size_t)(left + column)] = 1;
        }
    }
}

static void detect(FeatureEdges *edges, const Detector *detector, int thickness)
{
    const Frame *surfaces = &edges->surfaces;
    for (int y = 0; y < surfaces->height; y++) {
        const GBufferTexel *row = frame_gbuffer_row(surfaces, y);
        for (int x = 0; x < surfaces->width; x++)
            if (has_edge_after(detector, row + x, 1, x, surfaces->width) ||
                has_edge_after(detector, row + x, surfaces->stride, y, surfaces->height))
                stamp(edges, x, y, thickness);
    }
}

/* A box filter. */
static void resolve(const FeatureEdges *edges, EdgeSampling sampling, Frame *picture)
{
    size_t width = (size_t)edges->surfaces.width;
    for (int y = 0; y < picture->height; y++) {
        Pixel *row = frame_row(picture, y);
        for (int x = 0; x < picture->width; x++) {
            const uint8_t *block =
                edges->mask + (size_t)(y * sampling.down) * width + (size_t)(x * sampling.across);
            int covered = 0;
            for (int down = 0; down < sampling.down; down++, block += width)
                for (int across = 0; across < sampling.across; across++)
                    covered += block[across];
            if (covered > 0)
                row[x] =
                    painter_blend(INK, row[x], 255 * covered / (sampling.across * sampling.down));
        }
    }
}

bool feature_edges_draw(FeatureEdges *edges, const DrawList *list, const RasterRequest *request,
                        EdgeSampling sampling, Frame *picture, Error *error)
{
    size_t texels = (size_t)request->width * (size_t)request->height;
    if (!ARRAY_RESERVE(edges->mask, edges->mask_capacity, texels))
        return error_out_of_memory(error);
    memset(edges->mask, 0, texels);
    Detector detector = {list, (float)(2 / (raster_request_zoom(request) * request->height)),
                         request->focus > 0 ? (float)(1 / request->focus) : 0};
    detect(edges, &detector, sampling.thickness);
    resolve(edges, sampling, picture);
    return true;
}

void feature_edges_free(FeatureEdges *edges)
{
    frame_free(&edges->surfaces);
    free(edges->mask);
    *edges = (FeatureEdges){0};
}
