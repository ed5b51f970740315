#include "base/random.h"
#include "collision/pick.h"
#include "collision/spawn.h"
#include "flight/control/camera_controller.h"
#include "scenes/builtin.h"
#include "support/suite.h"
#include "terrain/ground.h"

static World world;
static CollisionWorld *collision;

/* Each test runs at the origin, and 1,000 km out. */
static const double OFFSETS[] = {0, 1e6};

static void set_up(void)
{
    ck_assert(builtin_scene(&world, BUILTIN_MOUNTAINS, 1, &(Error){0}));
    collision = collision_world_new(&world.draw_list);
}

static void tear_down(void)
{
    collision_world_free(collision);
    world_free(&world);
}

static double height_of(Vec3 point)
{
    return point.y - ground_height_at(&world.environment.terrain, point.x, point.z);
}

static Vec3 somewhere(Random *random, double offset, double height)
{
    Vec3 point = {offset + random_between(random, -2e4, 2e4), 0, 0};
    point.z = random_between(random, -2e4, 2e4) - offset;
    point.y = height - height_of(point);
    return point;
}

START_TEST(vertical_rays_meet_the_ground_from_both_sides)
{
    Random random = {1};
    for (int i = 0; i < 50; i++) {
        Vec3 above = somewhere(&random, OFFSETS[_i], 30),
             below = vec3_advance(above, WORLD_UP, -40);
        RayHit hit;
        ck_assert(collision_cast_ray(collision, (Ray){above, {0, -2, 0}, 0, INFINITY}, &hit));
        ck_assert_double_eq_tol(hit.distance, 15, 1e-9);
        ck_assert(hit.normal.y > 0 && !ray_hit_is_back_face(&hit));
        ck_assert(!collision_cast_ray(collision, (Ray){above, {0, -2, 0}, 0, 14}, &hit));
        ck_assert(!collision_cast_ray(collision, (Ray){above, WORLD_UP, 0, INFINITY}, &hit));
        ck_assert(collision_cast_ray(collision, (Ray){below, WORLD_UP, 0, INFINITY}, &hit));
        ck_assert(ray_hit_is_back_face(&hit));
    }
}

START_TEST(picking_finds_the_first_ground_along_the_aim)
{
    Random random = {2};
    for (int i = 0; i < 12; i++) {
        PickRay aim = {somewhere(&random, OFFSETS[_i], i % 2 ? 100 : 9000),
                       vec3_normalize(vec3(angle_sin(i), -0.4, angle_cos(i))), .spread = 0.01};
        PickHit hit;
        ck_assert(pick_point(collision, (Section){0}, aim, &hit));
        Vec3 point = hit.point;
        ck_assert_double_eq_tol(height_of(point), 0, 1e-6);
        ck_assert_double_eq_tol(
            vec3_distance(vec3_normalize(vec3_sub(point, aim.eye)), aim.direction), 0, 1e-6);
        for (int step = 0; step < 200; step++)
            ck_assert_double_gt(height_of(vec3_lerp(aim.eye, point, step / 200.0)), -1);
    }
}

START_TEST(the_walker_lands_and_follows_the_ground)
{
    Random random = {3};
    double walked = 0;
    for (int i = 0; i < 8; i++) {
        Character character = character_new(collision, world.eye_height);
        Camera camera = camera_new();
        camera.type = CAMERA_LAND;
        Vec3 start = camera.position = somewhere(&random, OFFSETS[_i], i % 2 ? 500 : -500);
        spawn_place(&character, &camera);
        ck_assert(camera.position.x == start.x && camera.position.z == start.z);
        for (int step = 0; step < 20; step++) {
            ck_assert_double_eq_tol(height_of(camera.position), world.eye_height, 0.1);
            Vec3 from = camera.position;
            camera_walk(&camera, 1);
            character_resolve_move(&character, &camera, from, INFINITY);
        }
        walked += camera.position.z - start.z;
    }
    ck_assert_double_gt(walked, 100);
}

START_TEST(the_aircraft_stops_at_the_ground)
{
    Random random = {4};
    for (int i = 0; i < 8; i++) {
        Character character = character_new(collision, world.eye_height);
        Camera camera = camera_new();
        Vec3 from = camera.position = somewhere(&random, OFFSETS[_i], i % 4 ? 20 : 2000);
        camera_pitch(&camera, 1.3);
        camera_walk(&camera, 9000);
        character_resolve_move(&character, &camera, from, 1);
        ck_assert_double_gt(height_of(camera.position), 0.2);
        ck_assert_double_lt(height_of(camera.position), 2);
    }
}

START_TEST(keys_fly_much_faster_than_they_walk)
{
    Flight flight = {.world = &world, .end.character = character_new(collision, world.eye_height)};
    CameraController controller = controller_new(&flight, 0);
    controller.state.camera.type = CAMERA_AIRCRAFT;
    ck_assert_double_eq_tol(manual_speed(&controller.manual, &controller.state), 100, 30);
    controller.state.camera.type = CAMERA_LAND;
    ck_assert_double_eq_tol(manual_speed(&controller.manual, &controller.state), 4, 3);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, vertical_rays_meet_the_ground_from_both_sides, 0, 2);
    tcase_add_loop_test(tests, picking_finds_the_first_ground_along_the_aim, 0, 2);
    tcase_add_loop_test(tests, the_walker_lands_and_follows_the_ground, 0, 2);
    tcase_add_loop_test(tests, the_aircraft_stops_at_the_ground, 0, 2);
    tcase_add_test(tests, keys_fly_much_faster_than_they_walk);
}
