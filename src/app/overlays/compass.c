#include "app/overlays/compass.h"

#include "app/overlays/readings.h"
#include "base/array.h"
#include "math/scalar.h"

enum { MIN_ROWS = 10, MIN_COLUMNS = 30, TICK_DEGREES = 15, POINT_DEGREES = 45 };

typedef struct {
    int middle, reach;    /* its middle column, and how many lie on each side */
    int degrees_per_cell; /* divides TICK_DEGREES */
    int direction;        /* 1 if headings grow to the right; upside down, -1 */
    double heading;
} HeadingTape;

static double bearing_of(Vec3 direction)
{
    return angle_to_degrees(atan2(direction.x, direction.z));
}

double compass_heading(const Camera *camera)
{
    Vec3 ahead = camera->look;
    if (hypot(ahead.x, ahead.z) < 1e-6) /* straight up or down: where it would face if level */
        ahead = vec3_scale(camera->up, -ahead.y);
    return bearing_of(ahead);
}

static int degrees_per_cell(int columns)
{
    return columns < 150 ? 5 : 3;
}

/* The tape spans at most half a turn, and has a margin of one column. */
int compass_reach(HudCanvas canvas)
{
    int columns = canvas.picture->columns;
    if (canvas.picture->rows < MIN_ROWS || columns < MIN_COLUMNS)
        return 0;
    return int_min(columns / 5, 90 / degrees_per_cell(columns)) + 1;
}

static HeadingTape layout_tape(HudCanvas canvas, const Camera *camera)
{
    return (HeadingTape){.middle = canvas.picture->columns / 2,
                         .reach = compass_reach(canvas) - 1,
                         .degrees_per_cell = degrees_per_cell(canvas.picture->columns),
                         .direction = camera->up.y < -1e-6 ? -1 : 1,
                         .heading = compass_heading(camera)};
}

/* In cells from the middle. The heading is rounded first, so that all marks move in step. */
static int offset_of(HeadingTape tape, double bearing)
{
    double heading = round(tape.heading / tape.degrees_per_cell) * tape.degrees_per_cell;
    return tape.direction * (int)lround(remainder(bearing - heading, 360) / tape.degrees_per_cell);
}

static void draw_ticks(HudCanvas canvas, HeadingTape tape)
{
    static const wchar_t *const POINTS[] = {L"N", L"NE", L"E", L"SE", L"S", L"SW", L"W", L"NW"};
    for (int offset = -tape.reach - 1; offset <= tape.reach + 1; offset++)
        hud_canvas_write(canvas, tape.middle + offset, 0, L" ", HUD_FAINT);
    for (int bearing = 0; bearing < 360; bearing += TICK_DEGREES) {
        int offset = offset_of(tape, bearing);
        bool is_under_heading = offset >= -3 && offset <= 3;
        if (offset < -tape.reach || offset > tape.reach || is_under_heading)
            continue;
        const wchar_t *tick = hud_canvas_is_ascii(canvas) ? L"." : L"·";
        hud_canvas_write(canvas, tape.middle + offset, 0,
                         bearing % POINT_DEGREES == 0 ? POINTS[bearing / POINT_DEGREES] : tick,
                         bearing % (2 * POINT_DEGREES) == 0 ? HUD_BRIGHT : HUD_FAINT);
    }
}

/* The heading in degrees, in a highlight or, without colour, in brackets. */
static void draw_heading(HudCanvas canvas, HeadingTape tape)
{
    bool has_color = canvas.style.colors != COLORS_NONE;
    hud_canvas_print(canvas, tape.middle - 2, 0, HUD_BRIGHT, has_color ? L" %03ld " : L"[%03ld]",
                     (lround(tape.heading) + 360) % 360);
    Cell *middle = grid_row(canvas.picture, 0) + tape.middle;
    for (Cell *cell = middle - 2; cell <= middle + 2; cell++)
        *cell = hud_canvas_cell(canvas, (wchar_t)cell->glyph, HUD_BRIGHT, HUD_SKY);
}

static bool is_steep(Vec3 direction)
{
    return fabs(direction.y) > hypot(direction.x, direction.z);
}

typedef struct {
    int offset; /* from the middle of the tape */
    wchar_t arrow;
} CompassPointer;

/* It stands under the destination's bearing. Where bearings mean little, as from straight above,
 * it stands in the middle and points across the picture, until the destination is dead ahead. */
static CompassPointer aim_pointer(HudCanvas canvas, HeadingTape tape, const Camera *camera,
                                  Vec3 direction)
{
    const double DEAD_AHEAD = 0.15; /* the tangent of an angle */
    if (is_steep(direction) || is_steep(camera->look)) {
        double right = vec3_dot(direction, camera->right), up = vec3_dot(direction, camera->up);
        if (hypot(right, up) <= DEAD_AHEAD * vec3_dot(direction, camera->look))
            return (CompassPointer){0, hud_canvas_is_ascii(canvas) ? L'o' : L'●'};
        return (CompassPointer){0, hud_canvas_arrow(canvas, angle_to_degrees(atan2(right, up)))};
    }
    int offset = direction.x == 0 && direction.z == 0 ? 0 : offset_of(tape, bearing_of(direction));
    int shown = int_clamp(offset, -tape.reach, tape.reach);
    return (CompassPointer){shown,
                            hud_canvas_arrow(canvas, offset == shown ? 0 : copysign(90, offset))};
}

static void draw_pointer(HudCanvas canvas, HeadingTape tape, const Camera *camera,
                         Destination destination, double unit)
{
    Vec3 direction = vec3_sub(destination.position, camera->position);
    CompassPointer pointer = aim_pointer(canvas, tape, camera, direction);
    int column = tape.middle + pointer.offset - 1;
    hud_canvas_print(canvas, column, 1, destination.color, L" %lc ", pointer.arrow);
    double distance = vec3_length(direction);
    if (distance <= destination.near)
        return;

    wchar_t words[48];
    const char *level = !is_steep(direction) ? "" : direction.y < 0 ? " below" : " above";
    int length = swprintf(words, ARRAY_LENGTH(words), L" %s %ls%s ", destination.name,
                          quantity_of_length(distance, unit).text, level);
    column += pointer.offset > 0 ? 1 - length : 2;
    if (length > 0 && column >= 0 && column + length <= canvas.picture->columns)
        hud_canvas_write(canvas, column, 1, words, destination.color);
}

void compass_draw(HudCanvas canvas, const Camera *camera, Destination destination, double unit)
{
    if (compass_reach(canvas) == 0)
        return;
    HeadingTape tape = layout_tape(canvas, camera);
    draw_ticks(canvas, tape);
    draw_heading(canvas, tape);
    if (destination.name)
        draw_pointer(canvas, tape, camera, destination, unit);
}
