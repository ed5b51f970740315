/* The picture in the instruments' map. */
#include "app/overlays/map_image.h"
#include "scenes/builtin.h"
#include "support/suite.h"
#include "terrain/ground.h"

enum { SIDE = 40 };

static World world;
static MapImage image;

static void draw(Builtin scene, MapArea area)
{
    Error error;
    ck_assert(builtin_scene(&world, scene, 1, &error));
    ck_assert(map_image_draw(&image, &world.draw_list, area, SIDE, SIDE, &error));
}

static void free_all(void)
{
    map_image_free(&image);
    world_free(&world);
}

static float height_at(int x, int y)
{
    return image.heights[(size_t)y * image.frame.stride + (size_t)x];
}

/* The map leaves out small forms, so a few pixels of shore may differ. */
START_TEST(lakes_are_blue_and_north_is_up)
{
    const double PIXEL = 200;
    draw(BUILTIN_MOUNTAINS, (MapArea){500, -300, SIDE * PIXEL, SIDE * PIXEL});
    const Terrain *terrain = &world.environment.terrain;
    int lake = 0, wrong = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool is_lake =
                ground_height_at(terrain, 500 + (x + 0.5 - SIDE / 2.0) * PIXEL,
                                 -300 - (y + 0.5 - SIDE / 2.0) * PIXEL) <= terrain->water_level;
            Pixel pixel = frame_row(&image.frame, y)[x];
            lake += is_lake;
            wrong +=
                is_lake != (pixel_channel(pixel, PIXEL_BLUE) > 2 * pixel_channel(pixel, PIXEL_RED));
        }
    }
    ck_assert_int_gt(lake, 20);
    ck_assert_int_lt(wrong, lake / 2);
}
END_TEST

/* Pillars 5 high stand at x = -5 and 5, every 7.5 from z = -15. A pixel is one unit. */
START_TEST(a_plan_shows_the_tops_of_things)
{
    draw(BUILTIN_CLASSIC, (MapArea){0.5, 0.5, SIDE, SIDE});
    ck_assert_float_eq_tol(height_at(14, 20), 2.5F, 1e-4F);
    ck_assert_float_eq_tol(height_at(24, 35), 2.5F, 1e-4F);
    ck_assert_float_lt(height_at(19, 20), 0);
    ck_assert_float_lt(height_at(24, 31), 0);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_all);
    tcase_add_test(tests, lakes_are_blue_and_north_is_up);
    tcase_add_test(tests, a_plan_shows_the_tops_of_things);
}
