#include "app/overlays/readouts.h"

#include "app/overlays/compass.h"
#include "base/array.h"
#include "math/scalar.h"

enum { MIN_ROWS = 14, MIN_ROWS_FOR_TWO = 18, VALUE_WIDTH = 9, LABEL_WIDTH = 4 };

/* The height turns red this long before a descent would meet the ground. */
static const double WARNING_SECONDS = 3;

typedef struct {
    int left, row;
    bool has_label;
} Readout;

static int readout_width(bool has_label)
{
    return VALUE_WIDTH + 2 + (has_label ? LABEL_WIDTH : 0);
}

/* Its width is fixed, so that changing digits move nothing else. Returns the value's column. */
static int draw_readout(HudCanvas canvas, Readout readout, const char *label, const wchar_t *value,
                        HudColor color)
{
    int width = readout_width(readout.has_label), column = readout.left + width - 1 - VALUE_WIDTH;
    hud_canvas_print(canvas, readout.left, readout.row, HUD_FAINT, L" %-*s", width - 1,
                     readout.has_label ? label : "");
    hud_canvas_print(canvas, column, readout.row, color, L"%*ls", VALUE_WIDTH, value);
    return column;
}

static void draw_throttle(HudCanvas canvas, Readout readout, double throttle)
{
    int column = draw_readout(canvas, readout, "THR", L"", HUD_FAINT);
    int filled = 1 + (int)lround(clamp(throttle, 0, 1) * (VALUE_WIDTH - 1));
    const wchar_t *marks = hud_canvas_is_ascii(canvas) ? L".=" : L"·■";
    for (int i = 0; i < VALUE_WIDTH; i++)
        hud_canvas_print(canvas, column + i, readout.row, i < filled ? HUD_ACCENT : HUD_FAINT,
                         L"%lc", marks[i < filled]);
}

static void draw_climb(HudCanvas canvas, Readout readout, const Readings *readings)
{
    const double LEAST_SLOPE = 0.01;
    bool is_level = fabs(readings->climb) <= LEAST_SLOPE * readings->speed;
    Quantity rate = quantity_of_length(is_level ? 0 : fabs(readings->climb), readings->unit);
    wchar_t text[32];
    swprintf(text, ARRAY_LENGTH(text), L"%s%ls/s",
             is_level              ? ""
             : readings->climb > 0 ? "+"
                                   : "-",
             rate.text);
    draw_readout(canvas, readout, "V/S", text, HUD_FAINT);
}

void readouts_draw(HudCanvas canvas, const Readings *readings, const PlaneState *plane)
{
    int middle = canvas.picture->columns / 2, reach = compass_reach(canvas) + 1;
    int room = canvas.picture->columns - 1 - middle - reach;
    if (canvas.picture->rows < MIN_ROWS || compass_reach(canvas) == 0 ||
        room < readout_width(false))
        return;
    const wchar_t *divider = hud_canvas_is_ascii(canvas) ? L"|" : L"│";
    hud_canvas_write(canvas, middle - reach, 0, divider, HUD_FAINT);
    hud_canvas_write(canvas, middle + reach, 0, divider, HUD_FAINT);

    bool has_label = room >= readout_width(true);
    Readout left = {middle - reach - readout_width(has_label), 0, has_label},
            right = {middle + reach + 1, 0, has_label};
    Quantity speed = quantity_of_speed(plane ? plane->speed : readings->speed, readings->unit);
    draw_readout(canvas, left, "SPD", speed.text, HUD_BRIGHT);
    Quantity height = isfinite(readings->height)
                          ? quantity_of_length(readings->height, readings->unit)
                          : (Quantity){L"--"};
    bool is_low = readings->climb < 0 && readings->height + WARNING_SECONDS * readings->climb < 0;
    draw_readout(canvas, right, "AGL", height.text, is_low ? HUD_WARNING : HUD_BRIGHT);
    if (!plane || canvas.picture->rows < MIN_ROWS_FOR_TWO)
        return;
    left.row = right.row = 1;
    draw_throttle(canvas, left, plane->throttle);
    draw_climb(canvas, right, readings);
}
