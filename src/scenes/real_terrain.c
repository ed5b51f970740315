#include "scenes/real_terrain.h"

#include "math/scalar.h"
#include "scene/sky.h"
#include "scenes/terrain_scene.h"
#include "terrain/ground.h"

/* In the terrain's metres. */
static const double SEA_DEPTH = 9, HEIGHT_OVER_WATER = 40;

/* Low, and from the left in the first view, which brings out relief. */
static const double SUN_AZIMUTH = 250, SUN_ELEVATION = 21;

/* For Terrain.id. It starts past the mountains' ids, which follow their seeds. */
static _Atomic uint64_t last_id = (uint64_t)1 << 40;

/* A grid of real heights has a sea if a tenth of its edge is at 0 or below, and it also has some
 * ground above what a dyke would hold back. Other numbers must also stop at 0. */
static bool has_sea(const HeightGrid *grid)
{
    const double LEAST_SHARE = 0.1, LEAST_LAND = 20;
    double unit = grid->place.height_unit;
    if (unit > 0 ? grid->highest * unit < LEAST_LAND : grid->lowest != 0 || grid->highest == 0)
        return false;
    const HeightLevel *level = grid->levels;
    int count = 0;
    for (int row = 0; row < level->rows; row++) {
        int step = row == 0 || row == level->rows - 1 ? 1 : level->columns - 1;
        for (int i = 0; i < level->columns; i += step)
            count += height_level_row(level, row)[i] <= 0;
    }
    return count >= LEAST_SHARE * 2 * (level->columns + level->rows);
}

/* Files give the sea's surface, and its colour needs a bed. */
static void deepen_sea(const HeightGrid *grid, float depth)
{
    for (const HeightLevel *level = grid->levels; level < grid->levels + grid->level_count; level++)
        for (size_t i = 0; i < height_level_cells(level); i++)
            if (level->heights[i] <= 0)
                level->heights[i] = fminf(level->heights[i], -depth);
}

/* The world's length for one of the terrain's metres. That is a true metre where it can be, but the
 * finest tiles must resolve a cell, and all of the grid must lie within the view. */
static double choose_scale(double unit, double cell, double diagonal)
{
    const double USUAL_DIAGONAL = 16000, MOST_DIAGONAL = 140000;
    double scale = unit > 0 ? fmax(1 / unit, diagonal / MOST_DIAGONAL) : diagonal / USUAL_DIAGONAL;
    return fmin(scale, cell / GROUND_FINEST_CELL);
}

static double latitude_of(const HeightGrid *grid)
{
    const double METRES_PER_DEGREE = 111000, USUAL = 45;
    GridPlace place = grid->place;
    double north = bounds_center(height_grid_bounds(grid)).y - place.equator;
    if (isnan(north))
        return USUAL;
    return fabs(place.is_in_degrees ? north : north * place.unit / METRES_PER_DEGREE);
}

/* The tree line falls toward the poles. At one latitude it is twice as high in a great massif as on
 * a lone peak (the mass elevation effect), so the grid's own heights decide between the two. */
static void choose_cover(Terrain *terrain, double metres_per_height, double metres_at_zero)
{
    const double MASS_GAIN = 1.18, TREE_SHARE = 0.25, LEAST_SHARE = 0.43, SNOW_SHARE = 0.42,
                 LEAST_SNOW_GAP = 700;
    const TerrainGrid *grid = &terrain->grid;
    const HeightGrid *heights = grid->heights;
    double lowest = metres_at_zero + fmax(heights->lowest, grid->datum) * metres_per_height;
    double relief = metres_at_zero + heights->highest * metres_per_height - lowest;
    double most = clamp(3600 - 120 * (latitude_of(heights) - 40), 0, 4000);
    double trees = clamp(MASS_GAIN * lowest + TREE_SHARE * relief, LEAST_SHARE * most, most);
    double snow = trees + fmax(SNOW_SHARE * relief, LEAST_SNOW_GAP);
    terrain->tree_line =
        (float)(((trees - metres_at_zero) / metres_per_height - grid->datum) * grid->rise);
    terrain->snow_line =
        (float)(((snow - metres_at_zero) / metres_per_height - grid->datum) * grid->rise);
}

static Terrain terrain_of(const HeightGrid *heights, Vec3 axis_scale, double unit)
{
    const double MARGIN_SHARE = 0.3, MARGIN_RUN = 2.5, VIEW_DIAGONALS = 2.4, MOST_VIEW = 400000;
    const double LEAST_WOODED_DIAGONAL = 3000; /* trees would hide a smaller site */
    const double LOWLAND_SHARE = 0.1, MOST_LOWLAND_RELIEF = 160;
    Vec3 size = vec3_multiply(bounds_size(height_grid_bounds(heights)), axis_scale);
    double cell_x = heights->place.step_x * axis_scale.x;
    double cell_z = heights->place.step_y * axis_scale.y;
    double diagonal = vec3_length(vec3(size.x, size.y, 0));
    double scale = choose_scale(unit, fmin(cell_x, cell_z), diagonal);
    TerrainGrid grid = {.heights = heights,
                        .origin_column = heights->levels->columns / 2,
                        .origin_row = heights->levels->rows / 2,
                        .cell_x = cell_x / scale,
                        .cell_z = cell_z / scale,
                        .rise = axis_scale.z / scale,
                        .margin = fmax(MARGIN_SHARE * diagonal, MARGIN_RUN * size.z) / scale,
                        .has_trees =
                            diagonal * (unit > 0 ? unit : 1 / scale) > LEAST_WOODED_DIAGONAL,
                        .has_sea = !heights->is_dry && has_sea(heights)};
    grid.view_distance =
        clamp(VIEW_DIAGONALS * vec3_length(size) / scale, TERRAIN_VIEW_DISTANCE, MOST_VIEW);
    grid.datum = grid.has_sea ? 0 : heights->lowest - HEIGHT_OVER_WATER / grid.rise;
    double highest = (heights->highest - grid.datum) * grid.rise;
    grid.lowland = (float)fmin(HEIGHT_OVER_WATER, highest);
    grid.lowland_relief =
        (float)fmin(LOWLAND_SHARE * (highest - grid.lowland), MOST_LOWLAND_RELIEF);
    return (Terrain){.kind = TERRAIN_GRID,
                     .id = ++last_id,
                     .scale = scale,
                     .highest = (float)highest,
                     .grid = grid};
}

/* The hull of points on a coarse lattice, which is far tighter than the box around a peak. */
static ExtremePoints extremes_of(const HeightGrid *grid, const ModelSpace *space)
{
    enum { STEPS = 24 };
    const HeightLevel *level = grid->levels;
    GridPlace place = grid->place;
    ExtremePoints extremes = {0};
    for (int i = 0; i < (STEPS + 1) * (STEPS + 1); i++) {
        int column = i % (STEPS + 1) * (level->columns - 1) / STEPS;
        int row = i / (STEPS + 1) * (level->rows - 1) / STEPS;
        Vec3 point = model_space_point_to_world(space, vec3(place.x + column * place.step_x,
                                                            place.y - row * place.step_y,
                                                            height_level_row(level, row)[column]));
        point.y = fmax(point.y, 0);
        extreme_points_add_box(&extremes, (Bounds){point, point}, i == 0);
    }
    return extremes;
}

/* A minute's flight short of the highest ground, and heading over it. */
static Vantage approach_to_summit(const World *world)
{
    const double DISTANCE = 3500, CLEARANCE = 120;
    const Terrain *terrain = &world->environment.terrain;
    Vec3 summit = world->extremes.points[0], look = vec3(-0.6, 0, 0.8);
    for (int i = 1; i < EXTREME_POINT_COUNT; i++)
        if (world->extremes.points[i].y > summit.y)
            summit = world->extremes.points[i];
    summit.y = (terrain->highest + CLEARANCE) * terrain->scale;
    double distance = fmin(DISTANCE * terrain->scale, 2 * bounds_radius(world->bounds));
    return (Vantage){vec3_advance(summit, look, -distance), look};
}

/* So that the first view shows the meshes beside a grid too. */
static void frame_meshes(World *world)
{
    Bounds meshes = bounds_empty();
    for (size_t i = 0; i < world->draw_list.count; i++)
        bounds_merge(&meshes,
                     bounds_overlap(draw_item_box(&world->draw_list.items[i]), world->bounds));
    if (!bounds_is_empty(meshes))
        extreme_points_add_box(&world->extremes, meshes, false);
}

static ModelSpace space_of(const TerrainGrid *grid, Vec3 axis_scale)
{
    GridPlace place = grid->heights->place;
    Vec3 origin = vec3(place.x + grid->origin_column * place.step_x,
                       place.y - grid->origin_row * place.step_y, grid->datum);
    Mat4 upright = mat4_from_axes(vec3(axis_scale.x, 0, 0), vec3(0, 0, axis_scale.y),
                                  vec3(0, axis_scale.z, 0), vec3(0, 0, 0));
    return (ModelSpace){mat4_multiply(mat4_translation(vec3_scale(origin, -1)), upright),
                        axis_scale};
}

static bool check_proportions(const Terrain *terrain, Error *error)
{
    const double MOST_HEIGHT = 1e6, LEAST_SCALE = 1e-10, MOST_SCALE = 1e6, MOST_ASPECT = 1000;
    double aspect = terrain->grid.cell_x / terrain->grid.cell_z;
    if (!(terrain->scale >= LEAST_SCALE && terrain->scale <= MOST_SCALE &&
          fmax(aspect, 1 / aspect) <= MOST_ASPECT))
        return error_set(error, "its cells are too small, too large or too narrow to draw");
    return terrain->highest <= MOST_HEIGHT ||
           error_set(error,
                     "its heights, from %g to %g, are too steep to draw: are some voids, or is "
                     "--exaggerate too large?",
                     terrain->grid.heights->lowest, terrain->grid.heights->highest);
}

bool real_terrain_set_up(World *world, Asset *model, double unit, double exaggeration, Error *error)
{
    const double NOMINAL_BASE = 600;
    *world = world_empty();
    HeightGrid *grid = model->grid;
    Bounds box = asset_bulk(model);
    Vec3 axis_scale = vec3_multiply(model->axis_scale, vec3(1, 1, exaggeration));
    if (!world_add_asset(world, model, mat4_identity(), error) || !height_grid_finish(grid, error))
        return false;
    Terrain terrain = terrain_of(grid, axis_scale, unit);
    terrain.grid.exaggeration = grid->place.is_known ? exaggeration : axis_scale.z;
    if (!check_proportions(&terrain, error))
        return false;
    /* Heights in no known unit are taken as they are drawn, from a usual valley's upward. */
    double height_unit = grid->place.height_unit;
    if (height_unit > 0)
        choose_cover(&terrain, height_unit, 0);
    else
        choose_cover(&terrain, terrain.grid.rise,
                     NOMINAL_BASE - terrain.grid.datum * terrain.grid.rise);
    if (terrain.grid.has_sea)
        deepen_sea(grid, (float)(SEA_DEPTH / terrain.grid.rise));

    world->is_model = true;
    world->space = space_of(&terrain.grid, axis_scale);
    world->placements->transform = world->space.to_world;
    bounds_include_box(&world->bounds, box, &world->space.to_world);
    world->bounds.min.y = fmax(world->bounds.min.y, 0);
    world->extremes = extremes_of(grid, &world->space);
    terrain_scene_set_up(world, terrain);
    world->aerial_home = approach_to_summit(world);
    SkySettings sky = world->environment.sky_settings;
    sky.to_sun = sky_sun_direction(SUN_AZIMUTH, SUN_ELEVATION);
    sky_apply(&world->environment, sky);
    if (!world_update(world, error))
        return false;
    frame_meshes(world);
    return true;
}
