/* Grids of heights: their formats, and the landscape that is made of them. */
#include "base/array.h"
#include "collision/spawn.h"
#include "config.h"
#include "import/grid/grid.h"
#include "import/merge.h"
#include "scenes/real_terrain.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"
#include "terrain/grid_ground.h"

#include <png.h>

#define ESRI(x, rest) "ncols 3\nnrows 2\nxllcorner " x "\nyllcorner 2000\ncellsize 40\n" rest

static Model load_as(const char *path, InputFormat format, double cell_size)
{
    Model model;
    Error error;
    ck_assert_msg(
        model_load(&model, path, (LoadOptions){.format = format, .cell_size = cell_size}, &error),
        "%s", error.text);
    return model;
}

static void expect_box(Model model, Vec3 min, Vec3 max)
{
    EXPECT_VEC3(model.asset.bounds.min, min, 1e-9);
    EXPECT_VEC3(model.asset.bounds.max, max, 1e-9);
    model_free(&model);
}

static World world_of(Model model, double exaggeration)
{
    World world;
    Error error;
    ck_assert_msg(real_terrain_set_up(&world, &model.asset, model.unit, exaggeration, &error), "%s",
                  error.text);
    return world;
}

/* Of the ground as it is drawn, in the model's coordinates. */
static double height_at(const World *world, double x, double y)
{
    Vec3 point = model_space_point_to_world(&world->space, vec3(x, y, 0));
    point.y = ground_height_at(&world->environment.terrain, point.x, point.z);
    return model_space_point_from_world(&world->space, point).z;
}

START_TEST(esri_grids_have_a_vertex_at_each_centre)
{
    Model model = models_load_text("a.asc", ESRI("1000", "NODATA_value 7\n1 2 3 4\r\n5,5 7"));
    ck_assert_uint_eq(model.asset.triangle_count, 4);
    ck_assert(models_warns(&model, "1 cell has no height"));
    expect_box(model, vec3(1020, 2020, 1), vec3(1100, 2060, 5.5));
    expect_box(models_load_text("a", "NROWS 2\nNCOLS 2\nXLLCENTER 5\nYLLCENTER 6\nDX 2\nDY 3\n"
                                     "1 2\n-9999 4\n"),
               vec3(5, 6, 1), vec3(7, 9, 4));
}

START_TEST(a_title_does_not_make_an_esri_grid_a_cloud)
{
    expect_box(models_load_text("a.asc", "# Survey\n2024\n" ESRI("1000", "1 2 3\n4 5 6\n")),
               vec3(1020, 2020, 1), vec3(1100, 2060, 6));
    expect_box(models_load_text("a.asc", "Points\nnrows 2\nncols 3\n1 2 3\n4 5 6\n"), vec3(1, 2, 3),
               vec3(4, 5, 6));
}

START_TEST(the_walker_arrives_on_the_summit)
{
    World world = world_of(models_load_text("a.asc", ESRI("1000", "1 1 30\n1 1 1")), 1);
    CollisionWorld *collision = collision_world_new(&world.draw_list);
    Character character = character_new(collision, world.eye_height);
    Camera camera = camera_new();
    camera.position = vec3(0, 1e4, 0);
    spawn_place(&character, &camera);
    camera.position.y -= world.eye_height;
    EXPECT_VEC3(model_space_point_from_world(&world.space, camera.position), vec3(1100, 2060, 30),
                2);
    collision_world_free(collision);
    world_free(&world);
}

START_TEST(errors_name_the_cause)
{
    static const char *const CASES[][3] = {
        {"a.asc", ESRI("0", "1 2 3\n4 5"), "ends in row 2 of 2"},
        {"a.asc", ESRI("0", "1 2 3\n4 5 6 7"), "more heights"},
        {"a.asc", ESRI("0", "1 2 3\n4 5x 6"), "row 2, column 2, not \"5x\""},
        {"a.asc", ESRI("x", ""), ":3: expected a number after xllcorner"},
        {"a.asc", ESRI("0", "nan nan nan nan nan nan"), "none of its cells"},
        {"a.asc", "ncols 70000\nnrows 2\n", "65536 a side"},
        {"a.asc", "ncols 9000\nnrows 9000\n1 2", "too short"},
        {"a.asc", "ncols 2\nnrows 2\ncellsize 0\n1 2 3 4", "make no sense"},
        {"a.hgt", "1234567", "truncated"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(CASES); i++)
        EXPECT_CONTAINS(models_refusal(models_write_text(CASES[i][0], CASES[i][1])), CASES[i][2]);
}

/* The first height reads like a byte order mark. */
START_TEST(an_srtm_tile_is_placed_by_its_name_and_drawn_in_metres)
{
    static const uint8_t BYTES[] = {255, 254, 0, 1, 128, 0, 1, 44};
    Model model = models_load_bytes("s61w072.SRTMGL1.hgt", BYTES, sizeof BYTES);
    /* The tabulated lengths of a degree at latitudes 60 and 61, averaged. */
    EXPECT_VEC3(model.asset.axis_scale, vec3(54954, 111421, 1), 5);
    expect_box(model, vec3(-72, -61, -2), vec3(-71, -60, 300));
}

START_TEST(input_format_decides_what_a_table_is)
{
    const char *path = models_write_text("a.csv", "# heights\n1;2;3\n4;;6,5\n7;8;\n");
    expect_box(load_as(path, INPUT_FORMAT_HEIGHTS, 5), vec3(0, 0, 1), vec3(10, 10, 8));
    path = models_write_text("c.csv", "Survey,,\n,,\n#N/A,2,3\n,,\n4,5,6\n");
    expect_box(load_as(path, INPUT_FORMAT_HEIGHTS, 1), vec3(0, 0, 2), vec3(2, 1, 6));
    Buffer text = {0};
    for (int i = 0; i < 400; i++)
        buffer_printf(&text, "%d%c", 50 + i % 20 + i / 20, i % 20 == 19 ? '\n' : ' ');
    path = models_write("b.txt", text.bytes, text.length);
    expect_box(load_as(path, INPUT_FORMAT_AUTO, 0), vec3(0, 0, 50), vec3(19, 19, 88));
    Model cloud = load_as(path, INPUT_FORMAT_POINTS, 0);
    ck_assert_uint_eq(cloud.asset.point_count, 20);
    model_free(&cloud);
    buffer_free(&text);
}

/* Of 2 by 2 pixels. */
static const char *write_png(const char *name, uint32_t format, const void *pixels)
{
    const char *path = models_write_text(name, "");
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = format};
    ck_assert(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    return path;
}

START_TEST(a_grey_png_is_heights_and_a_colour_one_needs_the_option)
{
    static const uint16_t GREY[] = {258, 40000, 300, 65535};
    expect_box(models_load(write_png("a.png", PNG_FORMAT_LINEAR_Y, GREY)), vec3(0, 0, 258),
               vec3(1, 1, 65535));
    static const uint8_t COLORS[] = {137, 219, 68, 127, 255, 0, 128, 0, 0, 128, 1, 0};
    const char *path = write_png("b.png", PNG_FORMAT_RGB, COLORS);
    EXPECT_CONTAINS(models_refusal(path), "--input-format terrarium");
    expect_box(load_as(path, INPUT_FORMAT_TERRARIUM, 30), vec3(0, 0, -1),
               vec3(30, 30, 2523.265625));
}

#ifdef HAVE_TIFF
/* Little-endian, of 3 by 2 signed heights in one strip, in feet. */
static Model load_geotiff(uint16_t raster_type)
{
    enum { ASCII = 2, SHORT = 3, LONG = 4, DOUBLE = 12, HEADER = 8 };
    const struct Data {
        double scale[3], tie[6];
        uint16_t keys[16];
        int16_t heights[8];
    } data = {{10, 20},
              {1, 0, 0, 1010, 5000},
              {1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, raster_type, 3076, 0, 1, 9002},
              {-5, 2, 3, 99, 5, 6}};
    const struct {
        uint16_t tag, type;
        uint32_t count, value;
    } entries[] = {{256, SHORT, 1, 3},
                   {257, SHORT, 1, 2},
                   {258, SHORT, 1, 16},
                   {262, SHORT, 1, 1},
                   {273, LONG, 1, HEADER + offsetof(struct Data, heights)},
                   {279, LONG, 1, 12},
                   {339, SHORT, 1, 2},
                   {33550, DOUBLE, 3, HEADER},
                   {33922, DOUBLE, 6, HEADER + offsetof(struct Data, tie)},
                   {34735, SHORT, 16, HEADER + offsetof(struct Data, keys)},
                   {42113, ASCII, 3, '9' | '9' << 8}};
    Buffer file = {0};
    buffer_append(&file, "II*", 4);
    buffer_append(&file, &(uint32_t){HEADER + sizeof data}, 4);
    buffer_append(&file, &data, sizeof data);
    buffer_append(&file, &(uint16_t){ARRAY_LENGTH(entries)}, 2);
    buffer_append(&file, entries, sizeof entries);
    buffer_append(&file, &(uint32_t){0}, 4);
    Model model = models_load_bytes("a.tif", file.bytes, file.length);
    buffer_free(&file);
    return model;
}

START_TEST(a_geotiff_tie_point_is_a_corner_or_a_centre)
{
    Model model = load_geotiff(1);
    ck_assert_double_eq(model.unit, 0.3048);
    expect_box(model, vec3(1005, 4970, -5), vec3(1025, 4990, 6));
    expect_box(load_geotiff(2), vec3(1000, 4980, -5), vec3(1020, 5000, 6));
}
#endif

START_TEST(the_ground_passes_through_each_height_however_exaggerated)
{
    static const double HEIGHTS[] = {110, 190, 130, 170, 120, 160};
    for (int exaggeration = 1; exaggeration <= 3; exaggeration += 2) {
        World world =
            world_of(models_load_text("a", ESRI("0", "110 190 130 170 120 160")), exaggeration);
        for (int i = 0; i < 6; i++)
            ck_assert_double_eq_tol(height_at(&world, 20 + 40 * (i % 3), i < 3 ? 2060 : 2020),
                                    HEIGHTS[i], 1e-3);
        ck_assert_double_eq_tol(bounds_size(world.bounds).y, 80 * exaggeration, 1e-6);
        ck_assert_double_eq(world_true_lengths(&world, vec3(0, 0, 80 * exaggeration)).z, 80);
        ck_assert_double_eq_tol(height_at(&world, 100.1, 2020), 160, 1); /* no cliff at the edge */
        ck_assert_double_lt(height_at(&world, 9000, 2020), 120);
        world_free(&world);
    }
}

START_TEST(tiles_are_joined_and_voids_filled_from_around)
{
    Model whole = models_load_text("a", ESRI("0", "10 20 30 10 20 30"));
    Model part = models_load_text("b", ESRI("120", "40 50 60 -9999 50 60"));
    ck_assert(model_merge(&whole, &part, &(Error){0}));
    World world = world_of(whole, 1);
    ck_assert_double_eq_tol(height_at(&world, 120, 2060), 35, 0.01);
    ck_assert_double_eq_tol(height_at(&world, 220, 2020), 60, 0.01);
    ck_assert_double_eq_tol(height_at(&world, 140, 2020), 40, 0.01);
    world_free(&world);
}

static Model with_mesh(const char *grid, const char *obj)
{
    Error error;
    Model whole = models_load_text("a", grid), part = models_load_text("b.obj", obj);
    ck_assert(model_group(&part, "b.obj", &error) && model_merge(&whole, &part, &error) &&
              model_merge_finish(&whole, &error));
    return whole;
}

START_TEST(a_far_mesh_is_left_outside_the_view)
{
    Model whole =
        with_mesh(ESRI("500000", "10 20 30 10 20 30"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ck_assert(models_warns(&whole, "b.obj lies far from the grid"));
    World world = world_of(whole, 1);
    EXPECT_VEC3(bounds_size(world.bounds), vec3(80, 20, 40), 1e-6);
    world_free(&world);
}

START_TEST(a_mesh_beside_a_grid_is_framed_with_it)
{
    Model whole = with_mesh(ESRI("0", "10 20 30 10 20 30"),
                            "v 200 2020 15\nv 220 2020 15\nv 200 2040 25\nf 1 2 3\n");
    ck_assert_int_eq(whole.warning_count, 0);
    World world = world_of(whole, 1);
    double east = -INFINITY;
    for (int i = 0; i < EXTREME_POINT_COUNT; i++)
        east = fmax(east, model_space_point_from_world(&world.space, world.extremes.points[i]).x);
    ck_assert_double_eq_tol(east, 220, 1e-6);
    world_free(&world);
}

/* A degree of longitude is 55.8 km at latitude 60. */
START_TEST(a_mesh_does_not_change_the_scale_of_a_grid_in_degrees)
{
    Model whole = with_mesh("ncols 2\nnrows 2\nxllcorner 10\nyllcorner 60\ncellsize 0.001\n1 2 3 4",
                            "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ck_assert_double_eq_tol(whole.asset.axis_scale.x, 55800, 10);
    model_free(&whole);
}

START_TEST(joined_tiles_stay_dry)
{
    Model whole = models_load_text("a", ESRI("0", "0 0 90 0 0 80"));
    Model part = models_load_text("b", ESRI("120", "90 0 0 80 0 0"));
    ck_assert(model_merge(&whole, &part, &(Error){0}));
    whole.asset.grid->is_dry = true;
    World world = world_of(whole, 1);
    ck_assert(!world.environment.terrain.grid.has_sea);
    world_free(&world);
}

START_TEST(sea_at_zero_is_water)
{
    World world = world_of(models_load_text("a", ESRI("0", "0 0 90 0 0 80")), 1);
    GroundPoints points = {.origin_x = -40, .footprint = 1, .count = 1};
    ground_sample(&world.environment.terrain, &points, SIMD_BASELINE);
    ck_assert_float_lt(points.height[0], world.environment.terrain.water_level);
    ck_assert_double_eq_tol(height_at(&world, 20, 2020), 0, 1e-6);
    world_free(&world);
}

/* The channel that is strongest in the drape at the grid's south-west vertex. */
static int strongest_channel(const char *world_file)
{
    static const uint8_t COLORS[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0};
    Model model = models_load_text("a", ESRI("0", "1 2 3 4 5 6"));
    if (world_file)
        models_write_text("map.pgw", world_file);
    Error error;
    if (!grid_drape(&model, write_png("map.png", PNG_FORMAT_RGB, COLORS), &error)) {
        EXPECT_CONTAINS(error.text, "same coordinate system");
        model_free(&model);
        return -1;
    }
    World world = world_of(model, 1);
    TerrainTexel texel = {0};
    grid_ground_paint(&world.environment.terrain,
                      &(GroundPoints){.origin_x = -40, .footprint = 1, .count = 1}, &texel);
    world_free(&world);
    int best = texel.color[1] > texel.color[0];
    return texel.color[2] > texel.color[best] ? 2 : best;
}

START_TEST(a_drape_is_stretched_unless_a_world_file_places_it)
{
    ck_assert_int_eq(strongest_channel(NULL), 2);
    ck_assert_int_eq(strongest_channel("500\n0\n0\n-500\n-480\n2020\n"), 1);
    ck_assert_int_eq(strongest_channel("1\n0\n0\n-1\n9000\n9000\n"), -1);
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, a_title_does_not_make_an_esri_grid_a_cloud);
    tcase_add_test(tests, the_walker_arrives_on_the_summit);
    tcase_add_test(tests, esri_grids_have_a_vertex_at_each_centre);
    tcase_add_test(tests, errors_name_the_cause);
    tcase_add_test(tests, an_srtm_tile_is_placed_by_its_name_and_drawn_in_metres);
    tcase_add_test(tests, input_format_decides_what_a_table_is);
    tcase_add_test(tests, a_grey_png_is_heights_and_a_colour_one_needs_the_option);
#ifdef HAVE_TIFF
    tcase_add_test(tests, a_geotiff_tie_point_is_a_corner_or_a_centre);
#endif
    tcase_add_test(tests, the_ground_passes_through_each_height_however_exaggerated);
    tcase_add_test(tests, tiles_are_joined_and_voids_filled_from_around);
    tcase_add_test(tests, a_far_mesh_is_left_outside_the_view);
    tcase_add_test(tests, a_mesh_beside_a_grid_is_framed_with_it);
    tcase_add_test(tests, a_mesh_does_not_change_the_scale_of_a_grid_in_degrees);
    tcase_add_test(tests, joined_tiles_stay_dry);
    tcase_add_test(tests, sea_at_zero_is_water);
    tcase_add_test(tests, a_drape_is_stretched_unless_a_world_file_places_it);
}
