#include "scenes/hills.h"

#include "base/array.h"
#include "base/random.h"
#include "geometry/generate.h"
#include "geometry/normals.h"
#include "scene/sky.h"
#include "scenes/hills_ground.h"

#define OUTLINE(points) ((Outline){points, ARRAY_LENGTH(points)})

enum { STEPS = 8, COLUMNS_ACROSS = 6, COLUMNS_ALONG = 8, WILD_TREES = 110, SEA_RINGS = 11 };

static const double RISE = 0.18, TREAD = 0.45, COLUMN_SPACING = 3.4, COLUMN_HEIGHT = 6.5;
static const double EYE_HEIGHT = 1.7, START_Z = -47, PAVING = 0.03, SEA_MIDDLE_HALF_SIDE = 16;

/* Each stands on y = 0. */
static const Point2 BLOCK[] = {{-0.5, 0}, {0.5, 0}, {0.5, 1}, {-0.5, 1}};
static const Point2 GABLE[] = {{-0.5, 0}, {0.5, 0}, {0, 1}};
static const Point2 COLUMN[] = {{0.8, 0},    {0.8, 0.22}, {0.6, 0.3}, {0.58, 2.4},
                                {0.47, 5.9}, {0.8, 6.25}, {0.8, 6.5}};
static const Point2 URN[] = {{0.6, 0}, {0.2, 0.3},  {0.5, 0.6}, {0.85, 1.1}, {0.9, 1.6},
                             {0.7, 2}, {0.35, 2.3}, {0.6, 2.7}, {0, 2.6}};
static const Point2 CYPRESS[] = {{0.05, 0}, {0.11, 0.14}, {0.125, 0.32}, {0.085, 0.68}, {0, 1}};

static const Material MARBLE = {.color = {0.97F, 0.95F, 0.92F}};
static const Material SANDSTONE = {.color = {0.82F, 0.72F, 0.58F}};
static const Material LAPIS = {.color = {0.13F, 0.3F, 0.66F}};
static const Material TERRACOTTA = {.color = {0.84F, 0.34F, 0.26F}};
static const Material GOLD = {.color = {1, 0.76F, 0.2F}, .metallic = 0.4F, .smoothness = 0.6F};
static const Material LEAVES = {.color = {0.09F, 0.3F, 0.13F}};
static const Material LAND = {.color = {1, 1, 1}};
static const Material WATER = {.color = {0.1F, 0.4F, 0.56F}, .is_water = true};

/* After a failure it does nothing more, so that the functions below need no checks. */
typedef struct {
    Asset *asset;
    double scale;
    unsigned flags; /* ItemFlag, for what is placed next */
    Error *error;
    bool ok;
} Builder;

static void add_prism(Builder *builder, Outline outline, Material material)
{
    Mesh mesh;
    builder->ok = builder->ok && generate_prism(&mesh, outline, builder->error) &&
                  asset_add_submesh(builder->asset, &mesh, material, builder->error);
}

static void add_lathed(Builder *builder, Outline outline, uint32_t slices, Material material)
{
    Mesh mesh = {0};
    builder->ok = builder->ok && generate_lathe(&mesh, outline, slices, 0, builder->error) &&
                  normals_generate(&mesh, builder->error) &&
                  asset_add_submesh(builder->asset, &mesh, material, builder->error);
    mesh_free(&mesh);
}

/* Places the submesh that was added last. */
static void place(Builder *builder, Mat4 placement)
{
    placement = mat4_multiply(placement,
                              mat4_scaling(vec3(builder->scale, builder->scale, builder->scale)));
    builder->ok =
        builder->ok && asset_place_last(builder->asset, placement, builder->flags, builder->error);
}

static void place_at(Builder *builder, Vec3 at, Vec3 stretch)
{
    place(builder, mat4_multiply(mat4_scaling(stretch), mat4_translation(at)));
}

/* A layer of stone that reaches `margin` beyond the middles of the outer columns. */
static void place_layer(Builder *builder, double y, double height, double margin)
{
    place_at(builder, vec3(0, y, 0),
             vec3((COLUMNS_ACROSS - 1) * COLUMN_SPACING + 2 * margin, height,
                  (COLUMNS_ALONG - 1) * COLUMN_SPACING + 2 * margin));
}

static void add_columns(Builder *builder, double floor)
{
    add_lathed(builder, OUTLINE(COLUMN), 14, MARBLE);
    for (int i = 0; i < COLUMNS_ACROSS; i++) {
        for (int j = 0; j < COLUMNS_ALONG; j++) {
            double x = i - (COLUMNS_ACROSS - 1) / 2.0, z = j - (COLUMNS_ALONG - 1) / 2.0;
            if (i % (COLUMNS_ACROSS - 1) == 0 || j % (COLUMNS_ALONG - 1) == 0)
                place_at(builder, vec3(x * COLUMN_SPACING, floor, z * COLUMN_SPACING),
                         vec3(1, 1, 1));
        }
    }
}

static void build_temple(Builder *builder)
{
    double floor = STEPS * RISE, beams = floor + COLUMN_HEIGHT, eaves = beams + 1.5;
    add_prism(builder, OUTLINE(BLOCK), SANDSTONE);
    for (int step = 0; step < STEPS; step++)
        place_layer(builder, step * RISE, RISE, 1.2 + (STEPS - 1 - step) * TREAD);
    add_columns(builder, floor);

    add_prism(builder, OUTLINE(BLOCK), MARBLE);
    place_at(builder, vec3(0, floor, 1.5 * COLUMN_SPACING), vec3(2, 0.8, 2));
    place_layer(builder, beams, 0.65, 0.75);
    place_layer(builder, eaves - 0.3, 0.3, 1.1);
    add_prism(builder, OUTLINE(BLOCK), LAPIS);
    place_layer(builder, beams + 0.65, 0.55, 0.65);
    add_lathed(builder, OUTLINE(URN), 20, GOLD);
    place_at(builder, vec3(0, floor + 0.8, 1.5 * COLUMN_SPACING), vec3(1, 1, 1));

    /* The pediments are the ends of a smaller gable, which runs right through the roof. */
    add_prism(builder, OUTLINE(GABLE), TERRACOTTA);
    place_at(builder, vec3(0, eaves, 0), vec3(20, 3, 25.6));
    add_prism(builder, OUTLINE(GABLE), MARBLE);
    place_at(builder, vec3(0, eaves, 0), vec3(16.4, 2.46, 25.8));
}

static void pave_path(Builder *builder)
{
    add_prism(builder, OUTLINE(BLOCK), SANDSTONE);
    for (int slab = 0; slab < 23; slab++) {
        double z = -17.2 - 1.8 * slab;
        double rise = hills_ground_height(0, z + 0.8) - hills_ground_height(0, z - 0.8);
        place(builder, mat4_from_axes(vec3(3, 0, 0), vec3(0, 0.2, 0), vec3(0, rise, 1.6),
                                      vec3(0, hills_ground_height(0, z) + PAVING - 0.2, z)));
    }
}

static void plant(Builder *builder, double x, double z, double height)
{
    double y = hills_ground_height(x, z);
    if (y > HILLS_WATER_LEVEL + 1.3)
        place_at(builder, vec3(x, y - 0.3, z), vec3(height, height, height));
}

static void plant_trees(Builder *builder)
{
    Random random = {7};
    add_lathed(builder, OUTLINE(CYPRESS), 12, LEAVES);
    for (int i = 0; i < 3; i++)
        for (int side = -1; side <= 1; side += 2)
            plant(builder, side * (17.5 - 2 * i), -14 - 6.5 * i, random_between(&random, 6, 7.5));
    for (int i = 0; i < WILD_TREES; i++) {
        double x = random_between(&random, -110, 110), z = random_between(&random, -110, 110);
        if (fabs(x) > 34 || z > 30 || z < -85)
            plant(builder, x, z, random_between(&random, 5, 9));
    }
}

static void add_land_and_water(Builder *builder)
{
    Mesh mesh;
    builder->ok = builder->ok && hills_ground_mesh(&mesh, builder->error) &&
                  asset_add_submesh(builder->asset, &mesh, LAND, builder->error);
    builder->flags = ITEM_OBJECT | ITEM_GROUND;
    place(builder, mat4_identity());
    builder->ok = builder->ok &&
                  generate_surround(&mesh, SEA_MIDDLE_HALF_SIDE, SEA_RINGS, builder->error) &&
                  asset_add_submesh(builder->asset, &mesh, WATER, builder->error);
    builder->flags = ITEM_FLOOR;
    place_at(builder, vec3(0, HILLS_WATER_LEVEL, 0), vec3(1, 1, 1));
    /* Its middle lies under the temple, where only a section shows it. */
    builder->ok = builder->ok && generate_square(&mesh, SEA_MIDDLE_HALF_SIDE, builder->error) &&
                  asset_add_submesh(builder->asset, &mesh, WATER, builder->error);
    place_at(builder, vec3(0, HILLS_WATER_LEVEL, 0), vec3(1, 1, 1));
}

/* Over the temple's roof, round to the left across the lake, and home. */
static const Vec3 COURSE[] = {{0, 20, -80},   {0, 20, -38},   {0, 20, 10},   {-18, 18, 56},
                              {-62, 15, 76},  {-106, 13, 54}, {-120, 13, 6}, {-98, 16, -38},
                              {-52, 19, -52}, {-8, 20, -60}};

static void set_light_and_sky(World *world, double scale)
{
    sky_apply(&world->environment, (SkySettings){.kind = SKY_CLOUDY,
                                                 .to_sun = vec3_normalize(vec3(-0.75, 0.55, -0.38)),
                                                 .ground = {0.72F, 0.68F, 0.5F},
                                                 .haze_distance = 560 * scale});
    world->environment.water = (Water){HILLS_WATER_LEVEL * scale, 0.7 * scale};
    world->environment.ground_grain = 0.9 * scale;
    world->settings.effects = EFFECT_SKY | EFFECT_SHADOWS | EFFECT_OCCLUSION;
}

bool hills_build(World *world, Asset *asset, double scale, Error *error)
{
    Builder builder = {asset, scale, ITEM_OBJECT, error, true};
    build_temple(&builder);
    pave_path(&builder);
    plant_trees(&builder);
    add_land_and_water(&builder);
    set_light_and_sky(world, scale);

    /* Shadows are cast, and views framed, on the temple's surroundings alone. */
    world->bounds =
        (Bounds){vec3_scale(vec3(-22, -4, -42), scale), vec3_scale(vec3(32, 13, 28), scale)};
    world->course_plan = (CoursePlan){COURSE, ARRAY_LENGTH(COURSE), scale};
    world->eye_height = EYE_HEIGHT * scale;
    world->home =
        vec3_scale(vec3(0, hills_ground_height(0, START_Z) + PAVING + EYE_HEIGHT, START_Z), scale);
    world->environment.near = 0.1 * scale;
    world->environment.far = 50000 * scale;
    return builder.ok;
}
