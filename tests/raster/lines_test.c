/* Lines, against pictures worked out by hand. The picture is 128 pixels square, so at a distance of
 * 4 a unit is 16 pixels, and a line is 2 wide. */
#include "support/expect.h"
#include "support/shapes.h"
#include "support/suite.h"

#include "collision/pick.h"
#include "render/renderer.h"

enum { UNIT = 16, WIDTH = 2 };

static const Material WHITE = {.color = {1, 1, 1}, .is_unlit = true};
static const Material GREEN = {.color = {0, 1, 0}, .is_unlit = true};

static Pixel pixels[SIDE * SIDE];

/* Red at its start, and `last` at its end. */
static void add_shaded_line(Vec3 from, Vec3 to, Pixel last)
{
    Mesh mesh;
    ck_assert(mesh_allocate_lines(&mesh, 2, 1, MESH_COLORS, &(Error){0}));
    vec3_to_floats(from, mesh.positions);
    vec3_to_floats(to, mesh.positions + 3);
    mesh.indices[1] = 1;
    mesh.colors[0] = pixel_rgb(255, 0, 0);
    mesh.colors[1] = last;
    drawing_add_mesh(&fixture.world, &mesh, WHITE, mat4_identity(), ITEM_OBJECT);
}

static void add_line(Vec3 from, Vec3 to)
{
    add_shaded_line(from, to, pixel_rgb(255, 0, 0));
}

static int count_red(void)
{
    shapes_draw(pixels);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i] == pixel_rgb(255, 0, 0);
    return count;
}

START_TEST(its_width_depends_on_neither_distance_nor_direction)
{
    const double DISTANCES[] = {2, 40, 900};
    double distance = DISTANCES[_i % 3], angle = _i * M_PI / 12;
    Vec3 half = vec3_scale(vec3(cos(angle), sin(angle), 0), 0.75 * distance);
    add_line(vec3(-half.x, -half.y, distance), vec3(half.x, half.y, distance));
    /* Along a diagonal, every column rounds the same way. */
    ck_assert_double_eq_tol(count_red() / (0.75 * SIDE + WIDTH), WIDTH, _i % 6 == 3 ? 0.7 : 0.15);
}

START_TEST(a_surface_hides_it_only_from_in_front)
{
    const double DISTANCES[] = {5, 4, 3.5};
    add_line(vec3(-2, 0, 4), vec3(2, 0, 4));
    shapes_add_square(vec3(0, 0, DISTANCES[_i]), DISTANCES[_i] / 4, GREEN, ITEM_OBJECT);
    ck_assert_int_eq(count_red(), WIDTH * (WIDTH + (_i == 2 ? 2 : 4) * UNIT));
}

START_TEST(it_keeps_its_width_on_a_sloping_surface)
{
    const Vec3 corners[] = {{-4, -2, 1}, {0, 3, 8.5}, {4, -2, 1}};
    add_line(vec3(-1, 0, 4), vec3(1, 0, 4));
    drawing_add_triangles(&fixture.world, corners, 1, GREEN);
    ck_assert_int_eq(count_red(), WIDTH * (WIDTH + 2 * UNIT));
    ck_assert_int_gt(shapes_count_covered(), 1000);
}

/* The near plane, at 1, meets it a quarter of the picture below the middle. */
START_TEST(it_is_clipped_at_the_near_plane)
{
    add_line(vec3(0, -0.5, -100), vec3(0, -0.5, 4));
    ck_assert_int_eq(count_red(), WIDTH * (SIDE / 4 - UNIT / 2 + WIDTH));
}

START_TEST(a_section_cuts_it)
{
    add_line(vec3(-2, 0, 4), vec3(2, 0, 4));
    fixture.settings.section = (Section){true, vec3(1, 0, 0), 1};
    ck_assert_int_eq(count_red(), WIDTH * (WIDTH / 2 + 3 * UNIT));
}

/* It crosses the middle of the picture a quarter of the way along. */
START_TEST(colours_are_interpolated_in_perspective)
{
    add_shaded_line(vec3(-1, 0, 2), vec3(3, 0, 6), pixel_rgb(0, 0, 255));
    shapes_draw(pixels);
    ck_assert_double_eq_tol(pixel_channel(pixels[MIDDLE * SIDE + MIDDLE], PIXEL_BLUE), 64, 4);
}

START_TEST(ascii_draws_it_as_one_stroke)
{
    add_line(vec3(0.3, -3, 4), vec3(0.3, 3, 4));
    Renderer *renderer = renderer_create(1, simd_best(), &(Error){0});
    CameraState state = {.camera = camera_new(), .fov = M_PI / 2, .aspect = 1};
    const Grid *grid = renderer_draw_cells(
        renderer, render_view_of(&fixture.world, &state), (TextSize){16, 8, 0.5},
        (CellStyle){.glyphs = GLYPHS_ASCII, .colors = COLORS_NONE}, &(Error){0});
    for (int row = 1; row < 7; row++)
        for (int column = 0; column < 16; column++)
            ck_assert_uint_eq(grid_row(grid, row)[column].glyph, column == 8 ? '|' : ' ');
    renderer_destroy(renderer);
}

START_TEST(a_pick_takes_its_nearest_point_or_an_end)
{
    add_line(vec3(-2, 0, 4), vec3(2, 0, 4));
    shapes_add_square(vec3(-1, 0, 2), 0.5, GREEN, ITEM_OBJECT);
    CollisionWorld *collision = collision_world_new(&fixture.world.draw_list);
    const Vec3 EYES[] = {{1, 0.05, 0}, {1.95, 0, 0}, {-1, 0, 0}};
    const Vec3 POINTS[] = {{1, 0, 4}, {2, 0, 4}, {-1, 0, 2}};
    PickHit hit;
    for (int i = 0; i < 3; i++) {
        PickRay aim = {EYES[i], vec3(0, 0, 1), .spread = 0.02};
        ck_assert(pick_point(collision, (Section){0}, aim, &hit));
        EXPECT_VEC3(hit.point, POINTS[i], 1e-6);
    }
    PickRay beside = {vec3(1, 0.1, 0), vec3(0, 0, 1), .spread = 0.02};
    ck_assert(!pick_point(collision, (Section){0}, beside, &hit));
    collision_world_free(collision);
}

void test_suite(TCase *tests)
{
    shapes_add_fixture(tests);
    tcase_add_loop_test(tests, its_width_depends_on_neither_distance_nor_direction, 0, 12);
    tcase_add_loop_test(tests, a_surface_hides_it_only_from_in_front, 0, 3);
    tcase_add_test(tests, it_keeps_its_width_on_a_sloping_surface);
    tcase_add_test(tests, it_is_clipped_at_the_near_plane);
    tcase_add_test(tests, a_section_cuts_it);
    tcase_add_test(tests, colours_are_interpolated_in_perspective);
    tcase_add_test(tests, ascii_draws_it_as_one_stroke);
    tcase_add_test(tests, a_pick_takes_its_nearest_point_or_an_end);
}
