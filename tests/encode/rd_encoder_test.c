/* The rate-distortion encoder's bytes, replayed in libvterm. */
#include "base/array.h"
#include "base/random.h"
#include "cell/glyphs.h"
#include "encode/ansi.h"
#include "encode/rd_encoder.h"
#include "math/scalar.h"
#include "render/renderer.h"
#include "scenes/builtin.h"
#include "support/drawing.h"
#include "support/emulator.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

static Error error;

static const CellStyle STYLES[] = {
    {.glyphs = GLYPHS_HALF, .colors = COLORS_TRUE},
    {.glyphs = GLYPHS_HALF, .colors = COLORS_256},
    {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE},
    {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256},
    {.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE},
    {.glyphs = GLYPHS_WEDGES, .colors = COLORS_256},
};
enum { CELL_STYLES = ARRAY_LENGTH(STYLES) };

/* An encoder and the terminal that it draws on, which shows this wherever it has not drawn. */
static const Cell FILLER = {'E', CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT};

typedef struct {
    CellStyle style;
    bool may_move;
    RdEncoder *encoder;
    Emulator terminal;
    Grid shown;
    float lambda;
} Replay;

static int cell_count(const Grid *grid)
{
    return grid->columns * grid->rows;
}

static Grid copy_of(const Grid *grid)
{
    Grid copy = {0};
    ck_assert(grid_resize(&copy, grid->columns, grid->rows, &error));
    memcpy(copy.cells, grid->cells, (size_t)cell_count(grid) * sizeof(Cell));
    return copy;
}

static void write_text(Emulator *terminal, const char *text)
{
    emulator_write(terminal, text, strlen(text));
}

/* The terminal may have a status row below the picture. It is wider if cells may not move. */
static void replay_resize(Replay *replay, int columns, int rows, bool has_status)
{
    emulator_resize(&replay->terminal, columns + !replay->may_move, rows + has_status);
    write_text(&replay->terminal, "\033[r\033#8"); /* DECALN fills the screen */
    ck_assert(grid_resize(&replay->shown, columns, rows, &error));
    ansi_forget(&replay->shown);
}

static void replay_start(Replay *replay, CellStyle style, bool may_move, int columns, int rows)
{
    *replay = (Replay){.style = style, .may_move = may_move, .encoder = rd_encoder_create(&error)};
    ck_assert(replay->encoder && rd_encoder_suits(style));
    emulator_init(&replay->terminal, columns, rows);
    replay_resize(replay, columns, rows, true);
}

static void replay_end(Replay *replay)
{
    rd_encoder_destroy(replay->encoder);
    emulator_free(&replay->terminal);
    grid_free(&replay->shown);
}

static bool has_whole_scrolling_region(Emulator *terminal)
{
    VTermPos top, bottom;
    write_text(terminal, "\033[?6h\033[H"); /* origin mode keeps the cursor in the region */
    vterm_state_get_cursorpos(vterm_obtain_state(terminal->vterm), &top);
    write_text(terminal, "\033[999H");
    vterm_state_get_cursorpos(vterm_obtain_state(terminal->vterm), &bottom);
    write_text(terminal, "\033[?6l");
    return top.row == 0 && bottom.row == terminal->rows - 1;
}

static void expect_terminal_as_believed(Replay *replay)
{
    const Grid *shown = &replay->shown;
    for (int row = 0; row < replay->terminal.rows; row++) {
        for (int column = 0; column < replay->terminal.columns; column++) {
            bool is_inside = row < shown->rows && column < shown->columns;
            Cell believed = is_inside ? grid_row(shown, row)[column] : FILLER,
                 actual = emulator_cell(&replay->terminal, column, row);
            if (!cells_look_alike(believed, actual))
                ck_abort_msg("column %d, row %d of %dx%d shows U+%X, %X on %X, not U+%X, %X on %X",
                             column, row, shown->columns, shown->rows, actual.glyph,
                             actual.foreground, actual.background, believed.glyph,
                             believed.foreground, believed.background);
        }
    }
    ck_assert(emulator_has_default_colors(&replay->terminal));
    ck_assert(has_whole_scrolling_region(&replay->terminal));
}

static bool is_style_color(CellColor color, CellStyle style)
{
    return style.colors == COLORS_TRUE
               ? cell_color_is_rgb(color)
               : !cell_color_is_rgb(color) && cell_color_palette_index(color) >= 16;
}

static bool is_style_glyph(uint32_t glyph, CellStyle style)
{
    bool is_half = glyph == ' ' || glyph == 0x2580 || glyph == 0x2584 || glyph == 0x2588;
    return is_half || (style.glyphs != GLYPHS_HALF && glyph >= 0x2580 && glyph <= 0x259F) ||
           (style.glyphs == GLYPHS_WEDGES && glyph >= 0x1FB00 && glyph <= 0x1FBFF);
}

/* Not text, not unknown and not transparent. */
static bool is_style_cell(Cell cell, CellStyle style)
{
    return is_style_glyph(cell.glyph, style) && is_style_color(cell.background, style) &&
           (cell.glyph == ' ' || is_style_color(cell.foreground, style));
}

static void expect_allowed_errors(const Replay *replay, RdRequest request, bool is_exact)
{
    for (int i = 0; i < cell_count(request.wanted); i++) {
        Cell wanted = request.wanted->cells[i], shown = replay->shown.cells[i];
        bool may_differ = !is_exact && is_style_cell(wanted, replay->style) &&
                          cells_look_alike(wanted, request.picture->cells[i]);
        if (may_differ ? !is_style_cell(shown, replay->style) : !cells_look_alike(wanted, shown))
            ck_abort_msg("cell %d shows U+%X, %X on %X, in place of U+%X, %X on %X", i, shown.glyph,
                         shown.foreground, shown.background, wanted.glyph, wanted.foreground,
                         wanted.background);
    }
}

static size_t exact_bytes(const Grid *shown, const Grid *wanted)
{
    Grid copy = copy_of(shown);
    Buffer out = {0};
    ansi_encode_update(&out, &copy, wanted);
    size_t length = out.length;
    buffer_free(&out);
    grid_free(&copy);
    return length;
}

/* Encodes with the replay's encoder and with a new one, which must agree. */
static RdResult encode_twice(Replay *replay, Buffer *out, RdRequest request)
{
    RdEncoder *fresh = rd_encoder_create(&error);
    Grid fresh_shown = copy_of(&replay->shown);
    Buffer fresh_out = {0};
    RdResult fresh_result = rd_encode(fresh, &fresh_out, &fresh_shown, request),
             result = rd_encode(replay->encoder, out, &replay->shown, request);
    ck_assert(!out->failed && result.lambda > 0 && result.lambda == fresh_result.lambda);
    ck_assert_uint_eq(out->length, fresh_out.length);
    ck_assert(out->length == 0 || memcmp(out->bytes, fresh_out.bytes, out->length) == 0);
    buffer_free(&fresh_out);
    grid_free(&fresh_shown);
    rd_encoder_destroy(fresh);
    return result;
}

/* Sends a frame, checks all that holds of every frame, and returns its size. */
static double replay_frame(Replay *replay, const Grid *picture, const Grid *wanted, double budget)
{
    RdRequest request = {.wanted = wanted,
                         .picture = picture,
                         .glyphs = replay->style.glyphs,
                         .budget = budget,
                         .lambda = replay->lambda,
                         .may_move = replay->may_move};
    bool has_room = (double)exact_bytes(&replay->shown, wanted) < floor(budget);
    Buffer out = {0};
    RdResult result = encode_twice(replay, &out, request);
    ck_assert(result.is_exact || !has_room);
    replay->lambda = result.lambda;
    emulator_write(&replay->terminal, out.bytes, out.length);
    expect_terminal_as_believed(replay);
    expect_allowed_errors(replay, request, result.is_exact);
    double bytes = (double)out.length;
    buffer_free(&out);
    return bytes;
}

static CellColor random_color(Random *random, CellStyle style)
{
    return style.colors == COLORS_TRUE ? (CellColor)random_bits(random) | pixel_rgb(0, 0, 0)
                                       : cell_color_from_palette(16 + random_below(random, 240));
}

static Cell random_cell(Random *random, CellStyle style)
{
    uint32_t glyph =
        glyphs_quadrant(3 * (unsigned)random_below(random, 2) << 2 * random_below(random, 2));
    if (style.glyphs != GLYPHS_HALF && random_below(random, 4) > 0)
        glyph = style.glyphs == GLYPHS_WEDGES ? glyphs_sextant((unsigned)random_below(random, 64))
                                              : glyphs_quadrant((unsigned)random_below(random, 16));
    CellColor foreground = random_color(random, style);
    return (Cell){glyph, foreground, random_color(random, style)};
}

/* A window on an endless random pattern. Each row is `shear` / 8 columns on from the one above. */
typedef struct {
    int x, y, shear;
    int holes; /* in a hundred cells, those with the terminal's background */
} Window;

static void draw_pattern(Grid *grid, Window pattern, CellStyle style)
{
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            int x = pattern.x + column + row * pattern.shear / 8, y = pattern.y + row;
            Random random = {(uint64_t)(y * 100003 + (y % 3 ? x : x / 5))};
            Cell cell = random_cell(&random, style);
            if (random_below(&random, 100) < pattern.holes)
                cell.background = CELL_COLOR_DEFAULT;
            grid_row(grid, row)[column] = cell;
        }
    }
}

/* Boxes of text, braille or blocks, in any kind of colour. The same seed draws the same ones. */
static void draw_overlay(Grid *grid, Random random, CellStyle style)
{
    static const uint32_t GLYPHS[] = {' ', 'm', '7', 0xB0, 0x2500, 0x28C7, 0x2584};
    for (int boxes = random_below(&random, 4); boxes > 0; boxes--) {
        int left = random_below(&random, grid->columns), top = random_below(&random, grid->rows);
        int right = int_min(left + 1 + random_below(&random, 12), grid->columns);
        int bottom = int_min(top + 1 + random_below(&random, 3), grid->rows);
        CellColor colors[] = {CELL_COLOR_DEFAULT, cell_color_from_palette(3),
                              random_color(&random, style)};
        CellColor front = colors[random_below(&random, 3)];
        int back = random_below(&random, 4);
        for (int row = top; row < bottom; row++) {
            for (Cell *cell = grid_row(grid, row) + left; cell < grid_row(grid, row) + right;
                 cell++)
                *cell = (Cell){GLYPHS[random_below(&random, ARRAY_LENGTH(GLYPHS))], front,
                               back < 3 ? colors[back] : cell->background};
        }
    }
}

static void resize_at_random(Replay *replay, Random *random)
{
    int columns = 1 + random_below(random, random_below(random, 3) ? 60 : 3);
    int rows = 1 + random_below(random, random_below(random, 3) ? 20 : 3);
    if (random_below(random, 8) == 0) { /* the search reaches further in a wide picture */
        columns += 150 * (1 + random_below(random, 2));
        rows = int_min(rows, 5);
    }
    replay_resize(replay, columns, rows, random_below(random, 4) > 0);
}

/* With a budget from nothing to plenty, and now and then another overlay, or none. */
static void replay_at_random(Replay *replay, const Grid *picture, Random *random, Random *overlay)
{
    if (random_below(random, 4) == 0)
        overlay->state = random_bits(random);
    Grid wanted = copy_of(picture);
    draw_overlay(&wanted, *overlay, replay->style);
    double budgets[] = {0, INFINITY, cell_count(picture) * exp2(random_between(random, -4, 5))};
    replay_frame(replay, picture, &wanted, budgets[int_min(random_below(random, 12), 2)]);
    grid_free(&wanted);
}

START_TEST(random_pictures_replay_as_believed)
{
    Random random = {(uint64_t)_i}, overlay = random;
    Replay replay;
    replay_start(&replay, STYLES[_i % CELL_STYLES], _i % 5 != 4, 1, 1);
    Window pattern = {.holes = random_below(&random, 3) ? 0 : random_below(&random, 101)};
    Grid picture = {0};
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 3 || (frame > 3 && random_below(&random, 8) == 0))
            resize_at_random(&replay, &random);
        pattern.x += random_below(&random, 2) ? random_below(&random, 25) - 12 : 0;
        pattern.y += random_below(&random, 2) ? random_below(&random, 9) - 4 : 0;
        pattern.shear += random_below(&random, 3) - 1;
        ck_assert(grid_resize(&picture, replay.shown.columns, replay.shown.rows, &error));
        draw_pattern(&picture, pattern, replay.style);
        replay_at_random(&replay, &picture, &random, &overlay);
    }
    grid_free(&picture);
    replay_end(&replay);
}
END_TEST

/* A camera in a built-in scene. */
typedef struct {
    World world;
    Renderer *renderer;
    CameraState state;
} Shot;

static void shot_start(Shot *shot, Builtin scene)
{
    ck_assert(builtin_scene(&shot->world, scene, 1, &error));
    shot->renderer = renderer_create(1, simd_best(), &error);
    ck_assert_ptr_nonnull(shot->renderer);
    shot->state = drawing_camera(&shot->world, "camera aircraft");
}

static void shot_end(Shot *shot)
{
    renderer_destroy(shot->renderer);
    world_free(&shot->world);
}

static const Grid *shot_draw(Shot *shot, const Replay *replay)
{
    TextSize size = {replay->shown.columns, replay->shown.rows, 0.5};
    const Grid *picture = renderer_draw_cells(
        shot->renderer, render_view_of(&shot->world, &shot->state), size, replay->style, &error);
    ck_assert_ptr_nonnull(picture);
    return picture;
}

START_TEST(rendered_pictures_replay_as_believed)
{
    Random random = {(uint64_t)_i}, overlay = random;
    Shot shot;
    shot_start(&shot, _i % 4 == 3 ? BUILTIN_HILLS : BUILTIN_PILLARS);
    if (_i >= CELL_STYLES) {
        shot.world.settings.effects &= ~(unsigned)EFFECT_SKY;
        shot.world.settings.background = 0;
    }
    Replay replay;
    replay_start(&replay, STYLES[_i % CELL_STYLES], true, 48, 16);
    for (int frame = 0; frame < 24; frame++) {
        if (frame > 12 && random_below(&random, 3) == 0)
            resize_at_random(&replay, &random);
        camera_yaw(&shot.state.camera, random_between(&random, -0.1, 0.1));
        camera_pitch(&shot.state.camera, random_between(&random, -0.1, 0.1));
        camera_walk(&shot.state.camera, random_between(&random, 0, 0.3));
        replay_at_random(&replay, shot_draw(&shot, &replay), &random, &overlay);
    }
    replay_end(&replay);
    shot_end(&shot);
}
END_TEST

/* The budget is a third of what exact frames take, so there is a use for all of it. */
START_TEST(a_small_budget_is_met_on_average)
{
    enum { FRAMES = 30 };
    Shot shot;
    shot_start(&shot, BUILTIN_PILLARS);
    Replay exact, replay;
    replay_start(&exact, STYLES[_i], true, 64, 20);
    replay_start(&replay, STYLES[_i], true, 64, 20);
    double budgets = 0, bytes = 0;
    for (int frame = 0; frame <= FRAMES; frame++) {
        camera_yaw(&shot.state.camera, 0.03);
        const Grid *picture = shot_draw(&shot, &replay);
        double budget = replay_frame(&exact, picture, picture, INFINITY) / 3;
        double spent = replay_frame(&replay, picture, picture, frame > 0 ? budget : INFINITY);
        budgets += frame > 0 ? budget : 0;
        bytes += frame > 0 ? spent : 0;
    }
    ck_assert_double_eq_tol(bytes / budgets, 1, 0.15);
    replay_end(&exact);
    replay_end(&replay);
    shot_end(&shot);
}
END_TEST

/* An instrument at the right edge, which a careless insertion would push off the screen. */
START_TEST(a_pan_either_way_does_not_send_the_overlay_again)
{
    enum { COLUMNS = 60, ROWS = 8, BOX = 12, STEP = 6 };
    double bytes[2] = {0};
    for (int side = 0; side < 2; side++) {
        Replay replay;
        replay_start(&replay, STYLES[2], true, COLUMNS, ROWS);
        Grid picture = copy_of(&replay.shown), wanted = copy_of(&replay.shown);
        for (int frame = 0; frame < 6; frame++) {
            draw_pattern(&picture, (Window){.x = (side ? STEP : -STEP) * frame}, replay.style);
            draw_pattern(&wanted, (Window){.y = 1000}, replay.style);
            for (int row = 0; row < ROWS; row++)
                memcpy(grid_row(&wanted, row), grid_row(&picture, row),
                       (COLUMNS - BOX) * sizeof(Cell));
            double spent = replay_frame(&replay, &picture, &wanted, frame > 0 ? 2000 : INFINITY);
            bytes[side] += frame > 0 ? spent : 0;
        }
        grid_free(&picture);
        grid_free(&wanted);
        replay_end(&replay);
    }
    ck_assert_double_eq_tol(bytes[0] / bytes[1], 1, 0.25);
}
END_TEST

static const Window PANS[] = {{.x = 2}, {.x = -3}, {.y = 1}, {.y = -2}};

/* Random cells are too unlike each other to be left wrong, so only moving them saves much. */
START_TEST(moving_cells_makes_a_pan_cheap)
{
    double bytes[2] = {0};
    for (int may_move = 0; may_move < 2; may_move++) {
        Replay replay;
        replay_start(&replay, STYLES[2 + _i % 2], may_move, 60, 20);
        Grid picture = copy_of(&replay.shown);
        for (int frame = 0; frame < 6; frame++) {
            draw_pattern(&picture, (Window){.x = PANS[_i].x * frame, .y = PANS[_i].y * frame},
                         replay.style);
            double spent = replay_frame(&replay, &picture, &picture, frame > 0 ? 2000 : INFINITY);
            bytes[may_move] += frame > 0 ? spent : 0;
        }
        grid_free(&picture);
        replay_end(&replay);
    }
    ck_assert_double_lt(bytes[true], bytes[false] / 2);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, random_pictures_replay_as_believed, 0, 3 * CELL_STYLES);
    tcase_add_loop_test(tests, rendered_pictures_replay_as_believed, 0, 2 * CELL_STYLES);
    tcase_add_loop_test(tests, a_small_budget_is_met_on_average, 0, CELL_STYLES);
    tcase_add_test(tests, a_pan_either_way_does_not_send_the_overlay_again);
    tcase_add_loop_test(tests, moving_cells_makes_a_pan_cheap, 0, ARRAY_LENGTH(PANS));
}
