/* The ASCII drawing: what stays blank, what shows the way up, and how still it keeps. */
#include "support/drawing.h"
#include "support/suite.h"

#include "base/array.h"
#include "base/random.h"
#include "cell/ascii/ascii_wires.h"
#include "flight/camera_commands.h"
#include "render/renderer.h"
#include "scenes/builtin.h"

#include <string.h>

enum { COLUMNS = 80, ROWS = 24, CELLS = COLUMNS * ROWS };

typedef struct {
    Cell cells[CELLS];
} Cells;

static const CellStyle PLAIN = {.glyphs = GLYPHS_ASCII};

static World world;
static Renderer *renderer;
static Error error;

static void set_up(void)
{
    ck_assert(builtin_scene(&world, BUILTIN_PILLARS, 1, &error));
    renderer = renderer_create(1, simd_best(), &error);
}

static void tear_down(void)
{
    renderer_destroy(renderer);
    world_free(&world);
}

static Cells draw(CameraState state, CellStyle style)
{
    const Grid *grid = renderer_draw_cells(renderer, render_view_of(&world, &state),
                                           (TextSize){COLUMNS, ROWS, 0.5}, style, &error);
    ck_assert(grid);
    Cells screen;
    memcpy(screen.cells, grid->cells, sizeof screen.cells);
    return screen;
}

static int glyphs_in_rows(const Cells *screen, int first, int end)
{
    int count = 0;
    for (int i = first * COLUMNS; i < end * COLUMNS; i++)
        count += screen->cells[i].glyph != ' ';
    return count;
}

START_TEST(the_sky_is_blank)
{
    Cells screen = draw(drawing_camera(&world, "camera aircraft; pitch -50"), PLAIN);
    ck_assert_int_eq(glyphs_in_rows(&screen, 0, ROWS), 0);
}
END_TEST

START_TEST(far_from_the_floor_the_ground_is_marked)
{
    Cells upright = draw(drawing_camera(&world, "camera aircraft; position 30 40 900"), PLAIN);
    ck_assert_int_eq(glyphs_in_rows(&upright, 0, ROWS / 2 - 1), 0);
    ck_assert_int_gt(glyphs_in_rows(&upright, ROWS / 2 + 1, ROWS), 10);
    Cells inverted =
        draw(drawing_camera(&world, "camera aircraft; position 30 40 900; roll 180"), PLAIN);
    ck_assert_int_gt(glyphs_in_rows(&inverted, 0, ROWS / 2 - 1), 10);
    ck_assert_int_eq(glyphs_in_rows(&inverted, ROWS / 2 + 1, ROWS), 0);
}
END_TEST

START_TEST(a_light_background_reverses_the_ramp_and_darkens_the_glyphs)
{
    CellStyle style = {.glyphs = GLYPHS_ASCII, .colors = COLORS_TRUE};
    Cells dark = draw(camera_state_start(&world, 4.0 / 3), style);
    style.light_background = true;
    Cells light = draw(camera_state_start(&world, 4.0 / 3), style);
    int highlights = 0, wrong = 0;
    for (int i = 0; i < CELLS; i++) {
        Cell on_dark = dark.cells[i], on_light = light.cells[i];
        highlights += on_dark.glyph == '@';
        wrong += on_dark.glyph == '@' && on_light.glyph != '.';
        if (on_dark.glyph == ' ')
            continue;
        wrong += pixel_luma(on_dark.foreground) < pixel_luma(on_dark.background) + 40;
        wrong += pixel_luma(on_light.foreground) > pixel_luma(on_light.background) - 40;
    }
    ck_assert_int_gt(highlights, 10);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* A cell flickers if it changes for one frame and changes back. */
START_TEST(few_cells_flicker_in_flight)
{
    enum { FRAMES = 45 };
    Random random = {(uint64_t)_i};
    double yaw = random_between(&random, -0.3, 0.3), roll = random_between(&random, -0.5, 0.5);
    CameraState state = drawing_camera(&world, "camera aircraft; fly 2; pitch 8");
    Cells before = draw(state, PLAIN), between = before;
    int flickers = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        camera_walk(&state.camera, 4.0 / 60);
        camera_yaw(&state.camera, yaw / 60);
        camera_roll(&state.camera, roll / 60);
        Cells after = draw(state, PLAIN);
        for (int i = 0; i < CELLS; i++)
            flickers += before.cells[i].glyph == after.cells[i].glyph &&
                        between.cells[i].glyph != after.cells[i].glyph;
        before = between;
        between = after;
    }
    ck_assert_double_lt((double)flickers / (FRAMES * CELLS), 0.006);
}
END_TEST

/* One cell's pixels, row by row. */
static const struct {
    const char *pixels;
    uint32_t glyph;
} WIRES[] = {
    {".#.. .#.. .#.. .#.. .#.. .#.. .#.. .#..", '|'},
    {"#... #... .#.. .#.. ..#. ..#. ...# ...#", '\\'},
    {"...# ...# ..#. ..#. .#.. .#.. #... #...", '/'},
    {".... .... .... #### .... .... .... ....", '-'},
    {".... .... .... .... .... .... .... ####", '_'},
    {".#.. .#.. .#.. #### #### .#.. .#.. .#..", '+'},
    {".... .... .... .... .... .... .... ....", 0},
};

START_TEST(a_wire_becomes_its_stroke)
{
    Frame frame = {.is_wireframe = true};
    ck_assert(frame_resize(&frame, 4, 8, true, &error));
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 4; x++)
            frame_gbuffer_row(&frame, y)[x] = (GBufferTexel){
                .subject = SUBJECT_OBJECT, .light = WIRES[_i].pixels[5 * y + x] == '#' ? 255 : 0};
    ck_assert_uint_eq(ascii_wires_glyph(&frame, 0, 0), WIRES[_i].glyph);
    frame_free(&frame);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_sky_is_blank);
    tcase_add_test(tests, far_from_the_floor_the_ground_is_marked);
    tcase_add_test(tests, a_light_background_reverses_the_ramp_and_darkens_the_glyphs);
    tcase_add_loop_test(tests, few_cells_flicker_in_flight, 0, 3);
    tcase_add_loop_test(tests, a_wire_becomes_its_stroke, 0, ARRAY_LENGTH(WIRES));
}
