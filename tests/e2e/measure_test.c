/* Sections and measurements, on shapes of known size. */
#include "app/cli/axis_section.h"
#include "base/array.h"
#include "base/buffer.h"
#include "collision/pick.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

/* 3 by 4 by 12, so its diagonal is 13. */
static const Bounds BRICK = {{10, 20, 30}, {13, 24, 42}};

static Terminal terminal;
static World world;

static void write_boxes(const Bounds *boxes, int count)
{
    Buffer text = {0};
    for (int box = 0; box < count; box++) {
        for (int i = 0; i < BOUNDS_CORNERS; i++) {
            Vec3 corner = bounds_corner(boxes[box], i);
            buffer_printf(&text, "v %g %g %g\n", corner.x, corner.y, corner.z);
        }
        buffer_append_text(&text, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n"
                                  "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
    }
    program_write_file("m.obj", text.bytes, text.length);
    buffer_free(&text);
}

static void set_up(void)
{
    program_enter_scratch();
    write_boxes(&BRICK, 1);
}

static void tear_down(void)
{
    world_free(&world);
    program_leave_scratch();
}

static void load_world(const char *path, Axis up)
{
    Error error;
    Model model = models_load(path);
    ck_assert(studio_set_up(&world, &model.asset, up, &error));
}

static AxisSection parse_section(const char *text)
{
    Error error;
    AxisSection cut = {0};
    ck_assert(!text || axis_section_parse(&cut, text, &error));
    return cut;
}

/* All in the model's coordinates. With nothing there, it gives the eye. */
static Vec3 pick(const char *section, Vec3 eye, Vec3 toward)
{
    PickRay ray = {
        mat4_transform_point(&world.space.to_world, eye),
        vec3_normalize(mat4_transform_direction(&world.space.to_world, vec3_sub(toward, eye))),
        .spread = 0.002};
    CollisionWorld *collision = collision_world_new(&world.draw_list);
    PickHit hit;
    bool is_found =
        pick_point(collision, axis_section_plane(parse_section(section), &world), ray, &hit);
    collision_world_free(collision);
    Mat4 to_model;
    ck_assert(mat4_invert(&world.space.to_world, &to_model));
    return is_found ? mat4_transform_point(&to_model, hit.point) : eye;
}

START_TEST(picks_are_in_the_model_s_coordinates_whichever_way_is_up)
{
    load_world("m.obj", (Axis)_i);
    Vec3 above = vec3(11.5, 22, 90), middle = vec3(11.5, 22, 36), aside = vec3(20, 30, 60);
    EXPECT_VEC3(pick(NULL, above, middle), vec3(11.5, 22, 42), 1e-9);
    EXPECT_VEC3(pick(NULL, aside, vec3(13, 21, 35)), vec3(13, 21, 35), 1e-9);
    EXPECT_VEC3(pick(NULL, aside, vec3(12.99, 23.99, 42)), BRICK.max, 1e-9);
    EXPECT_VEC3(pick(NULL, above, vec3(30, 22, 36)), above, 0);
    EXPECT_VEC3(pick(NULL, middle, above), vec3(11.5, 22, 42), 1e-9);
    world.placements->asset.submeshes[0].material.two_sided = false;
    EXPECT_VEC3(pick(NULL, middle, above), middle, 0);

    EXPECT_VEC3(pick("z=33", above, middle), vec3(11.5, 22, 33), 1e-9);
    EXPECT_VEC3(pick("-z=33", above, middle), vec3(11.5, 22, 42), 1e-9);
    EXPECT_VEC3(pick("X=12", aside, vec3(12, 21, 35)), vec3(12, 21, 35), 1e-9);
    EXPECT_VEC3(pick("y=21", above, middle), above, 0);
}

START_TEST(a_section_cap_is_picked_in_touching_boxes_and_not_in_a_gap)
{
    const Bounds stack[] = {{{0, 0, 0}, {4, 4, 1}}, {{0, 0, 1}, {4, 4, 2}}, {{0, 0, 5}, {4, 4, 6}}};
    write_boxes(stack, ARRAY_LENGTH(stack));
    load_world("m.obj", AXIS_Z);
    EXPECT_VEC3(pick("z=1.5", vec3(1, 2, 9), vec3(1, 2, 0)), vec3(1, 2, 1.5), 1e-9);
    EXPECT_VEC3(pick("z=4", vec3(1, 2, 9), vec3(1, 2, 0)), vec3(1, 2, 2), 1e-9);
}

START_TEST(a_cloud_gives_the_front_point_nearest_the_ray)
{
    static const char POINTS[] = "0 0 0\n0.1 0 10\n0.05 0 9.9\n5 5 20\n";
    program_write_file("m.xyz", POINTS, sizeof POINTS - 1);
    load_world("m.xyz", AXIS_Z);
    world.placements->asset.submeshes[0].material.point_size = 0;
    EXPECT_VEC3(pick(NULL, vec3(0, 0, 100), vec3(0, 0, 0)), vec3(0.05, 0, 9.9), 1e-5);
    EXPECT_VEC3(pick("z=5", vec3(0, 0, 100), vec3(0, 0, 0)), vec3(0, 0, 0), 1e-5);
    EXPECT_VEC3(pick(NULL, vec3(3, 0, 100), vec3(3, 0, 0)), vec3(3, 0, 100), 0);
}

START_TEST(the_keys_cut_the_eye_s_side_and_stay_within_the_model)
{
    static const char *const STOPS[][3] = {
        {"x=11.5", "x=11.55", "x=10"}, {"-y=22", "-y=22.05", "-y=20"}, {"z=36", "z=36.2", "z=30"}};
    load_world("m.obj", (Axis)_i);
    Vec3 eye = mat4_transform_point(&world.space.to_world, vec3(50, 0, 50));
    AxisSection cut = {0};
    for (int axis = 0; axis < 3; axis++) {
        cut = axis_section_next(cut, &world, eye);
        AxisSectionText middle = axis_section_text(cut),
                        next = axis_section_text(axis_section_step(cut, &world, 1));
        for (int i = 0; i < 100; i++)
            cut = axis_section_step(cut, &world, -1);
        AxisSectionText end = axis_section_text(cut);
        ck_assert_str_eq(middle.text, STOPS[axis][0]);
        ck_assert_str_eq(next.text, STOPS[axis][1]);
        ck_assert_str_eq(end.text, STOPS[axis][2]);
    }
    ck_assert(!axis_section_next(cut, &world, eye).is_on);
}

static int count_drawn_cells(Outcome run)
{
    ck_assert_int_eq(run.status, 0);
    int count = 0;
    for (const char *at = run.out.text; *at; at++)
        count += *at > ' ';
    return count;
}

START_TEST(a_section_leaves_the_outline_of_a_shorter_brick)
{
    const char *view = "-eposition 60 22 36; look-at 0 22 36";
    int whole = count_drawn_cells(RUN("--effects=none", view, "m.obj"));
    int cut = count_drawn_cells(RUN("--effects=none", view, "--section=z=36", "m.obj"));
    ck_assert_int_eq(count_drawn_cells(RUN("--effects=none", view, "--section=z=29", "m.obj")), 0);
    ck_assert_double_eq_tol((double)cut / whole, 0.5, 0.15);
}

START_TEST(a_bad_section_is_wrong_usage)
{
    static const char *const BAD[] = {"", "z", "z=", "=1", "w=1", "z=high", "z=nan", "z=1e99"};
    for (size_t i = 0; i < ARRAY_LENGTH(BAD); i++) {
        Outcome run = RUN("--section", BAD[i], "m.obj");
        ck_assert_int_eq(run.status, 2);
        EXPECT_CONTAINS(run.err.text, "--section: ");
    }
}

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

/* From 10 above the brick, with 90 degrees over 25 rows, a row is 0.8 and a column 0.4. */
START_TEST(clicks_and_the_crosshair_measure_the_brick)
{
    terminal_start(
        &terminal,
        (TerminalSetup){
            .columns = 81,
            .rows = 26,
            .arguments = {"--watch", "-efov 90; pose 11.5 22 52  0 0 -1  0 1 0", "m.obj"}});
    type_for("", "  y ");
    type_for("\033[<0;39;12M\033[<0;39;12m", "point (10.7, 22.8, 42)");
    type_for("\033[<0;42;15M\033[<0;42;15m", "distance 2.6833 (dx 1.2, dy -2.4, dz 0)");
    type_for("\033[<0;2;2M\033[<0;2;2m", "nothing there");
    type_for("e", "[+]");
    ck_assert_uint_eq(emulator_cell(&terminal.screen, 40, 12).glyph, '+');
    type_for("\r", "point (11.5, 22, 42)");
    type_for("zzz,", "section z=35.8");
    type_for("\r", "distance 6.2 (dx 0, dy 0, dz -6.2)");
    type_for(".", "section z=36");
    ck_assert(emulator_shows_text(&terminal.screen, "dz -6.2"));
    terminal_type(&terminal, "\033");
    TERMINAL_AWAIT(&terminal, !emulator_shows_text(&terminal.screen, "dz -6.2"));

    write_boxes(&(Bounds){{10, 20, 0}, {13, 24, 40.5}}, 1);
    type_for("", "reloaded");
    type_for("e\r", "point (11.5, 22, 36)");
    type_for("yq", "termflight --section z=36 ");
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, picks_are_in_the_model_s_coordinates_whichever_way_is_up, 0,
                        AXIS_COUNT);
    tcase_add_test(tests, a_section_cap_is_picked_in_touching_boxes_and_not_in_a_gap);
    tcase_add_test(tests, a_cloud_gives_the_front_point_nearest_the_ray);
    tcase_add_loop_test(tests, the_keys_cut_the_eye_s_side_and_stay_within_the_model, 0,
                        AXIS_COUNT);
    tcase_add_test(tests, a_section_leaves_the_outline_of_a_shorter_brick);
    tcase_add_test(tests, a_bad_section_is_wrong_usage);
    tcase_add_test(tests, clicks_and_the_crosshair_measure_the_brick);
}
