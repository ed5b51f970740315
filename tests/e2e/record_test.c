/* Recordings, screenshots and bookmarks. */
#include "base/random.h"
#include "flight/control/camera_controller.h"
#include "flight/script/recorder.h"
#include "scenes/builtin.h"
#include "support/drawing.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { RATE = 60, STEPS = 20 * RATE };

static Terminal terminal;

START_TEST(replays_stay_close)
{
    Error error;
    World world;
    ck_assert(builtin_scene(&world, BUILTIN_PILLARS, _i % 2 ? 0.001 : 1, &error));
    FlightState start = {.view = camera_state_start(&world, 4.0 / 3)};
    camera_state_set_type(&start.view, &world, (CameraType)(_i % CAMERA_TYPE_COUNT));
    Flight none = drawing_flight(&world, "", 0, start);
    CameraController controller = controller_new(&none, 0);
    controller.manual.speed = bounds_radius(world.bounds) / 8;
    Random random = {(uint64_t)_i};
    static Recorder recorder;
    static Camera flown[STEPS];
    recorder = (Recorder){0};
    for (int i = 0; i < STEPS; i++) {
        double now = (double)i / RATE;
        controller_advance(&controller, now);
        bool jumps = random_below(&random, 400) == 0;
        if (jumps)
            controller_go_home(&controller);
        recorder_sample(&recorder, &world, &controller.state, jumps, now);
        ck_assert(recorder_wake_time(&recorder) > now);
        flown[i] = controller.state.camera;
        if (random_below(&random, 20) == 0) {
            Control control = {(Move)random_below(&random, MOVE_COUNT), 1};
            controller_set_key(&controller, control, random_below(&random, 2), now);
        }
    }
    recorder_finish(&recorder);
    size_t bytes_per_step = start.view.camera.type == CAMERA_PLANE ? 45 : 15; /* it never rests */
    ck_assert_uint_lt(recorder.text.length, STEPS * bytes_per_step);

    Flight replay = drawing_flight(&world, recorder.text.bytes, recorder.text.length, start);
    double radius = bounds_radius(world.bounds);
    for (int i = 0; i < STEPS; i++) {
        Camera camera = flight_state_at(&replay, round(i * 1000.0 / RATE) / 1000).view.camera;
        double reach = radius + (flown[i].type == CAMERA_ORBIT ? 5 * flown[i].target_distance : 0);
        ck_assert_double_lt(vec3_distance(camera.position, flown[i].position), reach * 1e-3);
        ck_assert_double_lt(vec3_distance(camera.look, flown[i].look), 0.005);
        ck_assert_double_lt(vec3_distance(camera.up, flown[i].up), 0.005);
    }
    ck_assert_double_lt(vec3_distance(replay.end.view.camera.position, flown[STEPS - 1].position),
                        radius * 1e-10);
    flight_free(&replay);
    buffer_free(&recorder.text);
    world_free(&world);
}
END_TEST

/* The first has an orbit's target, and the second an orthographic scale, that a pose alone lacks.
 */
START_TEST(bookmarks_and_recordings_keep_the_target)
{
    static const char *const SCRIPTS[] = {"camera orbit; look-at 3 1 -20",
                                          "camera aircraft; look-at 3 1 -20; yaw 20"};
    World world;
    ck_assert(builtin_scene(&world, BUILTIN_PILLARS, 1, &(Error){0}));
    FlightState start = {.view = camera_state_start(&world, 1)};
    start.view.is_ortho = _i == 1;
    Flight flown = drawing_flight(&world, SCRIPTS[_i], strlen(SCRIPTS[_i]), start);
    static Recorder recorder;
    recorder = (Recorder){0};
    recorder_sample(&recorder, &world, &flown.end.view, false, 0);
    recorder_finish(&recorder);
    Buffer texts[2] = {recorder.text};
    recorder_describe(&texts[1], &world, &flown.end.view);
    for (int i = 0; i < 2; i++) {
        Flight replay = drawing_flight(&world, texts[i].bytes, texts[i].length, start);
        ck_assert_double_eq_tol(camera_state_focus(&replay.end.view, bounds_center(world.bounds)),
                                vec3_distance(start.view.camera.position, vec3(3, 1, -20)), 1e-4);
        flight_free(&replay);
        buffer_free(&texts[i]);
    }
    flight_free(&flown);
    world_free(&world);
}
END_TEST

START_TEST(version_1_still_plays)
{
    Outcome run =
        RUN("--script", suite_source_path("tests/data/recording-v1.flight"), "--print-camera");
    ck_assert_int_eq(run.status, 0);
    ck_assert_ptr_nonnull(strstr(run.out.text, "aircraft"));
    const char *end = "camera aircraft; fov 45; pose 4 5 6  0 0.6 0.8  0 0.8 -0.6";
    ck_assert_str_eq(run.out.text, RUN("-e", end, "--print-camera").out.text);
}
END_TEST

static void await_status(const char *text)
{
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), text));
}

static void start(TerminalSetup setup)
{
    terminal_start(&terminal, setup);
    await_status("  y ");
}

static int quit(void)
{
    terminal_type(&terminal, "q");
    int status = terminal_await_status(&terminal);
    terminal_close(&terminal);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

START_TEST(a_recording_over_its_own_script_replays)
{
    const char *script = "camera aircraft; position 1 2 3; walk 4 over 0.2";
    program_write_file("a", script, strlen(script));
    start((TerminalSetup){.arguments = {"--script", "a", "--record", "a"}});
    await_status("7.0");
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    ck_assert_int_eq(quit(), 0);
    ck_assert_mem_eq(program_read_file("a").text, "termflight 1\n", 13);
    ck_assert_str_eq(RUN("--script", "a", "--print-camera").out.text,
                     RUN("-e", script, "--print-camera").out.text);
}
END_TEST

/* After the drag, the target is no longer as far ahead as the model's middle. */
START_TEST(a_recording_keeps_the_up_axis_and_the_orthographic_scale)
{
    program_write_text("a.obj", "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\n");
    start((TerminalSetup){.arguments = {"a.obj", "--record", "a"}});
    terminal_type(&terminal, "8");
    TERMINAL_AWAIT(&terminal, strstr(program_read_file("a").text, "set up \"z\""));
    const char *moves = "position 1 -9 1; look-at 1 0 1; strafe 2; yaw 90; walk 5";
    char line[128];
    snprintf(line, sizeof line, ":set projection ortho; %s\r", moves);
    terminal_type(&terminal, line);
    TERMINAL_AWAIT(&terminal, strstr(program_read_file("a").text, "distance 4\n"));
    ck_assert_int_eq(quit(), 0);
    ck_assert_str_eq(RUN("a.obj", "--script", "a").out.text,
                     RUN("a.obj", "--up", "z", "--projection", "ortho", "-e", moves).out.text);
}
END_TEST

START_TEST(a_recording_survives_a_kill)
{
    start((TerminalSetup){.arguments = {"--record", "a"}});
    terminal_type(&terminal, "/");
    struct stat file;
    TERMINAL_AWAIT(&terminal, stat("a", &file) == 0 && file.st_size > 100);
    kill(terminal.program, SIGKILL);
    terminal_await_status(&terminal);
    terminal_close(&terminal);
    Outcome run = RUN("--script", "a", "--print-camera");
    ck_assert_int_eq(run.status, 0);
    ck_assert_ptr_nonnull(strstr(program_read_file("a").text, "over"));
    ck_assert_str_ne(run.out.text, RUN("--print-camera").out.text);
}
END_TEST

START_TEST(failures_lose_nothing)
{
    program_write_text("a", "yaw 1");
    ck_assert_int_eq(RUN("--record", "a").status, 2);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--record", "a", "missing.stl"}});
    ck_assert_int_eq(WEXITSTATUS(terminal_await_status(&terminal)), 1);
    terminal_close(&terminal);
    ck_assert_str_eq(program_read_file("a").text, "yaw 1");
    ck_assert_int_eq(program_count_scratch_files(), 1);

    terminal_start(&terminal, (TerminalSetup){.arguments = {"--record", "/dev/full"}});
    await_status("recording stopped");
    ck_assert_int_eq(quit(), 1);
}
END_TEST

START_TEST(screenshots_take_a_new_name_and_kiosks_have_none)
{
    program_write_file("termflight-001.png", "old", 3);
    start((TerminalSetup){.arguments = {"-r", "64x48"}});
    terminal_type(&terminal, "p");
    await_status("saved termflight-002.png");
    ck_assert_int_eq(quit(), 0);
    ck_assert_str_eq(program_read_file("termflight-001.png").text, "old");
    ck_assert_mem_eq(program_read_file("termflight-002.png").text, "\x89PNG", 4);

    start((TerminalSetup){.arguments = {"--kiosk"}});
    terminal_type(&terminal, "p");
    ck_assert_int_eq(quit(), 0);
    ck_assert_int_eq(program_count_scratch_files(), 2);
}
END_TEST

START_TEST(a_screenshot_has_no_instruments)
{
    start((TerminalSetup){.arguments = {"-r320x240", "--antialias=1", "--overlays=instruments"}});
    terminal_type(&terminal, "p");
    await_status("saved termflight-001.png");
    terminal_type(&terminal, "\tp");
    await_status("saved termflight-002.png");
    ck_assert_int_eq(quit(), 0);
    Bytes with = program_read_file("termflight-001.png"),
          without = program_read_file("termflight-002.png");
    ck_assert_uint_eq(with.length, without.length);
    ck_assert_mem_eq(with.text, without.text, with.length);
}
END_TEST

START_TEST(a_bookmark_keeps_the_settings_that_shape_the_picture)
{
    program_write_text("a.obj", "v 0 0 0\nv 4 0 0\nv 0 2 0\nf 1 2 3\n");
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {"a.obj", "--color-by=height", "--range=0:3"},
                                   .columns = 200});
    await_status("a.obj");
    terminal_type(&terminal, ":set sun 90,10\ryq");
    TERMINAL_AWAIT(&terminal,
                   emulator_shows_text(&terminal.screen,
                                       "termflight --color-by height --range 0:3 --sun 90,10 -e"));
    terminal_close(&terminal);
}
END_TEST

START_TEST(default_is_the_command_lines_value_for_a_setting_that_reloads)
{
    program_write_text("a.obj", "v 0 0 0\nv 4 0 0\nv 0 2 0\nf 1 2 3\n");
    start((TerminalSetup){.arguments = {"a.obj", "--color-by=height", "--record", "a"}});
    terminal_type(&terminal, ":set color-by file\r");
    TERMINAL_AWAIT(&terminal, strstr(program_read_file("a").text, "set color-by \"file\""));
    terminal_type(&terminal, ":set color-by default\r");
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "height"));
    ck_assert_int_eq(quit(), 0);
}
END_TEST

START_TEST(a_recording_holds_a_long_value_whole)
{
    char name[400], text[1024];
    snprintf(name, sizeof name, "%0100d|%0100d|b", 1, 2);
    snprintf(text, sizeof text,
             "v 0 0 0\nv 4 0 0\nv 0 2 0\no %0100d\nf 1 2 3\no %0100d\nf 1 2 3\no b\nf 1 2 3\no "
             "c\nf 1 2 3\n",
             1, 2);
    program_write_text("a.obj", text);
    snprintf(text, sizeof text, "set hide \"%s\"", name);
    start((TerminalSetup){.arguments = {"a.obj", "--record", "a", "-e", text}});
    ck_assert_int_eq(quit(), 0);
    ck_assert_ptr_nonnull(strstr(program_read_file("a").text, text));
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, replays_stay_close, 0, 12);
    tcase_add_loop_test(tests, bookmarks_and_recordings_keep_the_target, 0, 2);
    tcase_add_test(tests, version_1_still_plays);
    tcase_add_test(tests, a_recording_over_its_own_script_replays);
    tcase_add_test(tests, a_recording_keeps_the_up_axis_and_the_orthographic_scale);
    tcase_add_test(tests, a_recording_survives_a_kill);
    tcase_add_test(tests, a_recording_holds_a_long_value_whole);
    tcase_add_test(tests, default_is_the_command_lines_value_for_a_setting_that_reloads);
    tcase_add_test(tests, failures_lose_nothing);
    tcase_add_test(tests, a_screenshot_has_no_instruments);
    tcase_add_test(tests, a_bookmark_keeps_the_settings_that_shape_the_picture);
    tcase_add_test(tests, screenshots_take_a_new_name_and_kiosks_have_none);
}
