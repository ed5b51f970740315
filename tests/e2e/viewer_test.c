/* The real program on a pseudo-terminal: its picture and its keys. */
#include "app/hud/hud.h"
#include "app/viewer/key_bindings.h"
#include "base/array.h"
#include "render/renderer.h"
#include "scenes/builtin.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static const CellStyle BLOCKS_256 = {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256};

static Terminal terminal;
static World world;

static void build_scene(void)
{
    ck_assert(builtin_scene(&world, BUILTIN_PILLARS, 1, &(Error){0}));
}

static void free_scene(void)
{
    world_free(&world);
}

static void close_terminal(void)
{
    terminal_close(&terminal);
}

static bool status_has(const char *text)
{
    return strstr(terminal_status_line(&terminal), text) != NULL;
}

static bool status_starts(const char *text)
{
    return strncmp(terminal_status_line(&terminal) + 1, text, strlen(text)) == 0;
}

/* The number after `label`, or NaN. */
static double status_number(const char *label)
{
    const char *at = strstr(terminal_status_line(&terminal), label);
    return at ? strtod(at + strlen(label), NULL) : NAN;
}

static void start(TerminalSetup setup)
{
    terminal_start(&terminal, setup);
    TERMINAL_AWAIT(&terminal, status_has("heading"));
    terminal_type(&terminal, "~"); /* is not bound, but takes the hint away */
}

/* Waits for the screen to show, cell for cell, the finished view from the start. */
static void await_view(CellStyle style, double cell_aspect, ShadingMode shading, unsigned overlays)
{
    Hud hud = {0};
    Error error;
    CameraState state = camera_state_start(&world, 4.0 / 3);
    Renderer *renderer = renderer_create(1, SIMD_BASELINE, &error);
    TextSize size = {terminal.screen.columns, terminal.screen.rows - 1, cell_aspect};
    style.fine = true;
    style.unknown_background = true; /* the test's terminal never says */
    world.settings.shading = shading;
    Grid *view = renderer_draw_cells(renderer, render_view_of(&world, &state), size, style, &error);
    ck_assert_ptr_nonnull(view);
    HudContext context = {.state = &state,
                          .list = &world.draw_list,
                          .style = style,
                          .cell_aspect = cell_aspect,
                          .subject.shown = overlays};
    ck_assert(hud_draw(&hud, view, context, &error));
    hud_free(&hud);

    TERMINAL_AWAIT(&terminal, emulator_shows_grid(&terminal.screen, view) &&
                                  (status_starts("land") || terminal.screen.columns < 24));
    renderer_destroy(renderer);
}

static void await_home_view(CellStyle style, double cell_aspect)
{
    await_view(style, cell_aspect, SHADING_SMOOTH, OVERLAY_INSTRUMENTS);
}

static const struct {
    TerminalSetup setup;
    CellStyle style;
} TERMINALS[] = {
    {{.arguments = {"--colors", "16"}}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_16}},
    {{.environment = {"COLORTERM=truecolor"}}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE}},
    {{.answers = ANSWERS_MODERN}, {.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE}},
    {{.answers = ANSWERS_MODERN, .type = "no-such-terminal", .environment = {"LANG=no_SUCH.UTF-8"}},
     {.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE}},
    {{.answers = ANSWERS_MODERN, .environment = {"LANG=C"}, .arguments = {"--colors", "256"}},
     {.glyphs = GLYPHS_WEDGES, .colors = COLORS_256}},
    {{.environment = {"COLORTERM=truecolor"}, .arguments = {"--bandwidth", "1M"}},
     {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE}},
    {{.arguments = {"--bandwidth", "500k"}}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.type = "tmux-256color"}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.type = "linux", .environment = {"COLORTERM=truecolor"}},
     {.glyphs = GLYPHS_ASCII, .colors = COLORS_16, .dim_backgrounds = true}},
    {{.type = "tmux-256color", .environment = {"LANG=no_SUCH.utf8"}},
     {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.type = "vt100"}, {.glyphs = GLYPHS_ASCII, .colors = COLORS_NONE}},
    {{.type = "no-such-terminal"}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.environment = {"NO_COLOR=1"}}, {.glyphs = GLYPHS_ASCII, .colors = COLORS_NONE}},
    /* Not xterm: in this locale ncurses uses its REP, which libvterm 0.1 wraps a column early. */
    {{.type = "tmux-256color", .environment = {"LANG=C"}},
     {.glyphs = GLYPHS_ASCII, .colors = COLORS_256}},
    {{.environment = {"LANG=C"}, .arguments = {"--glyphs", "half"}},
     {.glyphs = GLYPHS_HALF, .colors = COLORS_256}},
    {{.type = "xterm-256color"}, {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.type = "xterm", .arguments = {"--colors", "256"}},
     {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
    {{.environment = {"LINES=10", "COLUMNS=30"}, .redirects_input = true},
     {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256}},
};

START_TEST(each_terminal_shows_the_exact_picture_through_a_whole_session)
{
    CellStyle style = TERMINALS[_i].style;
    start(TERMINALS[_i].setup);
    await_home_view(style, 0.5);

    terminal_type(&terminal, "w\033[C?");
    TERMINAL_AWAIT(&terminal,
                   status_number("heading") > 0 && emulator_shows_text(&terminal.screen, "strafe"));
    terminal_type(&terminal, "?h");
    await_home_view(style, 0.5);

    terminal_resize(&terminal, 101, 31);
    await_home_view(style, 0.5);
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));

    terminal_type(&terminal, "\032");
    ck_assert(WIFSTOPPED(terminal_await_status(&terminal)));
    ck_assert(terminal_is_restored(&terminal));
    terminal_resize(&terminal, 70, 20);
    kill(terminal.program, SIGCONT);
    await_home_view(style, 0.5);

    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert(terminal_is_restored(&terminal));
}
END_TEST

START_TEST(keys_typed_before_the_first_frame_are_kept)
{
    terminal_start(&terminal, (TerminalSetup){.answers = ANSWERS_NONE});
    TERMINAL_AWAIT(&terminal, terminal.responder.newer_sequences > 0);
    terminal_type(&terminal, "cc");
    TERMINAL_AWAIT(&terminal, status_starts("orbit"));
}
END_TEST

START_TEST(late_answers_still_count)
{
    start((TerminalSetup){.answers = ANSWERS_MODERN, .answer_delay = 0.6});
    TERMINAL_AWAIT(&terminal, terminal.responder.keyboard_pushes == 1);
    await_home_view((CellStyle){.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE}, 0.5);
    ck_assert_int_eq(terminal.responder.keyboard_pushes, 1);
}
END_TEST

START_TEST(consoles_get_no_newer_sequences)
{
    start((TerminalSetup){.type = _i ? "linux" : "vt100"});
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert_int_eq(terminal.responder.newer_sequences, 0);
}
END_TEST

START_TEST(it_starts_in_a_tiny_window_and_a_huge_one)
{
    terminal_start(
        &terminal,
        (TerminalSetup){.answers = ANSWERS_MODERN, .columns = _i ? 500 : 10, .rows = _i ? 150 : 3});
    TERMINAL_AWAIT(&terminal, status_has(_i ? "q quit" : "? q"));
    terminal_type(&terminal, "~");
    await_home_view((CellStyle){.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE}, 0.5);
}
END_TEST

START_TEST(the_window_s_pixels_give_the_shape_of_a_cell)
{
    start((TerminalSetup){.pixel_width = 80 * 12, .pixel_height = 24 * 16});
    await_home_view(BLOCKS_256, 0.75);
}
END_TEST

static const struct {
    const char *key, *label;
    double low, high;
} TAPS[] = {
    {"w", " z ", -23.9, -23},     {"S", " z ", -25, -24.1},
    {"a", " x ", -1, -0.1},       {"d", " x ", 0.1, 1},
    {"r", " y ", 0.1, 1},         {"f", " y ", -1, -0.1},
    {"\033[C", "heading", 1, 15}, {"\033OD", "heading", 345, 359},
};

START_TEST(a_tap_takes_a_small_step_and_falls_silent)
{
    start((TerminalSetup){0});
    terminal_type(&terminal, TAPS[_i].key);
    TERMINAL_AWAIT(&terminal, status_number(TAPS[_i].label) >= TAPS[_i].low &&
                                  status_number(TAPS[_i].label) <= TAPS[_i].high &&
                                  !status_has("fps") && terminal_stays_idle(&terminal));
}
END_TEST

START_TEST(up_lowers_the_nose_unless_inverted)
{
    start((TerminalSetup){.arguments = {"--camera", "aircraft", _i & 1 ? "--invert-pitch" : NULL}});
    terminal_type(&terminal, _i & 2 ? "i\033[Aw" : "\033[Aw");
    double rise = _i == 1 || _i == 2 ? 1 : -1;
    TERMINAL_AWAIT(&terminal, (terminal_type(&terminal, "w"), status_number(" y ") * rise > 0));
    TERMINAL_AWAIT(&terminal, status_has("inverted") == (rise > 0));
}
END_TEST

START_TEST(rolling_on_land_says_why_not_until_the_next_command)
{
    start((TerminalSetup){0});
    terminal_type(&terminal, "n");
    TERMINAL_AWAIT(&terminal, status_has("only the aircraft rolls"));
    terminal_type(&terminal, "c");
    TERMINAL_AWAIT(&terminal, status_starts("aircraft"));
    ck_assert(!status_has("only the aircraft rolls"));
}

START_TEST(c_goes_through_the_cameras)
{
    start((TerminalSetup){0});
    static const char *const ORDER[] = {"aircraft", "orbit", "plane", "land"};
    for (size_t i = 0; i < ARRAY_LENGTH(ORDER); i++) {
        terminal_type(&terminal, "c");
        TERMINAL_AWAIT(&terminal, status_starts(ORDER[i]));
    }
}
END_TEST

START_TEST(the_mountains_start_in_the_plane_which_space_holds)
{
    terminal_start(&terminal,
                   (TerminalSetup){.columns = 60, .rows = 8, .arguments = {"--scene=mountains"}});
    TERMINAL_AWAIT(&terminal, status_starts("plane"));
    terminal_type(&terminal, " ");
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), "paused"));
}
END_TEST

START_TEST(help_names_each_move_and_escape_closes_it)
{
    start((TerminalSetup){.columns = _i ? 160 : 80, .rows = _i ? 15 : 24});
    terminal_type(&terminal, "c?");
    for (int move = 0; move < MOVE_COUNT; move++)
        TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, MOVE_NAMES[move]));
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "Ctrl-C"));
    terminal_type(&terminal, "\033");
    TERMINAL_AWAIT(&terminal, !emulator_shows_text(&terminal.screen, "Ctrl-C"));
}
END_TEST

static void await_text(const char *text)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static bool applies_to_a_walker(const KeyBinding *binding)
{
    return !(binding->flags &
             (BINDING_NEEDS_FILES | BINDING_NEEDS_CLIPS | BINDING_NEEDS_MODEL | BINDING_NEEDS_ROLL |
              BINDING_NEEDS_SECTION | BINDING_NEEDS_CROSSHAIR | BINDING_CANCELS | BINDING_PAUSES |
              BINDING_STEPS | BINDING_NEEDS_PARTS));
}

START_TEST(all_of_the_help_that_applies_fits_in_80_by_24)
{
    start((TerminalSetup){0});
    terminal_type(&terminal, "?");
    await_text("Esc close");
    for (const KeyBinding *key = KEY_BINDINGS; key < KEY_BINDINGS + KEY_BINDING_COUNT; key++)
        TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, key->help) ==
                                      applies_to_a_walker(key));
    ck_assert(!emulator_shows_text(&terminal.screen, "more ("));
    terminal_type(&terminal, "z");
    await_text("move the section");
    terminal_type(&terminal, "v ");
    await_text("throttle up, down");
    await_text("bank left, right");
}
END_TEST

START_TEST(a_small_window_pages_the_help)
{
    start((TerminalSetup){.columns = 60, .rows = 10});
    terminal_type(&terminal, "?\033[5~");
    await_text("PgDn more (1 of");
    await_text("strafe");
    terminal_type(&terminal, "\033[6~");
    await_text("PgUp, PgDn more (2 of");
    terminal_type(&terminal, "\033[6~\033[6~\033[6~\033[6~\033[6~\033[6~");
    await_text(" PgUp more (");
    await_text("Ctrl-C");
}
END_TEST

START_TEST(the_hint_stays_until_the_first_move)
{
    terminal_start(&terminal, (TerminalSetup){0});
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "the mountains") &&
                                  terminal_stays_idle(&terminal));
    ck_assert(!status_has("fps"));
    terminal_type(&terminal, "wh");
    await_home_view(BLOCKS_256, 0.5);
}
END_TEST

START_TEST(modes_chosen_by_key_outlast_a_resize_and_a_suspension)
{
    start((TerminalSetup){0});
    terminal_type(&terminal, "ggg");
    await_text("glyphs half");
    terminal_type(&terminal, "kk");
    await_text("colours 16");
    terminal_type(&terminal, "\tl");
    await_text("shading flat");

    terminal_type(&terminal, "\032");
    ck_assert(WIFSTOPPED(terminal_await_status(&terminal)));
    terminal_resize(&terminal, 70, 20);
    kill(terminal.program, SIGCONT);
    CellStyle style = {.glyphs = GLYPHS_HALF, .colors = COLORS_16};
    await_view(style, 0.5, SHADING_FLAT, 0);
    terminal_type(&terminal, "\t");
    await_view(style, 0.5, SHADING_FLAT, OVERLAY_INSTRUMENTS);
}
END_TEST

START_TEST(ctrl_l_repairs_the_screen)
{
    start(TERMINALS[_i].setup);
    await_home_view(TERMINALS[_i].style, 0.5);
    TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
    static const char DAMAGE[] = "\033[5;5H\033[JBroadcast message";
    emulator_write(&terminal.screen, DAMAGE, strlen(DAMAGE));
    terminal_type(&terminal, "\f");
    await_home_view(TERMINALS[_i].style, 0.5);
}
END_TEST

START_TEST(tiny_windows_do_no_harm)
{
    start(TERMINALS[_i].setup);
    terminal_type(&terminal, "?");
    static const int SIZES[][2] = {{10, 3}, {2, 1}, {200, 2}, {3, 60}};
    for (size_t i = 0; i < ARRAY_LENGTH(SIZES); i++) {
        TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
        size_t before = terminal.bytes_received;
        terminal_resize(&terminal, SIZES[i][0], SIZES[i][1]);
        TERMINAL_AWAIT(&terminal, terminal.bytes_received > before);
    }
    terminal_type(&terminal, "?");
    terminal_resize(&terminal, 80, 24);
    await_home_view(TERMINALS[_i].style, 0.5);
}
END_TEST

START_TEST(a_script_plays_to_its_end_and_home_is_its_start)
{
    start((TerminalSetup){.arguments = {"-e", "position 1 2 3; wait 0.1; walk 4 over 0.3"}});
    TERMINAL_AWAIT(&terminal, status_has("x 1.0  y 2.0  z 7.0") && terminal_stays_idle(&terminal));
    terminal_type(&terminal, "h");
    TERMINAL_AWAIT(&terminal, status_has("x 1.0  y 2.0  z 3.0"));
}
END_TEST

START_TEST(a_flight_key_takes_over_from_a_script)
{
    start((TerminalSetup){.arguments = {"-e", "walk 1000 over 1000"}});
    TERMINAL_AWAIT(&terminal, status_number(" z ") > -23.9);
    terminal_type(&terminal, "r");
    TERMINAL_AWAIT(&terminal, status_number(" y ") > 0 && terminal_stays_idle(&terminal));
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, build_scene, free_scene);
    tcase_add_checked_fixture(tests, NULL, close_terminal);
    tcase_add_loop_test(tests, each_terminal_shows_the_exact_picture_through_a_whole_session, 0,
                        ARRAY_LENGTH(TERMINALS));
    tcase_add_test(tests, keys_typed_before_the_first_frame_are_kept);
    tcase_add_test(tests, late_answers_still_count);
    tcase_add_loop_test(tests, consoles_get_no_newer_sequences, 0, 2);
    tcase_add_loop_test(tests, it_starts_in_a_tiny_window_and_a_huge_one, 0, 2);
    tcase_add_test(tests, the_window_s_pixels_give_the_shape_of_a_cell);
    tcase_add_loop_test(tests, a_tap_takes_a_small_step_and_falls_silent, 0, ARRAY_LENGTH(TAPS));
    tcase_add_loop_test(tests, up_lowers_the_nose_unless_inverted, 0, 4);
    tcase_add_test(tests, rolling_on_land_says_why_not_until_the_next_command);
    tcase_add_test(tests, c_goes_through_the_cameras);
    tcase_add_test(tests, the_mountains_start_in_the_plane_which_space_holds);
    tcase_add_loop_test(tests, help_names_each_move_and_escape_closes_it, 0, 2);
    tcase_add_test(tests, all_of_the_help_that_applies_fits_in_80_by_24);
    tcase_add_test(tests, the_hint_stays_until_the_first_move);
    tcase_add_test(tests, a_small_window_pages_the_help);
    tcase_add_test(tests, modes_chosen_by_key_outlast_a_resize_and_a_suspension);
    /* The first two terminals are drawn by ncurses and by our encoder. */
    tcase_add_loop_test(tests, ctrl_l_repairs_the_screen, 0, 2);
    tcase_add_loop_test(tests, tiny_windows_do_no_harm, 0, 2);
    tcase_add_test(tests, a_script_plays_to_its_end_and_home_is_its_start);
    tcase_add_test(tests, a_flight_key_takes_over_from_a_script);
}
