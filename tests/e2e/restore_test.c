/* The real program on a pseudo-terminal: however it leaves, the terminal is restored. */
#include "base/array.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static const int FATAL_SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT,
                                    SIGSEGV, SIGBUS,  SIGFPE, SIGABRT};

static Terminal terminal;

static void close_terminal(void)
{
    terminal_close(&terminal);
}

static bool is_flying(void)
{
    return terminal.screen.on_alternate_screen && strstr(terminal_status_line(&terminal), "  y ");
}

/* Turning, so that whatever comes next finds it in the middle of a frame. */
static void start_flying(bool truecolor)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"-e", "yaw 60000 over 1000", "--colors",
                                                            truecolor ? "true" : "16"}});
    TERMINAL_AWAIT(&terminal, is_flying());
    ck_assert(!terminal_is_restored(&terminal));
}

static void await_death_by(int number)
{
    int status = terminal_await_status(&terminal);
    ck_assert_msg(WIFSIGNALED(status) && WTERMSIG(status) == number, "status %#x", status);
}

START_TEST(q_and_ctrl_c_quit)
{
    start_flying(true);
    terminal_type(&terminal, _i ? "Q" : "\003");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

/* Linux's driver takes no key outside canonical mode, so only the flag can be seen here. */
START_TEST(the_terminal_driver_keeps_no_editing_key)
{
    start_flying(true);
    struct termios modes;
    ck_assert_int_eq(tcgetattr(terminal.master_fd, &modes), 0);
    ck_assert(terminal.first_modes.c_lflag & IEXTEN);
    ck_assert(!(modes.c_lflag & (ICANON | IEXTEN)));
}
END_TEST

START_TEST(a_signal_ends_it_after_restoring_the_terminal)
{
    start_flying(_i % 2);
    kill(terminal.program, FATAL_SIGNALS[_i / 2]);
    await_death_by(FATAL_SIGNALS[_i / 2]);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

static const struct {
    const char *key;
    int signal;
} EXITS[] = {{"q", 0}, {"\032", 0}, {"", SIGTERM}, {"", SIGSEGV}};

static void start_on_a_slow_link(double delay)
{
    terminal_start(&terminal, (TerminalSetup){.answers = ANSWERS_MODERN,
                                              .answer_delay = delay,
                                              .arguments = {"-e", "yaw 60000 over 1000"}});
}

static bool has_modes_on(void)
{
    const Responder *responder = &terminal.responder;
    return responder->keyboard_pushes == 1 && responder->reports_mouse && responder->reports_focus;
}

START_TEST(no_answer_lands_in_the_shell)
{
    start_on_a_slow_link(0.1);
    TERMINAL_AWAIT(&terminal, is_flying() && has_modes_on());
    terminal_type(&terminal, EXITS[_i].key);
    kill(terminal.program, EXITS[_i].signal);
    int status = terminal_await_status(&terminal);
    ck_assert(terminal_is_clean(&terminal));
    if (WIFSTOPPED(status)) {
        kill(terminal.program, SIGCONT);
        TERMINAL_AWAIT(&terminal, is_flying() && has_modes_on());
    }
}
END_TEST

START_TEST(quitting_before_the_first_answer_waits_for_it)
{
    start_on_a_slow_link(0.6);
    TERMINAL_AWAIT(&terminal, terminal.responder.asked_count > 0);
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_clean(&terminal));
}
END_TEST

START_TEST(in_a_kiosk_no_key_suspends_or_dumps_core)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--kiosk"}});
    TERMINAL_AWAIT(&terminal, is_flying());
    terminal_type(&terminal, "\032\034c");
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), "aircraft"));
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_clean(&terminal));
}
END_TEST

/* A repaint is asked for, and given a moment to begin. */
static void block_a_write(void)
{
    terminal_stall(&terminal);
    terminal_type(&terminal, "\f");
    poll(NULL, 0, 200);
}

static void end_it(int how)
{
    if (how == 2)
        kill(terminal.program, SIGTERM);
    else
        terminal_type(&terminal, how ? "q" : "\003");
}

static void await_end(int how)
{
    if (how == 2)
        await_death_by(SIGTERM);
    else
        ck_assert_int_eq(terminal_await_status(&terminal), 0);
}

/* In 16 colours it is ncurses that is blocked. */
START_TEST(a_stopped_terminal_cannot_keep_it_alive)
{
    start_flying(_i % 2);
    block_a_write();
    for (int i = 0; i < 1000; i++) /* more keys than it queues */
        terminal_type(&terminal, "w");
    end_it(_i / 2);
    await_end(_i / 2);
    ck_assert(terminal_has_first_modes(&terminal));
}
END_TEST

/* With no answers to wait for, it writes until the terminal's buffer is full. */
START_TEST(a_terminal_that_reads_again_later_is_restored)
{
    terminal_start(&terminal, (TerminalSetup){.answers = ANSWERS_NONE,
                                              .columns = 200,
                                              .rows = 50,
                                              .arguments = {"-e", "yaw 60000 over 1000", "--colors",
                                                            _i % 2 ? "true" : "256"}});
    TERMINAL_AWAIT(&terminal, is_flying());
    poll(NULL, 0, 500);
    end_it(_i / 2);
    terminal_await_change(&terminal);
    await_end(_i / 2);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

START_TEST(a_dropped_connection_ends_it)
{
    start_flying(_i % 2);
    if (_i / 2)
        block_a_write();
    terminal_hang_up(&terminal);
    int status = terminal_await_status(&terminal);
    ck_assert(WIFEXITED(status) ? WEXITSTATUS(status) == 1 : WTERMSIG(status) == SIGHUP);
}
END_TEST

START_TEST(it_can_be_stopped_again_and_again_and_ended_while_stopped)
{
    start_flying(true);
    for (int round = 0; round < 3; round++) {
        kill(terminal.program, SIGCONT);
        TERMINAL_AWAIT(&terminal, is_flying());
        kill(terminal.program, SIGTSTP);
        ck_assert(WIFSTOPPED(terminal_await_status(&terminal)));
        ck_assert(terminal_is_restored(&terminal));
    }
    kill(terminal.program, SIGTERM);
    kill(terminal.program, SIGCONT);
    await_death_by(SIGTERM);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

/* A picture that slides down tempts ncurses to scroll, and to save the cursor meanwhile. libvterm
 * has one place for that, which holds the shell's cursor. */
START_TEST(the_shell_has_its_cursor_after_the_picture_has_scrolled)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"--colors=none", "--scene=hills", "--fps=10",
                                                 "-epitch 20; pitch -40 over 2; yaw 90"}});
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), "heading 90"));
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

START_TEST(a_terminal_without_cursor_movement_is_refused)
{
    terminal_start(&terminal, (TerminalSetup){.type = "dumb", .columns = 200});
    int status = terminal_await_status(&terminal);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    ck_assert(emulator_shows_text(&terminal.screen, "termflight: a 'dumb' terminal"));
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_terminal);
    tcase_add_loop_test(tests, q_and_ctrl_c_quit, 0, 2);
    tcase_add_test(tests, the_terminal_driver_keeps_no_editing_key);
    tcase_add_loop_test(tests, a_signal_ends_it_after_restoring_the_terminal, 0,
                        2 * ARRAY_LENGTH(FATAL_SIGNALS));
    tcase_add_loop_test(tests, a_stopped_terminal_cannot_keep_it_alive, 0, 6);
    tcase_add_loop_test(tests, a_terminal_that_reads_again_later_is_restored, 0, 4);
    tcase_add_loop_test(tests, a_dropped_connection_ends_it, 0, 4);
    tcase_add_loop_test(tests, no_answer_lands_in_the_shell, 0, ARRAY_LENGTH(EXITS));
    tcase_add_test(tests, quitting_before_the_first_answer_waits_for_it);
    tcase_add_test(tests, in_a_kiosk_no_key_suspends_or_dumps_core);
    tcase_add_test(tests, it_can_be_stopped_again_and_again_and_ended_while_stopped);
    tcase_add_test(tests, the_shell_has_its_cursor_after_the_picture_has_scrolled);
    tcase_add_test(tests, a_terminal_without_cursor_movement_is_refused);
}
