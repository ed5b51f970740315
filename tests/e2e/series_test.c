/* --sequence and --compare. */
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLAIN "--threads=1", "--effects=none"
#define STEPS "s10.obj", "s9.obj", "s1.obj"

/* At 90 degrees from 10 away, a unit is one of 20 rows, or two columns. */
#define FRONT "-efov 90; pose 0 0 10 at 0 0 0"

static Terminal terminal;

static void write_square(const char *path, int left, int side)
{
    char text[128];
    snprintf(text, sizeof text, "v %d 0 0\nv %d 0 0\nv %d %d 0\nv %d %d 0\nf 1 2 3 4\n", left,
             left + side, left + side, side, left, side);
    program_write_text(path, text);
}

static void set_up(void)
{
    program_enter_scratch();
    write_square("s1.obj", -8, 2);
    write_square("s9.obj", -2, 4);
    write_square("s10.obj", 4, 5);
}

/* The first column from `left` on that has ink, in a picture without its first row. */
static int first_ink(const char *picture, size_t left)
{
    size_t first = 1000;
    for (const char *row = strchr(picture, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        size_t length = strcspn(row, "\n");
        size_t ink = left < length ? left + strspn(row + left, " ") : length;
        first = ink < length && ink < first ? ink : first;
    }
    return (int)first;
}

static void await_text(const char *text)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static void quit(int expected)
{
    terminal_type(&terminal, "q");
    int status = terminal_await_status(&terminal);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == expected);
    terminal_close(&terminal);
}

START_TEST(one_camera_frames_all_the_files)
{
    const char *together = RUN(STEPS, "--together", "--print-camera").out.text;
    EXPECT_CONTAINS(together, "position");
    ck_assert_str_eq(RUN(STEPS, "--sequence", "--print-camera").out.text, together);
    ck_assert_str_eq(RUN(STEPS, "--compare", "--print-camera", "-s240x24").out.text, together);
}

START_TEST(steps_come_in_natural_order_and_keep_their_places)
{
    ck_assert_int_eq(RUN(STEPS, "--sequence", PLAIN, FRONT, "-s40x20", "-o{index}.txt").status, 0);
    ck_assert_int_le(abs(first_ink(program_read_file("0.txt").text, 0) - (20 - 16)), 1);
    ck_assert_int_le(abs(first_ink(program_read_file("1.txt").text, 0) - (20 - 4)), 1);
    ck_assert_int_le(abs(first_ink(program_read_file("2.txt").text, 0) - (20 + 8)), 1);
}

START_TEST(a_movie_has_a_frame_for_each_file_while_the_camera_moves)
{
    enum { FRAME_BYTES = sizeof "FRAME" + 16 * 16 * 3 / 2 };
    Outcome movie = RUN(STEPS, "--sequence", PLAIN, "-r16x16", "--format=y4m", "-ewait 9", "-o-");
    ck_assert_uint_eq(movie.out.length,
                      strcspn(movie.out.text, "\n") + 1 + 3 * (size_t)FRAME_BYTES);
    EXPECT_CONTAINS(movie.err.text, "outlasts the sequence");
    RUN(STEPS, "--sequence", PLAIN, FRONT, "-epose 4 0 10 at 4 0 0 over 2", "--fps=1", "-s40x20",
        "--frames=2:2", "-olast.txt");
    ck_assert_int_le(abs(first_ink(program_read_file("last.txt").text, 0) - 20), 1);
}

START_TEST(a_bad_step_stops_an_export_before_it_writes)
{
    program_write_text("s9.obj", "v 0 0 0\nf 1 2 3\n");
    Outcome outcome = RUN(STEPS, "--sequence", "-o{index}.txt");
    ck_assert_int_eq(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err.text, "s9.obj");
    ck_assert_int_ne(access("0.txt", F_OK), 0);
}

START_TEST(panes_show_their_own_files_from_the_same_place)
{
    const char *picture = RUN("s10.obj", "s1.obj", "--compare", PLAIN, FRONT, "-s81x20").out.text;
    ck_assert_ptr_eq(strstr(picture, "s10.obj"), picture + 1);
    ck_assert_ptr_eq(strstr(picture, "s1.obj"), picture + 42);
    ck_assert_int_le(abs(first_ink(picture, 0) - (20 + 8)), 1);
    ck_assert_int_le(abs(first_ink(picture, 41) - (41 + 20 - 16)), 1);
}

START_TEST(each_pane_has_its_own_dimensions)
{
    const char *picture =
        RUN("s10.obj", "s1.obj", "--compare", PLAIN, FRONT, "-s81x20", "--overlays=dimensions")
            .out.text;
    const char *five = strstr(picture, "x 5"), *two = strstr(picture, "x 2");
    ck_assert(five && two && !strstr(five + 1, "x 5") && !strstr(two + 1, "x 2"));
}

START_TEST(files_share_one_range_of_colours)
{
    program_write_text("1.csv", "x,y,z,heat\n0,0,0,11.5\n1,1,1,12.5\n");
    program_write_text("2.csv", "x,y,z,heat\n0,0,0,12.5\n1,1,1,47.5\n");
    const char *how = _i ? "--compare" : "--sequence";
#define COLORED "1.csv", "2.csv", how, PLAIN, "--color-by=heat", "--colors=true"
    const char *unasked = RUN(COLORED).out.text;
    ck_assert_str_eq(unasked, RUN(COLORED, "--range=11.5:47.5").out.text);
    ck_assert_str_ne(unasked, RUN(COLORED, "--range=11.5:12.5").out.text);
}

START_TEST(a_hidden_part_is_in_no_pane_and_is_not_framed)
{
#define BODY "o body\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"
    program_write_text("a.obj", BODY "o far\nv 5 0 0\nv 7 0 0\nv 5 2 0\nf 4 5 6\n");
    const char *hidden = RUN("a.obj", "a.obj", "--compare", PLAIN, "--hide=far").out.text;
    const char *set =
        RUN("a.obj", "a.obj", "--compare", PLAIN, FRONT, "-ewait 1; set hide far").out.text;
    program_write_text("a.obj", BODY);
    EXPECT_CONTAINS(hidden, "a.obj");
    ck_assert_str_eq(hidden, RUN("a.obj", "a.obj", "--compare", PLAIN).out.text);
    ck_assert_str_eq(set, RUN("a.obj", "a.obj", "--compare", PLAIN, FRONT).out.text);
}

START_TEST(colouring_by_file_shows_them_together)
{
    const char *picture = RUN(STEPS, PLAIN, "--color-by=file", "--overlays=legend").out.text;
    EXPECT_CONTAINS(picture, "s10.obj");
    ck_assert_str_eq(
        picture, RUN(STEPS, PLAIN, "--color-by=file", "--overlays=legend", "--together").out.text);
}

static const struct {
    const char *first, *second, *cause;
} CONFLICTS[] = {
    {"--sequence", "--compare", "--sequence and --compare"},
    {"--compare", "--together", "--compare and --together"},
    {"--sequence", "--watch", "leave out --watch"},
    {"--sequence", "--animation=0", "leave out --animation"},
    {"--sequence", "-oa.png", "put {index}"},
    {"--sequence", "-", "standard input"},
    {"--sequence", "-escene hills", "leave out 'scene'"},
    {"--compare", "--color-by=file", "leave out --compare"},
    {"--compare", "--info", "leave out --compare"},
    {"--keep-camera", "-o{name}.png", "for the viewer"},
};

START_TEST(conflicts_are_usage_errors)
{
    Outcome outcome = RUN(STEPS, CONFLICTS[_i].first, CONFLICTS[_i].second);
    ck_assert_int_eq(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err.text, CONFLICTS[_i].cause);
}

START_TEST(the_viewer_steps_and_plays_with_one_camera)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {STEPS, "--sequence", "--fps=20"}, .columns = 100});
    await_text("s1.obj  (1 of 3) paused");
    terminal_type(&terminal, ":position 7 8 9\r\033[6~");
    await_text("s9.obj  (2 of 3) paused  x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "((");
    await_text("s10.obj  (3 of 3) paused  x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "u");
    await_text("(2 of 3) playing  x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "u");
    await_text("paused");
    quit(0);
}

START_TEST(a_click_picks_in_the_pane_under_it)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"s10.obj", "s9.obj", "--compare", FRONT},
                                   .columns = 83,
                                   .rows = 21});
    await_text(" s9.obj ");
    terminal_type(&terminal, "\033[<0;63;9M\033[<0;63;9m");
    await_text("point (0, 1.5, 0)");
    terminal_type(&terminal, "\033[<0;21;9M\033[<0;21;9m");
    await_text("nothing there");
    quit(0);
}

START_TEST(the_viewer_steps_over_a_bad_file)
{
    program_write_text("s9.obj", "v 0 0 0\nf 1 2 3\n");
    terminal_start(&terminal, (TerminalSetup){.arguments = {STEPS, "--sequence"}});
    await_text("(1 of 3)");
    terminal_type(&terminal, ")");
    await_text("s9.obj  (2 of 3) paused  not shown");
    terminal_type(&terminal, ")");
    await_text("s10.obj  (3 of 3) paused  x ");
    quit(1);
}

START_TEST(the_viewer_starts_after_a_bad_first_file)
{
    program_write_text("s1.obj", "v 0 0 0\nf 1 2 3\n");
    terminal_start(&terminal, (TerminalSetup){.arguments = {STEPS, "--sequence"}});
    await_text("s9.obj  (2 of 3) paused");
    terminal_type(&terminal, ")");
    await_text("s10.obj  (3 of 3) paused  x ");
    quit(1);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, program_leave_scratch);
    tcase_add_test(tests, one_camera_frames_all_the_files);
    tcase_add_test(tests, steps_come_in_natural_order_and_keep_their_places);
    tcase_add_test(tests, a_movie_has_a_frame_for_each_file_while_the_camera_moves);
    tcase_add_test(tests, a_bad_step_stops_an_export_before_it_writes);
    tcase_add_test(tests, panes_show_their_own_files_from_the_same_place);
    tcase_add_test(tests, each_pane_has_its_own_dimensions);
    tcase_add_loop_test(tests, files_share_one_range_of_colours, 0, 2);
    tcase_add_test(tests, a_hidden_part_is_in_no_pane_and_is_not_framed);
    tcase_add_test(tests, colouring_by_file_shows_them_together);
    tcase_add_loop_test(tests, conflicts_are_usage_errors, 0, sizeof CONFLICTS / sizeof *CONFLICTS);
    tcase_add_test(tests, the_viewer_steps_and_plays_with_one_camera);
    tcase_add_test(tests, a_click_picks_in_the_pane_under_it);
    tcase_add_test(tests, the_viewer_steps_over_a_bad_file);
    tcase_add_test(tests, the_viewer_starts_after_a_bad_first_file);
}
