/* What the instruments measure, and how they write it. */
#include "app/overlays/readings.h"
#include "base/array.h"
#include "scenes/builtin.h"
#include "support/suite.h"
#include "terrain/ground.h"

static Readings read_at(Gauges *gauges, Vec3 position, double time, bool is_still)
{
    Readings readings = {0};
    gauges_read(gauges, (GaugeSample){position, time, is_still, NULL}, &readings);
    return readings;
}

START_TEST(speed_is_steady_through_a_jump_and_zero_at_rest)
{
    Gauges gauges = {0};
    Vec3 position = {0};
    for (int frame = 0; frame < 120; frame++) {
        double time = frame / 60.0;
        position = vec3(frame < 70 ? 0 : 5000, -3 * time, 4 * time);
        Readings readings = read_at(&gauges, position, time, false);
        if (time > 0.5) {
            ck_assert_double_eq_tol(readings.speed, 5, 1e-6);
            ck_assert_double_eq_tol(readings.climb, -3, 1e-6);
        }
    }
    ck_assert_double_eq(read_at(&gauges, position, 2, true).speed, 0);
}
END_TEST

static double height_in(const World *world, Vec3 position, bool defers)
{
    CollisionWorld *collision = collision_world_new(&world->draw_list);
    if (defers)
        collision_world_defer_building(collision);
    Readings readings;
    gauges_read(&(Gauges){0}, (GaugeSample){position, 0, true, collision}, &readings);
    collision_world_free(collision);
    return readings.height;
}

START_TEST(height_is_over_what_lies_below_and_never_waits)
{
    World world;
    ck_assert(builtin_scene(&world, BUILTIN_CLASSIC, 1, &(Error){0}));
    ck_assert_double_eq_tol(height_in(&world, vec3(0, 10, 0), false), 12.5, 1e-6);
    ck_assert_double_nan(height_in(&world, vec3(0, -10, 0), false));
    ck_assert_double_nan(height_in(&world, vec3(0, 10, 0), true));
    world_free(&world);

    ck_assert(builtin_scene(&world, BUILTIN_MOUNTAINS, 1, &(Error){0}));
    double ground = ground_height_at(&world.environment.terrain, 3000, 2000);
    ck_assert_double_eq_tol(height_in(&world, vec3(3000, ground + 75, 2000), true), 75, 1e-6);
    world_free(&world);
}
END_TEST

static const struct {
    Quantity (*write)(double value, double unit);
    double value, unit;
    const wchar_t *text;
} QUANTITIES[] = {
    {quantity_of_length, 850.4, 1, L"850 m"},     {quantity_of_length, 1.72, 1, L"1.7 m"},
    {quantity_of_length, 25000, 1, L"25 km"},     {quantity_of_length, 42, 0.001, L"42 mm"},
    {quantity_of_length, 100, 0.3048, L"30 m"},   {quantity_of_length, 0.031, 0, L"0.031"},
    {quantity_of_speed, 80, 1, L"288 km/h"},      {quantity_of_speed, 0, 1, L"0 km/h"},
    {quantity_of_speed, 20, 0.001, L"20 mm/s"},   {quantity_of_speed, 4, 0, L"4.0/s"},
    {quantity_of_round_length, 2000, 1, L"2 km"},
};

START_TEST(quantities_have_units_that_suit_them)
{
    Quantity written = QUANTITIES[_i].write(QUANTITIES[_i].value, QUANTITIES[_i].unit);
    ck_assert_msg(wcscmp(written.text, QUANTITIES[_i].text) == 0, "%ls", written.text);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_test(tests, speed_is_steady_through_a_jump_and_zero_at_rest);
    tcase_add_test(tests, height_is_over_what_lies_below_and_never_waits);
    tcase_add_loop_test(tests, quantities_have_units_that_suit_them, 0, ARRAY_LENGTH(QUANTITIES));
}
