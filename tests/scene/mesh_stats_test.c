/* What is worked out from a mesh's shape: its measurements, its normals, and a cloud's spacing. */
#include "base/random.h"
#include "geometry/normals.h"
#include "geometry/point_spacing.h"
#include "geometry/volume.h"
#include "geometry/weld.h"
#include "scene/measure/mesh_stats.h"
#include "support/expect.h"
#include "support/suite.h"

enum { CAPACITY = 20000 };

static Asset asset;
static DrawList list;
static Mesh soup;
static Error error;

static void start_soup(void)
{
    ck_assert(mesh_allocate(&soup, 3 * CAPACITY, CAPACITY, 0, &error));
    soup.vertex_count = soup.triangle_count = 0;
}

static void set_up(void)
{
    asset = asset_empty();
    start_soup();
}

static void tear_down(void)
{
    draw_list_free(&list);
    asset_free(&asset);
    mesh_free(&soup);
}

static void add_point(Vec3 point)
{
    soup.indices[soup.vertex_count] = soup.vertex_count;
    vec3_to_floats(point, soup.positions + 3 * (size_t)soup.vertex_count++);
}

static void add_triangle(Vec3 a, Vec3 b, Vec3 c, bool is_flipped)
{
    add_point(a);
    add_point(is_flipped ? c : b);
    add_point(is_flipped ? b : c);
    soup.triangle_count++;
}

/* Each bit of `kept` and `flipped` stands for one of the twelve triangles. */
static void add_cube(Vec3 min, double side, unsigned kept, unsigned flipped)
{
    static const int FACES[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    Bounds box = {min, vec3_add(min, vec3(side, side, side))};
    for (int i = 0; i < 12; i++)
        if (kept >> i & 1)
            add_triangle(bounds_corner(box, FACES[i / 2][0]),
                         bounds_corner(box, FACES[i / 2][1 + i % 2]),
                         bounds_corner(box, FACES[i / 2][2 + i % 2]), flipped >> i & 1);
}

static void place(uint32_t submesh, Mat4 transform)
{
    Node node = {transform, NODE_NO_PARENT, .first_submesh = submesh, .submesh_count = 1,
                 .flags = ITEM_OBJECT};
    ck_assert(asset_add_node(&asset, node, &error));
    Mat4 identity = mat4_identity();
    draw_list_free(&list);
    ck_assert(draw_list_add_asset(&list, &asset, &identity, &error));
}

static void place_soup(void)
{
    ck_assert(asset_add_submesh(&asset, &soup, (Material){0}, &error));
    place((uint32_t)asset.submesh_count - 1, mat4_identity());
    start_soup();
}

static void expect_stats(double area, double volume, size_t open, size_t nonmanifold)
{
    MeshStats stats;
    ck_assert(mesh_stats_measure(&list, &stats, &error));
    ck_assert_uint_eq(stats.open_edges, open);
    ck_assert_uint_eq(stats.nonmanifold_edges, nonmanifold);
    ck_assert(stats.is_closed == (volume > 0));
    ck_assert_double_eq_tol(stats.area, area, 1e-9);
    ck_assert_double_eq_tol(stats.volume, volume, 1e-9);

    Flaws flaws;
    ck_assert(mesh_stats_find_flaws(&list, &flaws, NULL, &error));
    ck_assert_uint_eq(flaws.open.count, open);
    ck_assert_uint_eq(flaws.nonmanifold.count, nonmanifold);
    ck_assert(flaws.open.total == open && flaws.nonmanifold.total == nonmanifold);
    ck_assert(flaws.is_closed == (volume > 0));
    flaws_free(&flaws);
}

static bool is_wound_outward(void)
{
    Mesh welded;
    Edges edges;
    Volume volume;
    ck_assert(weld_meshes(&(const Mesh *){&soup}, 1, &welded, &error));
    ck_assert(edges_find(&edges, &welded, &error));
    ck_assert(volume_measure(&welded, &edges, &volume, NULL, &error));
    edges_free(&edges);
    mesh_free(&welded);
    return volume.is_wound_outward;
}

static void expect_flipped(size_t count, size_t outline)
{
    MeshStats stats;
    Flaws flaws;
    ck_assert(mesh_stats_measure(&list, &stats, &error));
    ck_assert(mesh_stats_find_flaws(&list, &flaws, NULL, &error));
    ck_assert_uint_eq(stats.flipped_faces, count);
    ck_assert_uint_eq(flaws.flipped.count, count);
    ck_assert_uint_eq(flaws.flipped_outline.count, outline);
    flaws_free(&flaws);
}

START_TEST(faces_that_look_into_the_solid_are_flipped)
{
    static const struct {
        unsigned body, cavity;
        size_t count, outline;
    } CASES[] = {{0, 0xFFF, 0, 0}, {1, 0xFFF, 1, 3},  {0xFFE, 0xFFF, 11, 3},
                 {0, 0xFFC, 2, 4}, {0xFFF, 0, 12, 0}, {0, 0, 0, 0}, /* a body inside another */
                 {0, 3, 2, 4}};
    add_cube(vec3(0, 0, 0), 5, 0xFFF, CASES[_i].body);
    add_cube(vec3(1, 1, 1), 3, 0xFFF, CASES[_i].cavity);
    place_soup();
    expect_flipped(CASES[_i].count, CASES[_i].outline);
    place(0, mat4_scaling(vec3(-1, 1, 1)));
    expect_flipped(2 * CASES[_i].count, 2 * CASES[_i].outline);
}

START_TEST(only_closed_shells_have_flipped_faces)
{
    add_cube(vec3(0, 0, 0), 9, 0xFFC, 0xFF0); /* open, and so no wall around the next two */
    add_cube(vec3(1, 1, 1), 2, 0xFFF, 0xFFF);
    add_cube(vec3(3, 3, 1), 2, 0xFFF, 0); /* shares an edge with the last */
    for (int side = 0; side < 2; side++)
        add_triangle(vec3(20.1, 0, 0), vec3(21, 0.3, 0), vec3(20, 1, 0.7), side);
    place_soup();
    expect_flipped(12, 0);
}

START_TEST(a_body_in_a_cavity_is_measured_however_it_is_wound)
{
    static const unsigned FLIPS[][3] = {
        {0, 0xFFF, 0}, {0, 0, 0}, {0xFFF, 0, 0xFFF}, {0x555, 0x123, 0xABC}};
    add_cube(vec3(0, 0, 0), 5, 0xFFF, FLIPS[_i][0]);
    add_cube(vec3(1, 1, 1), 3, 0xFFF, FLIPS[_i][1]);
    add_cube(vec3(2, 2, 2), 1, 0xFFF, FLIPS[_i][2]);
    ck_assert(is_wound_outward() == (_i == 0));
    place_soup();
    expect_stats(6 * (25 + 9 + 1), 125 - 27 + 1, 0, 0);
}

START_TEST(a_body_with_its_ends_in_two_others_is_no_cavity)
{
    add_cube(vec3(0, 0, 0), 4, 0xFFF, 0);
    add_cube(vec3(5, 0, 0), 4, 0xFFF, 0);
    add_cube(vec3(3.5, 1, 1.25), 2, 0xFFF, 0);
    ck_assert(is_wound_outward());
    place_soup();
    expect_stats(6 * (16 + 16 + 4), 64 + 64 + 8, 0, 0);
}

START_TEST(the_rim_of_a_hole_is_listed_where_each_copy_stands)
{
    add_cube(vec3(0, 0, 0), 2, 0xFFC, 0); /* lacks its face at z = 0 */
    place_soup();
    place(0, mat4_translation(vec3(0, 0, 7)));
    Flaws flaws;
    ck_assert(mesh_stats_find_flaws(&list, &flaws, NULL, &error));
    ck_assert_uint_eq(flaws.open.count, 8);
    for (size_t i = 0; i < 8; i++) {
        Vec3 from = vec3_from_floats(flaws.open.corners + 6 * i),
             to = vec3_from_floats(flaws.open.corners + 6 * i + 3);
        ck_assert_double_eq(vec3_distance(from, to), 2);
        ck_assert_double_eq(vec3_distance(vec3_lerp(from, to, 0.5), vec3(1, 1, i < 4 ? 0 : 7)), 1);
    }
    flaws_free(&flaws);
}

START_TEST(parts_are_joined_and_copies_are_scaled)
{
    add_cube(vec3(0, 0, 0), 1, 0xFFC, 0);
    place_soup();
    expect_stats(5, 0, 4, 0);
    add_cube(vec3(0, 0, 0), 1, 0x003, 0);
    place_soup();
    expect_stats(6, 1, 0, 0);
    for (uint32_t submesh = 0; submesh < 2; submesh++)
        place(submesh, mat4_scaling(vec3(-2, 3, 4)));
    expect_stats(6 + 52, 1 + 24, 0, 0);
}

START_TEST(cubes_that_share_an_edge_are_nonmanifold_only_as_one_mesh)
{
    add_cube(vec3(0, 0, 0), 1, 0xFFF, 0);
    if (_i)
        place_soup();
    add_cube(vec3(1, 1, 0), 1, 0xFFF, 0);
    place_soup();
    expect_stats(12, _i ? 2 : 0, 0, _i ? 0 : 1);
}

START_TEST(triangles_without_area_do_not_count)
{
    add_triangle(vec3(0, 0, 0), vec3(0.5, 0, 0), vec3(1, 0, 0), false);
    add_cube(vec3(-0.0, 0, 0), 1, 0xFFF, 0);
    add_triangle(vec3(0, 0, 0), vec3(0, 0, 0), vec3(0, 1, 0), false);
    place_soup();
    expect_stats(6, 1, 0, 0);
}

static Vec3 on_circle(int step, int steps, double z)
{
    double angle = 2 * M_PI * (step % steps) / steps;
    return vec3(cos(angle), sin(angle), z);
}

static Vec3 made_normal(uint32_t corner)
{
    return vec3_from_floats(soup.normals + 3 * (size_t)soup.normal_indices[corner]);
}

START_TEST(a_rod_of_mixed_winding_is_round_with_a_flat_end)
{
    enum { SIDES = 16 };
    for (int i = 0; i < SIDES; i++) {
        add_triangle(on_circle(i, SIDES, 0), on_circle(i + 1, SIDES, 0), on_circle(i, SIDES, 50),
                     i % 2);
        add_triangle(on_circle(i + 1, SIDES, 0), on_circle(i + 1, SIDES, 50),
                     on_circle(i, SIDES, 50), i % 3);
        add_triangle(vec3(0, 0, 0), on_circle(i, SIDES, 0), on_circle(i + 1, SIDES, 0), i % 5);
    }
    ck_assert(normals_generate(&soup, &error));
    for (uint32_t corner = 0; corner < soup.vertex_count; corner++) {
        Vec3 at = mesh_position(&soup, corner);
        Vec3 exact = corner / 3 % 3 == 2 ? vec3(0, 0, 1) : vec3(at.x, at.y, 0);
        double side = vec3_dot(exact, mesh_face_normal(&soup, corner / 3)) > 0 ? 1 : -1;
        EXPECT_VEC3(made_normal(corner), vec3_scale(exact, side), 1e-3);
    }
}

START_TEST(a_wide_face_stays_flat_beside_a_narrow_one)
{
    add_triangle(vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 0.01, 0), false);
    add_triangle(vec3(0, 0.01, 0), vec3(1, 0, 0), vec3(0, 10, 0), false);
    add_triangle(vec3(1, 0, 0), vec3(0, 0, 0), vec3(0, -0.1, -0.03), false);
    ck_assert(normals_generate(&soup, &error));
    for (uint32_t corner = 0; corner < 6; corner++)
        EXPECT_VEC3(made_normal(corner), vec3(0, 0, 1), 0.01);
}

START_TEST(spacing_is_a_grids_diagonal_despite_strays_and_repeats)
{
    Random random = {1};
    for (int row = 0; row < 150; row++) {
        for (int i = 0; i < 150 * (1 + _i); i++)
            add_point(vec3(row * 0.25, i % 150 * 0.25, 0));
        add_point(vec3(random_between(&random, -1e6, 1e6), 0, 1e5));
    }
    double spacing;
    ck_assert(point_spacing_estimate(&soup, mesh_bounds(&soup), &spacing, &error));
    ck_assert_double_eq_tol(spacing, 0.25 * M_SQRT2, 0.01);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_body_in_a_cavity_is_measured_however_it_is_wound, 0, 4);
    tcase_add_loop_test(tests, faces_that_look_into_the_solid_are_flipped, 0, 7);
    tcase_add_test(tests, only_closed_shells_have_flipped_faces);
    tcase_add_test(tests, a_body_with_its_ends_in_two_others_is_no_cavity);
    tcase_add_test(tests, the_rim_of_a_hole_is_listed_where_each_copy_stands);
    tcase_add_test(tests, parts_are_joined_and_copies_are_scaled);
    tcase_add_loop_test(tests, cubes_that_share_an_edge_are_nonmanifold_only_as_one_mesh, 0, 2);
    tcase_add_test(tests, triangles_without_area_do_not_count);
    tcase_add_test(tests, a_rod_of_mixed_winding_is_round_with_a_flat_end);
    tcase_add_test(tests, a_wide_face_stays_flat_beside_a_narrow_one);
    tcase_add_loop_test(tests, spacing_is_a_grids_diagonal_despite_strays_and_repeats, 0, 2);
}
