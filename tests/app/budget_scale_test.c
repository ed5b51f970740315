#include "app/display/budget_scale.h"
#include "support/suite.h"

/* Draws frames on a machine where the whole budget, unscaled, takes `seconds`. */
static float run(BudgetScale *scale, double seconds, int frames)
{
    for (int i = 0; i < frames; i++) {
        float before = budget_scale_value(scale);
        budget_scale_note_frame(scale, seconds * before, true);
        ck_assert_float_eq_tol(budget_scale_value(scale) / before, 1, 0.1F);
    }
    return budget_scale_value(scale);
}

START_TEST(it_settles_near_sixty_frames_a_second)
{
    static const double MACHINES[] = {0.004, 0.008, 0.015, 0.03, 0.07};
    BudgetScale scale = {0};
    float settled = run(&scale, MACHINES[_i], 60);
    ck_assert_double_eq_tol(MACHINES[_i] * settled, 1 / 60.0, 0.006);
    ck_assert_float_eq(run(&scale, MACHINES[_i], 1000), settled);
}

START_TEST(it_keeps_within_its_limits_and_comes_back)
{
    BudgetScale scale = {0};
    ck_assert_float_eq(run(&scale, 1, 1000), 0.25F);
    ck_assert_float_eq(run(&scale, 0.0001, 60), 4);
}

START_TEST(frames_under_the_budget_and_single_slow_ones_change_nothing)
{
    BudgetScale scale = {0};
    for (int i = 0; i < 100; i++)
        budget_scale_note_frame(&scale, _i ? 0.001 : 0.1, false);
    for (int i = 0; i < 100; i++)
        budget_scale_note_frame(&scale, i % 5 == 0 ? 0.3 : 0.015, true);
    ck_assert_float_eq(budget_scale_value(&scale), 1);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, it_settles_near_sixty_frames_a_second, 0, 5);
    tcase_add_test(tests, it_keeps_within_its_limits_and_comes_back);
    tcase_add_loop_test(tests, frames_under_the_budget_and_single_slow_ones_change_nothing, 0, 2);
}
