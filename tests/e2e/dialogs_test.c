/* The prompt and the menu in the real viewer. */
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <string.h>

static const char HOME[] = "x 0.0  y 0.0  z -24.0  heading 0 ";

static Terminal terminal;

static void close_terminal(void)
{
    terminal_close(&terminal);
}

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

START_TEST(the_mountains_are_two_keys_away_as_the_hint_says)
{
    terminal_start(&terminal, (TerminalSetup){.columns = 50, .rows = 12});
    type_for("", "9 then m  fly over the mountains");
    type_for("9m", " plane ");
}

START_TEST(the_hint_in_a_race_does_not_offer_the_key_that_ends_it)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"--chase", "--rings"}, .columns = 50, .rows = 12});
    type_for("", "h         start the race again");
    type_for("", "v  cockpit view");
}

START_TEST(a_mistake_is_shown_and_can_be_mended)
{
    terminal_start(&terminal, (TerminalSetup){.type = _i ? "vt100" : NULL});
    type_for(":position 1 2 q\r", "'q' is not a number");
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    type_for("\1773\r", "x 1.0  y 2.0  z 3.0");
    type_for(":\033[A", "position 1 2 3");
}

START_TEST(typing_and_pasting_neither_fly_nor_quit)
{
    terminal_start(&terminal, (TerminalSetup){.answers = _i ? ANSWERS_MODERN : ANSWERS_BASIC});
    type_for("", HOME);
    type_for(":wdq\033[C\033[200~\rwq\033[201~", "wdq;wq");
    ck_assert_int_eq(terminal.responder.keyboard_pushes, 0);
    type_for("\0039wdq\033[B", "> camera");
    type_for("\003", HOME);
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    ck_assert(emulator_shows_text(&terminal.screen, HOME));
    ck_assert_int_eq(terminal.responder.keyboard_pushes, _i);
}

START_TEST(the_menu_shows_what_keys_and_its_own_arrows_have_chosen)
{
    terminal_start(&terminal, (TerminalSetup){.type = "vt100"});
    type_for("c9", "land [aircraft] orbit");
    type_for("\033[B\033[C", "aircraft [orbit]");
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    type_for("\r", " orbit  x ");
}

START_TEST(a_completed_line_runs)
{
    program_write_text("my model.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                                       "vertex 1 0 0\nvertex 0 1 1\nendloop\nendfacet\nendsolid\n");
    terminal_start(&terminal, (TerminalSetup){.type = "vt100", .rows = 50});
    type_for(":op\tm\t\r", " orbit  my model.stl ");
    type_for(":set shad\tw\t\r9", "[wire]");
    type_for("", "x  y [z] -x"); /* as STL has it */
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_checked_fixture(tests, NULL, close_terminal);
    tcase_add_test(tests, a_completed_line_runs);
    tcase_add_test(tests, the_mountains_are_two_keys_away_as_the_hint_says);
    tcase_add_test(tests, the_hint_in_a_race_does_not_offer_the_key_that_ends_it);
    tcase_add_loop_test(tests, a_mistake_is_shown_and_can_be_mended, 0, 2);
    tcase_add_loop_test(tests, typing_and_pasting_neither_fly_nor_quit, 0, 2);
    tcase_add_test(tests, the_menu_shows_what_keys_and_its_own_arrows_have_chosen);
}
