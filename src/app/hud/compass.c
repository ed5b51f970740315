#include "app/hud/compass.h"

#include "base/array.h"
#include "math/scalar.h"

enum { LEAST_ROWS = 10, LEAST_COLUMNS = 30, TICK_DEGREES = 15, POINT_DEGREES = 45 };

typedef struct {
    int middle, reach;  /* its middle column, and how many lie on each side */
    int degrees_a_cell; /* divides TICK_DEGREES */
    int direction;      /* 1 if headings grow to the right; upside down, -1 */
    double heading;
} Tape;

static double bearing_of(Vec3 way)
{
    return angle_to_degrees(atan2(way.x, way.z));
}

double compass_heading(const Camera *camera)
{
    Vec3 ahead = camera->look;
    if (hypot(ahead.x, ahead.z) < 1e-6) /* straight up or down: the way it would face if level */
        ahead = vec3_scale(camera->up, -ahead.y);
    return bearing_of(ahead);
}

/* It spans at most half a turn. */
static Tape lay_tape(int columns, const Camera *camera)
{
    int reach = int_min(columns / 5, 30);
    int degrees_a_cell = reach < 30 ? 5 : 3;
    return (Tape){.middle = columns / 2,
                  .reach = int_min(reach, 90 / degrees_a_cell),
                  .degrees_a_cell = degrees_a_cell,
                  .direction = camera->up.y < -1e-6 ? -1 : 1,
                  .heading = compass_heading(camera)};
}

/* In cells from the middle. The heading is rounded first, so that all marks move in step. */
static int offset_of(Tape tape, double bearing)
{
    double heading = round(tape.heading / tape.degrees_a_cell) * tape.degrees_a_cell;
    return tape.direction * (int)lround(remainder(bearing - heading, 360) / tape.degrees_a_cell);
}

static void stamp_marks(Panel panel, Tape tape)
{
    static const wchar_t *const POINTS[] = {L"N", L"NE", L"E", L"SE", L"S", L"SW", L"W", L"NW"};
    for (int offset = -tape.reach - 1; offset <= tape.reach + 1; offset++)
        panel_write(panel, tape.middle + offset, 0, L" ", PAINT_FAINT);
    for (int bearing = 0; bearing < 360; bearing += TICK_DEGREES) {
        int offset = offset_of(tape, bearing);
        if (offset < -tape.reach || offset > tape.reach)
            continue;
        const wchar_t *tick = panel_is_ascii(panel) ? L"." : L"·";
        panel_write(panel, tape.middle + offset, 0,
                    bearing % POINT_DEGREES == 0 ? POINTS[bearing / POINT_DEGREES] : tick,
                    bearing % (2 * POINT_DEGREES) == 0 ? PAINT_BRIGHT : PAINT_FAINT);
    }
}

/* Sets off the way ahead: by a lit window or, without colour, by brackets. */
static void stamp_window(Panel panel, Tape tape)
{
    if (panel.style.colors == COLORS_NONE) {
        panel_write(panel, tape.middle - 2, 0, L"[", PAINT_BRIGHT);
        panel_write(panel, tape.middle + 2, 0, L"]", PAINT_BRIGHT);
        return;
    }
    Cell *middle = grid_row(panel.picture, 0) + tape.middle;
    for (Cell *cell = middle - 1; cell <= middle + 1; cell++)
        *cell = panel_cell(panel, (wchar_t)cell->glyph, PAINT_BRIGHT, PAINT_SKY);
}

/* A bearing alone would not lead back from high above the scene. */
static const char *steepness(Vec3 way)
{
    if (fabs(way.y) <= hypot(way.x, way.z))
        return "";
    return way.y < 0 ? " below" : " above";
}

/* Near the scene the tag is a bare pointer. Farther off it gives the distance too. */
static void stamp_tag(Panel panel, Tape tape, const Rig *rig)
{
    enum { LEFT, AHEAD, RIGHT };
    Vec3 way = vec3_sub(bounds_center(rig->scene_bounds), rig->camera.position);
    double distance = vec3_length(way);
    int offset = way.x == 0 && way.z == 0 ? 0 : offset_of(tape, bearing_of(way));
    int side = offset < -tape.reach ? LEFT : offset > tape.reach ? RIGHT : AHEAD;
    const wchar_t pointer[] = {L' ', (panel_is_ascii(panel) ? L"<^>" : L"◄▲►")[side], L' ', 0};
    int column = tape.middle + int_clamp(offset, -tape.reach, tape.reach) - 1;
    panel_write(panel, column, 1, pointer, PAINT_ACCENT);
    if (distance <= 2 * bounds_radius(rig->scene_bounds))
        return;

    wchar_t words[32];
    int length = swprintf(words, ARRAY_LENGTH(words),
                          distance >= 10 && distance < 1e6 ? L" scene %.0f%s " : L" scene %.2g%s ",
                          distance, steepness(way));
    column += offset > 0 ? 1 - length : 2;
    if (length > 0 && column >= 0 && column + length <= panel.picture->columns)
        panel_write(panel, column, 1, words, PAINT_ACCENT);
}

void compass_stamp(Panel panel, const Rig *rig)
{
    if (panel.picture->rows < LEAST_ROWS || panel.picture->columns < LEAST_COLUMNS)
        return;
    Tape tape = lay_tape(panel.picture->columns, &rig->camera);
    stamp_marks(panel, tape);
    stamp_window(panel, tape);
    if (!bounds_is_empty(rig->scene_bounds))
        stamp_tag(panel, tape, rig);
}
