/* Movies and batches from the real program, checked with the tools that users give them to. */
#include "base/array.h"
#include "config.h"
#include "support/emulator.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TEN_FRAMES "-e", "yaw 40 over 1", "--fps=10", "-r33x17", "-s20x6"

static void expect(Outcome run, int status, const char *message)
{
    EXPECT_CONTAINS(run.err.text, message);
    ck_assert_int_eq(run.status, status);
}

static Bytes succeed(Outcome run)
{
    ck_assert_str_eq(run.err.text, "");
    ck_assert_int_eq(run.status, 0);
    return run.out;
}

static void expect_same(Bytes a, Bytes b)
{
    ck_assert_uint_eq(a.length, b.length);
    ck_assert_mem_eq(a.text, b.text, a.length);
}

/* What a shell command prints, with no TERM, and in a session that has no terminal. */
static Bytes shell(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        unsetenv("TERM");
        if (setsid() >= 0 && freopen("printed", "w", stdout) && freopen("/dev/null", "r", stdin))
            execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_msg(status == 0, "failed: %s", command);
    return program_read_file("printed");
}

static void write_triangle(const char *path)
{
    static const char OBJ[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    program_write_file(path, OBJ, strlen(OBJ));
}

static const char *const MOVIE_FORMATS[] = {
    "--format=y4m",
#ifdef HAVE_GIF
    "--format=gif",
#endif
};

START_TEST(ffprobe_counts_the_frames)
{
    const char *format = MOVIE_FORMATS[_i];
    succeed(RUN(TEN_FRAMES, format, "-o", "movie"));
    ck_assert_str_eq(shell("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                           "stream=width,height,r_frame_rate,nb_read_frames movie 2>&1")
                         .text,
                     "33,17,10/1,10\n");
    expect_same(succeed(RUN(TEN_FRAMES, format, "-o-")), program_read_file("movie"));
}

START_TEST(red_has_its_standard_video_levels)
{
    Bytes video = succeed(RUN("-e", "position 0 50 0; look-at 0 99 1", "--background=ff0000",
                              "--effects=none", "-r1x1", "--format=y4m"));
    ck_assert_str_eq(strchr(video.text, '\n'), "\nFRAME\n\x51\x5a\xf0"); /* 81, 90, 240 */
}

START_TEST(asciinema_plays_the_cast)
{
    succeed(RUN(TEN_FRAMES, "-o", "a.cast"));
    EXPECT_CONTAINS(program_read_file("a.cast").text, "\n[0.900000, \"o\", ");
    Bytes played = shell("HOME=$PWD LC_ALL=C.UTF-8 asciinema play -s 100 a.cast");
    EXPECT_CONTAINS(played.text, "38;2;");
    EXPECT_CONTAINS(played.text, "\033[6;1H\033[?25h");
}

/* Writes the cast's event at `line` to the terminal, and returns how many bytes that was. */
static int play_event(Emulator *terminal, const char *line)
{
    int bytes = 0;
    for (const char *at = strstr(line, "\"o\", \"") + strlen("\"o\", \""); *at != '"'; bytes++) {
        char byte = *at++;
        if (byte == '\\') { /* casts use only the escape with four hexadecimal digits */
            byte = (char)strtol((char[]){at[3], at[4], '\0'}, NULL, 16);
            at += 5;
        }
        emulator_write(terminal, &byte, 1);
    }
    return bytes;
}

/* Returns the bits of the frames in the first `seconds`, but for the first frame, which is free,
 * and the last, which is paid for by the pause after it. */
static double play_cast(Emulator *terminal, Bytes cast, double seconds)
{
    double bits = 0, last_bits = 0;
    for (const char *line = cast.text; (line = strstr(line, "\n[")) != NULL; line++) {
        double time = strtod(line + 2, NULL);
        int bytes = play_event(terminal, line);
        if (time > 0 && time <= seconds && bytes > 0) {
            bits += last_bits;
            last_bits = 8 * bytes;
        }
    }
    return bits;
}

static const char *const CAST_GLYPHS[] = {"--glyphs=ascii", "--glyphs=half", "--glyphs=blocks",
                                          "--glyphs=wedges", "--glyphs=braille"};

START_TEST(a_cast_keeps_to_the_bandwidth_and_is_exact_at_rest)
{
    enum { COLUMNS = 40, ROWS = 12, SECONDS = 4 };
    const char *const FLIGHT = "yaw 25 over 1; yaw -50 over 2; yaw 25 over 1; wait 2";
    double allowed = SECONDS * (_i % 2 ? 30e3 : 100e3);
    const char *limits[] = {NULL, _i % 2 ? "--bandwidth=30k" : "--bandwidth=100k"};
    Emulator terminals[2];
    double bits[2];
    for (int i = 0; i < 2; i++) {
        emulator_init(&terminals[i], COLUMNS, ROWS);
        Bytes cast =
            succeed(RUN("-e", FLIGHT, "--fps=20", "-s40x12", "--format=cast", CAST_GLYPHS[_i / 2],
                        _i % 2 ? "--colors=256" : "--colors=true", limits[i]));
        bits[i] = play_cast(&terminals[i], cast, SECONDS);
    }
    ck_assert_double_gt(bits[0], 1.2 * allowed);
    ck_assert_double_le(bits[1], allowed);
    ck_assert_double_gt(bits[1], 0.7 * allowed);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        ck_assert(cells_look_alike(emulator_cell(&terminals[0], i % COLUMNS, i / COLUMNS),
                                   emulator_cell(&terminals[1], i % COLUMNS, i / COLUMNS)));
    emulator_free(&terminals[0]);
    emulator_free(&terminals[1]);
}

START_TEST(frame_ranges_match_a_whole_run)
{
    succeed(RUN(TEN_FRAMES, "-o", "whole/{frame}.ans"));
    succeed(RUN(TEN_FRAMES, "-o", "whole/{frame}.png"));
    for (int i = 0; i < 2; i++) {
        const char *pattern = i ? "parts/{frame}.png" : "parts/{frame}.ans";
        succeed(RUN(TEN_FRAMES, "--frames=4:99", "-o", pattern));
        succeed(RUN(TEN_FRAMES, "--frames=0:3", "-o", pattern));
    }
    ck_assert_str_eq(shell("diff -r whole parts && ls parts | sed -n '1p;20,$p'").text,
                     "0000.ans\n0009.png\n");
    expect(RUN(TEN_FRAMES, "--frames=10:11", "-o", "{frame}.png"), 1, "only frames 0 to 9");
    expect(RUN("--frames=1:2", "-oa.png"), 2, "put {frame} in");
    expect(RUN("--frames=2:1", "-oa.gif"), 2, "--frames: in '2:1', LAST comes before FIRST");
}

START_TEST(a_batch_goes_on_past_a_bad_file)
{
    write_triangle("a.v2.obj");
    write_triangle("{frame}.obj");
    expect(RUN("a.v2.obj", "gone.obj", "{frame}.obj", "-o", "x/y/{name}.txt"), 1, "gone.obj");
    ck_assert_str_eq(shell("LC_ALL=C ls -A x/y").text, "a.v2.txt\n{frame}.txt\n");
}

START_TEST(clashing_names_are_refused_before_any_work)
{
    write_triangle("x.obj");
    write_triangle("0003.txt");
    expect(RUN("x.obj", "y.obj", "b/x.stl.gz", "-o", "t/{name}.png"), 2, "share an output");
    expect(RUN("x.obj", "--format=png", "-o", "./{name}.obj"), 2, "replace the input 'x.obj'");
    expect(RUN("--script=0003.txt", "-o", "{frame}.txt"), 2, "replace the input");
    ck_assert_int_eq(program_count_scratch_files(), 2);
}

START_TEST(transparent_edges_keep_the_colour_of_the_face)
{
    enum { SIDE = 32 };
    write_triangle("a.obj");
    Bytes file = succeed(RUN("a.obj", "--background=none", "--effects=none", "--shading=unlit",
                             "-r32x32", "--format=png"));
    png_image image = {.version = PNG_IMAGE_VERSION};
    unsigned char pixels[SIDE * SIDE][4];
    ck_assert(png_image_begin_read_from_memory(&image, file.text, file.length));
    image.format = PNG_FORMAT_RGBA;
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    int darkest = 255, lightest = 0, edges = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int green = pixels[i][1], alpha = pixels[i][3];
        edges += alpha > 0 && alpha < 255;
        darkest = alpha > 0 && green < darkest ? green : darkest;
        lightest = alpha > 0 && green > lightest ? green : lightest;
    }
    ck_assert_int_eq(pixels[0][3], 0);
    ck_assert_int_gt(edges, 0);
    ck_assert_int_le(lightest - darkest, 4);
}

static void limit_file_size(void)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, 2000});
}

static void close_the_pipe(void)
{
    int ends[2];
    if (pipe(ends) == 0 && close(ends[0]) == 0)
        dup2(ends[1], STDOUT_FILENO);
}

START_TEST(a_failed_movie_keeps_the_old_file)
{
    program_write_file("a.y4m", "old", 3);
    expect(RUN_AFTER(limit_file_size, TEN_FRAMES, "-oa.y4m"), 1, "File too large");
    expect(RUN(TEN_FRAMES, MOVIE_FORMATS[_i], "-o/dev/full"), 1, "No space left");
    expect(RUN_AFTER(close_the_pipe, TEN_FRAMES, "--format=cast"), 1, "Broken pipe");
    ck_assert_str_eq(program_read_file("a.y4m").text, "old");
    ck_assert_int_eq(program_count_scratch_files(), 1);
}

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

START_TEST(a_signal_leaves_no_temporary_file)
{
    program_write_file("a.y4m", "old", 3);
    const char *program = getenv("TERMFLIGHT");
    ck_assert_ptr_nonnull(program);
    pid_t child = fork();
    if (child == 0) {
        signal(FATAL_SIGNALS[_i], SIG_DFL);
        execl(program, program, "-e", "wait 3000", "-r8x8", "-oa.y4m", (char *)NULL);
        _exit(127);
    }
    ck_assert_int_gt(child, 0);
    while (program_count_scratch_files() < 2)
        usleep(1000);
    int status = 0;
    kill(child, FATAL_SIGNALS[_i]);
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == FATAL_SIGNALS[_i]);
    ck_assert_str_eq(program_read_file("a.y4m").text, "old");
    ck_assert_int_eq(program_count_scratch_files(), 1);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, ffprobe_counts_the_frames, 0, ARRAY_LENGTH(MOVIE_FORMATS));
    tcase_add_test(tests, red_has_its_standard_video_levels);
    tcase_add_test(tests, asciinema_plays_the_cast);
    tcase_add_loop_test(tests, a_cast_keeps_to_the_bandwidth_and_is_exact_at_rest, 0,
                        2 * ARRAY_LENGTH(CAST_GLYPHS));
    tcase_add_test(tests, frame_ranges_match_a_whole_run);
    tcase_add_test(tests, a_batch_goes_on_past_a_bad_file);
    tcase_add_test(tests, clashing_names_are_refused_before_any_work);
    tcase_add_test(tests, transparent_edges_keep_the_colour_of_the_face);
    tcase_add_loop_test(tests, a_failed_movie_keeps_the_old_file, 0, ARRAY_LENGTH(MOVIE_FORMATS));
    tcase_add_loop_test(tests, a_signal_leaves_no_temporary_file, 0, 3);
}
