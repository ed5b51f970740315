/* The orthographic projection, against sizes worked out by hand.
 *
 * The eye is at the origin and its target 4 ahead. With a field of view of 90 degrees, the picture
 * is then 8 units high at every distance, and so a unit is 16 of its 128 pixels. */
#include "support/shapes.h"
#include "support/suite.h"

#include "collision/pick.h"
#include "flight/camera_commands.h"
#include "render/renderer.h"

enum { UNIT = 16 };

static const Material RED = {.color = {1, 0, 0}, .is_unlit = true};
static const Material GREEN = {.color = {0, 1, 0}, .is_unlit = true};

static Pixel pixels[SIDE][SIDE];

static CameraState camera_with_target_at(double distance)
{
    CameraState state = {.camera = camera_new(), .fov = M_PI / 2, .aspect = 1};
    state.camera.type = CAMERA_ORBIT;
    state.camera.target_distance = distance;
    return state;
}

static void draw(CameraState state)
{
    Error error;
    Renderer *renderer = renderer_create(1, simd_best(), &error);
    RenderView view = {&fixture.world.draw_list, &state, .settings = fixture.settings};
    view.settings.projection = PROJECTION_ORTHO;
    const Frame *frame = renderer_draw_image(renderer, view, (ImageSize){SIDE, SIDE, 1}, &error);
    ck_assert(frame);
    for (int y = 0; y < SIDE; y++)
        memcpy(pixels[y], frame_row(frame, y), sizeof pixels[y]);
    renderer_destroy(renderer);
}

static int count_with(int channel)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixel_channel(pixels[i / SIDE][i % SIDE], channel) > 128;
    return count;
}

START_TEST(size_and_place_do_not_depend_on_distance)
{
    const double DISTANCES[] = {4, 0.01, 500, -30};
    shapes_add_square(vec3(2, 1, DISTANCES[_i]), 1, RED, ITEM_OBJECT);
    draw(camera_with_target_at(4));
    ck_assert_int_eq(count_with(PIXEL_RED), 2 * UNIT * 2 * UNIT);
    ck_assert_uint_eq(pixels[MIDDLE - 2 * UNIT][MIDDLE + UNIT], pixel_rgb(255, 0, 0));
    ck_assert_uint_eq(pixels[MIDDLE - 1][MIDDLE + 3 * UNIT - 1], pixel_rgb(255, 0, 0));
}
END_TEST

START_TEST(walking_halfway_to_the_target_doubles_sizes)
{
    shapes_add_square(vec3(0, 0, 9), 1, RED, ITEM_OBJECT);
    CameraState state = camera_with_target_at(4);
    camera_walk(&state.camera, 2);
    draw(state);
    ck_assert_int_eq(count_with(PIXEL_RED), 4 * UNIT * 4 * UNIT);
}
END_TEST

START_TEST(a_surface_hides_one_just_behind_it)
{
    shapes_add_square(vec3(0, 0, 4.0002), 2, GREEN, ITEM_OBJECT);
    shapes_add_square(vec3(0, 0, 4), 1, RED, ITEM_OBJECT);
    draw(camera_with_target_at(4));
    ck_assert_int_eq(count_with(PIXEL_RED), 4 * UNIT * UNIT);
    ck_assert_int_eq(count_with(PIXEL_GREEN), 12 * UNIT * UNIT);
}
END_TEST

/* Off to one side, where a perspective would see other faces. */
static void add_ball(Material material)
{
    Mesh ball = shapes_sphere(40);
    drawing_add_mesh(&fixture.world, &ball, material,
                     shapes_transform(vec3(2, 2, 2), vec3(2, 0, 1)), ITEM_OBJECT);
    shapes_build_meshlets();
}

START_TEST(a_ball_is_a_disc_with_its_normals_in_place)
{
    add_ball(RED);
    fixture.settings.shading = SHADING_NORMALS;
    draw(camera_with_target_at(4));
    ck_assert_double_eq_tol(count_with(PIXEL_ALPHA), M_PI * 4 * UNIT * UNIT, 15);
    for (int x = 4; x < 4 * UNIT - 4; x++) /* red is (1 + the normal's x) / 2 */
        ck_assert_double_eq_tol(pixel_channel(pixels[MIDDLE][MIDDLE + x], PIXEL_RED),
                                255 * (x + 0.5) / (4 * UNIT), 1.5);
}
END_TEST

/* The cut is a circle of radius 2, tilted by an angle whose cosine is 0.8. */
START_TEST(a_section_is_capped_with_an_ellipse)
{
    add_ball(GREEN);
    fixture.settings.shading = SHADING_NORMALS;
    fixture.settings.section = (Section){true, vec3(0.6, 0, -0.8), 0.6 * 2 - 0.8 * 1};
    draw(camera_with_target_at(4));
    double disc = M_PI * 4 * UNIT * UNIT;
    ck_assert_double_eq_tol(count_with(PIXEL_ALPHA), 0.8 * disc + 0.2 * disc / 2, 20);
}
END_TEST

START_TEST(a_pick_is_as_tolerant_far_off_as_near)
{
    shapes_add_square(vec3(0, 0, _i ? 300 : 2), 1, RED, ITEM_OBJECT);
    CollisionWorld *collision = collision_world_new(&fixture.world.draw_list);
    PickRay aim = {vec3(0.95, 0.95, 0), vec3(0, 0, 1), .width = 0.1};
    PickHit hit;
    ck_assert(pick_point(collision, (Section){0}, aim, &hit));
    ck_assert_double_eq_tol(hit.point.x, 1, 1e-6);
    aim.eye.x = 0.85;
    ck_assert(pick_point(collision, (Section){0}, aim, &hit));
    ck_assert_double_eq_tol(hit.point.x, 0.85, 1e-6);
    collision_world_free(collision);
}
END_TEST

/* A perspective frames it more closely, as its wide end is the far one. */
START_TEST(a_standard_view_fills_88_percent_of_the_picture)
{
    Material two_sided = GREEN;
    two_sided.two_sided = true;
    shapes_add_square(vec3(0, 0, -1), 1, two_sided, ITEM_OBJECT);
    shapes_add_square(vec3(0, 0, 1), 0.1, RED, ITEM_OBJECT);
    drawing_move_to_studio(&fixture.world, AXIS_Y);
    fixture.settings = (RenderSettings){0};
    draw(drawing_camera(&fixture.world, "set projection ortho; view front"));
    ck_assert_double_eq_tol(sqrt(count_with(PIXEL_GREEN) + count_with(PIXEL_RED)), 0.88 * SIDE, 1);
}
END_TEST

void test_suite(TCase *tests)
{
    shapes_add_fixture(tests);
    tcase_add_loop_test(tests, size_and_place_do_not_depend_on_distance, 0, 4);
    tcase_add_test(tests, walking_halfway_to_the_target_doubles_sizes);
    tcase_add_test(tests, a_surface_hides_one_just_behind_it);
    tcase_add_test(tests, a_ball_is_a_disc_with_its_normals_in_place);
    tcase_add_test(tests, a_section_is_capped_with_an_ellipse);
    tcase_add_loop_test(tests, a_pick_is_as_tolerant_far_off_as_near, 0, 2);
    tcase_add_test(tests, a_standard_view_fills_88_percent_of_the_picture);
}
