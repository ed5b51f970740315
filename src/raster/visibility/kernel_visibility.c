/* The visibility pass, up to rasterization: occlusion culling of meshlets, vertex transform,
 * perspective divide, culling of small triangles, and clipping. */
#include "base/prefetch.h"
#include "math/scalar.h"
#include "math/triples.h"
#include "raster/clip.h"
#include "raster/visibility/kernel_lines.h"
#include "raster/visibility/kernel_points.h"
#include "raster/visibility/kernel_rasterize.h"
#include "raster/visibility/kernel_section.h"

/* Triangles are clipped to the near plane and to the guard band: a frame so far outside the picture
 * that few reach it, yet small enough for exact integer arithmetic. In subpixels from the middle.
 */
enum { GUARD_BAND = 1 << 22 };
static const Frustum GUARD_FRUSTUM = {-GUARD_BAND, GUARD_BAND, -GUARD_BAND, GUARD_BAND};

/* A meshlet's vertices on the screen. */
typedef struct {
    float screen[3][MESHLET_MAX_VERTICES]; /* x, y and w, before dividing */
    int32_t x[MESHLET_MAX_VERTICES], y[MESHLET_MAX_VERTICES];
    float inv_w[MESHLET_MAX_VERTICES];

    /* The row and the column of the first sample at or past the vertex, 16 bits each. Rows are
     * clamped from `top` to `bottom`, so that a triangle outside the band seems to lie between
     * samples. */
    int top, bottom;
    uint32_t next_sample[MESHLET_MAX_VERTICES];

    int32_t needs_clipping[MESHLET_MAX_VERTICES]; /* a mask */
} Vertices;

/* One band's work in progress. */
typedef struct {
    const FrameSetup *setup;
    const Band *band;
    const DrawCall *draw; /* that the queued triangles belong to */
    TriangleQueue queue;
    Vertices vertices;

    /* A run (see meshlet.h) has no index lists of its own: its corners and primitives just count
     * up. */
    uint8_t run_corners[3 * MESHLET_RUN_TRIANGLES];
    uint32_t run_primitives[MESHLET_MAX_VERTICES];
} VisibilityPass;

static void flush(VisibilityPass *pass)
{
    if (pass->queue.count > 0)
        KERNEL(kernel_rasterize)(pass->setup, pass->draw, pass->band, &pass->queue);
}

/* Divides by w and snaps to subpixels, counted from sample (0, 0). */
LANES_INLINE void project(const Viewport *viewport, Triples screen, Vertices *vertices, int first)
{
    Floats inv_w = depths_from_w(viewport, screen.z), scale = depths_to_scale(viewport, inv_w);
    /* Unsigned, as the lanes that need clipping hold garbage, which may overflow. */
    Words x = (Words)ints_round(screen.x * scale) + (uint32_t)(viewport->width - 1) * SUBPIXELS / 2;
    Words y =
        (Words)ints_round(screen.y * scale) + (uint32_t)(viewport->height - 1) * SUBPIXELS / 2;
    Words column = (x + (SUBPIXELS - 1)) >> SUBPIXEL_BITS & 0xFFFF;
    Ints row = (Ints)(y + (SUBPIXELS - 1)) >> SUBPIXEL_BITS;
    row = ints_min(ints_max(row, ints_all(vertices->top)), ints_all(vertices->bottom));
    ints_store(vertices->x + first, (Ints)x);
    ints_store(vertices->y + first, (Ints)y);
    floats_store(vertices->inv_w + first, inv_w);
    ints_store(vertices->next_sample + first, row << 16 | (Ints)column);
}

/* Sets the vertices from `first` on. Returns the mask of those that need clipping. */
LANES_INLINE Ints transform(const Viewport *restrict viewport, const DrawCall *restrict draw,
                            Triples position, Vertices *restrict vertices, int first)
{
    Triples screen = triples_transform_point(position, draw->to_screen);
    Floats guard =
        (viewport_is_ortho(viewport) ? floats_all(viewport->focus) : screen.z) * (float)GUARD_BAND;
    Ints outside = ~((screen.z >= viewport->near) & (floats_abs(screen.x) < guard) &
                     (floats_abs(screen.y) < guard));
    floats_store(vertices->screen[0] + first, screen.x);
    floats_store(vertices->screen[1] + first, screen.y);
    floats_store(vertices->screen[2] + first, screen.z);
    ints_store(vertices->needs_clipping + first, outside);
    project(viewport, screen, vertices, first);
    return outside;
}

/* Returns whether any vertex needs clipping. */
static bool transform_meshlet(const Viewport *restrict viewport, const DrawCall *restrict draw,
                              const Meshlet *meshlet, Vertices *restrict vertices)
{
    int count = meshlet->vertex_count;
    const float *xs = draw->meshlets->coordinates + 3 * (size_t)meshlet->first_vertex;
    const float *ys = xs + count, *zs = ys + count;
    Ints any_outside = {0};
    for (int i = 0; i < count; i += LANES) {
        Triples position = {floats_load(xs + i), floats_load(ys + i), floats_load(zs + i)};
        any_outside |=
            transform(viewport, draw, position, vertices, i) & (lanes_index() < count - i);
    }
    return lanes_any(any_outside);
}

/* The same for a run, whose vertices are scattered over the mesh's array. */
static bool transform_run(const Viewport *restrict viewport, const DrawCall *restrict draw,
                          const Meshlet *run, Vertices *restrict vertices)
{
    const Mesh *mesh = draw->mesh;
    bool is_cloud = mesh->kind == PRIMITIVE_POINTS;
    int corners = mesh_corners_per_primitive(mesh), count = corners * run->primitive_count;
    uint32_t indices[MESHLET_MAX_VERTICES + LANES];
    if (is_cloud)
        for (int i = 0; i < count; i += LANES)
            ints_store(indices + i, lanes_index() + i + (int32_t)run->first_primitive);
    else
        memcpy(indices, mesh->indices + (size_t)corners * run->first_primitive,
               (size_t)count * sizeof *indices);
    ints_store(indices + count, ints_all(0));

    Ints any_outside = {0};
    for (int i = 0; i < count; i += LANES) {
        Records at = lanes_gather(mesh->positions, 3, indices + i);
        Triples position = {at.field[0], at.field[1], at.field[2]};
        any_outside |=
            transform(viewport, draw, position, vertices, i) & (lanes_index() < count - i);
    }
    return lanes_any(any_outside);
}

LANES_INLINE void enqueue_triangle(TriangleQueue *queue, int slot, const Vertices *vertices,
                                   const uint8_t corners[3], int32_t id)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        size_t vertex = corners[i];
        queue->x[i][slot] = vertices->x[vertex];
        queue->y[i][slot] = vertices->y[vertex];
        queue->inv_w[i][slot] = vertices->inv_w[vertex];
    }
    queue->id[slot] = id;
}

/* Small-triangle culling: keeps those whose bounding box crosses both a row and a column of
 * samples. In a dense mesh nearly all lie between samples. Returns how many it has listed in
 * `kept`. */
static int cull_small_triangles(const uint32_t *next_samples, const uint8_t *corners, int count,
                                int32_t kept[MESHLET_MAX_TRIANGLES])
{
    uint32_t differences[MESHLET_MAX_TRIANGLES + LANES];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, corners += 3) {
        uint32_t first = next_samples[corners[0]];
        differences[i] = (first ^ next_samples[corners[1]]) | (first ^ next_samples[corners[2]]);
    }
    ints_store(differences + count, ints_all(0));
    int kept_count = 0;
    for (int i = 0; i < count; i += LANES) {
        Ints crosses_both = (Ints)((Halves)ints_load(differences + i) == 0) == 0;
        kept_count += lanes_list(lanes_bits(crosses_both), i, kept + kept_count);
    }
    return kept_count;
}

static void queue_clipped(VisibilityPass *pass, const uint8_t corners[3], int32_t id)
{
    const Viewport *viewport = &pass->setup->viewport;
    const Vertices *source = &pass->vertices;
    ClipPoint triangle[3];
    for (int i = 0; i < 3; i++) {
        double x = source->screen[0][corners[i]], y = source->screen[1][corners[i]];
        float w = source->screen[2][corners[i]];
        triangle[i] = (ClipPoint){x, y, (double)w - viewport->near, viewport_divisor(viewport, w)};
    }
    Polygon polygon = clip_triangle(&GUARD_FRUSTUM, triangle);

    Vertices clipped;
    clipped.top = clipped.bottom = 0;
    for (int i = 0; i < polygon.count; i++) {
        /* Clipping an enormous triangle leaves errors that could put a corner outside again. */
        ClipPoint corner = polygon.corners[i];
        double distance = viewport_is_ortho(viewport) ? corner.z + viewport->near : corner.w;
        Floats w = floats_max(floats_all((float)distance), floats_all(viewport->near));
        float guard = viewport_divisor(viewport, w[0]) * (float)GUARD_BAND;
        Triples screen = {floats_clamp(floats_all((float)corner.x), -guard, guard),
                          floats_clamp(floats_all((float)corner.y), -guard, guard), w};
        project(viewport, screen, &clipped, i);
    }
    for (int i = 2; i < polygon.count; i++) {
        const uint8_t fan[3] = {0, (uint8_t)(i - 1), (uint8_t)i};
        enqueue_triangle(&pass->queue, pass->queue.count++, &clipped, fan, id);
    }
}

/* The slow path, for a meshlet that crosses the near plane or the guard band. */
static void queue_with_clipping(VisibilityPass *pass, const uint8_t *corners,
                                const uint32_t *primitives, int count)
{
    const int32_t *outside = pass->vertices.needs_clipping;
    const float *w = pass->vertices.screen[2], near = pass->setup->viewport.near;
    for (int i = 0; i < count; i++, corners += 3) {
        if (w[corners[0]] < near && w[corners[1]] < near && w[corners[2]] < near)
            continue;
        int32_t id = pass->draw->first_id + (int32_t)primitives[i];
        if (outside[corners[0]] || outside[corners[1]] || outside[corners[2]])
            queue_clipped(pass, corners, id);
        else
            enqueue_triangle(&pass->queue, pass->queue.count++, &pass->vertices, corners, id);
        if (pass->queue.count >= QUEUE_BATCH)
            flush(pass);
    }
}

/* The index in the mesh of each of the meshlet's triangles or points. */
static const uint32_t *list_primitives(VisibilityPass *pass, const Meshlet *meshlet)
{
    const MeshletSet *set = pass->draw->meshlets;
    if (set->primitives)
        return set->primitives + meshlet->first_primitive;
    for (int i = 0; i < meshlet->primitive_count; i += LANES)
        ints_store(pass->run_primitives + i, lanes_index() + i + (int32_t)meshlet->first_primitive);
    return pass->run_primitives;
}

/* A large mesh is not in the cache, so each meshlet is fetched while the one before it is drawn. */
LANES_INLINE void prefetch_meshlet(const MeshletSet *set, const Meshlet *meshlet)
{
    size_t first = meshlet->first_primitive, count = meshlet->primitive_count;
    if (set->coordinates)
        prefetch_bytes(set->coordinates + 3 * (size_t)meshlet->first_vertex,
                       3 * sizeof *set->coordinates * meshlet->vertex_count);
    if (set->corners)
        prefetch_bytes(set->corners + 3 * first, 3 * count);
    if (set->primitives)
        prefetch_bytes(set->primitives + first, count * sizeof *set->primitives);
}

static void rasterize_meshlet(VisibilityPass *pass, const Meshlet *meshlet)
{
    const DrawCall *draw = pass->draw;
    const MeshletSet *set = draw->meshlets;
    Vertices *vertices = &pass->vertices;
    bool needs_clipping = (set->coordinates ? transform_meshlet : transform_run)(
        &pass->setup->viewport, draw, meshlet, vertices);
    if (draw->mesh->kind == PRIMITIVE_LINES) {
        Lines lines = {vertices->screen[0], vertices->screen[1], vertices->screen[2],
                       draw->first_id + (int32_t)meshlet->first_primitive,
                       meshlet->primitive_count};
        KERNEL(kernel_lines)(pass->setup, draw, pass->band, &lines);
        return;
    }
    const uint32_t *primitives = list_primitives(pass, meshlet);
    if (draw->mesh->kind == PRIMITIVE_POINTS) {
        Points points = {.x = vertices->x,
                         .y = vertices->y,
                         .inv_w = vertices->inv_w,
                         .is_hidden = vertices->needs_clipping,
                         .primitives = primitives,
                         .count = meshlet->primitive_count,
                         .size = draw_call_point_size(draw, meshlet)};
        KERNEL(kernel_points)(pass->setup, draw, pass->band, &points);
        return;
    }
    const uint8_t *corners =
        set->corners ? set->corners + 3 * (size_t)meshlet->first_primitive : pass->run_corners;
    if (needs_clipping) {
        queue_with_clipping(pass, corners, primitives, meshlet->primitive_count);
        return;
    }
    int32_t kept[MESHLET_MAX_TRIANGLES];
    int count =
        cull_small_triangles(pass->vertices.next_sample, corners, meshlet->primitive_count, kept);
    int slot = pass->queue.count;
    int32_t first_id = draw->first_id;
    for (int i = 0; i < count; i++)
        enqueue_triangle(&pass->queue, slot++, &pass->vertices, corners + 3 * (size_t)kept[i],
                         first_id + (int32_t)primitives[kept[i]]);
    pass->queue.count = slot;
    if (slot >= QUEUE_BATCH)
        flush(pass);
}

/* Occlusion culling: whether the depth buffer is already nearer all over the meshlet's rectangle.
 */
static bool is_occluded(const Band *band, const VisibleMeshlet *visible)
{
    for (int y = int_max(visible->top, band->top); y < int_min(visible->bottom, band->bottom);
         y++) {
        for (int x = visible->left; x < visible->right; x += LANES) {
            Ints may_pass = floats_load(band->inv_w + band_index(band, x, y)) <= visible->nearest;
            if (lanes_any(may_pass & (lanes_index() < visible->right - x)))
                return false;
        }
    }
    return true;
}

/* Clearing the depth buffer to the far plane makes the depth test reject all that lies beyond it.
 */
static void clear_buffers(const FrameSetup *setup, Band band)
{
    if (setup->section.cap)
        memset(band.crossings, 0, band_index(&band, 0, band.bottom) * sizeof *band.crossings);
    bool keeps_depth = setup->items == ITEMS_MOVING;
    Floats farthest = floats_all(viewport_depth(&setup->viewport, setup->viewport.far));
    for (int y = band.top; y < band.bottom && band.layer == LAYER_OPAQUE; y++) {
        size_t first = band_index(&band, band.left, y), end = band_index(&band, band.right, y);
        for (size_t at = first; at < end; at += LANES)
            ints_store(band.ids + at, ints_all(NO_TRIANGLE));
        for (size_t at = first; at < end && !keeps_depth; at += LANES)
            floats_store(band.inv_w + at, farthest);
    }
}

/* The first visible meshlet from `from` on that belongs in the band, or NULL. */
static const VisibleMeshlet *find_in_band(const FrameSetup *setup, const Band *band, size_t from)
{
    for (size_t i = from; i < setup->visible.count; i++) {
        const VisibleMeshlet *visible = &setup->visible.items[i];
        if (visible->bottom > band->top && visible->top < band->bottom &&
            setup->draws.items[visible->draw].layer == band->layer)
            return visible;
    }
    return NULL;
}

void KERNEL(kernel_visibility)(const FrameSetup *setup, const Band *band)
{
    clear_buffers(setup, *band);
    VisibilityPass pass = {
        .setup = setup, .band = band, .vertices = {.top = band->top, .bottom = band->bottom}};
    for (int i = 0; i < 3 * MESHLET_RUN_TRIANGLES; i++)
        pass.run_corners[i] = (uint8_t)i;
    const VisibleMeshlet *next = find_in_band(setup, band, 0);
    while (next && !progress_is_cancelled(setup->progress)) {
        const VisibleMeshlet *visible = next;
        const DrawCall *draw = &setup->draws.items[visible->draw];
        next = find_in_band(setup, band, (size_t)(visible - setup->visible.items) + 1);
        if (pass.draw != draw) {
            flush(&pass);
            pass.draw = draw;
        }
        /* Even hidden surfaces count in finding the section's cap. */
        if (!draw->is_cut && is_occluded(band, visible))
            continue;
        if (next)
            prefetch_meshlet(setup->draws.items[next->draw].meshlets, next->meshlet);
        rasterize_meshlet(&pass, visible->meshlet);
    }
    flush(&pass);
    if (setup->section.cap && !setup->settings.leaves_cut_open && band->layer == LAYER_OPAQUE)
        KERNEL(kernel_section_cap)(setup, band);
}
