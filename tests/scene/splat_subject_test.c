/* Framing, levelling and picking a capture whose shape is known. */
#include "support/shapes.h"
#include "support/suite.h"

#include "base/random.h"
#include "collision/pick_splats.h"
#include "geometry/splats.h"
#include "scene/measure/splat_subject.h"

static void add(Mesh *mesh, Vec3 center, Vec3 scale, float opacity)
{
    Splat splat = {.rotation = {1}, .opacity = opacity};
    vec3_to_floats(center, splat.center);
    vec3_to_floats(scale, splat.scale);
    splat_set_add(mesh->splats, &splat);
}

static Vec3 any_direction(Random *random)
{
    double x = random_between(random, -1, 1), y = random_between(random, -1, 1);
    return vec3_normalize(vec3(x, y, random_between(random, -1, 1)));
}

/* Ground from -1 to 1 at y = 0 with a ball on it up to y = 1, among floaters, in a far shell. */
static const DrawList *add_capture(Mat4 transform)
{
    Error error;
    Mesh mesh;
    Random random = {3};
    ck_assert(mesh_allocate(&mesh, 1, 0, 0, &error));
    mesh.splats = splat_set_create(2000, 0, &error);
    for (int x = -10; x <= 10; x++)
        for (int z = -10; z <= 10; z++)
            add(&mesh, vec3(x / 10.0, 0, z / 10.0), vec3(0.07, 0.001, 0.07), 1);
    for (int i = 0; i < 300; i++) {
        add(&mesh, vec3_advance(vec3(0, 0.7, 0), any_direction(&random), 0.3),
            vec3(0.03, 0.03, 0.03), 1);
        add(&mesh, vec3_scale(any_direction(&random), 500), vec3(1, 1, 1), 1);
        add(&mesh, vec3_scale(any_direction(&random), 2 + i / 50.0), vec3(0.3, 0.3, 0.3), 0.02F);
    }
    ck_assert(splat_set_finish(mesh.splats, NULL, &error));
    drawing_add_mesh(&fixture.world, &mesh, (Material){0}, transform, ITEM_OBJECT);
    ck_assert(world_update(&fixture.world, &error));
    return &fixture.world.draw_list;
}

START_TEST(the_box_leaves_out_floaters_and_the_far_shell)
{
    Bounds box;
    ck_assert(splat_subject_box(add_capture(mat4_identity()), mat4_identity(), &box, &(Error){0}));
    ck_assert_double_lt(vec3_distance(box.min, vec3(-1, 0, -1)), 0.25);
    ck_assert_double_lt(vec3_distance(box.max, vec3(1, 1, 1)), 0.25);
}

START_TEST(up_is_found_however_the_capture_is_turned)
{
    Mat4 turn = mat4_rotation(vec3(0.6, 0, 0.8), _i);
    const DrawList *list = add_capture(turn);
    static const double COSINES[SPLAT_UP_GUESSES] = {1, -1, 0, 0, 0, 0};
    for (int guess = 0; guess < 3; guess++) {
        Vec3 up;
        ck_assert(splat_subject_up(list, guess, &up, &(Error){0}));
        ck_assert_double_eq_tol(vec3_dot(up, mat4_row(&turn, 1)), COSINES[guess], 0.01);
    }
}

START_TEST(picking_looks_through_floaters_and_heeds_the_section)
{
    const DrawList *list = add_capture(mat4_scaling(vec3(2, 2, 2)));
    PickRay down = {vec3(1.4, 20, 1.4), vec3(0, -1, 0), .spread = 0.001};
    ck_assert_double_eq_tol(pick_splats_distance(list, (Section){0}, down, 100), 20, 0.01);
    Section cut = {.is_on = true, .normal = {0, 1, 0}, .offset = -0.1};
    ck_assert(isinf(pick_splats_distance(list, cut, down, 100)));
    down.eye.x = 3;
    ck_assert(isinf(pick_splats_distance(list, (Section){0}, down, 100)));
}

void test_suite(TCase *tests)
{
    shapes_add_fixture(tests);
    tcase_add_test(tests, the_box_leaves_out_floaters_and_the_far_shell);
    tcase_add_loop_test(tests, up_is_found_however_the_capture_is_turned, 0, 4);
    tcase_add_test(tests, picking_looks_through_floaters_and_heeds_the_section);
}
