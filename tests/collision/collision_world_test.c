/* Ray and box queries, against a brute-force search. */
#include "../../bench/inputs/meshes.h"
#include "base/random.h"
#include "collision/collision_world.h"
#include "geometry/generate.h"
#include "support/allocations.h"
#include "support/expect.h"
#include "support/suite.h"

enum { BALL, GROUND }; /* the submeshes */

static Asset asset;
static DrawList list;
static CollisionWorld *collision;
static Error error;

static void set_up(void)
{
    Mesh mesh;
    asset = asset_empty();
    ck_assert(meshes_bumpy(&mesh, 432, &error));
    ck_assert(asset_add_submesh(&asset, &mesh, (Material){0}, &error));
    ck_assert(generate_square(&mesh, 9, &error));
    ck_assert(asset_add_submesh(&asset, &mesh, (Material){0}, &error));
    collision = collision_world_new(&list);
}

static void tear_down(void)
{
    collision_world_free(collision);
    draw_list_free(&list);
    asset_free(&asset);
}

static void place(uint32_t submesh, Mat4 transform)
{
    Node node = {transform, NODE_NO_PARENT, .first_submesh = submesh, .submesh_count = 1,
                 .flags = submesh == GROUND ? ITEM_FLOOR : ITEM_OBJECT};
    ck_assert(asset_add_node(&asset, node, &error));
    Mat4 identity = mat4_identity();
    draw_list_free(&list);
    ck_assert(draw_list_add_asset(&list, &asset, &identity, &error));
}

static Vec3 random_point(Random *random, double reach)
{
    double x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return vec3(x, y, random_between(random, -reach, reach));
}

/* The ground, and balls that are stretched, sheared and mirrored. */
static void scatter(Random *random)
{
    place(GROUND, mat4_translation(vec3(0, -3, 0)));
    for (int i = 0; i < 35; i++) {
        Vec3 rows[4];
        for (int row = 0; row < 4; row++)
            rows[row] = random_point(random, row < 3 ? 1.5 : 5);
        place(BALL, mat4_from_axes(rows[0], rows[1], rows[2], rows[3]));
    }
}

static const Mesh *mesh_of(size_t instance)
{
    return list.items[instance].mesh;
}

static Vec3 corner_of(size_t instance, uint32_t triangle, int corner)
{
    return mat4_transform_point(&list.items[instance].transform,
                                mesh_corner(mesh_of(instance), triangle, corner));
}

/* By Moeller and Trumbore's method. */
static double distance_to(Ray ray, size_t instance, uint32_t triangle)
{
    Vec3 a = corner_of(instance, triangle, 0), from_a = vec3_sub(ray.origin, a);
    Vec3 ab = vec3_sub(corner_of(instance, triangle, 1), a),
         ac = vec3_sub(corner_of(instance, triangle, 2), a);
    Vec3 p = vec3_cross(ray.direction, ac), q = vec3_cross(from_a, ab);
    double volume = vec3_dot(ab, p), t = vec3_dot(ac, q) / volume;
    double u = vec3_dot(from_a, p) / volume, v = vec3_dot(ray.direction, q) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= ray.near && t <= ray.far ? t : INFINITY;
}

START_TEST(a_ray_finds_the_nearest_triangle_in_its_span)
{
    Random random = {1};
    scatter(&random);
    int hits = 0;
    for (int i = 0; i < 150; i++) {
        Ray ray = {random_point(&random, 5), vec3(0, -2, 0), i % 2, i % 3 ? INFINITY : 3};
        if (i % 5)
            ray.direction = random_point(&random, 2);
        double nearest = INFINITY;
        for (size_t instance = 0; instance < list.count; instance++)
            for (uint32_t triangle = 0; triangle < mesh_of(instance)->triangle_count; triangle++)
                nearest = fmin(nearest, distance_to(ray, instance, triangle));
        RayHit hit;
        ck_assert(collision_cast_ray(collision, ray, &hit) == (nearest < INFINITY));
        if (nearest == INFINITY)
            continue;
        hits++;
        ck_assert_double_eq_tol(hit.distance, nearest, 1e-9);
        ck_assert_double_eq_tol(distance_to(ray, (size_t)(hit.item - list.items), hit.triangle),
                                nearest, 1e-9);
        EXPECT_VEC3(hit.point, vec3_advance(ray.origin, ray.direction, nearest), 1e-8);
        ck_assert(vec3_dot(hit.normal, ray.direction) < 0 &&
                  (hit.item->flags == ITEM_FLOOR) == (hit.item == list.items));
    }
    ck_assert_int_gt(hits, 50);
}

START_TEST(no_ray_leaves_a_closed_ball_by_an_edge_or_a_corner)
{
    place(BALL, mat4_rotation(vec3(0.6, 0, 0.8), _i));
    for (uint32_t triangle = 0; triangle < mesh_of(0)->triangle_count; triangle++) {
        ck_assert(vec3_dot(mesh_face_normal(mesh_of(0), triangle),
                           mesh_corner(mesh_of(0), triangle, 0)) > 0);
        for (int i = 0; i < 12; i++) {
            Vec3 aim = vec3_lerp(corner_of(0, triangle, i % 3), corner_of(0, triangle, (i + 1) % 3),
                                 i % 4 / 4.0);
            RayHit hit;
            ck_assert(collision_cast_ray(collision, (Ray){vec3(0, 0, 0), aim, 0, 1.001}, &hit));
        }
    }
}

static void add_up(void *sum, const CollisionTriangle *triangle)
{
    *(uint64_t *)sum +=
        random_bits(&(Random){(uint64_t)(triangle->item - list.items) << 32 | triangle->triangle});
}

static bool is_near(Bounds box, size_t instance, uint32_t triangle)
{
    Bounds own = bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds_include(&own, corner_of(instance, triangle, i));
    Vec3 below = vec3_sub(box.min, own.max), above = vec3_sub(own.min, box.max);
    return fmax(fmax(below.x, above.x), fmax(fmax(below.y, above.y), fmax(below.z, above.z))) <= 0;
}

START_TEST(a_box_visits_each_triangle_near_it_once)
{
    Random random = {2};
    scatter(&random);
    place(BALL, mat4_scaling(vec3(4, 0, 4)));
    for (int i = 0; i < 40; i++) {
        Bounds box = bounds_empty();
        bounds_include(&box, random_point(&random, 5));
        bounds_include(&box, random_point(&random, 5));
        uint64_t visited = 0, expected = 0;
        collision_visit_box(collision, box, add_up, &visited);
        for (size_t instance = 0; instance < list.count; instance++)
            for (uint32_t triangle = 0; triangle < mesh_of(instance)->triangle_count; triangle++)
                if (is_near(box, instance, triangle))
                    add_up(&expected, &(CollisionTriangle){.item = &list.items[instance],
                                                           .triangle = triangle});
        ck_assert_uint_eq(visited, expected);
    }
}

START_TEST(each_failed_allocation_is_reported)
{
    scatter(&(Random){3});
    bool is_built = false;
    long successes = 0;
    for (; !is_built; successes++) {
        collision_world_free(collision);
        collision = collision_world_new(&list);
        RayHit hit;
        allocations_fail_after(successes);
        bool found =
            collision_cast_ray(collision, (Ray){vec3(0, 20, 0), vec3(0, -1, 0), 0, 99}, &hit);
        allocations_fail_after(-1);
        is_built = collision_world_prepare(collision, &error);
        ck_assert(found == is_built);
    }
    ck_assert_int_gt(successes, 3);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_ray_finds_the_nearest_triangle_in_its_span);
    tcase_add_loop_test(tests, no_ray_leaves_a_closed_ball_by_an_edge_or_a_corner, 0, 2);
    tcase_add_test(tests, a_box_visits_each_triangle_near_it_once);
    tcase_add_test(tests, each_failed_allocation_is_reported);
}
