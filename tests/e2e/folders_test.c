/* Folders as operands, the fields of --output, waiting for a watched file, and paging. */
#include "config.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include "base/output.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TINY "-s", "8x4", "--threads", "1"

static Terminal terminal;

static void write_file(const char *path, const char *text)
{
    ck_assert(output_make_folders(path, &(Error){0}));
    program_write_text(path, text);
}

static void write_triangle(const char *path, int side)
{
    char text[128];
    snprintf(text, sizeof text, "v 0 0 0\nv %d 0 0\nv 0 %d 0\nf 1 2 3\n", side, side);
    write_file(path, text);
}

/* The files that --info describes, in its order. */
static const char *listing_of(const char *folder)
{
    static const char KEY[] = "\"file\": \"";
    static char names[256];
    Outcome outcome = RUN(folder, "--info", "--json");
    ck_assert_msg(outcome.status == 0, "%s", outcome.err.text);
    char *end = names;
    for (const char *at = outcome.out.text; (at = strstr(at, KEY));) {
        at += strlen(KEY);
        end += sprintf(end, "%.*s ", (int)strcspn(at, "\""), at);
    }
    return names;
}

static void expect_refusal(Outcome outcome, int status, const char *cause)
{
    ck_assert_int_eq(outcome.status, status);
    EXPECT_CONTAINS(outcome.err.text, cause);
}

static void await_text(const char *text)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static void quit(void)
{
    terminal_type(&terminal, "q");
    int status = terminal_await_status(&terminal);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 0);
    terminal_close(&terminal);
}

START_TEST(a_folder_is_its_models_in_natural_order)
{
    const char *const PATHS[] = {"d/s10.obj", "d/s9.obj",   "d/S011.obj",  "d/10/a.obj",
                                 "d/2/a.obj", "d/.old.obj", "d/.git/a.obj"};
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++)
        write_triangle(PATHS[i], 1);
    write_file("d/t.txt", "0 0 0\n1 1 1\n2 0 1\n");
    write_file("d/notes.txt", "Scanned on Monday.\n");
    write_file("d/2/meta.json", "{\"label\": \"chair\"}");
    write_file("d/a.png", "");
    ck_assert(symlink(".", "d/loop") == 0 && symlink("self.obj", "d/self.obj") == 0 &&
              symlink("s9.obj", "d/u.obj") == 0 && mkfifo("d/pipe.obj", 0600) == 0);
    ck_assert_str_eq(listing_of("d/"),
                     "d/2/a.obj d/10/a.obj d/s9.obj d/s10.obj d/S011.obj d/t.txt d/u.obj ");
}

START_TEST(a_file_that_a_model_names_is_skipped)
{
    write_file("d/a.obj", "mtllib b.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_file("d/b.txt", "0 0 0\n1 1 1\n2 0 1\n");
    ck_assert_str_eq(listing_of("d"), "d/a.obj ");
}

#ifdef HAVE_EXPAT
START_TEST(the_pieces_of_a_parallel_file_are_skipped)
{
    write_file("d/a.pvtp", "<VTKFile type=\"PPolyData\"><PPolyData><Piece Source=\"a_0.vtp\"/>"
                           "</PPolyData></VTKFile>");
    write_file("d/a_0.vtp",
               "<VTKFile type=\"PolyData\"><PolyData><Piece NumberOfPoints=\"2\"><Points>"
               "<DataArray type=\"Float32\" NumberOfComponents=\"3\" format=\"ascii\">0 0 0 1 1 1"
               "</DataArray></Points></Piece></PolyData></VTKFile>");
    Outcome outcome = RUN("d", "--compare");
    expect_refusal(outcome, 2, "models, not 1");
}
#endif

START_TEST(a_folder_without_models_is_an_error)
{
    write_file("d/e/notes.txt", "Nothing yet.\n");
    expect_refusal(RUN("d"), 1, "d: there are no models in or below");
}

START_TEST(files_that_share_a_name_are_told_apart_by_path_or_index)
{
    write_triangle("d/a/m.v1.obj", 1);
    write_triangle("d/b/m.v1.obj", 2);
    expect_refusal(RUN("d", "-o", "out/{name}.txt"), 2, "put {path} or {index}");
    ck_assert_int_ne(access("out", F_OK), 0);
    ck_assert_int_eq(RUN("d", TINY, "-o", "out/{path}.txt").status, 0);
    ck_assert_int_eq(RUN("d", TINY, "-o", "out/{index}-{name}.txt").status, 0);
    ck_assert_str_eq(program_read_file("out/d/a/m.v1.txt").text,
                     program_read_file("out/0-m.v1.txt").text);
    ck_assert_str_eq(program_read_file("out/d/b/m.v1.txt").text,
                     program_read_file("out/1-m.v1.txt").text);
}

START_TEST(a_path_never_leads_out_of_the_output_s_folder)
{
    write_triangle("m.obj", 1);
    write_triangle("in/m.obj", 1);
    char here[PATH_MAX], path[2 * PATH_MAX];
    ck_assert(getcwd(here, sizeof here) && chdir("in") == 0);
    expect_refusal(RUN("../m.obj", "./m.obj", "-o", "{path}.txt"), 2, "share an output");
    snprintf(path, sizeof path, "%s/m.obj", here);
    ck_assert_int_eq(RUN("../in/../m.obj", path, TINY, "-o", "{path}.txt").status, 0);
    snprintf(path, sizeof path, ".%s/m.txt", here);
    ck_assert(access("in/m.txt", F_OK) == 0 && access(path, F_OK) == 0);
    ck_assert(chdir(here) == 0 && access("m.txt", F_OK) != 0);
}

START_TEST(the_viewer_waits_for_what_it_watches)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--watch", _i ? "run" : "run/7/m.obj",
                                                            "-eposition 7 8 9"}});
    await_text("Waiting for a model");
    write_file("run/7/m.obj", "v 0 0 0\nf 1 2");
    await_text(_i ? "m.obj:2" : "line 2");
    write_triangle("run/7/m.obj", 4);
    await_text("x 7.0  y 8.0  z 9.0");
    await_text(_i ? " 7/m.obj " : " m.obj ");
    quit();
}

START_TEST(paging_can_keep_the_camera_in_the_models_coordinates)
{
    write_triangle("d/a/m.obj", 4);
    write_triangle("d/b/m.obj", 40);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"d", "--keep-camera"}});
    await_text("a/m.obj  (1 of 2)");
    terminal_type(&terminal, ":position 7 8 9\r");
    await_text("x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, "\033[6~");
    await_text("b/m.obj  (2 of 2)  x 7.0  y 8.0  z 9.0");
    terminal_type(&terminal, ":set keep-camera off\r\033[6~");
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "a/m.obj  (1 of 2)  x ") &&
                                  !emulator_shows_text(&terminal.screen, "x 7.0  y 8.0  z 9.0"));
    quit();
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_test(tests, a_folder_is_its_models_in_natural_order);
    tcase_add_test(tests, a_file_that_a_model_names_is_skipped);
#ifdef HAVE_EXPAT
    tcase_add_test(tests, the_pieces_of_a_parallel_file_are_skipped);
#endif
    tcase_add_test(tests, a_folder_without_models_is_an_error);
    tcase_add_test(tests, files_that_share_a_name_are_told_apart_by_path_or_index);
    tcase_add_test(tests, a_path_never_leads_out_of_the_output_s_folder);
    tcase_add_loop_test(tests, the_viewer_waits_for_what_it_watches, 0, 2);
    tcase_add_test(tests, paging_can_keep_the_camera_in_the_models_coordinates);
}
