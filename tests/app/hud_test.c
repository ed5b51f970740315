/* The instruments, and the order of the modes that keys step through. */
#include "app/hud/hud.h"
#include "app/viewer/cycle.h"
#include "base/array.h"
#include "scenes/builtin.h"
#include "support/drawing.h"
#include "support/expect.h"
#include "support/suite.h"

enum { COLUMNS = 80, ROWS = 23 };

static const CellStyle PLAIN = {.glyphs = GLYPHS_ASCII, .colors = COLORS_NONE};
static const CellStyle RICH = {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE};

static Grid picture;

static World world;
static Hud hud;
static Readings readings;

static void free_picture(void)
{
    hud_free(&hud);
    hud = (Hud){0};
    readings = (Readings){0};
    world_free(&world);
    world = (World){0};
    grid_free(&picture);
}

static CameraState camera_in(Builtin scene, const char *script)
{
    ck_assert(builtin_scene(&world, scene, 1, &(Error){0}));
    return drawing_camera(&world, script);
}

/* The pillars stand about the origin. */
static CameraState camera_state_after(const char *script)
{
    return camera_in(BUILTIN_CLASSIC, script);
}

/* Cells that the HUD leaves alone are CELL_UNKNOWN. */
static void draw_hud(CameraState state, CellStyle style, int columns, int rows)
{
    Error error;
    ck_assert(grid_resize(&picture, columns, rows, &error));
    memset(picture.cells, 0, (size_t)columns * (size_t)rows * sizeof(Cell));
    HudContext context = {
        .state = &state, .list = &world.draw_list, .style = style, .cell_aspect = 0.5};
    context.subject.readings = readings;
    context.subject.shown = picture_options_overlays(&(PictureOptions){0}, state.camera.type, true);
    ck_assert(hud_draw(&hud, &picture, context, &error));
}

static const char *row_text(int row)
{
    static char text[COLUMNS + 1];
    for (int column = 0; column < COLUMNS; column++) {
        uint32_t glyph = grid_row(&picture, row)[column].glyph;
        text[column] = (char)(glyph == CELL_UNKNOWN ? '~' : glyph);
    }
    return text;
}

static const struct {
    const char *script, *tape, *pointer;
} BEARINGS[] = {
    {"position 0 0 -24", "NW .   [000]   .  NE", "~ ^ ~"},
    {"position 0 0 -200; yaw 90", "[090]", "~ < scene 200 ~"},
    {"position 300 0 0; yaw 180", "[180]", "~ scene 300 > ~"},
    {"position 300 0 0; yaw -90", "[270]", "~ ^ scene 300 ~"},
    {"camera aircraft; position 300 0 0; roll 180", "NE .   [000]   .  NW", "scene 300 >"},
    /* From above, the arrow says which way to turn the nose. */
    {"position 0 500 0", "[000]", " v scene 500 below"},
    {"camera aircraft; position 0 500 0; pitch 90", "[000]", " o scene 500 below"},
    {"camera aircraft; position 300 400 0; pitch 90", "[000]", " < scene 500 below"},
    {"camera aircraft; position 0 400 -300; pitch 90", "[000]", " ^ scene 500 below"},
    {"camera aircraft; position 0 400 -300; pitch 90; roll 90", "[270]", " > scene 500 below"},
};

START_TEST(the_compass_shows_the_heading_and_the_way_to_the_scene)
{
    draw_hud(camera_state_after(BEARINGS[_i].script), PLAIN, COLUMNS, ROWS);
    EXPECT_CONTAINS(row_text(0), BEARINGS[_i].tape);
    EXPECT_CONTAINS(row_text(1), BEARINGS[_i].pointer);
}
END_TEST

/* Ground (:) or sky at the top left, top right, bottom left and bottom right. */
static const struct {
    const char *script, *corners;
} ATTITUDES[] = {
    {"camera aircraft", "  ::"},
    {"camera aircraft; roll 180", "::  "},
    {"camera aircraft; pitch 180", "::  "},
    {"camera aircraft; roll 90", ": : "}, /* the left wing points at the ground */
    {"camera aircraft; roll -90", " : :"},
    {"camera aircraft; pitch 90", "--::"},
    {"camera land", "~~~~"},
};

START_TEST(the_artificial_horizon_has_the_ground_where_it_is)
{
    enum { LEFT = 2, RIGHT = 14, TOP = ROWS - 5, BOTTOM = ROWS - 2 };
    draw_hud(camera_state_after(ATTITUDES[_i].script), PLAIN, COLUMNS, ROWS);
    for (int corner = 0; corner < 4; corner++) {
        char shown = row_text(corner & 2 ? BOTTOM : TOP)[corner & 1 ? RIGHT : LEFT];
        ck_assert_int_eq(shown, ATTITUDES[_i].corners[corner]);
    }
}
END_TEST

static const struct {
    const char *script, *scale, *angles;
} ANGLES[] = {
    {"camera aircraft", "..  .  v  .  ..", "| 0         0 |"},
    {"camera aircraft; pitch -12; roll 30", "..  v  |  .  ..", "| +12     L30 |"},
    {"camera aircraft; pitch 7; roll -100", "..  .  |  .  v.", "| -7     R100 |"},
};

START_TEST(pitch_and_bank_are_marked)
{
    draw_hud(camera_state_after(ANGLES[_i].script), PLAIN, COLUMNS, ROWS);
    EXPECT_CONTAINS(row_text(ROWS - 6), ANGLES[_i].scale);
    const char *angles = row_text(ROWS - 1);
    ck_assert_mem_eq(angles + 2, ANGLES[_i].angles + 1, 13);
}
END_TEST

START_TEST(the_rung_of_the_present_pitch_is_level_with_the_wings)
{
    draw_hud(camera_state_after("camera aircraft; pitch -42"), PLAIN, COLUMNS, ROWS);
    EXPECT_CONTAINS(row_text(ROWS - 3), "-40-"); /* just under them */
    EXPECT_CONTAINS(row_text(ROWS - 5), "-60-");
}
END_TEST

START_TEST(a_plane_shows_its_speed_height_throttle_and_course)
{
    CameraState state = camera_state_after("camera plane; position 0 0 0");
    state.plane = (PlaneState){
        .speed = 50,
        .throttle = 0.5,
        .race = {
            .is_on = true, .next = 3, .count = 12, .next_ring = {0, 0, 850}, .seconds = 83.25}};
    readings = (Readings){.unit = 1, .speed = 50, .climb = -4, .height = 120};
    draw_hud(state, PLAIN, COLUMNS, ROWS);
    EXPECT_CONTAINS(row_text(0), "SPD  180 km/h");
    EXPECT_CONTAINS(row_text(0), "AGL     120 m");
    EXPECT_CONTAINS(row_text(1), "THR =====....");
    EXPECT_CONTAINS(row_text(1), "V/S  -4.0 m/s");
    EXPECT_CONTAINS(row_text(1), "^ ring 850 m");
    EXPECT_CONTAINS(row_text(ROWS - 6), "3/12   1:23.2");
    EXPECT_CONTAINS(row_text(ROWS - 5), "O"); /* on the map's northern edge */
}
END_TEST

START_TEST(the_map_stands_still_until_the_camera_nears_its_edge)
{
    CameraState state = camera_in(BUILTIN_MOUNTAINS, "camera aircraft");
    int moves = 0;
    draw_hud(state, RICH, COLUMNS, ROWS);
    for (int step = 0; step < 200; step++) {
        MapArea old = hud.compositor.map.area;
        state.camera.position.z += 100;
        draw_hud(state, RICH, COLUMNS, ROWS);
        MapArea area = hud.compositor.map.area;
        moves += area.z != old.z;
        ck_assert_double_lt(fabs(state.camera.position.z - area.z), area.depth / 2);
    }
    ck_assert_int_le(moves, 20);
}
END_TEST

START_TEST(the_map_of_a_scene_has_it_and_the_camera_and_does_not_flicker)
{
    CameraState state = camera_state_after("camera aircraft");
    for (int step = 0; step < 90; step++) {
        MapArea areas[4];
        for (int i = 0; i < 4; i++) { /* back and forth */
            state.camera.position = vec3(step * 0.8 + i % 2, 0, -step * 0.5);
            draw_hud(state, RICH, COLUMNS, ROWS);
            areas[i] = hud.compositor.map.area;
        }
        ck_assert_mem_eq(&areas[2], &areas[3], sizeof areas[0]);
        ck_assert_double_lt(fabs(state.camera.position.x - areas[3].x), areas[3].width / 2);
        ck_assert_double_lt(fabs(areas[3].z) + 15, areas[3].depth / 2);
    }
}
END_TEST

static int count_drawn(int left, int top, int right, int bottom)
{
    int count = 0;
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            count += grid_row(&picture, row)[column].glyph != CELL_UNKNOWN;
    return count;
}

START_TEST(a_walker_among_the_pillars_has_only_the_compass)
{
    draw_hud(camera_state_after("camera land"), RICH, COLUMNS, ROWS);
    ck_assert_int_eq(count_drawn(0, 2, COLUMNS, ROWS), 0);
    ck_assert_int_eq(count_drawn(0, 0, COLUMNS / 4, 2), 0);
}
END_TEST

START_TEST(instruments_keep_out_of_the_middle_at_any_size)
{
    CameraState state = camera_state_after("camera plane; position 9000 90000 0; roll 30");
    state.plane.race = (Race){.is_on = true, .count = 100, .seconds = 1e9};
    for (int rows = 1; rows < 60; rows += 1 + rows / 24) {
        for (int columns = 1; columns < 200; columns += 3 + columns / 100 * 20) {
            draw_hud(state, _i ? RICH : PLAIN, columns, rows);
            ck_assert_int_eq(
                count_drawn(columns / 4, rows / 4, columns - columns / 4, rows - rows / 4), 0);
            ck_assert_int_le(count_drawn(0, 0, columns, rows), columns * rows / 5);
        }
    }
}
END_TEST

START_TEST(a_vt100_gets_only_plain_ascii)
{
    CameraState state = camera_state_after("camera aircraft; position 90 0 0");
    for (int step = 0; step < 40; step++) {
        camera_roll(&state.camera, 0.3);
        camera_pitch(&state.camera, 0.2);
        draw_hud(state, PLAIN, COLUMNS, ROWS);
        bool is_plain = true;
        for (const Cell *cell = picture.cells; cell < grid_row(&picture, ROWS); cell++)
            is_plain &= cell->glyph < 127 && cell->foreground == CELL_COLOR_DEFAULT &&
                        cell->background == CELL_COLOR_DEFAULT;
        ck_assert(is_plain);
    }
}
END_TEST

START_TEST(keys_step_only_through_what_can_be_shown)
{
    Caps vt100 = {0}, xterm = {.utf8 = true, .palette_size = 256, .color_unwanted = true};
    ck_assert_int_eq(cycle_glyphs(GLYPHS_ASCII, GLYPHS_ASCII, &vt100), GLYPHS_ASCII);
    ck_assert_int_eq(cycle_colors(COLORS_NONE, COLORS_NONE, &vt100), COLORS_NONE);
    ck_assert_int_eq(cycle_glyphs(GLYPHS_BLOCKS, GLYPHS_ASCII, &xterm), GLYPHS_BRAILLE);
    ck_assert_int_eq(cycle_colors(COLORS_16, COLORS_NONE, &xterm), COLORS_256);
    ck_assert_int_eq(cycle_colors(COLORS_256, COLORS_NONE, &xterm), COLORS_NONE);

    ck_assert_int_eq(cycle_glyphs(GLYPHS_BLOCKS, GLYPHS_WEDGES, &xterm), GLYPHS_WEDGES);
    ck_assert_int_eq(cycle_colors(COLORS_256, COLORS_TRUE, &xterm), COLORS_TRUE);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_picture);
    tcase_add_loop_test(tests, the_compass_shows_the_heading_and_the_way_to_the_scene, 0,
                        ARRAY_LENGTH(BEARINGS));
    tcase_add_loop_test(tests, the_artificial_horizon_has_the_ground_where_it_is, 0,
                        ARRAY_LENGTH(ATTITUDES));
    tcase_add_loop_test(tests, pitch_and_bank_are_marked, 0, ARRAY_LENGTH(ANGLES));
    tcase_add_test(tests, the_rung_of_the_present_pitch_is_level_with_the_wings);
    tcase_add_test(tests, a_plane_shows_its_speed_height_throttle_and_course);
    tcase_add_test(tests, the_map_stands_still_until_the_camera_nears_its_edge);
    tcase_add_test(tests, the_map_of_a_scene_has_it_and_the_camera_and_does_not_flicker);
    tcase_add_test(tests, a_walker_among_the_pillars_has_only_the_compass);
    tcase_add_loop_test(tests, instruments_keep_out_of_the_middle_at_any_size, 0, 2);
    tcase_add_test(tests, a_vt100_gets_only_plain_ascii);
    tcase_add_test(tests, keys_step_only_through_what_can_be_shown);
}
