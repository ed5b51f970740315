/* The real program on users' models: headless, and on a pseudo-terminal. */
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

static Terminal terminal;

/* A right triangle whose short sides are 3 and `height`. */
static void write_triangle(const char *path, int height)
{
    char text[256];
    int length = snprintf(text, sizeof text,
                          "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 3 0 0\n"
                          "vertex 0 %d 0\nendloop\nendfacet\nendsolid\n",
                          height);
    program_write_file(path, text, (size_t)length);
}

static void write_files(void)
{
    program_enter_scratch();
    write_triangle("a.stl", 4);
    write_triangle("b.stl", 40);
    program_write_file("bad.stl", "", 0);
}

static void await_text(const char *text)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static void expect_exit(int expected)
{
    int status = terminal_await_status(&terminal);
    ck_assert(WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), expected);
    ck_assert(terminal_is_restored(&terminal));
    terminal_close(&terminal);
}

START_TEST(info_escapes_names_and_goes_on_past_a_bad_file)
{
    write_triangle("\"\033\xFF.stl", 4);
    Outcome run = RUN("--info", "--json", "bad.stl", "\"\033\xFF.stl");
    ck_assert_int_eq(run.status, 1);
    EXPECT_CONTAINS(run.err.text, "termflight: bad.stl: ");
    ck_assert_str_eq(
        run.out.text,
        "{\"file\": \"\\\"\\u001b\\ufffd.stl\", \"format\": \"stl\", \"triangles\": 1, "
        "\"points\": 0, \"lines\": 0, \"splats\": 0, "
        "\"min\": [0, 0, 0], \"max\": [3, 4, 0], \"area\": 6, \"volume\": null, "
        "\"open_edges\": 3, \"nonmanifold_edges\": 0, \"flipped_faces\": 0, \"up\": \"z\", "
        "\"animations\": [], \"fields\": [], \"parts\": [], "
        "\"warnings\": []}\n");
}

START_TEST(info_gives_map_coordinates_without_the_noise_of_floats)
{
    program_write_text("map.xyz", "500000.25 4100000.75 98.4\n500100.5 4100100.25 113.83\n");
    EXPECT_CONTAINS(RUN("--info", "map.xyz").out.text,
                    "  min        500000.25  4100000.75  98.4\n"
                    "  max        500100.5  4100100.25  113.83\n");
}

START_TEST(several_models_give_a_frame_each_unless_together)
{
    Outcome each = RUN("a.stl", "b.stl"), one = RUN("--together", "a.stl", "b.stl");
    ck_assert(each.status == 0 && one.status == 0);
    int lines = 0;
    for (const char *at = each.out.text; *at; at++)
        lines += *at == '\n';
    ck_assert_int_eq(lines, 2 * 24);
    ck_assert_uint_lt(one.out.length, each.out.length);
    Outcome camera = RUN("--together", "a.stl", "b.stl", "-eview top", "--print-camera");
    EXPECT_CONTAINS(camera.out.text, "\"position\": [1.5, 20, ");
}

START_TEST(a_single_bad_file_ends_the_viewer)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"bad.stl"}});
    expect_exit(1);
}

START_TEST(the_page_keys_pass_over_a_bad_file)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"a.stl", "bad.stl", "b.stl"}});
    await_text("orbit  a.stl  (1 of 3)  x");
    terminal_type(&terminal, "\033[6~");
    await_text("Cannot show this file");
    terminal_type(&terminal, "\033[6~");
    await_text("b.stl  (3 of 3)  x");
    terminal_type(&terminal, "5");
    await_text("view top");
    terminal_type(&terminal, "q");
    expect_exit(1);
}

START_TEST(a_load_that_never_ends_can_be_quit)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"pipe"}});
    await_text("Loading");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

START_TEST(watching_keeps_the_camera_through_a_broken_save)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"--watch", "a.stl", "-eposition 7 8 9"}});
    await_text("x 7.0  y 8.0  z 9.0");
    ck_assert_int_eq(rename("bad.stl", "a.stl"), 0);
    await_text("last good version");
    write_triangle("a.stl", 40);
    await_text("reloaded");
    await_text("x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

START_TEST(watching_a_folder_follows_its_newest_model_that_can_be_read)
{
    ck_assert(mkdir("run", 0700) == 0 && mkdir("run/9", 0700) == 0 && mkdir("run/10", 0700) == 0);
    write_triangle("run/9/a.stl", 4);
    program_write_file("run/10/a.stl", "solid\nfacet", 11);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--watch", "run", "-eposition 7 8 9"}});
    await_text("x 7.0  y 8.0  z 9.0");
    write_triangle("run/10/a.stl", 47);
    await_text("reloaded");
    await_text("x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "7b");
    await_text("47");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

/* A wavy sheet, with enough triangles that meshlets take a while and the still is deferred. */
static void write_heavy_model(const char *path)
{
    enum { SIDE = 502 };
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    for (int i = 0; i < SIDE * SIDE; i++)
        fprintf(file, "v %d %d %d\n", i % SIDE, i / SIDE, abs(i % SIDE % 40 - 20));
    for (int i = 1; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE != 0)
            fprintf(file, "f %d %d %d %d\n", i, i + 1, i + SIDE + 1, i + SIDE);
    ck_assert_int_eq(fclose(file), 0);
}

/* The file's name is up while it loads, too, and may be up before the "Loading" panel. Only a
 * loaded model has a position. */
static void await_heavy_model(void)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "orbit  heavy.obj") &&
                                  strstr(terminal_status_line(&terminal), "  x ") &&
                                  !emulator_shows_text(&terminal.screen, "Loading"));
}

START_TEST(a_heavy_model_can_be_left_at_once_and_comes_to_rest)
{
    write_heavy_model("heavy.obj");
    terminal_start(&terminal, (TerminalSetup){.arguments = {"heavy.obj", "a.stl"}});
    await_heavy_model();
    terminal_type(&terminal, "\033[6~");
    await_text("a.stl  (2 of 2)  x");
    terminal_type(&terminal, "\033[6~");
    await_heavy_model();
    terminal_type(&terminal, "5");
    await_text("view top");
    TERMINAL_AWAIT(&terminal, !emulator_shows_text(&terminal.screen, "view top"));
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    terminal_type(&terminal, "q");
    expect_exit(0);
}

START_TEST(a_heavy_model_can_be_quit_as_soon_as_it_shows)
{
    write_heavy_model("heavy.obj");
    terminal_start(&terminal, (TerminalSetup){.arguments = {"heavy.obj"}});
    await_heavy_model();
    terminal_type(&terminal, "q");
    expect_exit(0);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, write_files, program_leave_scratch);
    tcase_add_test(tests, info_escapes_names_and_goes_on_past_a_bad_file);
    tcase_add_test(tests, info_gives_map_coordinates_without_the_noise_of_floats);
    tcase_add_test(tests, several_models_give_a_frame_each_unless_together);
    tcase_add_test(tests, a_single_bad_file_ends_the_viewer);
    tcase_add_test(tests, the_page_keys_pass_over_a_bad_file);
    tcase_add_test(tests, a_load_that_never_ends_can_be_quit);
    tcase_add_test(tests, a_heavy_model_can_be_left_at_once_and_comes_to_rest);
    tcase_add_test(tests, a_heavy_model_can_be_quit_as_soon_as_it_shows);
    tcase_add_test(tests, watching_keeps_the_camera_through_a_broken_save);
    tcase_add_test(tests, watching_a_folder_follows_its_newest_model_that_can_be_read);
}
