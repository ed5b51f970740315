/* --animation, and the viewer's keys for clips. */
#include "config.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <sys/wait.h>

#ifdef HAVE_JANSSON

#define SMALL "-r", "32x24", "--antialias", "1", "--threads", "1"

/* Along x from 0 to 5 in 1.25 seconds, and along y from 0 to 8 in 2. */
#define CLIP(name, first)                                                                          \
    "{\"name\":\"" name "\",\"samplers\":[{" first "}],"                                           \
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}"
#define SLIDE CLIP("slide", "\"input\":1,\"output\":2")
#define RISE(name) CLIP(name, "\"input\":3,\"output\":4")

static Terminal terminal;

/* A triangle from (0, 0, 0) to (1, 1, 0), which rests at z = 3. */
static void write_model(const char *path, const char *clips)
{
    static const float NUMBERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1.25F, 0, 0,
                                    0, 5, 0, 0, 0, 2, 0, 0, 0, 0, 8,     0};
    program_write_file("m.bin", NUMBERS, sizeof NUMBERS);
#define ACCESSOR(offset, count, type)                                                              \
    "{\"bufferView\":0,\"componentType\":5126,\"byteOffset\":" #offset ",\"count\":" #count        \
    ",\"type\":\"" type "\"}"
    char text[2048];
    /* clang-format off */
    snprintf(text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0,\"translation\":[0,0,3]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"buffers\":[{\"uri\":\"m.bin\",\"byteLength\":100}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":100}],"
        "\"accessors\":[" ACCESSOR(0, 3, "VEC3") "," ACCESSOR(36, 2, "SCALAR") ","
        ACCESSOR(44, 2, "VEC3") "," ACCESSOR(68, 2, "SCALAR") "," ACCESSOR(76, 2, "VEC3") "],"
        "\"animations\":[%s]}", clips);
    /* clang-format on */
    program_write_text(path, text);
}

static void set_up(void)
{
    program_enter_scratch();
    write_model("m.gltf", SLIDE "," RISE("rise\\u001b[2J"));
}

static bool same_files(const char *first, const char *second)
{
    Bytes a = program_read_file(first), b = program_read_file(second);
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

START_TEST(info_lists_the_clips_and_describes_the_pose_at_the_flight_s_end)
{
    const char *rest = RUN("m.gltf", "--info", "--json", "-ewait 1").out.text;
    EXPECT_CONTAINS(rest, "\"animations\": [{\"name\": \"slide\", \"seconds\": 1.25}, "
                          "{\"name\": \"rise\\u001b[2J\", \"seconds\": 2}]");
    EXPECT_CONTAINS(rest, "\"min\": [0, 0, 3], \"max\": [1, 1, 3], \"area\": 0.5,");
    ck_assert_str_eq(RUN("m.gltf", "--info", "--json", "--animation=none").out.text, rest);
    EXPECT_CONTAINS(RUN("m.gltf", "--info", "--json", "--animation=slide", "-ewait 0.625").out.text,
                    "\"min\": [2.5, 0, 0], \"max\": [3.5, 1, 0], \"area\": 0.5,");
    EXPECT_CONTAINS(RUN("m.gltf", "--info", "--json", "--animation=1", "-ewait 2.5").out.text,
                    "\"min\": [0, 2, 0], \"max\": [1, 3, 0]");
    EXPECT_CONTAINS(RUN("m.gltf", "--info").out.text,
                    "  animations 0  slide, 1.25 s\n             1  rise?[2J, 2 s\n");
}

START_TEST(a_wrong_clip_is_an_error_that_lists_the_right_ones)
{
    Outcome outcome = RUN("m.gltf", "--animation", _i ? "2" : "walk");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_uint_eq(outcome.out.length, 0);
    EXPECT_CONTAINS(outcome.err.text, "it has 0 'slide', 1 'rise?[2J'\n");
    ck_assert_int_eq(RUN("--animation", "0").status, 2);
}

START_TEST(only_the_demo_plays_a_clip_unasked)
{
    ck_assert_str_eq(RUN("m.gltf", "-ewait 1").out.text,
                     RUN("m.gltf", "-ewait 1", "--animation=none").out.text);
    RUN("m.gltf", SMALL, "--demo", "--frames=9:9", "-o", "unasked.png");
    RUN("m.gltf", SMALL, "--demo", "--frames=9:9", "-o", "first.png", "--animation=0");
    RUN("m.gltf", SMALL, "--demo", "--frames=9:9", "-o", "none.png", "--animation=none");
    ck_assert(same_files("unasked.png", "first.png") && !same_files("unasked.png", "none.png"));
}

/* 1.25 seconds at 3 a second are 3.75 frames. So there are 4, and they lie 0.3125 s apart. */
START_TEST(a_movie_without_a_flight_is_one_loop_in_even_steps)
{
    ck_assert_int_eq(RUN("m.gltf", SMALL, "--animation=0", "--fps=3", "-o", "{frame}.png").status,
                     0);
    ck_assert_int_eq(program_count_scratch_files(), 2 + 4);
    for (int i = 1; i < 4; i++) {
        char script[32], frame[32];
        snprintf(script, sizeof script, "wait %g", 0.3125 * i);
        snprintf(frame, sizeof frame, "%04d.png", i);
        RUN("m.gltf", SMALL, "--animation=0", "-e", script, "-o", "still.png");
        ck_assert(same_files(frame, "still.png") && !same_files(frame, "0000.png"));
    }
    RUN("m.gltf", SMALL, "--animation=0", "--fps=3", "--frames=2:2", "-o", "part.png");
    ck_assert(same_files("part.png", "0002.png"));
    EXPECT_CONTAINS(RUN("m.gltf", SMALL, "--animation=0", "--fps=3", "--bench").out.text,
                    "\"frames\": 4,");
    EXPECT_CONTAINS(
        RUN("m.gltf", SMALL, "--animation=0", "--fps=3", "--bench", "-ewait 2").out.text,
        "\"frames\": 6,");
}

START_TEST(models_together_share_one_list_of_clips)
{
    write_model("n.gltf", RISE("jump"));
    EXPECT_CONTAINS(RUN("m.gltf", "n.gltf", "--together", "--animation=3").err.text, "2 'jump'");
    ck_assert_int_eq(RUN("m.gltf", "n.gltf", "--together", "--animation=jump").status, 0);
    Outcome paged = RUN("m.gltf", "n.gltf", "--animation=jump");
    ck_assert(paged.status == 1 && paged.out.length > 0);
    EXPECT_CONTAINS(paged.err.text, "m.gltf: no animation 'jump'");
}

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

START_TEST(the_viewer_plays_pauses_steps_and_changes_clips)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"m.gltf"}});
    type_for("", "slide 1.");
    type_for("u", " s paused");
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    type_for("j", "animation 1: rise?[2J, 2 s");
    type_for(")))", "rise?[2J 0.10 s paused");
    type_for("((((", "rise?[2J 1.97 s paused");
    type_for("b", "dimensions x 1 m, y 1 m, z 0 m");
    type_for("yj", "animation none");
    type_for("u", "slide 0.");
    type_for("q", "--animation 1 -e");
    ck_assert_int_eq(WEXITSTATUS(terminal_await_status(&terminal)), 0);
    terminal_close(&terminal);
}

/* Under ThreadSanitizer, this shows that no task reads a pose while it changes. */
START_TEST(tools_see_the_pose_that_is_shown)
{
    terminal_start(&terminal, (TerminalSetup){.columns = 81,
                                              .rows = 26,
                                              .arguments = {"m.gltf", SMALL,
                                                            "-epose 4.25 0.25 9  0 0 -1  0 1 0"}});
    type_for("", "slide");
    type_for("p", "saved termflight-001.png");
    type_for("o", "edges: 3 open");
    type_for("jjj)", "slide 0.03 s paused");
    type_for("o)))))))))))))))))))))))))))))", "slide 1.00 s paused");
    type_for("e\r", "point (4.25, 0.25, 0)");
    terminal_close(&terminal);
}

START_TEST(a_recording_holds_the_clip_that_a_key_chose)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"m.gltf", "--record", "a"}});
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "slide"));
    terminal_type(&terminal, "jq");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    terminal_close(&terminal);
    EXPECT_CONTAINS(program_read_file("a").text, "set animation \"1\"\n");
}

START_TEST(a_reload_keeps_the_clip_by_its_name)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"m.gltf", "--watch", "--animation=1"}});
    type_for("", "rise");
    type_for("ujj)))", "slide 0.10 s paused");
    write_model("m.gltf", RISE("a") "," RISE("b") "," SLIDE);
    type_for("", "reloaded");
    type_for(")", "slide 0.13 s paused");
    terminal_close(&terminal);
}

START_TEST(a_model_that_a_script_adds_plays_its_clip)
{
    const char *add = "-emodel m.gltf at 0 0 -18 size 3";
    const char *rest = RUN(add, "-ewait 0.625").out.text;
    Outcome playing = RUN(add, "-eset animation slide; wait 0.625");
    ck_assert_str_eq(playing.err.text, "");
    ck_assert_str_ne(playing.out.text, rest);
    ck_assert_str_eq(RUN(add, "-eset animation 0; wait 0.625; set animation none").out.text, rest);
    EXPECT_CONTAINS(RUN(add, "-eset animation fly").err.text, "an animation 'fly'");
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, program_leave_scratch);
    tcase_add_test(tests, a_model_that_a_script_adds_plays_its_clip);
    tcase_add_test(tests, info_lists_the_clips_and_describes_the_pose_at_the_flight_s_end);
    tcase_add_loop_test(tests, a_wrong_clip_is_an_error_that_lists_the_right_ones, 0, 2);
    tcase_add_test(tests, only_the_demo_plays_a_clip_unasked);
    tcase_add_test(tests, a_movie_without_a_flight_is_one_loop_in_even_steps);
    tcase_add_test(tests, models_together_share_one_list_of_clips);
    tcase_add_test(tests, the_viewer_plays_pauses_steps_and_changes_clips);
    tcase_add_test(tests, tools_see_the_pose_that_is_shown);
    tcase_add_test(tests, a_recording_holds_the_clip_that_a_key_chose);
    tcase_add_test(tests, a_reload_keeps_the_clip_by_its_name);
}

#else

void test_suite(TCase *tests)
{
    (void)tests;
}

#endif
