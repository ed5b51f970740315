/* What the viewer draws over a model: annotations, such as its dimensions and its flaws. */
#include "app/overlays/dimensions.h"
#include "render/annotation_draw.h"
#include "render/annotation_labels.h"
#include "support/allocations.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <sys/wait.h>

/* A box of 2 by 3 by 5 without its last face. */
#define OPEN_BOX                                                                                   \
    "v 1 1 1\nv 3 1 1\nv 1 4 1\nv 3 4 1\nv 1 1 6\nv 3 1 6\nv 1 4 6\nv 3 4 6\n"                     \
    "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\n"
#define CLOSED_BOX OPEN_BOX "f 2 4 8 6\n"

enum { COLUMNS = 10, ROWS = 5 };

static const CellStyle PLAIN = {.glyphs = GLYPHS_ASCII, .colors = COLORS_NONE};

static Annotations annotations;
static Error error;

static void tear_down(void)
{
    annotations_free(&annotations);
}

/* The picture spans -1 to 1 in x and y, and the near plane is z = 0. */
static AnnotationView head_on(void)
{
    return (AnnotationView){.annotations = &annotations, .to_clip = mat4_identity()};
}

/* Row after row. Valid until the next call. */
static const char *drawn_text(void)
{
    static char text[COLUMNS * ROWS + 1];
    Cell cells[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++)
        cells[i] = (Cell){.glyph = '.'};
    Grid grid = {.columns = COLUMNS, .rows = ROWS, .cells = cells};
    AnnotationView annotation_view = head_on();
    annotation_draw_strokes(&annotation_view, &grid, PLAIN);
    annotation_labels_draw(&annotation_view, &grid, PLAIN);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        text[i] = (char)cells[i].glyph;
    return text;
}

START_TEST(lines_stop_at_the_near_plane_and_the_edges)
{
    annotations_line(&annotations, vec3(-1e9, 0.8, 1), vec3(1e9, 0.8, 1), STYLE_RED);
    annotations_line(&annotations, vec3(-0.9, 0, 0.8), vec3(0.9, 0, -1), STYLE_RED);
    annotations_line(&annotations, vec3(0.5, 0, 1), vec3(0.5, -50, 1), STYLE_MAGENTA);
    annotations_line(&annotations, vec3(-1, -1, -1), vec3(1, 1, -2), STYLE_RED);
    annotations_line(&annotations, vec3(NAN, 0, 1), vec3(0, 0, 1), STYLE_RED);
    annotations_dot(&annotations, vec3(0, -0.8, -1), STYLE_RED);
    ck_assert_str_eq(drawn_text(), "----------"
                                   ".........."
                                   "-----..|.."
                                   ".......|.."
                                   ".......|..");
}

START_TEST(labels_keep_inside_and_clear_of_dots_and_each_other)
{
    annotations_dot(&annotations, vec3(0.95, 0, 1), STYLE_RED);
    annotations_label(&annotations, vec3(0.95, 0, 1), STYLE_RED, "%d mm", 5);
    annotations_label(&annotations, vec3(0.95, 0.4, 1), STYLE_RED, "b");
    annotations_label(&annotations, vec3(0, 0, 1), STYLE_RED, "wider than the picture");
    ck_assert_str_eq(drawn_text(), "....... b "
                                   ".... 5 mm "
                                   ".........O"
                                   ".........."
                                   "..........");
}

START_TEST(an_edge_smaller_than_a_pixel_shows)
{
    static const float ENDS[] = {0.11F, 0.11F, 1, 0.110001F, 0.11F, 1};
    annotations_edges(&annotations, ENDS, 1, STYLE_WHITE, 'o');
    ck_assert_int_eq(drawn_text()[2 * COLUMNS + 5], 'o');

    Frame frame = {0};
    ck_assert(frame_resize(&frame, 40, 40, false, &error));
    memset(frame.pixels, 0, 40 * frame.stride * sizeof(Pixel));
    AnnotationView annotation_view = head_on();
    if (_i == 0)
        annotation_draw_image(&annotation_view, &frame);
    else
        annotation_draw_mosaic(&annotation_view, &frame,
                               (CellStyle){.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE});
    ck_assert_uint_eq(frame_row(&frame, 17)[22], pixel_rgb(255, 255, 255));
    ck_assert_uint_eq(frame_row(&frame, 22)[22], 0);
    frame_free(&frame);
}

static bool differs_with_dot_at(double x)
{
    annotations_clear(&annotations);
    annotations_dot(&annotations, vec3(x, 0, 0), STYLE_RED);
    bool has_changed = annotations_has_changed(&annotations);
    annotations_note_drawn(&annotations);
    return has_changed;
}

START_TEST(annotations_notice_changes_and_reuse_their_memory)
{
    ck_assert(differs_with_dot_at(1));
    long allocations = allocations_count();
    bool when_same = differs_with_dot_at(1), when_moved = differs_with_dot_at(2);
    ck_assert_int_eq(allocations_count(), allocations);
    ck_assert(!when_same && when_moved);
    annotations_clear(&annotations);
    ck_assert(annotations_has_changed(&annotations));
}

START_TEST(lengths_carry_their_unit)
{
    ck_assert_str_eq(dimensions_length(12.5, 0).text, "12.5");
    ck_assert_str_eq(dimensions_length(12.5, 0.001).text, "12.5 mm");
    ck_assert_str_eq(dimensions_length(3, 0.0254F).text, "3 in");
    ck_assert_str_eq(dimensions_length(3, 0.5).text, "1.5 m");
}

static bool shows(Terminal *terminal, const char *text)
{
    return emulator_shows_text(&terminal->screen, text);
}

static void view(Terminal *terminal, const char *name, const char *text, const char *up)
{
    terminal_start(terminal, (TerminalSetup){.arguments = {"--colors=none", "--glyphs=ascii", up,
                                                           models_write_text(name, text)}});
    TERMINAL_AWAIT(terminal, strstr(terminal_status_line(terminal), "orbit") &&
                                 !strstr(terminal_status_line(terminal), "reading"));
}

START_TEST(the_box_is_labelled_by_the_models_axes_whatever_is_up)
{
    static const char *const UPS[] = {"--up=y", "--up=z", "--up=-x"};
    Terminal terminal;
    view(&terminal, "box.obj", CLOSED_BOX, UPS[_i]);
    terminal_type(&terminal, "b");
    TERMINAL_AWAIT(&terminal, shows(&terminal, " x 2 ") && shows(&terminal, " y 3 ") &&
                                  shows(&terminal, " z 5 "));
    terminal_type(&terminal, "b");
    TERMINAL_AWAIT(&terminal, !shows(&terminal, " x 2 "));
    terminal_close(&terminal);
}

START_TEST(flaws_are_counted)
{
    static const struct {
        const char *model, *notice;
    } CASES[] = {
        {CLOSED_BOX, "watertight"},
        {OPEN_BOX "f 6 8 4 2\n", "2 flipped (F)"},
        {OPEN_BOX, "4 open (o), 0 non-manifold"},
        {CLOSED_BOX "v 0 0 0\nf 1 2 9\n", "2 open (o), 1 non-manifold"},
    };
    Terminal terminal;
    view(&terminal, "box.obj", CASES[_i].model, "--up=y");
    terminal_type(&terminal, "o");
    TERMINAL_AWAIT(&terminal, shows(&terminal, CASES[_i].notice));
    terminal_close(&terminal);
}

START_TEST(flaws_that_were_shown_fail_a_strict_viewer)
{
    Terminal terminal;
    view(&terminal, "box.obj", OPEN_BOX, "--strict");
    if (_i == 1) {
        terminal_type(&terminal, ":set overlays flaws\r");
        TERMINAL_AWAIT(&terminal, shows(&terminal, "oooo"));
    }
    terminal_type(&terminal, "q");
    ck_assert_int_eq(WEXITSTATUS(terminal_await_status(&terminal)), _i);
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, lines_stop_at_the_near_plane_and_the_edges);
    tcase_add_test(tests, labels_keep_inside_and_clear_of_dots_and_each_other);
    tcase_add_loop_test(tests, an_edge_smaller_than_a_pixel_shows, 0, 2);
    tcase_add_test(tests, annotations_notice_changes_and_reuse_their_memory);
    tcase_add_test(tests, lengths_carry_their_unit);
    tcase_add_loop_test(tests, the_box_is_labelled_by_the_models_axes_whatever_is_up, 0, 3);
    tcase_add_loop_test(tests, flaws_are_counted, 0, 4);
    tcase_add_loop_test(tests, flaws_that_were_shown_fail_a_strict_viewer, 0, 2);
}
