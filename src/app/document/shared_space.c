#include "app/document/shared_space.h"

#include "scenes/exposure.h"

static void add_extremes(ExtremePoints *whole, const ExtremePoints *part, Mat4 transform,
                         bool is_first)
{
    for (int i = 0; i < EXTREME_POINT_COUNT; i++) {
        Vec3 point = mat4_transform_point(&transform, part->points[i]);
        extreme_points_add_box(whole, (Bounds){point, point}, is_first && i == 0);
    }
}

static bool add_meshes(SharedSpace *space, const Model *model, Error *error)
{
    DrawList list = {.bounds = asset_bulk(&model->asset)};
    ValueSummary values;
    bool ok = model_flatten(model, &list, error) && value_summary_of(&values, &model->asset, error);
    if (ok) {
        value_summary_merge(&space->values, &values);
        ExtremePoints own = extreme_points_of(&list, !bounds_is_empty(model->asset.bulk));
        add_extremes(&space->extremes, &own, mat4_identity(), space->count == 0);
        if (space->count == 0)
            space->exposure_boost = exposure_boost_for(&list);
    }
    draw_list_free(&list);
    return ok;
}

/* A terrain's space follows from its cells. */
static bool add_grid(SharedSpace *space, const HeightGrid *grid, Error *error)
{
    Bounds box = height_grid_bounds(grid), all = space->box;
    extreme_points_add_box(&space->extremes, box, space->count == 0);
    return space->count == 0 ||
           (grid->levels->columns == space->grid_columns &&
            grid->levels->rows == space->grid_rows && box.min.x == all.min.x &&
            box.min.y == all.min.y && box.max.x == all.max.x && box.max.y == all.max.y) ||
           error_set(error, "its grid has other cells than the first file's");
}

bool shared_space_add(SharedSpace *space, const Model *model, Error *error)
{
    const HeightGrid *grid = model->asset.grid;
    bool has_field = model->asset.fields.loaded.name[0] != '\0';
    if (space->count == 0)
        *space = (SharedSpace){.box = bounds_empty(),
                               .up = model->up,
                               .has_field = has_field,
                               .axis_scale = model->asset.axis_scale,
                               .grid_columns = grid ? grid->levels->columns : 0,
                               .grid_rows = grid ? grid->levels->rows : 0};
    if ((grid != NULL) != (space->grid_rows > 0))
        return error_set(error, "a grid of heights can share a camera only with other grids");
    if (has_field != space->has_field)
        return error_set(error, "--color-by: %s",
                         has_field ? "it has that field, and the first file has not"
                                   : "it lacks that field, which the first file has");
    if (!(grid ? add_grid(space, grid, error) : add_meshes(space, model, error)))
        return false;
    /* Heights over cells of no stated size are scaled to suit the highest relief. */
    if (grid && model->asset.axis_scale.z < space->axis_scale.z)
        space->axis_scale = model->asset.axis_scale;
    bounds_merge(&space->box, grid ? height_grid_bounds(grid) : asset_bulk(&model->asset));
    space->count++;
    return true;
}

void shared_space_prepare_model(const SharedSpace *space, Model *model)
{
    Asset *asset = &model->asset;
    model->up = space->up;
    asset->axis_scale = space->axis_scale;
    asset->bulk = space->box;
    if (asset->grid) {
        asset->grid->lowest = (float)space->box.min.z;
        asset->grid->highest = (float)space->box.max.z;
        asset->grid->is_dry = true;
    }
}

bool shared_space_adjust_world(const SharedSpace *space, World *world, Error *error)
{
    add_extremes(&world->extremes, &space->extremes, world->space.to_world, true);
    if (world_has_terrain(world))
        return true;
    world->environment.exposure_boost = space->exposure_boost;
    return world_update(world, error);
}
