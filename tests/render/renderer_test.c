/* The path from camera to cells, in every style. */
#include "support/allocations.h"
#include "support/drawing.h"
#include "support/suite.h"

#include "flight/camera_commands.h"
#include "render/renderer.h"
#include "scenes/builtin.h"

enum { STYLES = GLYPHS_COUNT * COLORS_COUNT };

static const TextSize SIZE = {43, 17, 0.5};

static World world;
static Error error;

static void build_scene(void)
{
    ck_assert(builtin_scene(&world, BUILTIN_PILLARS, 1, &error));
}

static void free_scene(void)
{
    world_free(&world);
}

static CellStyle numbered_style(int number)
{
    return (CellStyle){.glyphs = (Glyphs)(number / COLORS_COUNT),
                       .colors = (Colors)(number % COLORS_COUNT)};
}

static RenderView view_from(const CameraState *state)
{
    return render_view_of(&world, state);
}

START_TEST(a_steady_frame_allocates_nothing)
{
    Renderer *renderer = renderer_create(2, simd_best(), &error);
    CameraState state = drawing_camera(&world, "camera aircraft; pitch -90");
    ck_assert(renderer_draw_cells(renderer, view_from(&state), SIZE, numbered_style(_i), &error));
    long before = allocations_count();
    bool drawn = true;
    for (int i = 0; i < 8; i++) {
        camera_pitch(&state.camera, 0.4);
        camera_walk(&state.camera, 3);
        drawn &= renderer_draw_cells(renderer, view_from(&state), SIZE, numbered_style(_i),
                                     &error) != NULL;
    }
    long after = allocations_count();
    ck_assert(drawn);
    ck_assert_int_eq(after, before);
    renderer_destroy(renderer);
}
END_TEST

START_TEST(cells_are_the_same_on_any_processor)
{
    Renderer *plain = renderer_create(1, SIMD_BASELINE, &error),
             *best = renderer_create(3, simd_best(), &error);
    CameraState state = drawing_camera(&world, "camera aircraft; yaw 12; roll 20");
    CellStyle style = numbered_style(_i);
    for (int fine = 0; fine < 2; fine++) {
        style.fine = fine;
        const Grid *a = renderer_draw_cells(plain, view_from(&state), SIZE, style, &error);
        const Grid *b = renderer_draw_cells(best, view_from(&state), SIZE, style, &error);
        ck_assert_mem_eq(a->cells, b->cells, sizeof(Cell) * (size_t)(SIZE.columns * SIZE.rows));
    }
    renderer_destroy(plain);
    renderer_destroy(best);
}
END_TEST

static bool cell_color_suits(CellColor color, Colors colors)
{
    if (colors == COLORS_NONE || color == CELL_COLOR_DEFAULT)
        return color == CELL_COLOR_DEFAULT;
    if (colors == COLORS_TRUE || cell_color_is_rgb(color))
        return colors == COLORS_TRUE && cell_color_is_rgb(color);
    return (cell_color_palette_index(color) < 16) == (colors == COLORS_16);
}

START_TEST(each_style_keeps_to_its_colours_and_glyphs)
{
    Renderer *renderer = renderer_create(1, simd_best(), &error);
    CameraState state = camera_state_start(&world, 4.0 / 3);
    CellStyle style = numbered_style(_i);
    style.dim_backgrounds = style.colors == COLORS_16;
    const Grid *grid = renderer_draw_cells(renderer, view_from(&state), SIZE, style, &error);
    int wrong = 0, not_blank = 0;
    for (int i = 0; i < SIZE.columns * SIZE.rows; i++) {
        Cell cell = grid->cells[i];
        bool is_half = cell.glyph == ' ' || cell.glyph == 0x2580 || cell.glyph == 0x2584 ||
                       cell.glyph == 0x2588;
        wrong += !cell_color_suits(cell.foreground, style.colors) ||
                 !cell_color_suits(cell.background, style.colors);
        wrong += style.dim_backgrounds && cell_color_palette_index(cell.background) >= 8;
        wrong += cell.glyph < ' ' || (style.glyphs == GLYPHS_ASCII && cell.glyph > '~');
        wrong += style.glyphs == GLYPHS_HALF && !is_half;
        not_blank += cell.glyph != ' ';
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(not_blank, 20);
    renderer_destroy(renderer);
}
END_TEST

static bool try_building(void)
{
    World own;
    bool built = builtin_scene(&own, BUILTIN_PILLARS, 1, &error);
    world_free(&own);
    return built;
}

static bool try_drawing(void)
{
    CameraState state = camera_state_start(&world, 4.0 / 3);
    Renderer *renderer = renderer_create(1, simd_best(), &error);
    bool drawn = renderer &&
                 renderer_draw_cells(renderer, view_from(&state), SIZE, numbered_style(0), &error);
    renderer_destroy(renderer);
    return drawn;
}

START_TEST(every_failed_allocation_is_an_error)
{
    for (long successes = 0;; successes++) {
        long before = allocations_count();
        allocations_fail_after(successes);
        bool ok = _i == 0 ? try_building() : try_drawing();
        bool one_failed = allocations_count() - before > successes;
        allocations_fail_after(-1);
        ck_assert(ok != one_failed);
        if (ok)
            break;
        ck_assert_str_eq(error.text, "out of memory");
    }
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, build_scene, free_scene);
    tcase_add_loop_test(tests, a_steady_frame_allocates_nothing, 0, STYLES);
    tcase_add_loop_test(tests, cells_are_the_same_on_any_processor, 0, STYLES);
    tcase_add_loop_test(tests, each_style_keeps_to_its_colours_and_glyphs, 0, STYLES);
    tcase_add_loop_test(tests, every_failed_allocation_is_an_error, 0, 2);
}
