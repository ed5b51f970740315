#include "render/landscape.h"

#include "math/scalar.h"

/* Ripples blur a reflection, so it needs fewer samples each way than the picture. */
enum { REFLECTION_SHRINK = 3, REFLECTION_FINEST_LEVEL = 2 };

enum { NEW_TILES_PER_THREAD = 16 };

/* Enough that a texel spans two to four samples, or with a level of detail, four to eight. */
static double detail_for(const RasterRequest *request)
{
    const double MOST_DETAIL = 5, LEAST_DIRECT_DETAIL = 2.3;
    double samples_per_radian =
        raster_request_zoom(request) * request->height * request->samples_y / 2;
    double samples_per_texel = request->settings.lod_tolerance > 0 ? 3.3 : 2.2;
    return clamp(samples_per_radian / (samples_per_texel * TILE_TEXELS), LEAST_DIRECT_DETAIL,
                 MOST_DETAIL);
}

static TileView tile_view_of(const Terrain *terrain, const RasterRequest *request, double detail,
                             size_t most_new_tiles)
{
    double scale = terrain->scale;
    Vec3 eye = raster_request_eye(request);
    double lift = fmin(fabs(eye.y - ground_height_at(terrain, eye.x, eye.z)), 1e12);
    Mat4 to_clip = mat4_multiply(request->view, request->projection);
    return (TileView){.eye = vec3_scale(eye, 1 / scale),
                      .lift = lift / scale,
                      .to_clip = mat4_multiply(mat4_scaling(vec3(scale, scale, scale)), to_clip),
                      .detail = detail,
                      .most_new_tiles = most_new_tiles,
                      .progress = request->progress,
                      .reach = terrain_view_distance(terrain)};
}

/* The camera is mirrored in the water and then turned upside down, which keeps the winding of
 * triangles. So the picture is upside down too. From there the water itself is a back face,
 * which a section must not bring into view. */
static RasterRequest mirror_request(RasterRequest request, double level)
{
    Mat4 flip = mat4_scaling(vec3(1, -1, 1));
    Mat4 mirror = mat4_multiply(flip, mat4_translation(vec3(0, 2 * level, 0)));
    request.view = mat4_multiply(mat4_multiply(mirror, request.view), flip);
    request.width = int_divide_up(request.width * request.samples_x, REFLECTION_SHRINK) + 1;
    request.height = int_divide_up(request.height * request.samples_y, REFLECTION_SHRINK) + 1;
    request.samples_x = request.samples_y = 1;
    request.with_gbuffer = request.settings.shades_coarsely = false;
    request.settings.leaves_cut_open = true;
    request.settings.effects &= ~(unsigned)(EFFECT_OCCLUSION | EFFECT_GRID);
    return request;
}

static bool reflects(const DrawList *list, const RasterRequest *request)
{
    const Water *water = &list->environment.water;
    ShadingMode shading = request->settings.shading;
    return water->ripple_length > 0 && request->settings.effects & EFFECT_SKY &&
           (shading == SHADING_SMOOTH || shading == SHADING_FLAT) &&
           raster_request_eye(request).y > water->level;
}

static bool draw_terrain(Landscape *landscape, const DrawList *list, RasterRequest request,
                         size_t most_new_tiles, Frame *frame, Error *error)
{
    const Environment *environment = &list->environment;
    if (!landscape->tiles)
        landscape->tiles = tile_cache_create(landscape->pool, landscape->simd);
    if (!landscape->tiles)
        return error_out_of_memory(error);
    tile_cache_begin_frame(landscape->tiles, &environment->terrain,
                           environment->sky_settings.to_sun);
    TileView view =
        tile_view_of(&environment->terrain, &request, detail_for(&request), most_new_tiles);
    if (!terrain_list_build(&landscape->direct, landscape->tiles, list, &view, error))
        return false;
    if (landscape->direct.shows_water && reflects(list, &request)) {
        RasterRequest mirrored = mirror_request(request, environment->water.level);
        TileView below = tile_view_of(&environment->terrain, &mirrored,
                                      fmax(view.detail / 2, TILE_LEAST_DETAIL), most_new_tiles);
        below.lift = view.lift;
        below.finest_level = REFLECTION_FINEST_LEVEL;
        if (!terrain_list_build(&landscape->mirrored, landscape->tiles, list, &below, error) ||
            !raster_draw(landscape->raster, &landscape->mirrored.extended.list, &mirrored,
                         &landscape->reflection, error))
            return false;
        request.reflection = &landscape->reflection;
    }
    return raster_draw(landscape->raster, &landscape->direct.extended.list, &request, frame, error);
}

bool landscape_draw(Landscape *landscape, const DrawList *list, const RasterRequest *request,
                    bool never_waits, Frame *frame, Error *error)
{
    if (list->environment.terrain.kind != TERRAIN_NONE) {
        size_t few = (size_t)NEW_TILES_PER_THREAD * (size_t)pool_size(landscape->pool);
        return draw_terrain(landscape, list, *request, never_waits ? few : SIZE_MAX, frame, error);
    }
    RasterRequest direct = *request;
    if (reflects(list, request)) {
        RasterRequest mirrored = mirror_request(direct, list->environment.water.level);
        if (!raster_draw(landscape->raster, list, &mirrored, &landscape->reflection, error))
            return false;
        direct.reflection = &landscape->reflection;
    }
    return raster_draw(landscape->raster, list, &direct, frame, error);
}

void landscape_free(Landscape *landscape)
{
    terrain_list_free(&landscape->direct);
    terrain_list_free(&landscape->mirrored);
    tile_cache_destroy(landscape->tiles);
    frame_free(&landscape->reflection);
}
