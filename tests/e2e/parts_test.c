/* Named parts: reading them, --hide and --only, and the viewer's list. */
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include "base/array.h"
#include "base/buffer.h"

#include <stdio.h>

#define TINY "-s", "24x12", "--threads", "1", "--colors", "true"
#define INFO "--info", "--json"

/* Triangles a unit high, at x = 0, 10, 20 and 30. The first group comes again. */
#define VERTICES                                                                                   \
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 10 0 0\nv 11 0 0\nv 10 1 0\n"                                    \
    "v 20 0 0\nv 21 0 0\nv 20 1 0\nv 30 0 0\nv 31 0 0\nv 30 1 0\n"
static const char CAR[] = VERTICES "o car\ng wheel[0]\nf 1 2 3\ng wheel 1 # front\nf 4 5 6\n"
                                   "g empty\no road\nf 7 8 9\no car\ng wheel[0]\nf 10 11 12\n";

#define FACET                                                                                      \
    "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\n"

static Terminal terminal;

static void set_up(void)
{
    program_write_text("car.obj", CAR);
}

static void close_terminal(void)
{
    if (terminal.program)
        terminal_close(&terminal);
}

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static void expect_same_picture(Outcome first, Outcome second)
{
    ck_assert_msg(first.status == 0 && second.status == 0, "%s%s", first.err.text, second.err.text);
    ck_assert_str_eq(first.out.text, second.out.text);
}

START_TEST(info_lists_objects_with_their_groups)
{
    EXPECT_CONTAINS(RUN("car.obj", INFO).out.text,
                    "\"parts\": [\"car\", \"wheel[0]\", \"wheel 1\", \"road\"]");
    EXPECT_CONTAINS(RUN("car.obj", "--info").out.text, "  parts      car\n"
                                                       "               wheel[0]\n"
                                                       "               wheel 1\n"
                                                       "             road\n");
}

START_TEST(each_solid_of_an_stl_is_a_part)
{
    program_write_text("a.stl", "solid inlet \n" FACET "endsolid\nsolid no faces\nendsolid\n"
                                "solid\n" FACET FACET "endsolid\n");
    EXPECT_CONTAINS(RUN("a.stl", INFO).out.text, "\"parts\": [\"inlet\", \"solid 2\"]");
    EXPECT_CONTAINS(RUN("a.stl", INFO, "--hide", "inlet").out.text, "\"triangles\": 2,");
}

static const struct {
    const char *options[4];
    int triangles, left, right;
} CHOICES[] = {
    {{"--hide", "car"}, 1, 20, 21},
    {{"--only", "car"}, 3, 0, 31},
    {{"--only", "wheel ?"}, 1, 10, 11},
    {{"--hide", "wheel[0]"}, 2, 10, 21},
    {{"--hide", "w*]|road"}, 1, 10, 11},
    {{"--only", "road", "--only", "*1"}, 2, 10, 21},
    {{"--hide", "*1", "--only", "car"}, 2, 0, 31},
    {{"--hide", "car", "--hide", "none"}, 4, 0, 31},
};

START_TEST(patterns_choose_parts_with_their_children)
{
    const char *const *options = CHOICES[_i].options;
    const char *json =
        RUN("car.obj", INFO, options[0], options[1], options[2], options[3]).out.text;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "\"triangles\": %d,", CHOICES[_i].triangles);
    EXPECT_CONTAINS(json, wanted);
    snprintf(wanted, sizeof wanted, "\"min\": [%d, 0, 0], \"max\": [%d, 1, 0]", CHOICES[_i].left,
             CHOICES[_i].right);
    EXPECT_CONTAINS(json, wanted);
}

/* That includes its framing, floor and shadows. */
START_TEST(the_picture_is_that_of_a_file_without_the_hidden_parts)
{
    program_write_text("road.obj", VERTICES "f 7 8 9\n");
    program_write_text("rest.obj", VERTICES "f 1 2 3\nf 4 5 6\n");
    Outcome alone = RUN("road.obj", TINY);
    expect_same_picture(alone, RUN("car.obj", TINY, "--hide", "car"));
    expect_same_picture(alone, RUN("car.obj", TINY, "-e", "set only road"));
    expect_same_picture(alone,
                        RUN("./rest.obj", "road.obj", "--together", TINY, "--hide", "rest.obj"));
}

/* The two faces of a shallow roof, which is smoothed. */
START_TEST(groups_and_solids_leave_no_seam)
{
#define ROOF "v 0 0 0\nv 0 2 0\nv -2 1 -0.4\nv 2 1 -0.4\n"
#define LEFT "facet outer loop vertex 0 0 0 vertex 0 2 0 vertex -2 1 -0.4 endloop endfacet\n"
#define RIGHT "facet outer loop vertex 0 2 0 vertex 0 0 0 vertex 2 1 -0.4 endloop endfacet\n"
    program_write_text("whole", _i ? "solid\n" LEFT RIGHT "endsolid\n" : ROOF "f 1 2 3\nf 2 1 4\n");
    program_write_text("split", _i ? "solid a\n" LEFT "endsolid\nsolid b\n" RIGHT "endsolid\n"
                                   : ROOF "g a\nf 1 2 3\ng b\nf 2 1 4\n");
    Outcome whole = RUN("whole", TINY, "--shading", "normals");
    expect_same_picture(whole, RUN("split", TINY, "--shading", "normals"));
}

START_TEST(a_script_hides_and_shows_parts_as_it_goes)
{
#define AT_ROAD "car.obj", TINY, "-e", "position 20.3 0.3 2; look-at 20.3 0.3 0; wait 1", "-e"
    Outcome whole = RUN(AT_ROAD, "wait 1"), hidden = RUN(AT_ROAD, "set hide road; wait 1");
    ck_assert_int_eq(hidden.status, 0);
    ck_assert_str_ne(whole.out.text, hidden.out.text);
    expect_same_picture(whole, RUN(AT_ROAD, "set hide road; wait 1; set hide none"));
}

/* The parts lie far from the grid, where a studio would move its floor. */
START_TEST(hiding_a_part_leaves_a_landscape_as_it_was)
{
    program_write_text("a.asc",
                       "ncols 2 nrows 2 xllcorner 5000 yllcorner 0 cellsize 4\n0 1\n1 0\n");
    expect_same_picture(
        RUN("--together", "a.asc", "car.obj", TINY, "-ewait 1; set hide car; wait 1"),
        RUN("--together", "a.asc", "car.obj", TINY, "-ewait 2"));
}

START_TEST(mistakes_are_refused)
{
    const Outcome OUTCOMES[] = {RUN("car.obj", TINY, "--hide", "door"),
                                RUN("car.obj", TINY, "-e", "wait 1; set only door"),
                                RUN("car.obj", TINY, "--hide", "*"), RUN(TINY, "--only", "x")};
    const char *const CAUSES[] = {"no part matches 'door'; it has car, wheel[0], wheel 1, road",
                                  "no part matches 'door'", "hide everything", "needs a model"};
    for (size_t i = 0; i < ARRAY_LENGTH(OUTCOMES); i++) {
        ck_assert_int_ne(OUTCOMES[i].status, 0);
        EXPECT_CONTAINS(OUTCOMES[i].err.text, CAUSES[i]);
    }
}

START_TEST(among_several_files_a_missing_part_is_a_warning)
{
    program_write_text("plain.obj", VERTICES "f 1 2 3\n");
    Outcome outcome = RUN("car.obj", "plain.obj", INFO, "--hide", "road");
    ck_assert_int_eq(outcome.status, 0);
    EXPECT_CONTAINS(outcome.err.text, "plain.obj: warning: no part matches 'road'");
}

START_TEST(names_stay_text)
{
    program_write_text("a.obj", VERTICES "o a\033[2J%s\xff\nf 1 2 3\n");
    EXPECT_CONTAINS(RUN("a.obj", "--info").out.text, "a?[2J%s?\n");
    EXPECT_CONTAINS(RUN("a.obj", TINY, "--only", "b").err.text, "a?[2J%s?\n");
    terminal_start(&terminal, (TerminalSetup){.arguments = {"a.obj"}});
    type_for("", "a.obj  x ");
    type_for(";", "[x] a?[2J%s?");
}

/* The second byte of the first letter, taken for a character, would be the control code CSI. */
START_TEST(the_list_and_the_label_show_names_in_any_script)
{
    program_write_text("a.obj", VERTICES "o \u011Bx\u8F66\u8F6E\nf 1 2 3\n");
    Buffer transcript = {0};
    terminal_start(&terminal, (TerminalSetup){.arguments = {"a.obj"}, .transcript = &transcript});
    type_for("", "a.obj  x ");
    type_for(";", "Parts (1 of 1)");
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    terminal_close(&terminal);
    terminal.program = 0;
    buffer_append(&transcript, "", 1);
    ck_assert_ptr_null(strstr(transcript.bytes, "\302\233"));
    const char *first = strstr(transcript.bytes, "\u011Bx\u8F66\u8F6E");
    ck_assert_ptr_nonnull(first);
    ck_assert_ptr_nonnull(strstr(first + 1, "\u011Bx\u8F66\u8F6E"));
    buffer_free(&transcript);
}

START_TEST(the_list_hides_isolates_and_frames_and_a_pick_names_the_part)
{
    terminal_start(&terminal, (TerminalSetup){.type = "vt100", .arguments = {"car.obj"}});
    type_for("", "car.obj  x ");
    type_for(";\033[B ", "[ ] wheel[0]");
    type_for("", "[-] car");
    type_for("/ROA\ri", "[ ] car");
    type_for(" ", "hide everything");
    type_for("a", "[x] car");
    type_for("f;", "car.obj  x ");
    type_for(":position 20.2 0.2 3; look-at 20.2 0.2 0\r", "x 20.2");
    type_for("e\r", ") on road");
    type_for(":set hide r\t\r", "x 20.2");
    type_for("\r", "nothing there");
    type_for(";", "[ ] road");
    type_for("\033[H\033[B ;yq", "--hide 'wheel\\[0]|road'");
}

static const struct {
    const char *keys, *setting;
} RECORDED[] = {
    {";\033[B ", "hide wheel[0]"},
    {";/road\ri", "only road"},
    {";i\033[B ", "only \"wheel 1\""},
};

START_TEST(a_recording_holds_what_the_list_hid)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"car.obj", "--record", "a"}});
    type_for("", "car.obj  x ");
    terminal_type(&terminal, RECORDED[_i].keys);
    TERMINAL_AWAIT(&terminal, strstr(program_read_file("a").text, "set "));
    terminal_type(&terminal, ";q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    char line[128];
    snprintf(line, sizeof line, "set hide none; set only none; set %s", RECORDED[_i].setting);
    expect_same_picture(RUN("car.obj", TINY, "--script", "a"),
                        RUN("car.obj", TINY, "--script", "a", "-e", line));
}

START_TEST(the_list_says_when_a_recording_cannot_name_the_parts)
{
    program_write_text("a.obj", VERTICES "o a\ng wheel\nf 1 2 3\ng door\nf 4 5 6\n"
                                         "o b\ng wheel\nf 7 8 9\ng door\nf 10 11 12\n");
    terminal_start(&terminal, (TerminalSetup){.arguments = {"a.obj", "--record", "a"}});
    type_for("", "a.obj  x ");
    type_for(";\033[B \033[F ", "the recording shows all parts");
}

START_TEST(setting_hide_to_none_undoes_the_list)
{
    terminal_start(&terminal, (TerminalSetup){.type = "vt100", .arguments = {"car.obj"}});
    type_for("", "car.obj  x ");
    type_for("; ", "[ ] car");
    type_for(";:set hide none\r;", "[x] car");
}

START_TEST(the_list_scrolls_and_outlasts_a_reload)
{
    Buffer text = {0};
    buffer_append_text(&text, VERTICES);
    for (int i = 1; i <= 3000; i++)
        buffer_printf(&text, "g piece %d\nf 1 2 3\n", i);
    program_write_file("many.obj", text.bytes, text.length);
    buffer_free(&text);
    terminal_start(&terminal, (TerminalSetup){.type = "vt100", .arguments = {"many.obj"}});
    type_for("", "many.obj  x ");
    type_for(";/2500\r ", ">[ ] piece 2500");
    type_for("", "Parts (2500 of 3000)");
    type_for(";:set eye-height 2\r", "reloaded");
    type_for(";", ">[ ] piece 2500");
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_checked_fixture(tests, set_up, close_terminal);
    tcase_add_test(tests, info_lists_objects_with_their_groups);
    tcase_add_test(tests, each_solid_of_an_stl_is_a_part);
    tcase_add_loop_test(tests, patterns_choose_parts_with_their_children, 0, ARRAY_LENGTH(CHOICES));
    tcase_add_test(tests, the_picture_is_that_of_a_file_without_the_hidden_parts);
    tcase_add_loop_test(tests, groups_and_solids_leave_no_seam, 0, 2);
    tcase_add_test(tests, a_script_hides_and_shows_parts_as_it_goes);
    tcase_add_test(tests, hiding_a_part_leaves_a_landscape_as_it_was);
    tcase_add_test(tests, mistakes_are_refused);
    tcase_add_test(tests, among_several_files_a_missing_part_is_a_warning);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, the_list_and_the_label_show_names_in_any_script);
    tcase_add_test(tests, the_list_hides_isolates_and_frames_and_a_pick_names_the_part);
    tcase_add_loop_test(tests, a_recording_holds_what_the_list_hid, 0, ARRAY_LENGTH(RECORDED));
    tcase_add_test(tests, the_list_says_when_a_recording_cannot_name_the_parts);
    tcase_add_test(tests, setting_hide_to_none_undoes_the_list);
    tcase_add_test(tests, the_list_scrolls_and_outlasts_a_reload);
}
