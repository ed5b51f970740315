/* The size of a cloud's points, and how a sparse cloud stands out in cells. */
#include "support/shapes.h"
#include "support/suite.h"

#include "render/renderer.h"

#include <string.h>

static void add_points(const float *positions, uint32_t count, float size)
{
    Mesh mesh = {.kind = PRIMITIVE_POINTS, .vertex_count = count};
    mesh.positions = mesh_allocate_numbers(3 * (size_t)count);
    mesh.colors = mesh_allocate_numbers(count);
    ck_assert(mesh.positions && mesh.colors);
    memcpy(mesh.positions, positions, 3 * sizeof(float) * count);
    for (uint32_t i = 0; i < count; i++)
        mesh.colors[i] = pixel_rgb(255, 0, 0);
    drawing_add_mesh(&fixture.world, &mesh, (Material){.color = {1, 1, 1}, .point_size = size},
                     mat4_identity(), ITEM_OBJECT);
}

/* At a distance of 8, a unit is 8 pixels, so the point's own diameter is 2. */
START_TEST(the_factor_multiplies_the_diameter)
{
    add_points((const float[]){0, 0, 8}, 1, 0.25F);
    shapes_draw(NULL);
    ck_assert_int_eq(shapes_count_covered(), 4);
    fixture.settings.point_scale = 10;
    shapes_draw(NULL);
    ck_assert_double_eq_tol(shapes_count_covered(), M_PI * 10 * 10, 6);
}
END_TEST

/* Each point is far smaller than a sample. They are red, and all else is bluish or grey. */
START_TEST(lone_points_are_brighter_than_the_grid)
{
    const Glyphs GLYPHS[] = {GLYPHS_BLOCKS, GLYPHS_BRAILLE, GLYPHS_ASCII};
    add_points((const float[]){-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1, 0, 1, 0}, 5, 1e-4F);
    drawing_move_to_studio(&fixture.world, AXIS_Y);
    CameraState state = drawing_camera(&fixture.world, "");
    Error error;
    Renderer *renderer = renderer_create(1, simd_best(), &error);
    CellStyle style = {.glyphs = GLYPHS[_i % 3], .colors = COLORS_TRUE, .fine = _i / 3};
    const Grid *grid = renderer_draw_cells(renderer, render_view_of(&fixture.world, &state),
                                           (TextSize){80, 24, 0.5}, style, &error);
    ck_assert(grid);
    int bright = 0;
    for (int i = 0; i < 2 * 80 * 24; i++) {
        CellColor color = i % 2 ? grid->cells[i / 2].foreground : grid->cells[i / 2].background;
        if (color == CELL_COLOR_DEFAULT)
            continue;
        ck_assert_int_lt(pixel_channel(color, PIXEL_BLUE), 100);
        bright += pixel_channel(color, PIXEL_RED) > 160;
    }
    ck_assert_int_ge(bright, 5);
    renderer_destroy(renderer);
}
END_TEST

void test_suite(TCase *tests)
{
    shapes_add_fixture(tests);
    tcase_add_test(tests, the_factor_multiplies_the_diameter);
    tcase_add_loop_test(tests, lone_points_are_brighter_than_the_grid, 0, 6);
}
