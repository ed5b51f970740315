#include "raster/setup/cull.h"

#include "math/scalar.h"

/* Rounding may move a vertex this far in samples, and change its 1 / w by this fraction. */
static const float SNAP_ERROR = 1.0F / 16, INV_W_ERROR = 1e-4F;

enum { SCREEN_X, SCREEN_Y, SCREEN_W };

typedef struct {
    float low, high;
} Range;

/* The values that one screen coordinate takes over a box, and a little more for rounding. */
static inline Range range_over_box(const DrawCall *draw, int axis, const CenteredBox *box)
{
    const float ROUNDING = 1e-6F;
    float middle = draw->to_screen[3][axis], radius = fabsf(middle) * ROUNDING;
    for (int i = 0; i < 3; i++) {
        middle += box->center[i] * draw->to_screen[i][axis];
        radius +=
            (box->extent[i] + fabsf(box->center[i]) * ROUNDING) * fabsf(draw->to_screen[i][axis]);
    }
    return (Range){middle - radius, middle + radius};
}

/* The samples, of `count` along an axis, that `range` / w may cover. False if there are none. */
static inline bool find_samples(Range range, Range inv_w, int count, float margin, int16_t *first,
                                int16_t *end)
{
    float middle = (float)(count - 1) / 2;
    float low = range.low * (range.low < 0 ? inv_w.high : inv_w.low) / SUBPIXELS + middle - margin;
    float high =
        range.high * (range.high > 0 ? inv_w.high : inv_w.low) / SUBPIXELS + middle + margin;
    if (high < 0 || low > (float)count)
        return false;
    *first = (int16_t)(low > 0 ? (int)low + 1 : 0);
    *end = (int16_t)(high < (float)(count - 1) ? (int)high + 1 : count);
    return *first < *end;
}

/* Whether a box may cover any sample. If so, sets the rectangle and the depth of `visible`. */
static inline bool frustum_test_box(const Viewport *viewport, const DrawCall *draw,
                                    const CenteredBox *box, float point_size,
                                    VisibleMeshlet *visible)
{
    Range w = range_over_box(draw, SCREEN_W, box);
    if (w.high < viewport->near || w.low > viewport->far)
        return false;
    w.low = w.low > viewport->near ? w.low : viewport->near;
    Range inv_w = {1 / viewport_divisor(viewport, w.high), 1 / viewport_divisor(viewport, w.low)};
    float margin = SNAP_ERROR;
    if (draw->mesh->kind == PRIMITIVE_POINTS) {
        float diameter = fmaxf(point_size * inv_w.high, viewport->min_point_size);
        margin += fmaxf(fminf(diameter, viewport->max_point_size) / 2,
                        (float)viewport->point_block.height);
    }
    visible->nearest = viewport_depth(viewport, w.low) * (1 + INV_W_ERROR);
    if (draw->mesh->kind == PRIMITIVE_LINES) {
        margin += viewport_line_margin(viewport);
        visible->nearest = viewport_line_depth(viewport, w.low) * (1 + INV_W_ERROR);
    }
    return find_samples(range_over_box(draw, SCREEN_Y, box), inv_w, viewport->height, margin,
                        &visible->top, &visible->bottom) &&
           find_samples(range_over_box(draw, SCREEN_X, box), inv_w, viewport->width, margin,
                        &visible->left, &visible->right);
}

/* Normal cone culling: whether every one of the meshlet's triangles faces away from the eye. */
static inline bool is_cone_back_facing(const Meshlet *meshlet, const Viewport *viewport,
                                       const Rays *rays)
{
    if (viewport_is_ortho(viewport)) {
        const double ROUNDING = 1e-4;
        Vec3 ahead = vec3_from_floats(rays->ahead);
        return vec3_dot(ahead, vec3_from_floats(meshlet->cone_axis)) >
               (meshlet->cone_sine + ROUNDING) * vec3_length(ahead);
    }
    float along = 0, distance_squared = 0, radius_squared = 0;
    for (int i = 0; i < 3; i++) {
        float offset = meshlet->box.center[i] - rays->eye[i];
        along += offset * meshlet->cone_axis[i];
        distance_squared += offset * offset;
        radius_squared += meshlet->box.extent[i] * meshlet->box.extent[i];
    }
    return along > meshlet->cone_sine * sqrtf(distance_squared) + sqrtf(radius_squared);
}

bool cull_is_in_frustum(const Viewport *viewport, const DrawCall *draw)
{
    CenteredBox box = box_from_bounds(draw->mesh->bounds);
    return frustum_test_box(viewport, draw, &box, INFINITY, &(VisibleMeshlet){0});
}

bool cull_find_depths(const Viewport *viewport, const DrawCall *draw, const CenteredBox *box,
                      float *nearest, float *farthest)
{
    Range w = range_over_box(draw, SCREEN_W, box);
    *nearest = w.low;
    *farthest = w.high;
    return frustum_test_box(viewport, draw, box, INFINITY, &(VisibleMeshlet){0});
}

void cull_meshlets(VisibleMeshlets *list, const Viewport *viewport, const DrawCallList *draws,
                   uint32_t index, uint32_t first, size_t count)
{
    const DrawCall *draw = &draws->items[index];
    bool draws_back_faces = draw->keeps_clockwise && draw->keeps_anticlockwise;
    for (size_t i = first; i < first + count; i++) {
        const Meshlet *meshlet = &draw->meshlets->meshlets[i];
        VisibleMeshlet visible = {.meshlet = meshlet, .draw = index};
        if ((draws_back_faces || !is_cone_back_facing(meshlet, viewport, &draw->rays)) &&
            frustum_test_box(viewport, draw, &meshlet->box, draw_call_point_size(draw, meshlet),
                             &visible)) {
            list->items[list->count++] = visible;
            list->left = int_min(list->left, visible.left);
            list->right = int_max(list->right, visible.right);
            list->rows += visible.bottom - visible.top;
        }
    }
}

float cull_share_in_frustum(const Viewport *viewport, const DrawCall *draw)
{
    enum { SAMPLES = 251 };
    const MeshletSet *set = draw->meshlets;
    int count = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        count += frustum_test_box(viewport, draw, &set->meshlets[i * set->count / SAMPLES].box, 0,
                                  &(VisibleMeshlet){0});
    return (float)count / SAMPLES;
}

/* Pushes those of some nodes that are in the frustum, with the nearest on top. */
static void push_nodes(LodWalk *walk, size_t first, size_t count, float least_above)
{
    int bottom = walk->count;
    for (size_t i = first; i < first + count; i++) {
        LodVisit visit = {.node = &walk->draw->meshlets->nodes[i], .least_above = least_above};
        if (!frustum_test_box(walk->viewport, walk->draw, &visit.node->box, INFINITY,
                              &visit.rectangle))
            continue;
        float scale =
            viewport_is_ortho(walk->viewport) ? walk->viewport->per_focus : visit.rectangle.nearest;
        visit.error = visit.node->error * walk->draw->samples_per_unit * scale;
        int at = walk->count++;
        for (; at > bottom && walk->stack[at - 1].rectangle.nearest > visit.rectangle.nearest; at--)
            walk->stack[at] = walk->stack[at - 1];
        walk->stack[at] = visit;
    }
}

void lod_walk_start(LodWalk *walk, const Viewport *viewport, const DrawCall *draw)
{
    walk->viewport = viewport;
    walk->draw = draw;
    walk->count = 0;
    push_nodes(walk, draw->meshlets->node_count - 1, 1, INFINITY);
}

bool lod_walk_next(LodWalk *walk, float tolerance, LodVisit *visit)
{
    if (walk->count == 0)
        return false;
    *visit = walk->stack[--walk->count];
    if (!lod_visit_is_last(visit, tolerance))
        push_nodes(walk, visit->node->first_child, visit->node->child_count,
                   fminf(visit->least_above, visit->error));
    return true;
}
