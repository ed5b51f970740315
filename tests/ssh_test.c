#include "base/clock.h"
#include "support/login.h"
#include "support/suite.h"
#include "support/terminal.h"

static void require_in_time(const Login *login, double deadline, const char *condition)
{
    if (clock_now() < deadline)
        return;
    login_print(login);
    ck_abort_msg("never came true: %s", condition);
}

#define AWAIT(login, condition)                                                                    \
    for (double deadline = terminal_deadline(); !(condition); login_pump(login))                   \
    require_in_time(login, deadline, #condition)

START_TEST(a_flight_answers_keys_and_ends_with_its_connection)
{
    LoginSetup setup = {
        .bits_per_second = 2e6, .round_trip = 0.02, .compresses = true, .columns = 80, .rows = 24};
    Error error;
    Login *login = login_open(setup, suite_program_path(), "-e 'position 0 0 0'", &error);
    ck_assert_msg(login, "%s", error.text);
    AWAIT(login, login_shows_text(login, "z 0.0  heading 0 "));

    login_type(login, "\033[C");
    AWAIT(login, login_shows_text(login, "heading") && !login_shows_text(login, "heading 0 "));
    login_type(login, "c");
    AWAIT(login, login_shows_text(login, "aircraft"));
    login_type(login, "?");
    AWAIT(login, login_shows_text(login, "strafe"));

    ck_assert(!login_has_ended(login));
    login_drop(login);
    AWAIT(login, login_has_ended(login));
    login_close(login);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_test(tests, a_flight_answers_keys_and_ends_with_its_connection);
}
