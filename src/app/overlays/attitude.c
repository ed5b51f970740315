#include "app/overlays/attitude.h"

#include "app/overlays/panel.h"
#include "cell/glyphs.h"
#include "math/scalar.h"

#include <stdlib.h>

enum { EIGHTHS = 8, WING_REACH = 3, RUNG_DEGREES = 20, LADDER_REACH = 27, MAX_SCALE_BANK = 60 };

/* The horizon stops at this share of the way to the frame. A strip of ground or sky always remains,
 * to show where it is. */
static const double HORIZON_TRAVEL = 0.85;

/* The face has an even number of rows, which puts a level horizon between two of them. */
typedef struct {
    Panel panel;
    double pitch, bank; /* in degrees, with the nose up and the right wing down */
    double rows_per_degree;
    double middle_height;     /* above the horizon, in rows */
    double rightward, upward; /* how much it grows with each cell */
} Dial;

/* The y of the camera's axes is the world's up as the pilot sees it, so no attitude is a special
 * case but the vertical. */
static Dial tilt_dial(Panel panel, const Camera *camera, double cell_aspect)
{
    double length = hypot(camera->right.y, camera->up.y);
    bool is_vertical = length < 1e-6;
    Dial dial = {.panel = panel,
                 .pitch = angle_to_degrees(atan2(camera->look.y, length)),
                 .bank = is_vertical ? 0 : angle_to_degrees(atan2(-camera->right.y, camera->up.y)),
                 .rows_per_degree = (panel.rows > 4 ? 2.5 : 1.5) / RUNG_DEGREES,
                 .rightward = is_vertical ? 0 : camera->right.y / length * cell_aspect,
                 .upward = is_vertical ? 1 : camera->up.y / length};
    double travel = HORIZON_TRAVEL * panel.rows / 2;
    dial.middle_height = clamp(dial.pitch * dial.rows_per_degree, -travel, travel);
    return dial;
}

static double height_at(const Dial *dial, int column, int row)
{
    int x = column - dial->panel.columns / 2;
    return dial->middle_height + x * dial->rightward +
           ((dial->panel.rows - 1) / 2.0 - row) * dial->upward;
}

static bool is_steep(const Dial *dial)
{
    return fabs(dial->rightward) > fabs(dial->upward);
}

/* Where the horizon crosses a cell whose middle is at `height`: from 0 at its bottom to 1 at its
 * top or, if the horizon is steep, from its left to its right. */
static double crossing(const Dial *dial, double height)
{
    return 0.5 - height / (is_steep(dial) ? dial->rightward : dial->upward);
}

static HudColor color_at(double height)
{
    return height > 0 ? HUD_SKY : HUD_GROUND;
}

static Cell block_cell(HudCanvas canvas, const Dial *dial, double height)
{
    int step = canvas.style.glyphs == GLYPHS_HALF ? EIGHTHS / 2 : 1;
    int eighths = step * (int)lround(crossing(dial, height) * EIGHTHS / step);
    if (eighths <= 0 || eighths >= EIGHTHS)
        return hud_canvas_cell(canvas, L' ', HUD_BRIGHT, color_at(height));
    double growth = is_steep(dial) ? dial->rightward : dial->upward;
    const wchar_t *blocks = is_steep(dial) ? L" ▏▎▍▌▋▊▉" : L" ▁▂▃▄▅▆▇";
    return hud_canvas_cell(canvas, blocks[eighths], color_at(-growth), color_at(growth));
}

static wchar_t stroke(const Dial *dial, double place)
{
    if (fabs(dial->upward) < 0.4 * fabs(dial->rightward))
        return L'|';
    if (fabs(dial->rightward) > 0.6 * fabs(dial->upward))
        return dial->rightward * dial->upward < 0 ? L'/' : L'\\';
    return L"_.-'"[int_clamp((int)(place * 4), 0, 3)];
}

static Cell stroke_cell(HudCanvas canvas, const Dial *dial, double height)
{
    double place = crossing(dial, height) + 0.01; /* a level horizon belongs to the upper row */
    if (place >= 0 && place < 1)
        return hud_canvas_cell(canvas, stroke(dial, place), HUD_BRIGHT, color_at(height));
    return hud_canvas_cell(canvas, height > 0 ? L' ' : L':', HUD_FAINT, color_at(height));
}

static bool uses_strokes(HudCanvas canvas)
{
    return hud_canvas_is_ascii(canvas) || canvas.style.colors == COLORS_NONE;
}

static void draw_sky_and_ground(HudCanvas canvas, const Dial *dial)
{
    for (int row = 0; row < dial->panel.rows; row++) {
        for (int column = 0; column < dial->panel.columns; column++) {
            double height = height_at(dial, column, row);
            *panel_cell(canvas, dial->panel, column, row) = uses_strokes(canvas)
                                                                ? stroke_cell(canvas, dial, height)
                                                                : block_cell(canvas, dial, height);
        }
    }
}

/* On sky or ground, whichever is there. Nothing is drawn beyond the face. */
static void draw_mark(HudCanvas canvas, const Dial *dial, int column, int row, wchar_t glyph,
                      HudColor color)
{
    Cell *cell = panel_cell(canvas, dial->panel, column, row);
    if (cell)
        *cell = hud_canvas_cell(canvas, glyph, color, color_at(height_at(dial, column, row)));
}

/* Adds a dot of braille, which places a line to a quarter of a row. */
static void draw_dot(HudCanvas canvas, const Dial *dial, double x, double y)
{
    int column = (int)floor(x), row = (int)floor(y);
    const Cell *cell = panel_cell(canvas, dial->panel, column, row);
    if (!cell || (cell->glyph != ' ' && cell->glyph >> 8 != GLYPH_BRAILLE_BLANK >> 8))
        return;
    uint32_t dot = glyphs_braille_dot((int)floor(x * 2) & 1, (int)floor(y * 4) & 3);
    draw_mark(canvas, dial, column, row, (wchar_t)(cell->glyph == ' ' ? dot : cell->glyph | dot),
              HUD_BRIGHT);
}

/* A rung of the pitch ladder is a number between two strokes or, half way between those, a short
 * stroke. Strokes turn with the horizon where there is braille to draw them with. */
static void draw_rung(HudCanvas canvas, const Dial *dial, int pitch)
{
    double aspect = canvas.cell_aspect, rise = (pitch - dial->pitch) * dial->rows_per_degree;
    double sine = dial->rightward / aspect, cosine = dial->upward;
    double x = dial->panel.columns / 2.0 + rise * sine / aspect,
           y = dial->panel.rows / 2.0 - rise * cosine - 0.01;
    bool has_number = pitch % RUNG_DEGREES == 0;
    int column = (int)floor(x), row = (int)floor(y),
        reach = has_number ? dial->panel.columns / 6 + 1 : 1;
    if (canvas.style.glyphs >= GLYPHS_WEDGES && !uses_strokes(canvas)) {
        for (int step = -2 * reach - 1; step <= 2 * reach; step++) {
            double along = (step + 0.5) / 2;
            draw_dot(canvas, dial, x + along * cosine, y + along * aspect * sine);
        }
    } else if (fabs(sine) < 0.5 && row != dial->panel.rows / 2 - 1) {
        for (int step = 1 - reach - has_number; step < reach; step++)
            draw_mark(canvas, dial, column + step, row, uses_strokes(canvas) ? L'-' : L'─',
                      HUD_BRIGHT);
    }
    bool is_behind_wings =
        row == dial->panel.rows / 2 - 1 && abs(column - dial->panel.columns / 2) <= WING_REACH + 1;
    if (has_number && !is_behind_wings) {
        draw_mark(canvas, dial, column - 1, row, L'0' + abs(pitch) / 10, HUD_BRIGHT);
        draw_mark(canvas, dial, column, row, L'0', HUD_BRIGHT);
    }
}

static void draw_ladder(HudCanvas canvas, const Dial *dial)
{
    int step = dial->panel.rows > 4 ? RUNG_DEGREES / 2 : RUNG_DEGREES;
    for (int pitch = -80; pitch <= 80 && dial->panel.rows > 2; pitch += step)
        if (pitch != 0 && fabs(pitch - dial->pitch) < LADDER_REACH)
            draw_rung(canvas, dial, pitch);
}

static void draw_wings(HudCanvas canvas, const Dial *dial)
{
    const wchar_t *wings = uses_strokes(canvas)                 ? L"== o =="
                           : canvas.style.glyphs == GLYPHS_HALF ? L"__ ▄ __"
                                                                : L"▂▂ ▂ ▂▂";
    for (int i = 0; wings[i]; i++)
        if (wings[i] != L' ')
            draw_mark(canvas, dial, dial->panel.columns / 2 - WING_REACH + i,
                      dial->panel.rows / 2 - 1, wings[i], HUD_ACCENT);
}

/* Ticks at every 30 degrees, and a pointer that moves toward the lower wing. */
static void draw_bank_scale(HudCanvas canvas, const Dial *dial)
{
    int reach = dial->panel.columns / 2 & ~1, middle = dial->panel.left + dial->panel.columns / 2,
        row = dial->panel.top - 1;
    const wchar_t *marks = hud_canvas_is_ascii(canvas) ? L".|v" : L"·│▼";
    for (int tick = -2; tick <= 2; tick++)
        hud_canvas_print(canvas, middle + tick * reach / 2, row, HUD_FAINT, L"%lc",
                         marks[tick == 0]);
    int offset = (int)lround(clamp(dial->bank / MAX_SCALE_BANK, -1, 1) * reach);
    hud_canvas_print(canvas, middle + offset, row,
                     fabs(dial->bank) > MAX_SCALE_BANK + 0.5 ? HUD_WARNING : HUD_ACCENT, L"%lc",
                     marks[2]);
}

static void draw_angles(HudCanvas canvas, const Dial *dial)
{
    Panel panel = dial->panel;
    long pitch = lround(dial->pitch), bank = lround(dial->bank);
    int row = panel.top + panel.rows, inset = panel.columns > 11;
    const wchar_t *degree = hud_canvas_is_ascii(canvas) || !inset ? L"" : L"°";
    hud_canvas_print(canvas, panel.left + inset, row, HUD_FAINT, pitch ? L"%+ld%ls" : L"%ld%ls",
                     pitch, degree);
    int width = 1 + (labs(bank) > 9) + (labs(bank) > 99) + (int)wcslen(degree) + 1;
    hud_canvas_print(canvas, panel.left + panel.columns - inset - width, row, HUD_FAINT,
                     L"%c%ld%ls", "L R"[(bank >= 0) + (bank > 0)], labs(bank), degree);
}

void attitude_draw(HudCanvas canvas, const Camera *camera)
{
    Panel panel = panel_place(canvas, PANEL_LEFT);
    if (panel.rows == 0)
        return;
    Dial dial = tilt_dial(panel, camera, canvas.cell_aspect);
    panel_draw_frame(canvas, panel);
    draw_sky_and_ground(canvas, &dial);
    draw_ladder(canvas, &dial);
    draw_wings(canvas, &dial);
    draw_bank_scale(canvas, &dial);
    draw_angles(canvas, &dial);
}
