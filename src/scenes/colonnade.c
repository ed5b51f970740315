#include "scenes/colonnade.h"

#include "base/array.h"
#include "geometry/generate.h"
#include "scene/sky.h"
#include "scenes/sand.h"

enum { PILLARS_IN_A_ROW = 5, DESERT_RINGS = 10 };

static const double FLOOR_HEIGHT = -2.5, FLOOR_HALF_SIDE = 20, GRID_SPACING = 2.5;
static const double ROW_X = 5, FIRST_PILLAR_Z = -15, PILLAR_SPACING = 7.5;
static const Cylinder PILLAR = {.radius = 0.5, .length = 5, .slices = 20, .stacks = 20};
static const Vec3 LIGHT_DIRECTION = {0.707, -0.707, 0.707};

static bool place_last(Asset *asset, Mat4 placement, double scale, unsigned flags, Error *error)
{
    Mat4 transform = mat4_multiply(placement, mat4_scaling(vec3(scale, scale, scale)));
    return asset_place_last(asset, transform, flags, error);
}

static bool add_ground(Asset *asset, Mesh *mesh, Material material, double scale, Error *error)
{
    material.texture = asset->textures[0];
    return asset_add_submesh(asset, mesh, material, error) &&
           place_last(asset, mat4_translation(vec3(0, FLOOR_HEIGHT, 0)), scale, ITEM_FLOOR, error);
}

static bool add_floor(Asset *asset, Material material, double scale, Error *error)
{
    Texture *sand = sand_texture(error);
    Mesh mesh;
    return sand && asset_add_texture(asset, sand, error) &&
           generate_square(&mesh, FLOOR_HALF_SIDE, error) &&
           add_ground(asset, &mesh, material, scale, error);
}

static bool add_pillars(Asset *asset, Material material, double scale, Error *error)
{
    Mesh mesh;
    if (!generate_cylinder(&mesh, PILLAR, error) ||
        !asset_add_submesh(asset, &mesh, material, error))
        return false;
    Mat4 upright = mat4_rotation(vec3(1, 0, 0), -M_PI / 2);
    for (int i = 0; i < PILLARS_IN_A_ROW; i++) {
        for (int side = -1; side <= 1; side += 2) {
            Vec3 middle = vec3(side * ROW_X, 0, FIRST_PILLAR_Z + PILLAR_SPACING * i);
            Mat4 placement = mat4_multiply(upright, mat4_translation(middle));
            if (!place_last(asset, placement, scale, ITEM_OBJECT, error))
                return false;
        }
    }
    return true;
}

/* Down the colonnade, round to the right, and back over the pillars. */
static const Vec3 COURSE[] = {{0, 0, -30},   {0, 0, -14},   {0, 0, 2},     {0, 0, 18},
                              {8, 0.5, 35},  {26, 1.5, 41}, {42, 2.5, 31}, {44, 3.5, 12},
                              {30, 4.5, -1}, {12, 5, -4},   {-12, 5, -4}};

/* The classic scene shows them only when asked to. */
static void set_sky_and_grid(World *world, double scale)
{
    sky_apply(&world->environment,
              (SkySettings){.kind = SKY_CLEAR,
                            .to_sun = vec3_normalize(vec3_scale(LIGHT_DIRECTION, -1)),
                            .ground = {0.7F, 0.55F, 0.38F},
                            .haze_distance = 130 * scale});
    world->environment.grid = (FloorGrid){.center = vec3(0, FLOOR_HEIGHT * scale, 0),
                                          .spacing = GRID_SPACING * scale,
                                          .reach = (int)(FLOOR_HALF_SIDE / GRID_SPACING),
                                          .line_width = 0.04F,
                                          .color = {0.52F, 0.36F, 0.22F}};
}

bool colonnade_classic(World *world, Asset *asset, double scale, Error *error)
{
    const Material white = {.color = {1, 1, 1}}, blue = {.color = {0, 0, 1}};
    set_sky_and_grid(world, scale);
    world->course_plan = (CoursePlan){COURSE, ARRAY_LENGTH(COURSE), scale};
    world->environment.light = (Light){.model = LIGHTING_BLINN_PHONG,
                                       .direction = vec3_normalize(LIGHT_DIRECTION),
                                       .diffuse = {1, 1, 1},
                                       .ambient_above = {0.4F, 0.4F, 0.4F},
                                       .specular = 0.6F};
    world->eye_height = -FLOOR_HEIGHT * scale;
    world->environment.near = 1;
    world->environment.far = 1000;
    return add_floor(asset, white, scale, error) && add_pillars(asset, blue, scale, error);
}

bool colonnade_pillars(World *world, Asset *asset, double scale, Error *error)
{
    const Material floor = {.color = {1, 1, 1}};
    const Material desert = {.color = {0.95F, 0.91F, 0.86F}};
    const Material glaze = {
        .color = {0.08F, 0.33F, 0.86F}, .smoothness = 0.45F, .reflectance = 0.15F};
    set_sky_and_grid(world, scale);
    world->course_plan = (CoursePlan){COURSE, ARRAY_LENGTH(COURSE), scale};
    world->settings.effects = EFFECT_SKY | EFFECT_GRID | EFFECT_SHADOWS | EFFECT_OCCLUSION;
    world->home = vec3(0, 0, -24 * scale);
    world->eye_height = -FLOOR_HEIGHT * scale;
    world->environment.near = 0.1 * scale;
    world->environment.far = 50000 * scale;

    Mesh mesh;
    return add_floor(asset, floor, scale, error) && add_pillars(asset, glaze, scale, error) &&
           generate_surround(&mesh, FLOOR_HALF_SIDE, DESERT_RINGS, error) &&
           add_ground(asset, &mesh, desert, scale, error);
}
