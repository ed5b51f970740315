#include "raster/shadow_pass.h"

#include "raster/setup/work_budget.h"

#include <math.h>

/* The shadow map of fewer triangles is always exact. */
enum { MANY_TRIANGLES = 200000 };

/* Where this many triangles deform, their shadow takes much of each frame. */
enum { MANY_DEFORMING_TRIANGLES = 20000 };

static void rasterize_shadow_band(void *context, int index, int worker)
{
    const ShadowPass *pass = context;
    Band band = bands_at(pass->bands, pass->setup, index, worker);
    band.inv_w = pass->map.inv_w + (size_t)band.top * band.stride;
    pass->visibility(pass->setup, &band);
}

static bool rasterize_bands(ShadowPass *pass, Error *error)
{
    return bands_lay_out(pass->bands, pass->setup, pool_size(pass->pool), error) &&
           bands_run(pass->bands, pass->setup, pass->pool, rasterize_shadow_band, pass, error);
}

static void measure_shadow_tiles(void *context, int row, int worker)
{
    (void)worker;
    shadow_map_measure_tiles(context, row);
}

static bool draw_still_shadows(ShadowPass *pass, const DrawList *list, RasterRequest request,
                               bool is_exact, Error *error)
{
    const float TOLERANCE = 1.5F; /* in texels */
    request.items = list->moving_count > 0 ? ITEMS_STILL : ITEMS_ALL;
    request.settings.lod_tolerance = is_exact ? 0 : TOLERANCE;
    request.settings.lod_tolerance = work_budget_plan(list, &request).lod_tolerance;
    shadow_pass_forget(pass); /* until it is whole */
    if (!frame_setup_prepare(pass->setup, list, &request, error) ||
        !shadow_map_begin(&pass->map, list, &request, error) || !rasterize_bands(pass, error))
        return false;
    if (list->moving_count > 0)
        shadow_map_keep_still(&pass->map);
    /* The bias against self-shadowing grows with the map's error. */
    pass->map.texel_size *= fmaxf(request.settings.lod_tolerance / TOLERANCE, 1);
    pass->contents =
        (ShadowContents){list->revision, NAN, is_exact, request.settings.lod_tolerance};
    return true;
}

static bool draw_moving_shadows(ShadowPass *pass, const DrawList *list, RasterRequest request,
                                Error *error)
{
    request.items = ITEMS_MOVING;
    request.settings.lod_tolerance = pass->contents.lod_tolerance;
    pass->contents.seconds = NAN;
    if (!frame_setup_prepare(pass->setup, list, &request, error))
        return false;
    shadow_map_begin_pose(&pass->map, &pass->setup->visible);
    return rasterize_bands(pass, error);
}

/* A large mesh that deforms is drawn into the map for every frame. Where it is most of the scene,
 * and the picture is too small to show finer shadows, the map has a quarter of the texels. */
static int choose_shadow_side(const DrawList *list, const RasterRequest *picture)
{
    bool is_halved = picture->settings.lod_tolerance > 0 &&
                     picture->height * picture->samples_y <= SHADOW_SIDE / 2 &&
                     list->deforming_triangle_count >= MANY_DEFORMING_TRIANGLES &&
                     list->deforming_triangle_count >= list->triangle_count / 2;
    return is_halved ? SHADOW_SIDE / 2 : SHADOW_SIDE;
}

bool shadow_pass_update(ShadowPass *pass, const DrawList *list, const RasterRequest *picture,
                        Error *error)
{
    ShadowContents *contents = &pass->contents;
    int side = choose_shadow_side(list, picture);
    bool is_exact = !(picture->settings.lod_tolerance > 0) || list->triangle_count < MANY_TRIANGLES;
    bool has_still_items = contents->revision == list->revision && pass->map.side == side &&
                           (contents->is_exact || !is_exact);
    if (has_still_items && contents->seconds == list->seconds)
        return true;
    RasterRequest request = shadow_map_request(list, side);
    request.textures = picture->textures;
    request.progress = picture->progress;
    if ((!has_still_items && !draw_still_shadows(pass, list, request, is_exact, error)) ||
        (list->moving_count > 0 && !draw_moving_shadows(pass, list, request, error)))
        return false;
    pool_run(pass->pool, side >> SHADOW_TILE_BITS, measure_shadow_tiles, &pass->map);
    contents->seconds = list->seconds;
    return true;
}

void shadow_pass_forget(ShadowPass *pass)
{
    pass->contents.revision = 0;
}
