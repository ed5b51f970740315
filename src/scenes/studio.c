#include "scenes/studio.h"

#include "base/array.h"
#include "geometry/generate.h"
#include "math/scalar.h"
#include "scene/sky.h"
#include "scenes/exposure.h"

enum { FLOOR_RINGS = 10, MAX_LINES_PER_RADIUS = 5 };

/* Shading multiplies four lengths together, in floats. */
static const double MIN_RADIUS = 1e-7, MAX_RADIUS = 1e9;

/* In radii of the model. */
static const double GRID_REACH = 1.5, FLOOR_MIDDLE_REACH = 4, HAZE_DISTANCE = 30,
                    FAR_DISTANCE = 5000;

/* The floor lies this many radii low, so that it never z-fights with a flat base, or cuts into the
 * discs of points. */
static const double GAP_UNDER_TRIANGLES = 0.001, GAP_UNDER_POINTS = 0.06;

/* The axes' columns say what becomes the world's x, y and z. Right, up and ahead make a left-handed
 * set, so the model is not mirrored. */
static Mat4 turn_of(Vec3 up, Vec3 ahead)
{
    Vec3 right = vec3_cross(ahead, up);
    return mat4_from_axes(vec3(right.x, up.x, ahead.x), vec3(right.y, up.y, ahead.y),
                          vec3(right.z, up.z, ahead.z), vec3(0, 0, 0));
}

Mat4 studio_turn_for(Vec3 up)
{
    Vec3 ahead = fabs(up.z) > 0.8 ? vec3(0, 1, 0) : vec3(0, 0, up.y < 0 ? 1 : -1);
    return turn_of(up, vec3_normalize(vec3_advance(ahead, up, -vec3_dot(ahead, up))));
}

static Mat4 turn_upright(Axis axis)
{
    static const struct {
        Vec3 up, ahead;
    } FRAMES[AXIS_COUNT] = {
        [AXIS_X] = {{1, 0, 0}, {0, 0, -1}},       [AXIS_Y] = {{0, 1, 0}, {0, 0, -1}},
        [AXIS_Z] = {{0, 0, 1}, {0, 1, 0}},        [AXIS_MINUS_X] = {{-1, 0, 0}, {0, 0, -1}},
        [AXIS_MINUS_Y] = {{0, -1, 0}, {0, 0, 1}}, [AXIS_MINUS_Z] = {{0, 0, -1}, {0, 1, 0}},
    };
    return turn_of(FRAMES[axis].up, FRAMES[axis].ahead);
}

/* From low ground to high: blue, teal, green, yellow, orange. */
static Pixel height_color(double share)
{
    static const Vec3 STOPS[] = {
        {60, 90, 220}, {40, 185, 205}, {90, 215, 110}, {245, 225, 70}, {255, 130, 60}};
    enum { STEPS = ARRAY_LENGTH(STOPS) - 1 };
    double place = clamp(share, 0, 0.9999) * STEPS;
    Vec3 color = vec3_lerp(STOPS[(int)place], STOPS[(int)place + 1], place - (int)place);
    return pixel_rgb((int)color.x, (int)color.y, (int)color.z);
}

static bool color_by_height(Submesh *submesh, const Mat4 *transform, Bounds bounds, Error *error)
{
    Mesh *mesh = &submesh->mesh;
    if (mesh->kind != PRIMITIVE_POINTS || mesh->colors)
        return true;
    mesh->colors = mesh_allocate_numbers(mesh->vertex_count);
    if (!mesh->colors)
        return error_out_of_memory(error);
    enum { TOP_STEP = 255 };
    Pixel ramp[TOP_STEP + 1];
    for (int i = 0; i <= TOP_STEP; i++)
        ramp[i] = height_color((double)i / TOP_STEP);
    Vec3 up = mat4_column(transform, 1);
    double base = transform->m[3][1] - bounds.min.y;
    double steps = TOP_STEP / bounds_size(bounds).y;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->colors[i] =
            ramp[(int)clamp((vec3_dot(mesh_position(mesh, i), up) + base) * steps, 0, TOP_STEP)];
    submesh->material.color[0] = submesh->material.color[1] = submesh->material.color[2] = 1;
    return true;
}

static bool add_ground(Asset *floor, Mesh *mesh, Mat4 transform, bool is_dark, Error *error)
{
    const Material slate = {.color = {0.27F, 0.29F, 0.33F}},
                   dark = {.color = {0.115F, 0.125F, 0.15F}};
    return asset_add_submesh(floor, mesh, is_dark ? dark : slate, error) &&
           asset_place_last(floor, transform, ITEM_FLOOR | ITEM_GRID_ONLY, error);
}

/* Sets the grid under `bounds`. Returns the transform of the floor's meshes. */
static Mat4 lay_out_floor(World *world, Bounds bounds)
{
    double radius = bounds_radius(bounds);
    double spacing = round_up_to_125(radius / MAX_LINES_PER_RADIUS);
    double gap = radius * (world->placements->asset.triangle_count > 0 ? GAP_UNDER_TRIANGLES
                                                                       : GAP_UNDER_POINTS);
    const Asset *model = &world->placements->asset;
    bool is_cloud = model->triangle_count == 0 && model->point_count > 0;
    Vec3 center = bounds_center(bounds);
    world->environment.grid = (FloorGrid){.center = vec3(center.x, bounds.min.y - gap, center.z),
                                          .spacing = spacing,
                                          .reach = (int)ceil(GRID_REACH * radius / spacing),
                                          .line_width = 0.03F,
                                          .color = {1.9F, 1.9F, 1.85F},
                                          .is_faint = is_cloud};
    double size = FLOOR_MIDDLE_REACH * radius;
    return mat4_multiply(mat4_scaling(vec3(size, size, size)),
                         mat4_translation(world->environment.grid.center));
}

static bool add_floor(World *world, Error *error)
{
    Mat4 transform = lay_out_floor(world, world->bounds);
    bool is_cloud = world->environment.grid.is_faint;
    Asset floor = asset_empty();
    Mesh mesh;
    bool ok = generate_square(&mesh, 1, error) &&
              add_ground(&floor, &mesh, transform, is_cloud, error) &&
              generate_surround(&mesh, 1, FLOOR_RINGS, error) &&
              add_ground(&floor, &mesh, transform, is_cloud, error) &&
              world_add_asset(world, &floor, mat4_identity(), error);
    asset_free(&floor);
    return ok;
}

static void set_environment(World *world, double radius)
{
    sky_apply(&world->environment, (SkySettings){.kind = SKY_STUDIO,
                                                 .to_sun = vec3_normalize(vec3(-0.35, 0.8, -0.55)),
                                                 .ground = {0.4F, 0.4F, 0.42F},
                                                 .haze_distance = HAZE_DISTANCE * radius});
    world->environment.near = radius / 2000;
    world->environment.min_near = radius / 1e8; /* finer than the model's floats can tell */
    world->environment.far = FAR_DISTANCE * radius;
    world->settings.effects = EFFECT_SKY | EFFECT_GRID | EFFECT_SHADOWS | EFFECT_OCCLUSION;

    /* A capture has its own ground, and a background that may be very far off. */
    const Asset *model = &world->placements->asset;
    if (asset_has_splats(model)) {
        world->settings.effects &= ~(unsigned)EFFECT_GRID;
        world->environment.far += 2 * bounds_radius(model->bounds);
    }
}

static bool place_model(World *world, Asset *model, Error *error)
{
    double radius = bounds_radius(model->bounds);
    world->is_model = true;
    if (bounds_radius(world->bounds) == 0) /* a single point */
        world->bounds = bounds_around(vec3(0, 0, 0), 1);
    return world_add_asset(world, model, world->space.to_world, error) &&
           (radius == 0 || (radius >= MIN_RADIUS && radius <= MAX_RADIUS) ||
            error_set(error, "it is %g units across, and the limits are %g and %g", 2 * radius,
                      2 * MIN_RADIUS, 2 * MAX_RADIUS));
}

/* The world has only its space and bounds so far. */
static bool fill_world(World *world, Asset *model, Error *error)
{
    if (!place_model(world, model, error))
        return false;
    set_environment(world, bounds_radius(world->bounds));
    if (!add_floor(world, error) || !world_update(world, error))
        return false;

    Asset *placed = &world->placements->asset;
    const DrawList *list = &world->draw_list;
    for (const DrawItem *item = list->items; item->mesh_id < placed->submesh_count; item++)
        if (!color_by_height(&placed->submeshes[item->mesh_id], &item->transform, world->bounds,
                             error))
            return false;
    world->extremes = extreme_points_of(list, !bounds_is_empty(placed->bulk));
    world->environment.exposure_boost = exposure_boost_for(list);
    return world->environment.exposure_boost == 0 || world_update(world, error);
}

bool studio_set_up(World *world, Asset *model, Axis up, Error *error)
{
    Bounds own = asset_bulk(model);
    *world = world_empty();
    world->space = (ModelSpace){
        mat4_multiply(mat4_translation(vec3_scale(bounds_center(own), -1)),
                      mat4_multiply(mat4_scaling(model->axis_scale), turn_upright(up))),
        model->axis_scale};
    bounds_include_box(&world->bounds, own, &world->space.to_world);
    return fill_world(world, model, error);
}

bool studio_set_up_tilted(World *world, Asset *model, Vec3 up, Bounds subject, Error *error)
{
    Mat4 centering = mat4_translation(vec3_scale(bounds_center(subject), -1));
    *world = world_empty();
    world->space = (ModelSpace){mat4_multiply(studio_turn_for(up), centering), {1, 1, 1}};
    bounds_include_box(&world->bounds, subject, &centering);
    return fill_world(world, model, error);
}

void studio_fit_floor(World *world, Bounds bounds)
{
    Asset *floor = &world->placements[1].asset;
    Mat4 transform = lay_out_floor(world, bounds);
    for (size_t i = 0; i < floor->node_count; i++)
        floor->nodes[i].transform = transform;
    SkySettings sky = world->environment.sky_settings;
    sky.haze_distance = HAZE_DISTANCE * bounds_radius(bounds);
    sky_apply(&world->environment, sky);
    world->environment.far = fmax(world->environment.far, FAR_DISTANCE * bounds_radius(bounds));
}
