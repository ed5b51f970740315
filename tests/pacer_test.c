#include "support/suite.h"
#include "term/pacer.h"

START_TEST(waking_late_does_not_lower_the_rate)
{
    Pacer pacer = pacer_new(60);
    pacer_start_frame(&pacer, 100);
    for (int frame = 0; frame < 600; frame++)
        pacer_start_frame(&pacer, pacer.due + 0.001);
    ck_assert_double_eq_tol(pacer.due, 100 + 601.0 / 60, 1e-6);
    ck_assert_double_eq_tol(pacer.rate, 60, 0.1);
}
END_TEST

START_TEST(missed_frames_are_not_made_up)
{
    Pacer pacer = pacer_new(50);
    for (int frame = 0; frame <= 20; frame++)
        pacer_start_frame(&pacer, 100 + frame * 0.1);
    ck_assert_double_eq_tol(pacer.due, 102.02, 1e-6);
    ck_assert_double_eq_tol(pacer.rate, 10, 0.1);
}
END_TEST

START_TEST(time_at_rest_is_not_counted)
{
    Pacer pacer = pacer_new(50);
    pacer_start_frame(&pacer, 100);
    pacer_start_frame(&pacer, 100.02);
    pacer_rest(&pacer);
    ck_assert_double_eq(pacer.rate, 0);
    pacer_start_frame(&pacer, 200);
    pacer_start_frame(&pacer, 200.04);
    ck_assert_double_eq_tol(pacer.rate, 25, 0.1);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_test(tests, waking_late_does_not_lower_the_rate);
    tcase_add_test(tests, missed_frames_are_not_made_up);
    tcase_add_test(tests, time_at_rest_is_not_counted);
}
