/* Shows in the viewer: cuts, pausing, --loop, --idle, --timeout, --watch and --record. */
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <stdlib.h>

static Terminal terminal;

#define SHOWS(text) emulator_shows_text(&terminal.screen, text)
#define AWAIT(condition) TERMINAL_AWAIT(&terminal, condition)
#define START(...) terminal_start(&terminal, (TerminalSetup){.arguments = {__VA_ARGS__}})

static void set_up(void)
{
    static const char TETRAHEDRON[] =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    program_enter_scratch();
    program_write_text("one.obj", TETRAHEDRON);
    program_write_text("two.obj", TETRAHEDRON);
}

static void quit(void)
{
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_clean(&terminal));
    terminal_close(&terminal);
}

START_TEST(a_show_goes_through_its_cuts_and_loops)
{
    program_write_text("a.flight", "open one.obj; caption \"First\"; wait 0.3\n"
                                   "scene classic; caption \"Second\"; wait 0.3\n");
    START("a.flight", "--loop");
    for (int lap = 0; lap < 2; lap++) {
        AWAIT(SHOWS("First") && SHOWS("one.obj"));
        AWAIT(SHOWS("Second") && !SHOWS("one.obj"));
    }
    quit();
}
END_TEST

START_TEST(a_bad_file_late_in_a_show_stops_it_before_it_starts)
{
    program_write_text("bad.obj", "v 0 0 0\nf 1 2 3\n");
    program_write_text("a.flight", "caption \"First\"; wait 100\nopen bad.obj; wait 1\n");
    Buffer transcript = {0};
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"a.flight"}, .transcript = &transcript});
    ck_assert_int_eq(terminal_await_status(&terminal), 1 << 8);
    ck_assert(SHOWS("a.flight:2: bad.obj"));
    ck_assert_ptr_null(memmem(transcript.bytes, transcript.length, "First", 5));
    terminal_close(&terminal);
    buffer_free(&transcript);
}
END_TEST

START_TEST(a_show_pauses_and_goes_on_even_after_a_visitor_has_flown)
{
    program_write_text("a.flight", "scene classic; caption \"First\"; wait 0.1\n"
                                   "caption \"Second\"; yaw 1 over 1000\n");
    START("a.flight");
    AWAIT(SHOWS("Second"));
    terminal_type(&terminal, "u");
    AWAIT(SHOWS("paused"));
    AWAIT(terminal_stays_idle(&terminal));
    ck_assert(SHOWS("Second"));
    terminal_type(&terminal, "w");
    AWAIT(!SHOWS("Second"));
    terminal_type(&terminal, "u");
    while (!SHOWS("Second")) {
        ck_assert(!SHOWS("First"));
        terminal_pump(&terminal);
    }
    quit();
}
END_TEST

typedef struct {
    Cell cells[24][80];
} Picture;

static bool shows_picture(const Picture *picture)
{
    for (int row = 0; row < 23; row++)
        for (int column = 0; column < 80; column++)
            if (!cells_look_alike(emulator_cell(&terminal.screen, column, row),
                                  picture->cells[row][column]))
                return false;
    return true;
}

START_TEST(idle_undoes_all_that_a_visitor_changed)
{
    static Picture first;
    program_write_text("a.flight", "open one.obj; set sun 100,30; caption \"Welcome\"\n");
    /* With no limit, the first step of bandwidth would depend on the link's measured rate. */
    START("a.flight", SUITE_IS_SANITIZED ? "--idle=2" : "--idle=0.7", "--kiosk", "--bandwidth=8M");
    AWAIT(SHOWS("Welcome") && terminal_stays_idle(&terminal));
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 80; column++)
            first.cells[row][column] = emulator_cell(&terminal.screen, column, row);

    /* A section, shading, glyphs, colours, each tool, instruments, pitch, speed, lens, bandwidth,
     * the camera, cruising away, the sky, the effects and the help. */
    terminal_type(&terminal, "z.lgkboe\r\ti+>[ccxw/:set sky cloudy; set effects none\r?");
    AWAIT(SHOWS("strafe"));
    AWAIT(shows_picture(&first));
    terminal_type(&terminal, ":scene classic\r:unfinished");
    AWAIT(!SHOWS("Welcome") && SHOWS("unfinished"));
    AWAIT(shows_picture(&first));
    terminal_type(&terminal, "+");
    AWAIT(SHOWS("speed 1.4x"));
    terminal_type(&terminal, "[");
    AWAIT(SHOWS("bandwidth 4"));
    quit();
}
END_TEST

START_TEST(timeout_ends_a_visit_even_while_a_show_plays)
{
    START("--scene=classic", "--demo", "--timeout=0.3");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_clean(&terminal));
    terminal_close(&terminal);
}
END_TEST

START_TEST(watch_replays_a_saved_script_and_survives_a_bad_one)
{
    program_write_text("a.flight", "open one.obj; caption \"First\"\n");
    START("a.flight", "--watch");
    AWAIT(SHOWS("First"));
    program_write_text("a.flight", "open one.obj\njump\n");
    AWAIT(SHOWS("a.flight:2: unknown"));
    ck_assert(SHOWS("First"));
    program_write_text("a.flight", "open two.obj; caption \"Second\"\n");
    AWAIT(SHOWS("Second") && SHOWS("two.obj") && !SHOWS("a.flight:2"));
    quit();
}
END_TEST

START_TEST(a_recording_replays_cuts_models_and_settings)
{
    program_write_text("a.flight", "set shading flat; wait 0.1\nscene hills; set scale 2\n"
                                   "model one.obj at 0 ground -20 size 9; set sky cloudy\n"
                                   "caption \"A \\\"last\\\" word\"\n");
    START("a.flight", "--record=b.flight");
    AWAIT(SHOWS("word"));
    terminal_type(&terminal, "l");
    AWAIT(SHOWS("shading unlit"));
    quit();
    Outcome replay = RUN("b.flight"), wanted = RUN("a.flight", "-eset shading unlit");
    ck_assert_str_eq(replay.err.text, "");
    EXPECT_CONTAINS(replay.out.text, "A \"last\" word");
    ck_assert_str_eq(replay.out.text, wanted.out.text);
}
END_TEST

START_TEST(a_recording_keeps_a_long_value_whole)
{
    char parts[512], script[512];
    snprintf(parts, sizeof parts, "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no %0200d\nf 3 2 1\n",
             7);
    snprintf(script, sizeof script, "open parts.obj; set hide %0200d; caption \"Hidden\"", 7);
    program_write_text("parts.obj", parts);
    program_write_text("a.flight", script);
    START("a.flight", "--record=b.flight");
    AWAIT(SHOWS("Hidden"));
    quit();
    EXPECT_CONTAINS(program_read_file("b.flight").text, "007\"\n");
    ck_assert_str_eq(RUN("b.flight").err.text, "");
}

START_TEST(a_typed_scene_interrupts_a_show_that_can_then_go_on)
{
    program_write_text("a.flight", "open one.obj; caption \"First\"; yaw 1 over 1000\n");
    START("a.flight");
    AWAIT(SHOWS("First"));
    terminal_type(&terminal, ":open missing.obj\r");
    AWAIT(SHOWS("No such file"));
    terminal_type(&terminal, ":open two.obj\r");
    AWAIT(SHOWS("two.obj") && !SHOWS("First") && !SHOWS("open"));
    terminal_type(&terminal, ":model one.obj at 1 ground 0; set up z; caption \"Both\"\r");
    AWAIT(SHOWS("Both") && !SHOWS("caption"));
    terminal_type(&terminal, ":caption \"Kept\"\r:position 7 8 9\r");
    AWAIT(SHOWS("z 9") && SHOWS("Kept") && !SHOWS("caption"));
    terminal_type(&terminal, "u");
    AWAIT(SHOWS("First") && SHOWS("one.obj"));
    quit();
}
END_TEST

START_TEST(a_kiosk_opens_no_typed_file_and_keeps_its_limits)
{
    static const char *const LINES[][2] = {{":open one.obj\r", "cannot be opened"},
                                           {":model one.obj\r", "cannot be opened"},
                                           {":set drape one.obj\r", "cannot be opened"},
                                           {":set fps 31\r", "at most 30"},
                                           {":set bandwidth auto\r", "allowed here"}};
    START("--scene=classic", "--kiosk", "--fps=30", "--bandwidth=2M");
    AWAIT(SHOWS("quit"));
    terminal_type(&terminal, LINES[_i][0]);
    AWAIT(SHOWS(LINES[_i][1]));
    terminal_close(&terminal);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, program_leave_scratch);
    tcase_add_test(tests, a_show_goes_through_its_cuts_and_loops);
    tcase_add_test(tests, a_bad_file_late_in_a_show_stops_it_before_it_starts);
    tcase_add_test(tests, a_show_pauses_and_goes_on_even_after_a_visitor_has_flown);
    tcase_add_test(tests, idle_undoes_all_that_a_visitor_changed);
    tcase_add_test(tests, timeout_ends_a_visit_even_while_a_show_plays);
    tcase_add_test(tests, watch_replays_a_saved_script_and_survives_a_bad_one);
    tcase_add_test(tests, a_recording_replays_cuts_models_and_settings);
    tcase_add_test(tests, a_recording_keeps_a_long_value_whole);
    tcase_add_test(tests, a_typed_scene_interrupts_a_show_that_can_then_go_on);
    tcase_add_loop_test(tests, a_kiosk_opens_no_typed_file_and_keeps_its_limits, 0, 5);
}
