#include "render/renderer.h"

#include "base/clock.h"
#include "camera/projection.h"
#include "cell/cell_encoder.h"
#include "cell/painter.h"
#include "math/scalar.h"
#include "render/dimension_lines.h"
#include "render/feature_edges.h"
#include "render/landscape.h"
#include "render/plane_list.h"
#include "render/subtitle.h"
#include "scene/texture_cache.h"

#include <stdlib.h>
#include <string.h>

/* Of mip levels that are kept in case the view turns back to them: 171 MiB. */
enum { SPARE_TEXELS = 1 << 25 };

static const Pixel GAP_COLOR = 0xFF261E1C; /* between panes */

struct Renderer {
    Pool *pool;
    Raster *raster;
    Landscape landscape;
    PlaneList plane_list;
    CellEncoder *encoder;
    TextureCache *textures;
    FeatureEdges edges;
    Frame frame;
    Grid grid;
    Painter painter;
    RenderTimes times;

    /* Each pane has a renderer of its own, which keeps its shadow map and textures. */
    Renderer *panes[PANES_MAX];
    int pane_count; /* of the last view */
};

static void free_stages(Renderer *renderer)
{
    if (!renderer)
        return;
    grid_free(&renderer->grid);
    frame_free(&renderer->frame);
    feature_edges_free(&renderer->edges);
    texture_cache_destroy(renderer->textures);
    cell_encoder_destroy(renderer->encoder);
    plane_list_free(&renderer->plane_list);
    landscape_free(&renderer->landscape);
    raster_destroy(renderer->raster);
    free(renderer);
}

static Renderer *create_on(Pool *pool, Simd simd, Error *error)
{
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        error_out_of_memory(error);
        return NULL;
    }
    renderer->pool = pool;
    renderer->raster = raster_create(pool, simd, error);
    renderer->landscape = (Landscape){.raster = renderer->raster, .pool = pool, .simd = simd};
    renderer->encoder = cell_encoder_create(pool, simd, error);
    renderer->textures = texture_cache_create(pool_size(pool), SPARE_TEXELS, error);
    if (renderer->raster && renderer->encoder && renderer->textures)
        return renderer;
    free_stages(renderer);
    return NULL;
}

Renderer *renderer_create(int threads, Simd simd, Error *error)
{
    Pool *pool = pool_create(threads, error);
    Renderer *renderer = pool ? create_on(pool, simd, error) : NULL;
    if (!renderer)
        pool_destroy(pool);
    return renderer;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    Pool *pool = renderer->pool;
    for (int i = 0; i < PANES_MAX; i++)
        free_stages(renderer->panes[i]);
    free_stages(renderer);
    pool_destroy(pool);
}

static bool has_splats(const DrawList *list)
{
    for (size_t i = 0; i < list->count && list->point_count > 0; i++)
        if (list->items[i].mesh->splats)
            return true;
    return false;
}

/* Depth is then linear, so its precision is a share of the range between the planes. That takes in
 * the subject, wherever the eye is, and enough of the ground to fill all but a grazing view. */
static ViewVolume ortho_volume(RenderView view)
{
    const double RADII = 8, HALF_HEIGHTS = 32;
    Camera eye = camera_state_eye(view.state);
    Vec3 center = bounds_center(view.list->bounds);
    double focus = camera_state_focus(view.state, center);
    double middle = vec3_dot(vec3_sub(center, eye.position), eye.look);
    double radius = bounds_radius(view.list->bounds);
    double reach = RADII * radius + HALF_HEIGHTS * focus / projection_zoom(view.state->fov);
    /* A capture's background lies all around it, and would hide it. */
    double near = has_splats(view.list) ? middle - radius : fmin(middle - reach, 0);
    return (ViewVolume){near, fmax(middle + reach, focus), focus};
}

ViewVolume render_view_volume(RenderView view)
{
    if (view.settings.projection == PROJECTION_ORTHO)
        return ortho_volume(view);
    return (ViewVolume){draw_list_near_plane(view.list, camera_state_eye(view.state).position),
                        view.list->environment.far, 0};
}

static Mat4 projection_of(ViewVolume volume, double fov, double aspect)
{
    return volume.focus > 0
               ? projection_ortho_matrix(fov, aspect, volume.focus, volume.near, volume.far)
               : projection_matrix(fov, aspect, volume.near, volume.far);
}

Mat4 render_view_projection(RenderView view, double aspect)
{
    return projection_of(render_view_volume(view), view.state->fov, aspect);
}

/* A request with the view filled in, for a picture `aspect` times as wide as it is high. */
static RasterRequest request_for(RenderView view, double aspect)
{
    Camera eye = camera_state_eye(view.state);
    ViewVolume volume = render_view_volume(view);
    return (RasterRequest){.view = camera_view_matrix(&eye),
                           .projection = projection_of(volume, view.state->fov, aspect),
                           .focus = volume.focus,
                           .settings = view.settings,
                           .without_terrain_shadows = !(view.settings.effects & EFFECT_SHADOWS),
                           .progress = view.progress};
}

AnnotationView render_view_annotations(RenderView view, double aspect)
{
    int panes = int_max(view.pane_count, 1);
    RasterRequest request = request_for(view, panes_aspect(panes, aspect));
    return (AnnotationView){view.annotations, mat4_multiply(request.view, request.projection),
                            view.is_moving, .pane_count = panes};
}

static bool draw_without_waiting(Renderer *renderer, const DrawList *list,
                                 const RasterRequest *request, Error *error)
{
    if (!landscape_draw(&renderer->landscape, list, request, true, &renderer->frame, error))
        return false;
    texture_cache_prefetch(renderer->textures);
    return true;
}

/* Draws until no mip level is missing. That can take more than two passes, as a finer level may
 * open holes in an alpha-tested surface, through which other textures show. */
static bool draw_exactly(Renderer *renderer, const DrawList *list, const RasterRequest *request,
                         Error *error)
{
    bool has_misses;
    do {
        if (texture_cache_take_shadow_miss(renderer->textures))
            raster_forget_shadow_map(renderer->raster);
        if (!landscape_draw(&renderer->landscape, list, request, false, &renderer->frame, error))
            return false;
        has_misses = texture_cache_has_misses(renderer->textures);
        if (!texture_cache_load(renderer->textures, request->progress, error))
            return false;
    } while (has_misses);
    return true;
}

static bool draw_edges(Renderer *renderer, const DrawList *list, RasterRequest picture,
                       EdgeSampling sampling, bool never_waits, Error *error)
{
    FeatureEdges *edges = &renderer->edges;
    RasterRequest request = feature_edges_request(picture, sampling);
    return landscape_draw(&renderer->landscape, list, &request, never_waits, &edges->surfaces,
                          error) &&
           feature_edges_draw(edges, list, &request, sampling, &renderer->frame, error);
}

static bool draw(Renderer *renderer, RenderView view, RasterRequest *request,
                 EdgeSampling edge_sampling, Error *error)
{
    double start = clock_now();
    request->textures = renderer->textures;
    const DrawList *list = plane_list_build(&renderer->plane_list, view.list, view.state, error);
    bool drawn =
        list && texture_cache_begin_frame(renderer->textures, view.list, error) &&
        (view.never_waits ? draw_without_waiting : draw_exactly)(renderer, list, request, error);
    if (drawn && request->settings.with_edges && list->triangle_count > 0)
        drawn = draw_edges(renderer, list, *request, edge_sampling, view.never_waits, error);
    renderer->times.draw += clock_now() - start;
    return drawn;
}

/* `view` is of that one pane. */
static Frame *draw_image(Renderer *renderer, RenderView view, int pane, ImageSize size,
                         Error *error)
{
    double aspect = (double)size.width / size.height;
    RasterRequest request = request_for(view, aspect);
    request.width = size.width;
    request.height = size.height;
    request.samples_x = request.samples_y = size.antialias;
    if (!draw(renderer, view, &request,
              feature_edges_image_sampling(size.width, size.height, size.antialias), error))
        return NULL;
    AnnotationView annotation_view = render_view_annotations(view, aspect);
    annotation_view.pane = pane;
    dimension_lines_draw(&annotation_view, &renderer->frame);
    annotation_draw_image(&annotation_view, &renderer->frame);
    return &renderer->frame;
}

/* A drawing makes a stroke or a row of dots of a line that is one pixel wide. A mosaic needs a
 * quarter of a cell's height to show its colour, or a whole pixel if those are larger. */
static float line_width_in_cells(CellSampling sampling)
{
    return sampling.with_gbuffer ? 1 : fmaxf((float)sampling.height / 4, 0.75F);
}

/* A mosaic averages a point with all else in its part of the cell, so a small one would fade away.
 * Many points fill those parts together, and would be slow to draw as large. */
static void fit_points_to_mosaic(RasterRequest *request, const DrawList *list,
                                 CellSampling sampling)
{
    const float CELL_WIDTHS = 0.75F, FEW_POINTS = 200000;
    if (sampling.with_gbuffer || list->point_count == 0)
        return;
    int width = sampling.width * sampling.samples_x, height = sampling.height * sampling.samples_y;
    float fewness = fminf(FEW_POINTS / (float)list->point_count, 1);
    request->least_point_size = CELL_WIDTHS * (float)width * sqrtf(fewness);
    if (fewness == 1)
        request->point_block = (PointBlock){width / int_min(sampling.width, 2), height / 2};
}

static void drop_what_cells_cannot_show(RasterRequest *request, const DrawList *list,
                                        CellStyle style, CellSampling sampling)
{
    if (style.glyphs == GLYPHS_ASCII ||
        style.colors == COLORS_NONE) /* drawings have no tones for these */
        request->settings.effects &= ~(unsigned)(EFFECT_SHADOWS | EFFECT_OCCLUSION);
    request->without_terrain_shadows |= style.colors == COLORS_16;      /* they would be black */
    if (style.colors == COLORS_NONE && list->environment.grid.is_faint) /* it cannot be dim */
        request->settings.effects &= ~(unsigned)EFFECT_GRID;
    if (sampling.without_sky)
        request->settings.effects &= ~(unsigned)EFFECT_SKY;
    request->settings.with_edges &= !sampling.with_gbuffer; /* those styles draw outlines anyway */
}

static Grid *draw_cells(Renderer *renderer, RenderView view, int pane, TextSize size,
                        CellStyle style, Error *error)
{
    CellSampling sampling = cell_encoder_sampling(style);
    double aspect = size.cell_aspect * size.columns / size.rows;
    RasterRequest request = request_for(view, aspect);
    request.width = size.columns * sampling.width;
    request.height = size.rows * sampling.height;
    request.samples_x = sampling.samples_x;
    request.samples_y = sampling.samples_y;
    request.with_gbuffer = sampling.with_gbuffer;
    request.line_width = line_width_in_cells(sampling);
    fit_points_to_mosaic(&request, view.list, sampling);
    request.settings.shades_coarsely = view.is_moving;
    drop_what_cells_cannot_show(&request, view.list, style, sampling);
    /* A quarter of a cell wide, or half where glyphs cannot be narrower than the cell. */
    EdgeSampling edge_sampling = {sampling.samples_x, sampling.samples_y,
                                  sampling.width * sampling.samples_x / 4 + (sampling.width == 1)};
    if (!draw(renderer, view, &request, edge_sampling, error) ||
        !grid_resize(&renderer->grid, size.columns, size.rows, error))
        return NULL;

    double start = clock_now();
    AnnotationView annotation_view = render_view_annotations(view, aspect);
    annotation_view.pane = pane;
    annotation_draw_mosaic(&annotation_view, &renderer->frame, style);
    cell_encoder_run(renderer->encoder, &renderer->frame, style, &renderer->grid);
    annotation_draw_strokes(&annotation_view, &renderer->grid, style);
    renderer->times.fit += clock_now() - start;
    return &renderer->grid;
}

static Renderer *pane_renderer(Renderer *renderer, int pane, Error *error)
{
    if (!renderer->panes[pane])
        renderer->panes[pane] = create_on(renderer->pool, renderer->landscape.simd, error);
    return renderer->panes[pane];
}

static RenderView pane_view(RenderView view, int pane)
{
    view.list = world_shown(view.panes[pane]);
    view.pane_count = 1;
    return view;
}

static Frame *draw_image_panes(Renderer *renderer, RenderView view, ImageSize size, Error *error)
{
    Frame *whole = &renderer->frame;
    if (!frame_resize(whole, size.width, size.height, false, error))
        return NULL;
    for (size_t i = 0; i < whole->stride * (size_t)size.height; i++)
        whole->pixels[i] = view.settings.background ? GAP_COLOR : 0;
    for (int i = 0; i < view.pane_count; i++) {
        PaneBox box = panes_box(view.pane_count, i, size.width, size.height);
        if (box.width == 0)
            break;
        Renderer *own = pane_renderer(renderer, i, error);
        ImageSize own_size = {box.width, box.height, size.antialias};
        if (!own || !draw_image(own, pane_view(view, i), i, own_size, error))
            return NULL;
        for (int y = 0; y < box.height; y++)
            memcpy(frame_row(whole, box.top + y) + box.left, frame_row(&own->frame, y),
                   (size_t)box.width * sizeof(Pixel));
    }
    return whole;
}

static Grid *draw_cell_panes(Renderer *renderer, RenderView view, TextSize size, CellStyle style,
                             Error *error)
{
    Grid *whole = &renderer->grid;
    if (!grid_resize(whole, size.columns, size.rows, error))
        return NULL;
    grid_fill(whole, subtitle_blank(style));
    for (int i = 0; i < view.pane_count; i++) {
        PaneBox box = panes_box(view.pane_count, i, size.columns, size.rows);
        if (box.width == 0)
            break;
        Renderer *own = pane_renderer(renderer, i, error);
        TextSize own_size = {box.width, box.height, size.cell_aspect};
        if (!own || !draw_cells(own, pane_view(view, i), i, own_size, style, error))
            return NULL;
        grid_paste(whole, box.left, box.top, &own->grid);
    }
    return whole;
}

Frame *renderer_draw_image(Renderer *renderer, RenderView view, ImageSize size, Error *error)
{
    renderer->pane_count = view.pane_count;
    Frame *frame = view.pane_count > 1 ? draw_image_panes(renderer, view, size, error)
                                       : draw_image(renderer, view, 0, size, error);
    if (frame && view.caption)
        subtitle_draw_image(frame, view.caption);
    return frame;
}

Grid *renderer_draw_cells(Renderer *renderer, RenderView view, TextSize size, CellStyle style,
                          Error *error)
{
    renderer->pane_count = view.pane_count;
    Grid *grid = view.pane_count > 1 ? draw_cell_panes(renderer, view, size, style, error)
                                     : draw_cells(renderer, view, 0, size, style, error);
    if (grid && view.caption)
        subtitle_draw_cells(grid, style, view.caption);
    return grid;
}

Frame *renderer_paint_cells(Renderer *renderer, const Grid *grid, Pixel background, Error *error)
{
    Frame *frame = &renderer->frame;
    return painter_paint(&renderer->painter, grid, background, frame, error) ? frame : NULL;
}

bool renderer_was_over_budget(const Renderer *renderer)
{
    if (renderer->pane_count <= 1)
        return raster_was_over_budget(renderer->raster);
    for (int i = 0; i < renderer->pane_count && renderer->panes[i]; i++)
        if (raster_was_over_budget(renderer->panes[i]->raster))
            return true;
    return false;
}

RenderTimes renderer_times(const Renderer *renderer)
{
    RenderTimes times = renderer->times;
    for (int i = 0; i < PANES_MAX && renderer->panes[i]; i++) {
        times.draw += renderer->panes[i]->times.draw;
        times.fit += renderer->panes[i]->times.fit;
    }
    return times;
}
