#include "app/document/survey.h"

#include "scenes/exposure.h"

static void add_extremes(ExtremePoints *whole, const ExtremePoints *part, Mat4 transform,
                         bool is_first)
{
    for (int i = 0; i < EXTREME_POINT_COUNT; i++) {
        Vec3 point = mat4_transform_point(&transform, part->points[i]);
        extreme_points_add_box(whole, (Bounds){point, point}, is_first && i == 0);
    }
}

static bool add_meshes(Survey *survey, const Model *model, Error *error)
{
    DrawList list = {.bounds = asset_bulk(&model->asset)};
    ValueSummary values;
    bool ok = model_flatten(model, &list, error) && value_summary_of(&values, &model->asset, error);
    if (ok) {
        value_summary_merge(&survey->values, &values);
        ExtremePoints own = extreme_points_of(&list, !bounds_is_empty(model->asset.bulk));
        add_extremes(&survey->extremes, &own, mat4_identity(), survey->count == 0);
        if (survey->count == 0)
            survey->exposure_boost = exposure_boost_for(&list);
    }
    draw_list_free(&list);
    return ok;
}

/* A terrain's space follows from its cells. */
static bool add_grid(Survey *survey, const HeightGrid *grid, Error *error)
{
    Bounds box = height_grid_bounds(grid), all = survey->box;
    extreme_points_add_box(&survey->extremes, box, survey->count == 0);
    return survey->count == 0 ||
           (grid->levels->columns == survey->grid_columns &&
            grid->levels->rows == survey->grid_rows && box.min.x == all.min.x &&
            box.min.y == all.min.y && box.max.x == all.max.x && box.max.y == all.max.y) ||
           error_set(error, "its grid has other cells than the first file's");
}

bool survey_add(Survey *survey, const Model *model, Error *error)
{
    const HeightGrid *grid = model->asset.grid;
    bool has_field = model->asset.fields.loaded.name[0] != '\0';
    if (survey->count == 0)
        *survey = (Survey){.box = bounds_empty(),
                           .up = model->up,
                           .has_field = has_field,
                           .axis_scale = model->asset.axis_scale,
                           .grid_columns = grid ? grid->levels->columns : 0,
                           .grid_rows = grid ? grid->levels->rows : 0};
    if ((grid != NULL) != (survey->grid_rows > 0))
        return error_set(error, "a grid of heights can share a camera only with other grids");
    if (has_field != survey->has_field)
        return error_set(error, "--color-by: %s",
                         has_field ? "it has that field, and the first file has not"
                                   : "it lacks that field, which the first file has");
    if (!(grid ? add_grid(survey, grid, error) : add_meshes(survey, model, error)))
        return false;
    /* Heights over cells of no stated size are scaled to suit the highest relief. */
    if (grid && model->asset.axis_scale.z < survey->axis_scale.z)
        survey->axis_scale = model->asset.axis_scale;
    bounds_merge(&survey->box, grid ? height_grid_bounds(grid) : asset_bulk(&model->asset));
    survey->count++;
    return true;
}

void survey_prepare_model(const Survey *survey, Model *model)
{
    Asset *asset = &model->asset;
    model->up = survey->up;
    asset->axis_scale = survey->axis_scale;
    asset->bulk = survey->box;
    if (asset->grid) {
        asset->grid->lowest = (float)survey->box.min.z;
        asset->grid->highest = (float)survey->box.max.z;
        asset->grid->is_dry = true;
    }
}

bool survey_adjust_world(const Survey *survey, World *world, Error *error)
{
    add_extremes(&world->extremes, &survey->extremes, world->space.to_world, true);
    if (world_has_terrain(world))
        return true;
    world->environment.exposure_boost = survey->exposure_boost;
    return world_update(world, error);
}
