/* Real held keys, cruising, speed, the field of view and the mouse, by a simulated clock. */
#include "flight/control/camera_controller.h"
#include "support/expect.h"
#include "support/suite.h"

static const Control FORWARD = {MOVE_WALK, 1}, BACK = {MOVE_WALK, -1}, UP = {MOVE_FLY, 1},
                     NOSE_DOWN = {MOVE_PITCH, 1};

/* At the origin, with an orbit's target 10 ahead. */
static CameraController new_controller(CameraType type)
{
    static const World WORLD = {.bounds = {{-1, -1, 9}, {1, 1, 11}}};
    static const Flight FLIGHT = {.world = &WORLD};
    CameraController controller = {.state = {.camera = camera_new(), .fov = angle_from_degrees(45)},
                                   .manual = manual_new(&WORLD, 0),
                                   .flight = &FLIGHT};
    camera_state_set_type(&controller.state, &WORLD, type);
    return controller;
}

static void run_until(CameraController *controller, double time)
{
    while (controller->manual.time < time)
        controller_advance(controller, fmin(controller->manual.time + 0.02, time));
}

static void set_key(CameraController *controller, Control control, bool is_down, double time)
{
    run_until(controller, time);
    controller_set_key(controller, control, is_down, time);
}

START_TEST(keys_held_together_each_count_until_their_own_release)
{
    CameraController controller = new_controller(CAMERA_LAND);
    set_key(&controller, FORWARD, true, 1);
    set_key(&controller, UP, true, 2);
    set_key(&controller, UP, true, 2.5);
    set_key(&controller, FORWARD, false, 4);
    set_key(&controller, FORWARD, false, 4.5);
    set_key(&controller, UP, false, 6);
    run_until(&controller, 6.06);
    ck_assert(!controller_is_moving(&controller));
    EXPECT_VEC3(controller.state.camera.position, vec3(0, 16, 12), 0.02);
}
END_TEST

START_TEST(opposite_keys_cancel_until_one_is_released)
{
    CameraController controller = new_controller(CAMERA_LAND);
    set_key(&controller, FORWARD, true, 0);
    set_key(&controller, BACK, true, 1);
    set_key(&controller, BACK, false, 3);
    set_key(&controller, FORWARD, false, 4);
    run_until(&controller, 5);
    ck_assert_double_eq_tol(controller.state.camera.position.z, 8, 0.04);
}
END_TEST

START_TEST(a_press_that_arrives_with_its_release_still_steps)
{
    CameraController controller = new_controller(CAMERA_LAND);
    set_key(&controller, FORWARD, true, 1);
    set_key(&controller, FORWARD, false, 1);
    run_until(&controller, 2);
    ck_assert(controller.state.camera.position.z > 0.05 &&
              controller.state.camera.position.z < 0.3);
}
END_TEST

START_TEST(inverting_pitch_leaves_no_key_stuck)
{
    CameraController controller = new_controller(CAMERA_AIRCRAFT);
    set_key(&controller, NOSE_DOWN, true, 0);
    manual_invert_pitch(&controller.manual);
    set_key(&controller, NOSE_DOWN, false, 1);
    run_until(&controller, 1.1);
    ck_assert(!controller_is_moving(&controller));
}
END_TEST

START_TEST(cruising_keeps_the_chosen_speed_until_a_walk_key)
{
    CameraController controller = new_controller(CAMERA_LAND);
    manual_step_speed(&controller.manual, 1);
    manual_step_speed(&controller.manual, 1);
    controller_toggle_cruise(&controller, 0);
    controller_press(&controller, UP, 0);
    run_until(&controller, 10);
    ck_assert_double_eq_tol(controller.state.camera.position.z, 80, 0.3);
    controller_press(&controller, BACK, 10);
    run_until(&controller, 11);
    ck_assert(!controller_is_moving(&controller));
}
END_TEST

START_TEST(an_hour_s_suspension_is_not_cruised_through)
{
    CameraController controller = new_controller(CAMERA_LAND);
    controller_toggle_cruise(&controller, 0);
    controller_advance(&controller, 3600);
    ck_assert_double_lt(controller.state.camera.position.z, 5);
}
END_TEST

START_TEST(the_field_of_view_has_limits)
{
    CameraController controller = new_controller(CAMERA_LAND);
    for (int i = 0; i < 50; i++)
        controller_step_fov(&controller, _i ? 1 : -1);
    ck_assert_double_eq_tol(angle_to_degrees(controller.state.fov), _i ? 120 : 10, 1e-9);
}
END_TEST

START_TEST(a_drag_looks_that_way_but_not_past_the_vertical)
{
    CameraController controller = new_controller(CAMERA_LAND);
    controller_drag(&controller, (Drag){.right = 0.2, .down = 50}, 1);
    run_until(&controller, 1.1);
    const Camera *camera = &controller.state.camera;
    ck_assert(!controller_is_moving(&controller));
    ck_assert(camera->look.x > 0 && camera->look.y < -0.99 && camera->up.y > 0);
    EXPECT_VEC3(camera->position, vec3(0, 0, 0), 0);
}
END_TEST

START_TEST(an_orbit_swings_and_zooms_about_its_target)
{
    CameraController controller = new_controller(CAMERA_ORBIT);
    controller_drag(&controller, (Drag){.right = 0.2, .down = 0.2}, 0);
    for (int i = 0; i < 30; i++)
        controller_turn_wheel(&controller, (WheelTurn){.notches = 1}, 0);
    run_until(&controller, 1);
    const Camera *camera = &controller.state.camera;
    ck_assert(camera->position.x < 0 && camera->position.y > 0);
    ck_assert(camera->target_distance > 0.01 && camera->target_distance < 1);
    EXPECT_VEC3(vec3_advance(camera->position, camera->look, camera->target_distance),
                vec3(0, 0, 10), 1e-6);
}
END_TEST

/* Where a point is in the picture, in half heights at a field of view of 90 degrees. */
static Vec3 place_of(const CameraState *state, Vec3 point)
{
    Mat4 view = camera_view_matrix(&state->camera);
    Vec3 seen = mat4_transform_point(&view, point);
    double distance = state->is_ortho ? state->camera.target_distance : seen.z;
    return vec3(seen.x / distance, seen.y / distance, 0);
}

static CameraController new_wide_orbit(bool is_ortho)
{
    CameraController controller = new_controller(CAMERA_ORBIT);
    controller.state.fov = angle_from_degrees(90);
    controller.state.aspect = 1;
    controller.state.is_ortho = is_ortho;
    return controller;
}

START_TEST(the_wheel_keeps_what_is_under_the_pointer_there)
{
    CameraController controller = new_wide_orbit(_i);
    Vec3 point = _i ? vec3(6, -2, 3) : vec3(12, -4, 20);
    controller_turn_wheel(&controller, (WheelTurn){3, .right = 0.3, .down = 0.1}, 0);
    run_until(&controller, 1);
    ck_assert_double_lt(controller.state.camera.target_distance, 7);
    EXPECT_VEC3(place_of(&controller.state, point), vec3(0.6, -0.2, 0), 1e-9);
}
END_TEST

START_TEST(an_orbit_turns_about_a_pivot_without_moving_it)
{
    CameraController controller = new_wide_orbit(_i);
    Vec3 pivot = vec3(3, 1, 5), place = _i ? vec3(0.3, 0.1, 0) : vec3(0.6, 0.2, 0);
    controller_set_pivot(&controller, &pivot);
    EXPECT_VEC3(place_of(&controller.state, pivot), place, 1e-12);
    controller_drag(&controller, (Drag){.right = 0.4, .down = 0.2}, 0);
    run_until(&controller, 1);
    ck_assert_double_gt(controller.state.camera.look.x, 0.5);
    EXPECT_VEC3(place_of(&controller.state, pivot), place, 1e-9);
}
END_TEST

START_TEST(a_pivot_outside_the_picture_is_not_used)
{
    CameraController controller = new_wide_orbit(false);
    controller_set_pivot(&controller, &(Vec3){11, 0, 10});
    controller_drag(&controller, (Drag){.right = -0.01}, 0);
    run_until(&controller, 1);
    EXPECT_VEC3(place_of(&controller.state, vec3(0, 0, 10)), vec3(0, 0, 0), 1e-9);
}
END_TEST

START_TEST(a_pan_keeps_the_target_under_the_pointer)
{
    CameraController controller = new_controller(CAMERA_ORBIT);
    controller.state.fov = angle_from_degrees(90); /* so the picture is 20 high at the target */
    controller_drag(&controller, (Drag){.right = 0.25, .down = 0.5, .pans = true}, 0);
    run_until(&controller, 1);
    EXPECT_VEC3(controller.state.camera.position, vec3(-5, 10, 0), 1e-6);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_test(tests, keys_held_together_each_count_until_their_own_release);
    tcase_add_test(tests, opposite_keys_cancel_until_one_is_released);
    tcase_add_test(tests, a_press_that_arrives_with_its_release_still_steps);
    tcase_add_test(tests, inverting_pitch_leaves_no_key_stuck);
    tcase_add_test(tests, cruising_keeps_the_chosen_speed_until_a_walk_key);
    tcase_add_test(tests, an_hour_s_suspension_is_not_cruised_through);
    tcase_add_loop_test(tests, the_field_of_view_has_limits, 0, 2);
    tcase_add_test(tests, a_drag_looks_that_way_but_not_past_the_vertical);
    tcase_add_test(tests, an_orbit_swings_and_zooms_about_its_target);
    tcase_add_loop_test(tests, the_wheel_keeps_what_is_under_the_pointer_there, 0, 2);
    tcase_add_loop_test(tests, an_orbit_turns_about_a_pivot_without_moving_it, 0, 2);
    tcase_add_test(tests, a_pivot_outside_the_picture_is_not_used);
    tcase_add_test(tests, a_pan_keeps_the_target_under_the_pointer);
}
